"""What every model, benchmark, bookmaker, blend and file becomes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.pairs import format_ids, pair_keys


@dataclass(frozen=True, eq=False)
class Forecast:
    """P(lower id beats higher id) for each pair key, in any order and without repeats."""

    keys: Ints
    probabilities: Floats

    def __post_init__(self) -> None:
        within = (self.probabilities >= 0) & (self.probabilities <= 1)
        if self.keys.shape != self.probabilities.shape or not within.all():
            raise ValueError("a forecast needs one probability between 0 and 1 for each pair")

    @classmethod
    def joined(cls, parts: Iterable["Forecast"]) -> "Forecast":
        keys, probabilities = zip(*((part.keys, part.probabilities) for part in parts), strict=True)
        return cls(np.concatenate(keys), np.concatenate(probabilities))

    def at(self, keys: Ints) -> Floats:
        """The probabilities for `keys`, NaN where there is none."""
        return look_up(self.keys, self.probabilities, keys)

    def between(self, season: int, teams: Ints) -> Floats:
        """A matrix of P(row beats column), NaN where there is none."""
        rows, columns = teams[:, None], teams[None, :]
        lower_wins = self.at(pair_keys(season, rows, columns))
        return np.where(rows < columns, lower_wins, 1 - lower_wins)

    def to_frame(self, lettered: bool = False) -> pl.DataFrame:
        return pl.DataFrame({"ID": format_ids(self.keys, lettered), "Pred": self.probabilities})


def look_up(keys: Ints, values: Floats, wanted: Ints) -> Floats:
    if not len(keys):
        return np.full(wanted.shape, np.nan)
    order = np.argsort(keys, kind="stable")
    found = order[np.minimum(np.searchsorted(keys[order], wanted), len(keys) - 1)]
    return np.where(keys[found] == wanted, values[found], np.nan)


def logit(probability: Floats) -> Floats:
    bounded = np.clip(probability, 1e-12, 1 - 1e-12)
    return np.asarray(np.log(bounded) - np.log1p(-bounded))


def logistic(log_odds: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))


def seed_rule(seeds: Mapping[int, int], team: Ints, other: Ints) -> Floats:
    """Kaggle's benchmark: 0.5 + 0.03 x the seed difference, and 0.5 where a team has no seed."""
    seeded, numbers = np.array(list(seeds), np.int64), np.array(list(seeds.values()), np.float64)
    gap = look_up(seeded, numbers, other) - look_up(seeded, numbers, team)
    return np.asarray(np.clip(0.5 + 0.03 * np.nan_to_num(gap), 0, 1))
