"""The gamma distribution, by shape and rate, with series that are far cheaper than XLA's own."""

from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array


class Gamma(NamedTuple):
    shape: Any
    rate: Any

    @property
    def mean(self) -> Any:
        return self.shape / self.rate


def geometric_mean(q: Gamma) -> Array:
    """exp E[log x] = exp(digamma(shape)) / rate, to a few parts in ten million from shape 1."""
    x: Array = q.shape
    z = x + 2.5
    inverse = 1 / z
    square = inverse * inverse
    shifted = z + inverse * (1 / 24 + square * (-37 / 5760 + square * (10313 / 2903040)))
    recurrence = (3 * x * (x + 2) + 2) / (x * (x + 1) * (x + 2))
    return jnp.asarray(shifted * jnp.exp(-recurrence) / q.rate)


def divergence(q: Gamma, prior: Gamma) -> Array:
    """KL(q || prior), element by element."""
    return jnp.asarray(
        (q.shape - prior.shape) * jnp.log(geometric_mean(q))
        + _log_normaliser(q)
        - _log_normaliser(prior)
        + prior.rate * q.mean
        - q.shape
    )


def _log_normaliser(q: Gamma) -> Array:
    """shape log(rate) - lgamma(shape) by Stirling's series, less a constant that cancels."""
    x: Array = q.shape
    z = x + 3
    square = 1 / (z * z)
    series = (1 / 12 + square * (-1 / 360 + square * (1 / 1260 - square / 1680))) / z
    log_gamma = (z - 0.5) * jnp.log(z) - z + series - jnp.log(x * (x + 1) * (x + 2))
    return x * jnp.log(q.rate) - log_gamma
