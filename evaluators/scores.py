"""Entries x games: the one shape that log-loss, Brier and profit all take."""

from dataclasses import dataclass, replace

import numpy as np

from competition.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Scores:
    """`values` is NaN where a row does not cover a game: no odds is missing, no bet is zero."""

    values: Floats
    is_profit: bool = False  # summed, and higher is better; a loss is averaged, and lower is

    @property
    def covered(self) -> Bools:
        return ~np.isnan(self.values)

    @property
    def games(self) -> Ints:
        return np.asarray(self.covered.sum(axis=1))

    @property
    def direction(self) -> int:
        """Multiplying by this makes lower better."""
        return -1 if self.is_profit else 1

    def totals(self) -> Floats:
        """Each row's profit or mean loss; NaN for a row with no games."""
        games = np.where(self.games > 0, self.games, np.nan)
        means = np.nansum(self.values, axis=1) / games
        return (
            np.where(games > 0, np.nansum(self.values, axis=1), np.nan) if self.is_profit else means
        )

    def less(self, reference: Floats) -> "Scores":
        """Differences from `reference`, on the games that both cover."""
        return replace(self, values=self.values - reference)

    def on(self, games: Bools) -> "Scores":
        return replace(self, values=self.values[:, games])
