"""The pictures of `ratings`."""

import altair as alt
import polars as pl

from compete.api.ratings import RatingsResult
from compete.render.charts.shapes import labelled
from compete.render.charts.style import BLUE, GREY, Chart, axis, colours_of, plot, rows_of, titled

SHOWN = 25


def pictures(result: RatingsResult) -> dict[str, Chart]:
    unit = f"Rating ({result.unit})"
    made = {"teams": _ranking(labelled(result.teams, pl.col("name")), unit, "The best teams")}
    if len(result.conferences):
        made["conferences"] = _ranking(
            labelled(result.conferences, pl.col("conference")), unit, "The best conferences"
        )
    if "attack" in result.teams:
        made["attack_and_defense"] = _attack_and_defense(result.teams)
    if len(result.influence):
        made["network"] = _network(result.influence)
    if len(result.elbo_path):
        path = plot(result.elbo_path).mark_line(color=BLUE, point=alt.OverlayMarkDef(color=BLUE))
        # At least two nats tall, so that a fit that had converged at once looks flat.
        bound = result.elbo_path["elbo"].to_numpy()
        height = axis(alt.Y, "elbo", "ELBO (nats)").scale(domain=[bound.min() - 1, bound.max() + 1])
        path = path.encode(x=alt.X("iteration:Q", title="Iteration"), y=height)
        made["elbo"] = titled(
            path, "The ELBO's path", "At each check for convergence, for one restart"
        )
    return made


def _ranking(frame: pl.DataFrame, unit: str, title: str) -> Chart:
    best = frame.head(SHOWN).select("label", "rating")
    dots = plot(best).mark_circle(color=BLUE, size=70, opacity=1)
    return titled(
        dots.encode(x=axis(alt.X, "rating", unit), y=rows_of(best, "label").axis(grid=True)),
        title,
        rows=len(best),
    )


def _attack_and_defense(teams: pl.DataFrame) -> Chart:
    group = (
        pl.when(pl.col("seed").is_null())
        .then(pl.lit("other teams"))
        .otherwise(pl.lit("in the tournament"))
    )
    teams = teams.select("name", "attack", "defense", group=group)
    place = {
        "x": axis(alt.X, "attack", "Scored against an average team (points)"),
        "y": axis(alt.Y, "defense", "Conceded (points; fewer is higher)").scale(
            zero=False, reverse=True
        ),
    }
    dots = (
        plot(teams)
        .mark_circle(size=28, opacity=0.7, aria=False)
        .encode(**place, color=colours_of(teams, "group"))
    )
    # The best team and the extremes lie apart, so their names do not collide.
    extremes = [0, teams["attack"].arg_max() or 0, teams["defense"].arg_min() or 0, len(teams) - 1]
    names = (
        plot(teams[extremes].unique()).mark_text(dy=-9, fontSize=11).encode(**place, text="name:N")
    )
    return titled(dots + names, "Attack and defense", "The best teams are at the top right")


def _network(edges: pl.DataFrame) -> Chart:
    """Observed nodes on the left, then the hidden ones, then victory."""
    observed = [name for name in edges["parent"] if name not in edges["child"]]
    place = {name: (0.0, float(row + (row > 0))) for row, name in enumerate(observed)}
    for child in edges["child"].unique(maintain_order=True):
        parents = [place[name] for name in edges.filter(child=child)["parent"]]
        place[child] = (parents[0][0] + 1, sum(y for _, y in parents) / len(parents))
    nodes = pl.DataFrame(
        [(name, x, y) for name, (x, y) in place.items()], ["name", "x", "y"], orient="row"
    )
    lines = edges.join(nodes, left_on="parent", right_on="name").join(
        nodes, left_on="child", right_on="name", suffix="2"
    )
    at = {
        "x": alt.X("x:Q", axis=None, scale=alt.Scale(domain=[-0.1, 2.1])),
        "y": alt.Y("y:Q", axis=None, scale=alt.Scale(reverse=True)),
    }
    width = alt.StrokeWidth(
        "strength:Q",
        title="Influence (0 to 1)",
        scale=alt.Scale(range=[0.4, 12]),
        legend=alt.Legend(tickCount=4, orient="bottom"),
    )
    arrows = (
        plot(lines)
        .mark_rule(color=BLUE, opacity=0.75)
        .encode(**at, x2="x2:Q", y2="y2:Q", strokeWidth=width)
    )
    dots = plot(nodes).mark_circle(color=GREY, size=170, opacity=1).encode(**at)
    left = (
        plot(nodes.filter(x=0))
        .mark_text(align="right", dx=-11, fontSize=12)
        .encode(**at, text="name:N")
    )
    # Each hidden node's name goes on the side away from its edge to victory.
    middle, inner = nodes["y"][-1], nodes.filter(pl.col("x") > 0)
    above, below = (
        plot(inner.filter(side))
        .mark_text(align="left", dx=8, dy=shift, fontSize=12)
        .encode(**at, text="name:N")
        for side, shift in ((pl.col("y") < middle, -14), (pl.col("y") >= middle, 14))
    )
    return titled(
        arrows + dots + left + above + below,
        "The Bayesian network",
        "Edges are as thick as their influence",
    )
