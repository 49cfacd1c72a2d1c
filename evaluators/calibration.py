"""How often favourites won, by how sure the forecast was of them (Figure 5)."""

import numpy as np
import polars as pl

from competition.arrays import Bools, Floats
from evaluators.losses import accuracy

EDGES = np.array([0.5, 0.6, 0.7, 0.8, 0.9, 1.0])
Z_95 = 1.959963984540054


def calibration(probability: Floats, won: Bools) -> pl.DataFrame:
    """A row for each bin with games, and Wilson's 95% interval for the share that won."""
    known = ~np.isnan(probability)
    probability, won = probability[known], won[known]
    confidence = np.maximum(probability, 1 - probability)
    bins = np.digitize(confidence.round(12), EDGES[1:-1])
    used, position, games = np.unique(bins, return_inverse=True, return_counts=True)
    observed = np.bincount(position, accuracy(probability, won)) / games
    prior = Z_95**2 / games
    centre = (observed + prior / 2) / (1 + prior)
    reach = np.sqrt(prior * observed * (1 - observed) + prior**2 / 4) / (1 + prior)
    return pl.DataFrame(
        {
            "bin_low": EDGES[used],
            "bin_high": EDGES[used + 1],
            "games": games,
            "predicted": np.bincount(position, confidence) / games,
            "observed": observed,
            "low": centre - reach,
            "high": centre + reach,
        }
    )
