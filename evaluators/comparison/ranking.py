"""Ranks, and who cannot be told from the winner."""

import numpy as np

from competition.arrays import Floats, Ints
from evaluators.comparison.bootstrap import Resamples
from evaluators.scores import Scores

_BLOCK = 256


def ranks(values: Floats) -> Ints:
    """1 for the lowest. Values equal to twelve places share the better rank."""
    values = values.round(12)
    return np.searchsorted(np.sort(values), values) + 1


def rank_correlation(first: Floats, second: Floats) -> float | None:
    """Spearman's, with ties at their mean rank; None where either is constant."""
    middles = [ranks(values) - ranks(-values) for values in (first, second)]
    if any(np.ptp(middle) == 0 for middle in middles):
        return None
    return float(np.corrcoef(middles)[0, 1])


def selection_adjusted_p(scores: Scores, resamples: Resamples) -> Floats:
    """Each entry's p-value against the winner, by a max-statistic bootstrap.

    Centred resamples are tournaments in which all entries are equally good. Each has its own
    lucky winner, and the largest t statistic against that winner is what luck alone produces.
    """
    values = scores.direction * scores.values[:, scores.covered.all(axis=0)]
    means, games = values.mean(axis=1), values.shape[1]
    centred = values - means[:, None]
    squares = (centred**2).sum(axis=1)

    def errors(winners: Ints) -> Floats:
        variance = squares[:, None] + squares[winners] - 2 * centred @ centred[winners].T
        return np.asarray(np.sqrt(np.maximum(variance, 1e-12)) / games)

    on_all_games = np.zeros(scores.values.shape)
    on_all_games[:, scores.covered.all(axis=0)] = centred
    luck = resamples.totals(Scores(on_all_games, is_profit=True)) / games
    largest = np.concatenate(
        [
            ((block - block.min(axis=0)) / errors(block.argmin(axis=0))).max(axis=0)
            for block in np.split(luck, range(_BLOCK, resamples.count, _BLOCK), axis=1)
        ]
    )
    observed = (means - means.min()) / errors(means.argmin(keepdims=True))[:, 0]
    # The resamples hold each error fixed, so the observed t becomes the normal deviate that is
    # as rare (Wallace 1959). Otherwise the test would reject too often on 63 games.
    observed = np.sqrt(max(games - 1.5, 0) * np.log1p(observed**2 / games))
    as_large = len(largest) - np.searchsorted(np.sort(largest), observed)
    return np.asarray((as_large + 1) / (len(largest) + 1))
