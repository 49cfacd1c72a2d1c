"""What a model is. A user's own function qualifies."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from competition.arrays import Floats, Ints
from competition.errors import InputError
from competition.forecast import Forecast
from competition.pairs import split_keys
from competition.season import History


class Fit(Protocol):
    def predict(self, fixtures: pl.DataFrame) -> ArrayLike:
        """P(home beats away, given no draw) for each row of `home`, `away` and `neutral`."""


Model = Callable[[History], Fit]


class Ratings(NamedTuple):
    """`teams` has a row for each of `History.team_ids`, with at least a `rating`."""

    teams: pl.DataFrame
    unit: str
    conferences: pl.DataFrame | None = None
    home_advantage: float | None = None
    home_advantage_sd: float | None = None
    influence: pl.DataFrame | None = None
    elbo_path: pl.DataFrame | None = None


@runtime_checkable
class Rated(Protocol):
    def ratings(self) -> Ratings: ...


@runtime_checkable
class ScoreFit(Fit, Protocol):
    """A fit that forecasts the scores themselves."""

    def expected_scores(self, fixtures: pl.DataFrame) -> tuple[Floats, Floats]: ...

    def draw_probability(self, fixtures: pl.DataFrame) -> Floats: ...

    def adjusted(self, points: Mapping[int, float]) -> "ScoreFit":
        """The fit with each team's expected margin moved by its points a game."""


@runtime_checkable
class RosterFit(Protocol):
    """A fit that knows the players."""

    def without(self, absent: pl.DataFrame) -> Fit:
        """The fit with these rows of `team` and `player` taken out."""


def probabilities(fit: Fit, fixtures: pl.DataFrame) -> Floats:
    """`fit.predict`, shown no scores and held to its contract."""
    if not hasattr(fit, "predict"):
        raise InputError(f"the model returned a {type(fit).__name__}, which has no predict method")
    values = np.asarray(fit.predict(fixtures.select("home", "away", "neutral")), np.float64)
    if values.shape != (len(fixtures),) or not ((values >= 0) & (values <= 1)).all():
        raise InputError(
            f"the model must give a probability from 0 to 1 for each of {len(fixtures):,} fixtures"
        )
    return values


def tournament_forecast(fit: Fit, history: History, keys: Ints) -> Forecast:
    """The pairs in `keys`, each at the venue where it would meet."""
    _, low, high = split_keys(keys)
    fixtures = history.tournament_fixtures(low, high)
    home_wins = probabilities(fit, fixtures)
    return Forecast(keys, np.where(fixtures["home"].to_numpy() == low, home_wins, 1 - home_wins))
