"""From a gap in ratings to a probability: a logistic link fitted on earlier tournaments."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.forecast import logistic
from competition.season import History, PastSeason
from submissions.model import Ratings

# Beside earlier tournaments, this season's own games count as this many.
SEASON_WORTH = 200
RIDGE = 1.0


class Rating(Protocol):
    def gap(self, fixtures: pl.DataFrame) -> Floats:
        """How much better the home side is, on a neutral court."""

    def held_out_gap(self) -> Floats:
        """The gap for each of the season's own games, as free of that game's result as can be."""


R = TypeVar("R", bound=Rating)


class Link(NamedTuple):
    """No intercept, so that swapping the teams gives 1 - p."""

    slope: float
    hosting: float

    def probability(self, gap: Floats, fixtures: pl.DataFrame) -> Floats:
        return logistic(self.slope * gap + self.hosting * ~fixtures["neutral"].to_numpy())


@dataclass
class Chain(Generic[R]):
    """Rates each season from the one before, and remembers, so that no season is rated twice."""

    rate: Callable[[History, R | None], R]
    _ratings: dict[History, R] = field(default_factory=dict)
    _evidence: dict[History, Floats] = field(default_factory=dict)

    def rating(self, history: History) -> R:
        if history not in self._ratings:
            self._ratings[history] = self.rate(history, self.previous(history))
        return self._ratings[history]

    def previous(self, history: History) -> R | None:
        ratings = [self.rating(past.history) for past in history.earlier]
        return ratings[-1] if ratings else None

    def link(self, history: History) -> Link:
        own = _evidence(self.rating(history).held_out_gap(), history.games)
        earlier = np.vstack([own[:0], *map(self._tournament, history.earlier)])
        worth = min(1, SEASON_WORTH / max(len(own), 1)) if len(earlier) else 1
        return fit_link(
            np.vstack([earlier, own]), np.r_[np.ones(len(earlier)), np.full(len(own), worth)]
        )

    def _tournament(self, past: PastSeason) -> Floats:
        if past.history not in self._evidence:
            gap = self.rating(past.history).gap(past.tournament)
            self._evidence[past.history] = _evidence(gap, past.tournament)
        return self._evidence[past.history]


def fit_link(evidence: Floats, weights: Floats) -> Link:
    """Newton's method on rows of gap, hosted and won. The ridge keeps a tiny league finite."""
    scale = np.array([np.sqrt(np.mean(evidence[:, 0] ** 2)) if evidence[:, 0].any() else 1, 1])
    features, won, coefficients = evidence[:, :2] / scale, evidence[:, 2], np.zeros(2)
    for _ in range(30):
        chance = logistic(features @ coefficients)
        gradient = features.T @ (weights * (won - chance)) - RIDGE * coefficients
        curvature = (features.T * (weights * chance * (1 - chance))) @ features + RIDGE * np.eye(2)
        move = np.linalg.solve(curvature, gradient)
        coefficients += move
        if np.abs(move).max() < 1e-9:
            break
    slope, hosting = coefficients / scale
    # In a handful of games a held-out gap can point the wrong way; the better team stays favoured.
    return Link(max(float(slope), 0.1 / float(scale[0])), float(hosting))


def _evidence(gap: Floats, games: pl.DataFrame) -> Floats:
    margin = (games["home_score"] - games["away_score"]).to_numpy()
    rows = np.column_stack([gap, ~games["neutral"].to_numpy(), margin > 0])
    return np.asarray(rows[margin != 0])


@dataclass(frozen=True, eq=False)
class TeamValues:
    """The simplest rating: one number a team."""

    history: History
    values: Floats
    gaps_before: Floats | None = None  # for each of the season's games

    def gap(self, fixtures: pl.DataFrame) -> Floats:
        home, away = (self.values[self.history.index(fixtures[side])] for side in ("home", "away"))
        return home - away

    def held_out_gap(self) -> Floats:
        return self.gap(self.history.games) if self.gaps_before is None else self.gaps_before


@dataclass(frozen=True, eq=False)
class LinkedFit:
    rating: Rating
    link: Link
    shown: Floats
    unit: str

    def predict(self, fixtures: pl.DataFrame) -> Floats:
        return self.link.probability(self.rating.gap(fixtures), fixtures)

    def ratings(self) -> Ratings:
        return Ratings(pl.DataFrame({"rating": self.shown}), self.unit)
