"""Whole tournaments drawn from the exact distribution, champion first."""

from typing import Any, NamedTuple

import numpy as np

from competition.arrays import Floats, Ints
from competition.bracket.reach import RoundOdds
from competition.bracket.tree import Slot

_BLOCK = 2**14  # draws at a time, so that the arrays stay in cache


class Simulations(NamedTuple):
    """Slots x tournaments, as lines."""

    winners: Ints
    losers: Ints


def simulate(odds: RoundOdds, count: int, rng: np.random.Generator) -> Simulations:
    """Given a slot's winner, only its opponent is left to draw, and that holds under evidence."""
    bracket = odds.bracket
    winners, losers = np.empty((2, len(bracket.slots), count), np.int16)
    champion = _thresholds(odds.reach[-1:])
    tables = [_thresholds(_opponents(odds, slot)) for slot in bracket.slots]
    for first in range(0, count, _BLOCK):
        won, lost = winners[:, first : first + _BLOCK], losers[:, first : first + _BLOCK]
        won[-1] = _draw(champion, np.zeros(won.shape[1], np.int16), rng)
        for index in reversed(range(len(bracket.slots))):
            slot, winner = bracket.slots[index], won[index]
            other_side = (winner < slot.middle) * np.int16(slot.middle - slot.start) + slot.start
            lost[index] = other_side + _draw(tables[index], winner - slot.start, rng)
            for feeder, side in zip(bracket.feeders[index], (np.minimum, np.maximum), strict=True):
                if feeder >= 0:
                    side(winner, lost[index], out=won[feeder])
    return Simulations(winners, losers)


def _opponents(odds: RoundOdds, slot: Slot) -> Floats:
    """A row for each line of the slot: the distribution over the other side's lines."""
    upper, lower = slice(slot.start, slot.middle), slice(slot.middle, slot.stop)
    above, below = slot.middle - slot.start, slot.stop - slot.middle
    table = np.zeros((above + below, max(above, below)))
    table[:above, :below] = odds.opponents[upper, lower]
    table[above:, :above] = odds.opponents[lower, upper]
    return table


def _thresholds(probabilities: Floats) -> Ints:
    """Cumulative rows on a 31-bit scale, padded to a power of two for bisection."""
    totals = probabilities.cumsum(axis=1)
    scaled = np.round(totals / np.maximum(totals[:, -1:], 1e-300) * 2**31)
    table = np.full((len(totals), 1 << (totals.shape[1] - 1).bit_length()), 2**31, np.uint32)
    table[:, : totals.shape[1]] = scaled
    return table


def _draw(thresholds: Ints, rows: Ints, rng: np.random.Generator) -> Ints | int:
    width, flat = thresholds.shape[1], thresholds.ravel()
    if width == 1:
        return 0
    bits = rng.bit_generator.random_raw(len(rows) // 2 + 1).view(np.uint32)[: len(rows)] >> 1
    kind: Any = np.int16 if flat.size < 2**15 else np.int32
    cell = rows.astype(kind) * kind(width)
    for power in reversed(range(width.bit_length() - 1)):
        step = 1 << power
        cell += (bits >= flat[step - 1 :].take(cell, mode="wrap")) * kind(step)
    return np.asarray(cell & (width - 1))
