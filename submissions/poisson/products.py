"""The sparse products and sums behind every update.

Factors are teams x factors x restarts. With restarts last and the short sums unrolled, XLA
turns each product into one vectorised loop; a gather followed by `sum` is 100 times slower.
"""

import jax
import jax.numpy as jnp
from jax import Array

from submissions.poisson.schedule import Schedule


def take(values: Array, index: Array) -> Array:
    """values[index], without the checks that make it slow to trace a hundred times."""
    rest = tuple(range(index.ndim, index.ndim + values.ndim - 1))
    axes = jax.lax.GatherDimensionNumbers(rest, (0,), (0,))
    sizes = (1, *values.shape[1:])
    return jax.lax.gather(values, index[..., None], axes, sizes, mode="promise_in_bounds")


def pair_products(schedule: Schedule, own: Array, other: Array) -> Array:
    """own[team] . other[opponent] for each cell."""
    if len(schedule.overflow_team):
        own = jnp.concatenate([own, take(own, schedule.overflow_team)])
    terms = [own[:, None, k] * take(other[:, k], schedule.opponent) for k in range(own.shape[1])]
    return sum(terms[1:], terms[0])


def opponent_sums(schedule: Schedule, weights: Array, other: Array) -> Array:
    """For each team, the sum over its cells of weight x other[opponent]."""
    if other[0].size == 1:  # nothing to vectorise over, and this compiles five times sooner
        cells = weights[..., 0] * take(other.ravel(), schedule.opponent)
        rows = jnp.dot(cells, jnp.ones(cells.shape[1], cells.dtype), precision="highest")
        rows = rows[:, None, None]
    else:
        terms = [
            weights[:, cell, None] * take(other, schedule.opponent[:, cell])
            for cell in range(weights.shape[1])
        ]
        rows = sum(terms[1:], terms[0])
    return rows[: len(other)].at[schedule.overflow_team].add(rows[len(other) :])


def pooled(schedule: Schedule, values: Array) -> Array:
    """Replace each conference factor's values by their sum over the conference's members."""
    if schedule.conference is None:
        return values
    sums = jax.ops.segment_sum(values, schedule.conference, len(values), mode="promise_in_bounds")
    return jnp.where(schedule.is_shared[:, None], take(sums, schedule.conference), values)


def team_total(schedule: Schedule, values: Array) -> Array:
    """The sum over real teams, as a product because XLA's reductions are slower on a CPU."""
    # Full precision: a GPU would otherwise multiply in TF32.
    total = jnp.dot(schedule.is_team, values.reshape(len(values), -1), precision="highest")
    return total.reshape(values.shape[1:])
