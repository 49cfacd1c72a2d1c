"""The bootstrap over games (Efron 1979)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.errors import InputError, require_between
from evaluators.scores import Scores

MAX_RESAMPLES = 100_000
MAX_CELLS = 100_000_000
_POINTS = {"minimum": 0, "low": 0.025, "p10": 0.1, "p25": 0.25, "median": 0.5}
_POINTS |= {"p75": 0.75, "p90": 0.9, "high": 0.975, "maximum": 1}
_BLOCK = 2**21


@dataclass(frozen=True)
class Resamples:
    """One set serves every entry, so that differences are paired."""

    games: int
    count: int
    random_seed: int

    def __post_init__(self) -> None:
        require_between("--bootstrap", self.count, 1, MAX_RESAMPLES)
        require_between("--random-seed", self.random_seed, 0)

    @cached_property
    def _draws(self) -> list[Ints]:
        """Blocks of resamples x games: how many times each game was drawn."""
        rng = np.random.default_rng(self.random_seed)
        blocks: list[Ints] = []
        size = max(1, _BLOCK // self.games)
        for first in range(0, self.count, size):
            drawn = rng.integers(self.games, size=(min(size, self.count - first), self.games))
            cells = drawn + np.arange(len(drawn))[:, None] * self.games
            times = np.bincount(cells.ravel(), minlength=cells.size)
            blocks.append(times.reshape(drawn.shape).astype(np.uint8))
        return blocks

    def totals(self, scores: Scores) -> Floats:
        """Rows x resamples; NaN where a resample holds none of a row's games."""
        if max(len(scores.values), self.games // 8) * self.count > MAX_CELLS:
            raise InputError(f"--bootstrap {self.count:,} is too many for this much; lower it")
        sums = self._summed(np.nan_to_num(scores.values))
        if scores.is_profit:
            return np.where(scores.games[:, None] > 0, sums, np.nan)
        if scores.covered.all():
            return sums / self.games
        games = self._summed(scores.covered.astype(np.float64))
        return sums / np.where(games > 0, games, np.nan)

    def summary(self, scores: Scores) -> pl.DataFrame:
        """The mean, the box plot's points, and the 95% interval as `low` and `high`."""
        totals = self.totals(scores)
        points = dict(zip(_POINTS, quantiles(totals, list(_POINTS.values())), strict=True))
        return pl.DataFrame({"mean": Scores(totals).totals()} | points, nan_to_null=True)

    def _summed(self, values: Floats) -> Floats:
        return np.hstack([values @ block.T.astype(np.float64) for block in self._draws])


def quantiles(rows: Floats, levels: list[float]) -> Floats:
    """Levels x rows, ignoring NaN. `np.nanquantile` would loop over the rows in Python."""
    ordered = np.sort(rows, axis=1)
    last = np.maximum((~np.isnan(rows)).sum(axis=1) - 1, 0)
    position, row = np.multiply.outer(levels, last), np.arange(len(rows))
    below, above = (
        ordered[row, np.floor(position).astype(int)],
        ordered[row, np.ceil(position).astype(int)],
    )
    return np.asarray(below + (above - below) * (position % 1))
