"""The pictures of `leaderboard`."""

import altair as alt
import polars as pl

from compete.api.leaderboard import Leaderboard
from compete.render.charts.shapes import boxes, intervals, labelled, with_coverage
from compete.render.charts.style import BLUE, RED, UNITS, Chart, axis, plot, titled, zero_line
from compete.render.view import MEASURES

LEADERS_SHOWN = 20


def pictures(result: Leaderboard) -> dict[str, Chart]:
    columns = ("name", result.by, "low", "high")
    leaders = result.entries.head(LEADERS_SHOWN).select(*columns, role=pl.lit("entry"))
    benchmarks = result.benchmarks.select(*columns, role=pl.lit("benchmark")).drop_nulls()
    rows = labelled(pl.concat([leaders, benchmarks]), pl.col("name"))
    spans = intervals(rows, result.by, "role", UNITS[result.by], result.by == "profit")
    measure = MEASURES[result.metric]
    made = {
        "leaders": titled(spans, "The leaders", "With 95% intervals", len(rows)),
        "loss": boxes(
            with_coverage(result.bootstrap),
            "role",
            UNITS[result.metric],
            f"Bootstrap of the {measure}",
        ),
    }
    if result.bookmaker:
        entries = result.entries.select("loss_rank", "profit")
        place = {
            "x": alt.X(
                "loss_rank:Q", title=f"Rank by {measure}", axis=alt.Axis(tickMinStep=1, tickCount=6)
            ),
            "y": axis(alt.Y, "profit", UNITS["profit"]),
        }
        size, opacity = (50, 0.9) if len(entries) < 300 else (10, 0.4)
        field = (
            plot(entries)
            .mark_circle(color=BLUE, size=size, opacity=opacity, aria=False)
            .encode(**place)
        )
        winner = plot(entries.filter(loss_rank=1)).mark_point(
            color=RED, shape="diamond", size=120, filled=True, opacity=1
        )
        subtitle = f"At {result.bookmaker}; the diamond has the best {measure}"
        made["profit_by_rank"] = titled(
            field + winner.encode(**place) + zero_line("y"), "Profit against rank", subtitle
        )
    return made
