"""The look that all charts share."""

from typing import Any, TypeAlias

import altair as alt
import polars as pl

from compete.render.view import as_text

Chart: TypeAlias = Any  # Altair's single, layered and faceted charts share no typed base

WIDTH, HEIGHT, ROW = 340, 260, 20
# Okabe and Ito's palette, which holds up under every common kind of colour blindness.
COLOURS = [
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
    "#000000",
    "#999999",
    "#F0E442",
]
BLUE, RED, GREY = COLOURS[0], COLOURS[1], "#777777"
UNITS = {
    "log_loss": "Log-loss (nats a game; lower is better)",
    "brier": "Brier score (lower is better)",
    "profit": "Profit ($, staking up to $1 a game)",
}


def plot(frame: pl.DataFrame) -> Chart:
    """Rows go inline, so that no limit on their number applies."""
    rows = [
        {key: as_text(value) if isinstance(value, str) else value for key, value in row.items()}
        for row in frame.fill_nan(None).iter_rows(named=True)
    ]
    return alt.Chart({"values": rows})


def axis(channel: Any, field: str, title: str, **format: Any) -> Any:
    """A quantitative axis that need not start at zero."""
    return channel(
        f"{field}:Q", title=title, scale=alt.Scale(zero=False), axis=alt.Axis(tickCount=6, **format)
    )


def rows_of(frame: pl.DataFrame, field: str) -> Any:
    """A y axis of names, in the frame's order."""
    order = [as_text(name) for name in frame[field].unique(maintain_order=True)]
    return alt.Y(f"{field}:N", title=None, scale=alt.Scale(domain=order))


def colours_of(frame: pl.DataFrame, field: str) -> Any:
    order = [as_text(name) for name in frame[field].unique(maintain_order=True)]
    legend = alt.Legend(orient="bottom", columns=3, title=None) if len(order) > 1 else None
    return alt.Color(f"{field}:N", scale=alt.Scale(domain=order, range=COLOURS), legend=legend)


def zero_line(channel: str = "x") -> Chart:
    return (
        plot(pl.DataFrame({"zero": [0]}))
        .mark_rule(color=GREY, strokeDash=[4, 3])
        .encode(**{channel: "zero:Q"})
    )


def titled(chart: Chart, title: str, subtitle: str = "", rows: int | None = None) -> Chart:
    heading = alt.Title(as_text(title), subtitle=as_text(subtitle) if subtitle else alt.Undefined)
    return chart.properties(
        title=heading, width=WIDTH, height=HEIGHT if rows is None else ROW * rows
    )


def styled(chart: Chart) -> Chart:
    return (
        chart.configure(font="Helvetica, Arial, sans-serif")
        .configure_title(
            anchor="start", frame="bounds", fontSize=15, subtitleFontSize=12, offset=10, limit=500
        )
        .configure_axis(labelFontSize=12, titleFontSize=12, labelLimit=165, gridColor="#e8e8e8")
        .configure_legend(labelFontSize=12, titleFontSize=12, labelLimit=130)
        .configure_view(stroke=None)
    )
