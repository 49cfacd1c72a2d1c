"""Kelly's criterion (1956) on one side of each game."""

from typing import NamedTuple

import numpy as np

from competition.arrays import Bools, Floats
from competition.errors import require_between
from evaluators.scores import Scores

# Rounding must not turn a fair price into a bet.
LEAST_EDGE = 1e-12


class Bets(NamedTuple):
    """`stake` is a share of the bankroll: 0 for no bet, and NaN where there are no odds."""

    on_lower: Bools
    stake: Floats
    odds: Floats
    probability: Floats  # of the side that is backed

    def profit(self, lower_won: Bools) -> Floats:
        """With a bankroll of 1 for each game."""
        return np.asarray(
            self.stake * np.where(self.on_lower == lower_won, self.odds - 1, -1) + 0.0
        )

    def scores(self, lower_won: Bools) -> Scores:
        return Scores(np.atleast_2d(self.profit(lower_won)), is_profit=True)


def kelly_stake(probability: Floats, odds: Floats) -> Floats:
    edge = probability * odds - 1
    return np.where(edge <= LEAST_EDGE, 0, edge / (odds - 1))


def log_growth(probability: Floats, odds: Floats, stake: Floats) -> Floats:
    if_lost = np.log1p(-np.minimum(stake, 1 - 1e-16))
    return np.asarray(probability * np.log1p(stake * (odds - 1)) + (1 - probability) * if_lost)


def require_fraction(fraction: float) -> None:
    require_between("--kelly-fraction", fraction, 1e-6, 1)


def place_bets(probability: Floats, lower: Floats, higher: Floats, fraction: float = 1) -> Bets:
    """Back the side with the greater expected log growth, even in an arbitrage."""
    require_fraction(fraction)
    sides = (probability, lower), (1 - probability, higher)
    growth = [log_growth(*side, kelly_stake(*side)) for side in sides]
    on_lower = growth[0] >= growth[1]
    backed, odds = (np.where(on_lower, *pair) for pair in zip(*sides, strict=True))
    return Bets(on_lower, fraction * kelly_stake(backed, odds), odds, backed)


def always_the_underdog(lower: Floats, higher: Floats) -> Floats:
    """The forecast that stakes everything on the longer price."""
    return np.where(lower == higher, 0.5, lower > higher)
