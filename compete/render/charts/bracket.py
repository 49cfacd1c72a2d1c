"""The pictures of `bracket`."""

import altair as alt
import polars as pl

from compete.api.bracket import BracketResult
from compete.render.charts.shapes import labelled
from compete.render.charts.style import Chart, plot, rows_of, titled

TEAMS_SHOWN = 32


def pictures(result: BracketResult) -> dict[str, Chart]:
    teams = labelled(result.teams.head(TEAMS_SHOWN), pl.format("{} ({})", "name", "seed"))
    cells = teams.select("label", "reach", round=pl.lit(result.rounds)).explode("reach", "round")
    rounds = alt.X(
        "round:N",
        title="Round won",
        sort=result.rounds,
        axis=alt.Axis(orient="top", labelAngle=-30),
    )
    grid = plot(cells).encode(x=rounds, y=rows_of(teams, "label"))
    shade = alt.Color(
        "reach:Q",
        scale=alt.Scale(range=["#f4f9fd", "#08427e"], domain=[0, 1], interpolate="rgb"),
        legend=None,
    )
    ink = alt.when(alt.datum.reach > 0.55).then(alt.value("white")).otherwise(alt.value("black"))
    heat = grid.mark_rect().encode(color=shade) + grid.mark_text(fontSize=11).encode(
        text=alt.Text("reach:Q", format=".1%"), color=ink
    )
    return {
        "round_odds": titled(
            heat,
            "Chance of winning each round",
            f"The {len(teams)} likeliest champions",
            len(teams),
        )
    }
