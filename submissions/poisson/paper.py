"""The model as Ruiz and Perez-Cruz (2015) publish it."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.notes import warn
from competition.rules import possessive
from competition.season import History
from submissions import skellam
from submissions.model import Ratings
from submissions.options import PoissonOptions
from submissions.poisson.convergence import Stopping
from submissions.poisson.gamma import Gamma
from submissions.poisson.restarts import fit_restarts
from submissions.poisson.schedule import Schedule, lay_out
from submissions.poisson.strengths import Strengths, elbo_path_of, games_of
from submissions.poisson.updates import Factors


@dataclass(frozen=True)
class Member:
    strengths: Strengths
    team_factors: int


@dataclass(frozen=True)
class PaperFit:
    """One or more configurations, each with its restarts; every result is their average."""

    members: Sequence[Member]
    elbo_path: pl.DataFrame

    def predict(self, fixtures: pl.DataFrame) -> Floats:
        return self._averaged(skellam.win_probability, fixtures)

    def draw_probability(self, fixtures: pl.DataFrame) -> Floats:
        return self._averaged(skellam.draw_probability, fixtures)

    def expected_scores(self, fixtures: pl.DataFrame) -> tuple[Floats, Floats]:
        home, away = self._averaged(lambda *means: np.stack(means), fixtures)
        return home, away

    def adjusted(self, points: Mapping[int, float]) -> "PaperFit":
        members = [replace(m, strengths=m.strengths.adjusted(points)) for m in self.members]
        return replace(self, members=members)

    def ratings(self) -> Ratings:
        """Tables 1 and 2: attack less defense, summed over the factors."""
        fits = [member.strengths for member in self.members]
        gaps = [(fit.attack - fit.defense).mean(axis=0) for fit in fits]
        shared = [gap[:, m.team_factors :] for gap, m in zip(gaps, self.members, strict=True)]
        scores = np.mean([fit.against_average().to_numpy() for fit in fits], axis=0)
        teams = pl.DataFrame(
            {
                "rating": np.mean([gap.sum(axis=1) for gap in gaps], axis=0),
                "attack": scores[:, 0],
                "defense": scores[:, 1],
            }
        )
        conferences = None
        if shared[0].size:
            names = conference_names(fits[0].history)
            rating = np.mean([gap.sum(axis=1) for gap in shared], axis=0)
            conferences = pl.DataFrame({"conference": names, "rating": rating}).unique("conference")
        gamma = np.concatenate([fit.home_advantage for fit in fits])
        return Ratings(
            teams,
            "attack less defense, summed over factors",
            conferences,
            float(gamma.mean()),
            float(gamma.std()),
            elbo_path=self.elbo_path,
        )

    def _averaged(
        self, formula: Callable[[Floats, Floats], Floats], fixtures: pl.DataFrame
    ) -> Floats:
        runs = (means for member in self.members for means in member.strengths.means(fixtures))
        count = sum(len(member.strengths.attack) for member in self.members)
        total: Floats = np.zeros(())
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            while some := list(islice(runs, 16)):  # a few at a time bounds the memory
                total = sum(pool.map(lambda means: formula(*means), some), total)
        return total / count


@dataclass(frozen=True)
class PaperModel:
    options: PoissonOptions
    factors: Sequence[tuple[int, int]]  # each configuration's K1 and K2

    def __call__(self, history: History) -> PaperFit:
        factors = self.factors
        if not history.conferences and any(shared for _, shared in factors):
            warn(
                f"The data has no {possessive(history.league)} conferences for {history.season}: "
                "fitting without conference factors. --conferences FILE supplies them."
            )
            factors = [(own, 0) for own, _ in factors]
        options, members = self.options, []
        stopping = Stopping(options.tolerance, options.max_iterations)
        for index, (own, shared) in enumerate(factors):
            schedule = schedule_of(history, own, shared)
            prior, seed = prior_of(schedule, options), [options.random_seed, index]
            fitted = fit_restarts(schedule, prior, stopping, options.restarts, seed)
            members.append(Member(Strengths.of(history, fitted), own))
        return PaperFit(members, elbo_path_of(fitted))


def conference_names(history: History) -> list[str]:
    return [history.conferences.get(team, "(none)") for team in history.team_ids.tolist()]


def schedule_of(history: History, team_factors: int, conference_factors: int) -> Schedule:
    _, conference = np.unique(conference_names(history), return_inverse=True)
    # Seasons of about the same size share one compilation. The size is odd because arrays a
    # multiple of 4 KB long evict each other from the cache, which costs a quarter of the speed.
    padded_teams = -(-len(history.teams) // 8) * 8 + 1
    return lay_out(games_of(history), conference, team_factors, conference_factors, padded_teams)


def prior_of(schedule: Schedule, options: PoissonOptions) -> Factors:
    each = np.ones((*schedule.share.shape, 1), np.float32)
    factor = Gamma(each * options.prior_shape, each * options.prior_rate)
    home = Gamma(np.float32(options.home_prior_shape), np.float32(options.home_prior_rate))
    return Factors(factor, factor, home)
