"""Appendix A as printed, in numpy and float64, a row a game: the oracle and the yardstick.

A state maps alpha, beta, eta, rho and gamma to (shape, rate). Game weights multiply each sum.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import digamma, gammaln


class Problem(NamedTuple):
    games: tuple  # home, away, home score, away score, hosted, weight
    conference: np.ndarray
    prior: dict


def paper_prior():
    return dict.fromkeys(("alpha", "beta", "eta", "rho"), (1.0, 0.1)) | {"gamma": (1.0, 1.0)}


def random_state(conference, k1, k2, rng):
    teams, conferences = (len(conference), k1), (conference.max() + 1, k2)
    shapes = {"alpha": teams, "beta": teams, "eta": conferences, "rho": conferences, "gamma": ()}
    return {name: tuple(rng.uniform(0.5, 1.5, (2, *shape))) for name, shape in shapes.items()}


def mean(q):
    return q[0] / q[1]


def mean_log(q):
    return digamma(q[0]) - np.log(q[1])


def log_rates(q, problem):
    """Equations 20 to 23, before they are normalised."""
    h, a, _, _, hosted, _ = problem.games
    lh, la = problem.conference[h], problem.conference[a]
    alpha, beta, eta, rho = (mean_log(q[name]) for name in ("alpha", "beta", "eta", "rho"))
    at_home = (hosted * mean_log(q["gamma"]))[:, None]
    return (
        at_home + np.hstack([alpha[h] + beta[a], eta[lh] + rho[la]]),
        np.hstack([alpha[a] + beta[h], eta[la] + rho[lh]]),
    )


def expected_scores(q, h, a, conference):
    teams = (mean(q["alpha"])[h] * mean(q["beta"])[a]).sum(axis=1)
    return teams + (mean(q["eta"])[conference[h]] * mean(q["rho"])[conference[a]]).sum(axis=1)


def sums(index, values, rows):
    """The sum over games, for each team or conference. `np.add.at` would be three times slower."""
    columns = [np.bincount(index, column, rows) for column in values.T]
    return np.reshape(columns, (-1, rows)).T


def step(q, problem):
    h, a, y_home, y_away, hosted, weight = problem.games
    q, k1 = dict(q), q["alpha"][0].shape[1]
    phi_home, phi_away = (np.exp(logs) for logs in log_rates(q, problem))
    z_home = phi_home / phi_home.sum(axis=1, keepdims=True) * (weight * y_home)[:, None]
    z_away = phi_away / phi_away.sum(axis=1, keepdims=True) * (weight * y_away)[:, None]
    as_host = (weight * np.where(hosted, mean(q["gamma"]), 1))[:, None]

    def update(name, partner, first, second, factors):
        """`first` holds this factor in the home side's score, and `second` in the away side's."""
        rows, other = len(q[name][0]), mean(q[partner])
        shape, rate = problem.prior[name]
        q[name] = (
            shape + sums(first, z_home[:, factors], rows) + sums(second, z_away[:, factors], rows),
            rate
            + sums(first, as_host * other[second], rows)
            + sums(second, weight[:, None] * other[first], rows),
        )

    lh, la = problem.conference[h], problem.conference[a]
    update("alpha", "beta", h, a, slice(k1))  # 12, 13
    update("beta", "alpha", a, h, slice(k1))  # 14, 15
    update("eta", "rho", lh, la, slice(k1, None))  # 16, 17
    update("rho", "eta", la, lh, slice(k1, None))  # 18, 19
    shape, rate = problem.prior["gamma"]
    q["gamma"] = (  # 10, 11
        shape + (weight * hosted) @ y_home,
        rate + (weight * hosted) @ expected_scores(q, h, a, problem.conference),
    )
    return q


def elbo(q, problem):
    h, a, y_home, y_away, hosted, weight = problem.games
    rates = (
        np.where(hosted, mean(q["gamma"]), 1) * expected_scores(q, h, a, problem.conference),
        expected_scores(q, a, h, problem.conference),
    )
    total = 0.0
    for y, logs, rate in zip((y_home, y_away), log_rates(q, problem), rates, strict=True):
        total += weight @ (y * np.log(np.exp(logs).sum(axis=1)) - rate - gammaln(y + 1))
    for name, own in q.items():
        total += np.sum(expected_log_density(problem.prior[name], own))
        total -= np.sum(expected_log_density(own, own))
    return total


def expected_log_density(density, q):
    shape, rate = density
    return shape * np.log(rate) - gammaln(shape) + (shape - 1) * mean_log(q) - rate * mean(q)
