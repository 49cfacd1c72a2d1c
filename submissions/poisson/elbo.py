"""The evidence lower bound (equation 3), with the auxiliary variables at their optimum."""

import jax
import jax.numpy as jnp
from jax import Array

from submissions.poisson.gamma import divergence, geometric_mean
from submissions.poisson.products import pair_products, team_total
from submissions.poisson.schedule import Schedule
from submissions.poisson.updates import Factors


@jax.jit
def elbo(q: Factors, prior: Factors, schedule: Schedule) -> Array:
    """One value a restart. Needs `jax.enable_x64`: its terms cancel too much for float32."""
    q, prior = jax.tree.map(lambda leaf: leaf.astype(jnp.float64), (q, prior))
    factors = divergence(q.attack, prior.attack) + divergence(q.defense, prior.defense)
    return (
        _expected_log_likelihood(q, schedule)
        - team_total(schedule, schedule.share[..., None] * factors).sum(0)
        - divergence(q.home_advantage, prior.home_advantage)
    )


def _expected_log_likelihood(q: Factors, schedule: Schedule) -> Array:
    typical = pair_products(schedule, geometric_mean(q.attack), geometric_mean(q.defense))
    expected = pair_products(schedule, q.attack.mean, q.defense.mean)
    games = schedule.played[..., None] + (q.home_advantage.mean - 1) * schedule.hosted[..., None]
    cells = schedule.scored[..., None] * jnp.log(jnp.maximum(typical, 1e-300)) - games * expected
    by_row = cells.reshape(len(cells), -1)
    is_row = jnp.concatenate([schedule.is_team, jnp.ones(len(schedule.overflow_team))])
    at_home = schedule.host_points * jnp.log(geometric_mean(q.home_advantage))
    total = (is_row @ by_row).reshape(cells.shape[1:]).sum(0)
    return jnp.asarray(total + at_home - schedule.log_factorials)
