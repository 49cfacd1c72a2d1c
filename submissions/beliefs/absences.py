"""Players who will not play (`--without`)."""

import os
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from competition.columns import TEAM
from competition.errors import InputError
from competition.files import file_at
from competition.grids import as_utf8
from competition.names import Names
from competition.phrases import quoted
from competition.players import find_player, season_totals
from competition.season import History
from competition.tables import Layout, TableSource, read_table
from submissions.settings import absence_points

ABSENCES = Layout(TEAM | {"player": "Player name"})

PRODUCTION = pl.sum_horizontal("Pts", "Reb", "Ast", "Stl", "Blk") - pl.col("TO")


def read_absences(given: Sequence[TableSource]) -> list[tuple[str, str]]:
    """Each item is `Team: Player`, or a table of Team and Player, or a file of such lines."""
    absences: list[tuple[str, str]] = []
    for item in given:
        if isinstance(item, str) and ":" in item and not Path(item[:255]).exists():
            absences.append(_split(item))
        elif isinstance(item, str) and not Path(item[:255]).exists():
            raise InputError(f"--without {quoted(item)} is neither 'Team: Player' nor a file")
        elif lines := _lines(item):
            absences += map(_split, lines)
        else:
            table = read_table(item, ABSENCES, name="the absences")
            absences += zip(table.text("team"), table.text("player"), strict=True)
    return absences


def absent_players(
    history: History, names: Names, absences: Sequence[tuple[str, str]]
) -> pl.DataFrame:
    """`team`, `player` and the player's `share` of the team's production this season."""
    assert history.players is not None
    totals = with_shares(season_totals(history.players))
    rows = []
    for team_name, player in absences:
        team = names.require(team_name, history.teams)
        roster = totals.filter(team=team)
        rows.append(
            roster.filter(player=find_player(player, roster["player"].to_list(), names[team]))
        )
    return pl.concat(rows).unique(maintain_order=True).select("team", "player", "share")


def with_shares(totals: pl.DataFrame) -> pl.DataFrame:
    return totals.with_columns(share=(PRODUCTION / PRODUCTION.sum().over("team")).fill_nan(0))


def as_adjustments(absent: pl.DataFrame) -> dict[int, float]:
    lost = absent.group_by("team").agg(-absence_points() * pl.col("share").sum())
    return dict(lost.iter_rows())


def _split(text: str) -> tuple[str, str]:
    team, _, player = text.partition(":")
    return team.strip(), player.strip()


def _lines(source: TableSource) -> list[str]:
    if not isinstance(source, str | os.PathLike):
        return []
    text = as_utf8(file_at(source).read(), str(source)).decode(errors="replace")
    lines = [line for line in text.splitlines() if line.strip()]
    return lines if all(":" in line for line in lines) else []
