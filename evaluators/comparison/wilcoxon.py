"""Wilcoxon's signed-rank test, with scipy's defaults but without its import time."""

import math
from typing import NamedTuple

import numpy as np

from competition.arrays import Floats

EXACT_UP_TO = 50
EXACT_WITH_TIES_UP_TO = 13


class SignedRank(NamedTuple):
    p_value: float  # two-sided
    lean: int  # the sign of the typical difference


def signed_rank(differences: Floats) -> SignedRank:
    """NaN is skipped, zeros are dropped, and tied sizes share their mean rank."""
    differences = differences[~np.isnan(differences)]
    nonzero = differences[differences != 0]
    if not len(nonzero):
        return SignedRank(1.0, 0)
    _, group, sizes = np.unique(np.abs(nonzero), return_inverse=True, return_counts=True)
    ranks = (np.cumsum(sizes) - (sizes - 1) / 2)[group]
    excess = float(ranks[nonzero > 0].sum() - ranks.sum() / 2)
    untied = len(sizes) == len(differences)
    if len(differences) <= (EXACT_UP_TO if untied else EXACT_WITH_TIES_UP_TO):
        p_value = _exact(ranks, abs(excess))
    else:
        p_value = math.erfc(abs(excess) / math.sqrt(float(ranks @ ranks) / 2))
    return SignedRank(min(p_value, 1.0), int(np.sign(excess)))


def _exact(ranks: Floats, excess: float) -> float:
    """Count the sign patterns, on doubled ranks so that shared ones are whole."""
    doubled = (2 * ranks).astype(int)
    ways = np.zeros(doubled.sum() + 1)
    ways[0] = 1
    for rank in doubled.tolist():
        ways[rank:] += ways[:-rank].copy()
    return float(2 * ways[: round(ranks.sum() - 2 * excess) + 1].sum() / ways.sum())
