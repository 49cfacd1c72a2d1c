"""One sweep of coordinate ascent: equations 10 to 23 of Ruiz and Perez-Cruz (2015)."""

from typing import NamedTuple

import jax.numpy as jnp
from jax import Array

from submissions.poisson.gamma import Gamma, geometric_mean
from submissions.poisson.products import opponent_sums, pair_products, pooled, take, team_total
from submissions.poisson.schedule import Schedule


class Factors(NamedTuple):
    """A posterior, or a prior that broadcasts against one.

    `attack` and `defense` are teams x (K1 + K2) x restarts: a team's own factors, then a copy
    of its conference's. One formula then serves the team and the conference equations.
    """

    attack: Gamma  # alpha and eta
    defense: Gamma  # beta and rho; smaller is better
    home_advantage: Gamma  # gamma


def step(q: Factors, prior: Factors, schedule: Schedule) -> Factors:
    """Update the auxiliary variables, then attack, defense and the home coefficient in turn."""

    def updated(prior: Gamma, points: Array, exposure: Array) -> Gamma:
        return Gamma(
            prior.shape + pooled(schedule, points), prior.rate + pooled(schedule, exposure)
        )

    scored, conceded = _points_by_factor(q, schedule)
    played, hosted = schedule.played[..., None], schedule.hosted[..., None]
    bonus = q.home_advantage.mean - 1

    defenses_met = opponent_sums(schedule, played + bonus * hosted, q.defense.mean)
    attack = updated(prior.attack, scored, defenses_met)  # 12, 13, 16, 17

    hosts_met = opponent_sums(schedule, schedule.visited[..., None], attack.mean)
    attacks_met = opponent_sums(schedule, played, attack.mean) + bonus * hosts_met
    defense = updated(prior.defense, conceded, attacks_met)  # 14, 15, 18, 19

    home_advantage = Gamma(  # 10, 11
        jnp.broadcast_to(prior.home_advantage.shape + schedule.host_points, bonus.shape),
        prior.home_advantage.rate + team_total(schedule, hosts_met * defense.mean).sum(0),
    )
    return Factors(attack, defense, home_advantage)


def _points_by_factor(q: Factors, schedule: Schedule) -> tuple[Array, Array]:
    """Sums of phi x points (equations 20 to 23) without forming phi, in which gamma cancels."""
    attack, defense = geometric_mean(q.attack), geometric_mean(q.defense)
    normaliser = pair_products(schedule, attack, defense)
    scored = schedule.scored[..., None] / jnp.maximum(normaliser, 1e-30)
    conceded = take(scored.reshape(-1, scored.shape[-1]), schedule.mirror)
    return (
        attack * opponent_sums(schedule, scored, defense),
        defense * opponent_sums(schedule, conceded, attack),
    )
