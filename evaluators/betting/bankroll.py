"""One bankroll, compounded day by day."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from competition.arrays import Floats, Ints


class Bankroll(NamedTuple):
    final: float
    drawdown: float  # the largest fall from a peak, as a share of that peak
    scale: Floats  # by game: the money for each unit of its stake


def compound(start: float, stakes: Floats, profits: Floats, days: Ints) -> Bankroll:
    """A day's bets are placed together, and shrunk together if they exceed what is held."""
    _, day = np.unique(days, return_inverse=True)
    shrink = affordable(np.bincount(day, np.nan_to_num(stakes)))
    growth = np.maximum(1 + shrink * np.bincount(day, np.nan_to_num(profits)), 0)
    path = start * np.cumprod(np.r_[1, growth])
    drawdown = 1 - path / np.maximum.accumulate(path)
    return Bankroll(float(path[-1]), float(drawdown.max()), (path[:-1] * shrink)[day])


def affordable(total_stake: ArrayLike) -> Floats:
    return np.asarray(1 / np.maximum(total_stake, 1))
