"""Losses by game. `probability` is P(lower id wins), and NaN passes through."""

import numpy as np

from competition.arrays import Bools, Floats
from competition.rules import PROBABILITY_FLOOR, Metric
from evaluators.scores import Scores


def log_loss(probability: Floats, won: Bools) -> Floats:
    """The terms of equation 9, clipped as Kaggle clips them."""
    clipped = np.clip(on_winner(probability, won), PROBABILITY_FLOOR, 1 - PROBABILITY_FLOOR)
    return np.asarray(-np.log(clipped))


def brier(probability: Floats, won: Bools) -> Floats:
    return np.asarray((probability - won) ** 2)


def accuracy(probability: Floats, won: Bools) -> Floats:
    """1 where the favourite won, and a half where there was none."""
    return np.asarray((np.sign(on_winner(probability, won) - 0.5) + 1) / 2)


def on_winner(probability: Floats, won: Bools) -> Floats:
    return np.where(won, probability, 1 - probability)


def losses(metric: Metric, probabilities: Floats, won: Bools) -> Scores:
    formula = log_loss if metric == "log_loss" else brier
    return Scores(formula(np.atleast_2d(probabilities), won))


def mean_losses(probabilities: Floats, won: Bools) -> dict[str, Floats]:
    """Each row's log-loss, Brier score and accuracy over the games that it covers."""
    rows = np.atleast_2d(probabilities)
    return {f.__name__: Scores(f(rows, won)).totals() for f in (log_loss, brier, accuracy)}
