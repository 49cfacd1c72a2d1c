"""The pictures of `score`."""

import altair as alt
import polars as pl

from compete.api.score import Score
from compete.render.charts.shapes import boxes, calibration, labelled, with_coverage
from compete.render.charts.style import (
    BLUE,
    RED,
    UNITS,
    Chart,
    axis,
    colours_of,
    plot,
    rows_of,
    titled,
    zero_line,
)
from compete.render.view import MEASURES

GAMES_SHOWN = 10


def pictures(result: Score) -> dict[str, Chart]:
    if not result.games:
        return {}
    unit = UNITS[result.metric]
    made = {
        "loss": boxes(
            with_coverage(result.bootstrap),
            "role",
            unit,
            f"Bootstrap of the {MEASURES[result.metric]}",
        )
    }
    if len(result.bookmakers):
        books = with_coverage(result.bookmakers).with_columns(role=pl.lit("entry"))
        made["profit"] = boxes(
            books, "role", UNITS["profit"], "Bootstrap of the profit, by bookmaker", True
        )
    if len(result.ledger):
        made["cumulative_profit"] = _cumulative_profit(
            result.ledger, "final_bankroll" in result.bookmakers
        )
    made["calibration"] = calibration(result.calibration)
    made["costliest_games"] = _costliest(result.by_game, unit)
    if len(result.seasons) > 1:
        seasons = plot(result.tournaments).mark_line(point=True)
        seasons = seasons.encode(
            x=alt.X("season:O", title="Season"),
            y=axis(alt.Y, result.metric, unit),
            color=colours_of(result.tournaments, "league"),
        )
        made["loss_by_season"] = titled(seasons, "Loss by season")
    return made


def _cumulative_profit(ledger: pl.DataFrame, compounded: bool) -> Chart:
    book = ledger["bookmaker"][0]
    bets = ledger.filter(bookmaker=book).with_row_index("bet", 1).select("bet", "running_profit")
    line = plot(bets).mark_line(color=BLUE, interpolate="step-after")
    line = line.encode(
        x=alt.X("bet:Q", title="Bets, in the order of play"),
        y=axis(alt.Y, "running_profit", "Profit so far ($)"),
    )
    stakes = "compounding one bankroll" if compounded else "with $1 a game"
    return titled(line + zero_line("y"), "Profit through the tournament", f"At {book}, {stakes}")


def _costliest(games: pl.DataFrame, unit: str) -> Chart:
    worst = games.sort("loss", descending=True).head(GAMES_SHOWN)
    worst = labelled(worst, pl.format("{} beat {}", "winner", "loser"))
    bars = plot(worst).mark_bar(color=RED)
    bars = bars.encode(
        x=alt.X("loss:Q", title=unit), y=rows_of(worst, "label").axis(labelLimit=200)
    )
    return titled(bars, "The games that cost the most", rows=len(worst)).properties(width=290)
