"""Fitted attacks and defenses, and the scores that they expect."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.season import History
from submissions.poisson.restarts import Fitted
from submissions.poisson.schedule import Games

LEAST_SCORE = 0.01


@dataclass(frozen=True, eq=False)
class Strengths:
    """Posterior means: restarts x teams x factors, and a home coefficient for each restart."""

    history: History
    attack: Floats
    defense: Floats
    home_advantage: Floats
    adjustment: Floats  # points a game on each team's margin

    @classmethod
    def of(cls, history: History, fitted: Fitted) -> "Strengths":
        teams = len(history.teams)
        attack, defense = (
            np.ascontiguousarray(np.moveaxis(side[:teams], -1, 0))
            for side in (fitted.runs.attack, fitted.runs.defense)
        )
        return cls(history, attack, defense, fitted.runs.home_advantage, np.zeros(teams))

    def adjusted(self, points: Mapping[int, float]) -> "Strengths":
        added = np.array([points.get(team, 0.0) for team in self.history.team_ids.tolist()])
        return replace(self, adjustment=self.adjustment + added)

    def means(self, fixtures: pl.DataFrame) -> Iterator[tuple[Floats, Floats]]:
        """Equation 2 for each restart: the home and the away side's expected score."""
        home, away = self.history.index(fixtures["home"]), self.history.index(fixtures["away"])
        neutral = fixtures["neutral"].to_numpy()
        shift = (self.adjustment[home] - self.adjustment[away]) / 2
        # For most of a league's pairs, one matrix product is far cheaper than a gather for each.
        are_many = len(home) * 8 > len(self.adjustment) ** 2
        for attack, defense, gamma in zip(
            self.attack, self.defense, self.home_advantage, strict=True
        ):
            if are_many:
                expected = np.einsum("tk,ku->tu", attack, defense.T.copy())
                scored, conceded = expected[home, away], expected[away, home]
            else:
                scored = np.einsum("gk,gk->g", attack[home], defense[away])
                conceded = np.einsum("gk,gk->g", attack[away], defense[home])
            scored = scored * np.where(neutral, 1, gamma) + shift
            yield np.maximum(scored, LEAST_SCORE), np.maximum(conceded - shift, LEAST_SCORE)

    def against_average(self) -> pl.DataFrame:
        """What each team would score and concede against an average team on a neutral court."""

        def expected(own: Floats, other: Floats) -> Floats:
            return np.asarray(np.einsum("rtk,rk->t", own, other.mean(axis=1)) / len(own))

        return pl.DataFrame(
            {
                "attack": expected(self.attack, self.defense) + self.adjustment / 2,
                "defense": expected(self.defense, self.attack) - self.adjustment / 2,
            }
        )


def games_of(history: History) -> Games:
    """The season's games as they were played, each with weight 1."""
    games = history.games
    return Games(
        history.index(games["home"]),
        history.index(games["away"]),
        games["home_score"].to_numpy().astype(np.float64),
        games["away_score"].to_numpy().astype(np.float64),
        ~games["neutral"].to_numpy(),
        np.ones(len(games)),
    )


def elbo_path_of(fitted: Fitted) -> pl.DataFrame:
    return pl.DataFrame(fitted.elbo_path, schema=["iteration", "elbo"], orient="row")
