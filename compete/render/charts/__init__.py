"""A result's pictures, as Altair charts that a notebook shows and that save as SVG or PNG."""

from importlib import import_module

from compete.render.charts.style import Chart, styled
from compete.render.view import verb_of

_CHARTED = ("backtest", "bracket", "demo", "leaderboard", "ratings", "score")


def charts(result: object) -> dict[str, Chart]:
    """Each chart that applies to `result`, by name."""
    if verb_of(result) not in _CHARTED:
        return {}
    made = import_module(f"compete.render.charts.{verb_of(result)}").pictures(result)
    return {name: styled(chart) for name, chart in made.items()}
