"""Forecast March Madness, write Kaggle submissions, and judge any entry.

Each verb is imported when it is first used, so that `import compete` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_VERBS = "backtest blend bracket check demo leaderboard matchup predict ratings score"
_HOMES = {verb: f"compete.api.{verb}" for verb in _VERBS.split()} | {
    "History": "competition.season",
    "InputError": "competition.errors",
    "charts": "compete.render.charts",
    "save_html": "compete.render.html",
    "save_svg": "compete.render.svg",
    "to_json": "compete.render.json",
}

__all__ = [
    "History",
    "InputError",
    "backtest",
    "blend",
    "bracket",
    "charts",
    "check",
    "demo",
    "leaderboard",
    "matchup",
    "predict",
    "ratings",
    "save_html",
    "save_svg",
    "score",
    "to_json",
]

if TYPE_CHECKING:
    from compete.api.backtest import backtest
    from compete.api.blend import blend
    from compete.api.bracket import bracket
    from compete.api.check import check
    from compete.api.demo import demo
    from compete.api.leaderboard import leaderboard
    from compete.api.matchup import matchup
    from compete.api.predict import predict
    from compete.api.ratings import ratings
    from compete.api.score import score
    from compete.render.charts import charts
    from compete.render.html import save_html
    from compete.render.json import to_json
    from compete.render.svg import save_svg
    from competition.errors import InputError
    from competition.season import History
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'compete' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
