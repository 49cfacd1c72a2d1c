"""What two independent Poisson scores imply."""

import numpy as np
from scipy.special import chndtr, i0e, pdtr, pdtrik

from competition.arrays import Floats, Ints


def draw_probability(mean: Floats, other: Floats) -> Floats:
    gap = np.sqrt(mean) - np.sqrt(other)
    return np.asarray(np.exp(-gap * gap) * i0e(2 * np.sqrt(mean * other)))


def win_probability(mean: Floats, other: Floats) -> Floats:
    """P(win | no tie). The underdog's tail is computed, so that no small number is lost."""
    weaker, stronger = np.minimum(mean, other), np.maximum(mean, other)
    upset = chndtr(2 * weaker, 2, 2 * stronger) / (1 - draw_probability(mean, other))
    return np.where(mean < other, upset, 1 - upset)


def score_quantile(mean: Floats, level: float) -> Ints:
    """The smallest score that a Poisson stays at or below with probability `level`."""
    score = np.ceil(pdtrik(level, mean))
    below = np.maximum(score - 1, 0)
    return np.where(pdtr(below, mean) >= level, below, score).astype(np.int64)
