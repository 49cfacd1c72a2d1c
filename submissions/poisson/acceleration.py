"""What makes the plain step converge sooner: rebalancing, and momentum with a guard."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from submissions.poisson.gamma import Gamma
from submissions.poisson.products import team_total
from submissions.poisson.schedule import Schedule
from submissions.poisson.updates import Factors, step


class Trajectory(NamedTuple):
    current: Factors
    previous: Factors


@jax.jit
def advance(
    path: Trajectory, prior: Factors, schedule: Schedule, momentum: Array, steps: Array
) -> Trajectory:
    """Take `steps` rebalanced steps. A restart whose momentum is 0 cannot lose ELBO."""

    def one_step(_: int, path: Trajectory) -> Trajectory:
        ahead = _extrapolate(path, prior, momentum)
        return Trajectory(rebalance(step(ahead, prior, schedule), prior, schedule), path.current)

    moved: Trajectory = jax.lax.fori_loop(0, steps, one_step, path)
    return moved


def rebalance(q: Factors, prior: Factors, schedule: Schedule) -> Factors:
    """Scale each factor's attacks by c and its defenses by 1/c, for the best c.

    The likelihood ignores c, so plain steps crawl along this ridge.
    """

    def total(values: Array) -> Array:
        return team_total(schedule, schedule.share[..., None].astype(values.dtype) * values)

    pull = total(prior.attack.rate * q.attack.mean)
    push = total(prior.defense.rate * q.defense.mean)
    tilt = total(prior.attack.shape - prior.defense.shape)
    # The positive root of pull c^2 - tilt c - push, in the form that does not cancel.
    root = jnp.abs(tilt) + jnp.sqrt(tilt * tilt + 4 * pull * push)
    c = jnp.where(tilt >= 0, root / (2 * pull), 2 * push / root)
    return q._replace(
        attack=Gamma(q.attack.shape, q.attack.rate / c),
        defense=Gamma(q.defense.shape, q.defense.rate * c),
    )


def _extrapolate(path: Trajectory, prior: Factors, momentum: Array) -> Factors:
    """Momentum on the log parameters, to first order: it stays positive and needs no logarithm."""

    def ahead(now: Gamma, before: Gamma, prior: Gamma) -> Gamma:
        shape, rate = (x + momentum * x * (x / old - 1) for x, old in zip(now, before, strict=True))
        return Gamma(jnp.maximum(shape, jnp.minimum(prior.shape, now.shape)), rate)

    return Factors(*map(ahead, path.current, path.previous, prior))
