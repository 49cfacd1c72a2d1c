"""Tables and sentences that several views share."""

import polars as pl

from compete.render.view import SHARE, Column, Section, section
from competition.phrases import counted


def games_phrase(games: int, games_to_play: int | None) -> str:
    if games_to_play is None:
        return f"{counted(games, 'game')} (no data was given, so every listed game counts)"
    return counted(games, "game") + (
        f" so far, with {games_to_play} to play" if games_to_play else ""
    )


def interval(style: str, level: float = 0.95, prefix: str = "") -> Column:
    return Column((f"{prefix}low", f"{prefix}high"), f"{100 * level:g}% interval", style)


def calibration_section(frame: pl.DataFrame, most: int | None = None) -> Section:
    confidence = Column(("bin_low", "bin_high"), "Favourite's chance", ".0%")
    columns = ("league", "model", confidence, "games", "predicted", "observed", interval(SHARE))
    return section("Calibration", frame, *columns, most=most)


def rejected_section(frame: pl.DataFrame) -> Section:
    return section("Rejected", frame, "name", "reason", most=50)
