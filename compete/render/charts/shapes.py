"""The kinds of chart that several results use."""

import altair as alt
import polars as pl

from compete.render.charts.style import (
    GREY,
    Chart,
    axis,
    colours_of,
    plot,
    rows_of,
    titled,
    zero_line,
)

BOX_KEY = "Box 25-75%, bar 10-90%, thin line the extremes; tick median, dot mean"


def labelled(frame: pl.DataFrame, label: pl.Expr) -> pl.DataFrame:
    """Add `label`, numbered where it repeats, so that no two rows are drawn as one."""
    count = pl.col("label").cum_count().over("label")
    numbered = pl.when(count > 1).then(pl.format("{} ({})", "label", count)).otherwise("label")
    return frame.with_columns(label=label).with_columns(label=numbered)


def with_coverage(frame: pl.DataFrame) -> pl.DataFrame:
    """Label rows by name, and by their count of games where that is not all of them."""
    fewer = pl.col("games") < pl.col("games").max()
    return labelled(
        frame, pl.when(fewer).then(pl.format("{} ({} games)", "name", "games")).otherwise("name")
    )


def boxes(
    frame: pl.DataFrame, colour: str, unit: str, title: str, from_zero: bool = False
) -> Chart:
    """The paper's box plot of a bootstrap, for each row's `label`."""
    rows = plot(frame).encode(y=rows_of(frame, "label"))
    coloured = rows.encode(color=colours_of(frame, colour))
    layers = [
        rows.mark_rule(color=GREY).encode(x=axis(alt.X, "minimum", unit), x2="maximum:Q"),
        coloured.mark_bar(size=4).encode(x="p10:Q", x2="p90:Q"),
        coloured.mark_bar(size=13).encode(x="p25:Q", x2="p75:Q"),
        rows.mark_tick(color="white", size=13, thickness=2, opacity=1).encode(x="median:Q"),
        rows.mark_point(color="black", fill="white", size=14, strokeWidth=1, opacity=1).encode(
            x="mean:Q"
        ),
    ]
    return titled(
        alt.layer(*layers, *([zero_line()] if from_zero else [])), title, BOX_KEY, len(frame)
    )


def intervals(frame: pl.DataFrame, value: str, colour: str, unit: str, from_zero: bool) -> Chart:
    rows = plot(frame).encode(y=rows_of(frame, "label"), color=colours_of(frame, colour))
    spans = rows.mark_rule(strokeWidth=2).encode(x=axis(alt.X, "low", unit), x2="high:Q")
    points = rows.mark_circle(size=60, opacity=1).encode(x=f"{value}:Q")
    return alt.layer(spans, points, *([zero_line()] if from_zero else []))


def diagonal(low: float, high: float) -> Chart:
    ends = plot(pl.DataFrame({"end": [low, high]}))
    return ends.mark_line(color=GREY, strokeDash=[4, 3]).encode(x="end:Q", y="end:Q")


def calibration(frame: pl.DataFrame, title: str = "Calibration") -> Chart:
    """Figure 5. Counts are written beside the points where there is room: for one forecast."""
    frame = frame if "model" in frame else frame.with_columns(model=pl.lit("entry"))
    bins = plot(frame).encode(
        x=axis(alt.X, "predicted", "Probability given to the favourite", format="%")
    )
    coloured = bins.encode(color=colours_of(frame, "model"))
    observed = axis(alt.Y, "observed", "Share that the favourite won", format="%")
    size = alt.Size(
        "games:Q", title="Games", legend=alt.Legend(tickCount=3), scale=alt.Scale(range=[15, 160])
    )
    layers = [coloured.mark_rule(opacity=0.7).encode(y="low:Q", y2="high:Q"), diagonal(0.5, 1)]
    if frame["model"].n_unique() == 1:
        counts = bins.mark_text(align="left", dx=7, dy=9, fontSize=11).encode(
            y="observed:Q", text="games:Q"
        )
        layers = [coloured.mark_circle(size=70, opacity=1).encode(y=observed), counts, *layers]
    else:
        layers = [coloured.mark_circle(opacity=0.9).encode(y=observed, size=size), *layers]
    return titled(
        alt.layer(*layers), title, "With counts of games and 95% intervals; dashed is perfect"
    )
