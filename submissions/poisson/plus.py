"""The default model: the (1, 0) engine with carried-over priors, weighted games and a link."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.forecast import look_up
from competition.season import History
from submissions import skellam
from submissions.link import Chain, Link
from submissions.model import Ratings
from submissions.poisson.convergence import Stopping
from submissions.poisson.gamma import Gamma
from submissions.poisson.plus_inputs import (
    PlusSettings,
    Scale,
    evened_games,
    reweighted,
    team_prior,
)
from submissions.poisson.restarts import Fitted, fit_from, report_iteration_limit
from submissions.poisson.schedule import Games, lay_out
from submissions.poisson.strengths import Strengths, elbo_path_of
from submissions.poisson.updates import Factors
from submissions.settings import tuned

STOPPING = Stopping(tolerance=1e-6, max_iterations=2000)
# Every real season pads to one size, so that all of them share one compilation.
PADDING = 384

# A user's ratings for a season: `team`, `points` a game above the average team, and `games`.
Experts = Callable[[History], pl.DataFrame]


@dataclass(frozen=True, eq=False)
class SeasonRating:
    strengths: Strengths
    games: Games
    worth: Floats  # each team's weight of evidence, in games
    scale: Scale
    stretch: float
    fitted: Fitted

    @property
    def strength(self) -> Floats:
        """Log attack less log defense, with mean 0."""
        strength = np.log(self.strengths.attack / self.strengths.defense).ravel()
        return np.asarray(strength - strength.mean())

    def gap(self, fixtures: pl.DataFrame) -> Floats:
        return self._stretched(self._log_ratio(fixtures.with_columns(neutral=True)))

    def held_out_gap(self) -> Floats:
        """Take each game's own pull out of its teams' ratings, to first order."""
        games, played = self.games, self.strengths.history.games
        surprise = (games.home_score - games.away_score) / self.scale.score - self._log_ratio(
            played
        )
        pull = np.minimum(
            games.weight * (1 / self.worth[games.home] + 1 / self.worth[games.away]), 0.5
        )
        fitted = self._log_ratio(played.with_columns(neutral=True))
        return self._stretched(fitted - surprise * pull / (1 - pull))

    def _log_ratio(self, fixtures: pl.DataFrame) -> Floats:
        home, away = next(self.strengths.means(fixtures))
        return np.asarray(np.log(home / away))

    def _stretched(self, log_ratio: Floats) -> Floats:
        """In standard deviations of a margin. Big favourites win more than a line would say."""
        z = log_ratio * self.scale.score / self.scale.margin
        return np.asarray(z * (1 + self.stretch * np.abs(z)))


@dataclass(frozen=True, eq=False)
class PlusFit:
    rating: SeasonRating
    link: Link

    def predict(self, fixtures: pl.DataFrame) -> Floats:
        return self.link.probability(self.rating.gap(fixtures), fixtures)

    def expected_scores(self, fixtures: pl.DataFrame) -> tuple[Floats, Floats]:
        return next(self.rating.strengths.means(fixtures))

    def draw_probability(self, fixtures: pl.DataFrame) -> Floats:
        return skellam.draw_probability(*self.expected_scores(fixtures))

    def adjusted(self, points: Mapping[int, float]) -> "PlusFit":
        strengths = self.rating.strengths.adjusted(points)
        return replace(self, rating=replace(self.rating, strengths=strengths))

    def ratings(self) -> Ratings:
        strengths, fitted = self.rating.strengths, self.rating.fitted
        teams = strengths.against_average().select(
            (pl.col("attack") - pl.col("defense")).alias("rating"), "attack", "defense"
        )
        gamma, games = float(strengths.home_advantage[0]), self.rating.games
        # The posterior is a gamma whose shape is the hosts' points.
        spread = gamma / np.sqrt(1 + (games.weight * games.hosted * games.home_score).sum())
        unit = "points a game above an average team"
        return Ratings(teams, unit, None, gamma, float(spread), elbo_path=elbo_path_of(fitted))


class PlusModel:
    def __init__(
        self, experts: Experts | None = None, settings: PlusSettings | None = None
    ) -> None:
        self._experts, self._settings = experts, settings
        self._chain: Chain[SeasonRating] = Chain(self._rate)

    def __call__(self, history: History) -> PlusFit:
        rating = self._chain.rating(history)
        if self._experts is not None:
            # An opinion shapes this forecast alone, never the link or a later season's prior.
            rating = self._rate(history, self._chain.previous(history), self._experts(history))
        return PlusFit(rating, self._chain.link(history))

    def _rate(
        self, history: History, previous: SeasonRating | None, experts: pl.DataFrame | None = None
    ) -> SeasonRating:
        settings = self._settings or PlusSettings(**tuned("poisson-plus", history.league))
        games, scale = evened_games(history, settings)
        last = None
        if previous is not None:
            last = look_up(previous.strengths.history.team_ids, previous.strength, history.team_ids)
        attack, defense, _ = team_prior(history, last, experts, scale, settings)
        first = Strengths.of(history, _fit(games, attack, defense))
        games = reweighted(games, *next(first.means(history.games)), scale, settings)
        average = float(np.log(first.attack / first.defense).mean())
        attack, defense, prior_games = team_prior(history, last, experts, scale, settings, average)
        fitted = _fit(games, attack, defense)
        teams = np.r_[games.home, games.away]
        worth = prior_games + np.bincount(teams, np.tile(games.weight, 2), len(prior_games))
        return SeasonRating(
            Strengths.of(history, fitted), games, worth, scale, settings.stretch, fitted
        )


def _fit(games: Games, attack: Gamma, defense: Gamma) -> Fitted:
    teams = len(attack.shape)
    padded_teams = -(-teams // PADDING) * PADDING

    def laid_out(prior: Gamma) -> Gamma:
        padded = (np.pad(part, (0, padded_teams - teams), "edge") for part in prior)
        return Gamma(*(part.astype(np.float32).reshape(-1, 1, 1) for part in padded))

    one = np.ones(1, np.float32)
    prior = Factors(laid_out(attack), laid_out(defense), Gamma(one, one))
    schedule = lay_out(games, np.zeros(teams, np.int64), padded_teams=padded_teams)
    fitted = fit_from(prior, prior, schedule, STOPPING)
    report_iteration_limit(fitted.runs, STOPPING)
    return fitted
