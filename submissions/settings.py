"""Constants fitted by `make tune`, which writes settings.json."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from competition.rules import League

# Nothing after this season is read while tuning; the backtest marks the rest as in-sample.
LAST_TUNING_SEASON = 2014


@cache
def _stored() -> Any:
    return json.loads(files("submissions").joinpath("settings.json").read_bytes())


def tuned(model: str, league: League) -> dict[str, float]:
    """Any other league takes the men's settings, which are free of the scale of the scores."""
    return dict(_stored()[model]["women" if league == "women" else "men"])


def absence_points() -> float:
    """The points a game that a team loses for each whole share of its production that is absent."""
    return float(_stored()["absence_points"])
