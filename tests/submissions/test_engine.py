import logging
import os
import subprocess
import sys

import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from competition.errors import InputError
from submissions import skellam
from submissions.poisson.acceleration import rebalance
from submissions.poisson.convergence import Stopping
from submissions.poisson.elbo import elbo
from submissions.poisson.gamma import Gamma, geometric_mean
from submissions.poisson.restarts import fit_restarts
from submissions.poisson.schedule import Games, lay_out
from submissions.poisson.updates import step
from tests import literal
from tests.builders import as_factors, random_games

fast_step, fast_rebalance = jax.jit(step), jax.jit(rebalance)


def problem_of(seed, teams, games, k1, k2, padded_teams=0):
    """Weights, fractional scores and a prior for each team, in both forms."""
    rng = np.random.default_rng(seed)
    conference = np.arange(teams) % 3
    state, prior = (literal.random_state(conference, k1, k2, rng) for _ in range(2))
    problem = literal.Problem(random_games(rng, teams, games), conference, prior)
    schedule = lay_out(problem.games, conference, k1, k2, padded_teams)
    return problem, state, (as_factors(prior, conference, padded_teams), schedule)


def bound(q, prior, schedule):
    with jax.enable_x64(True):
        return float(elbo(q, prior, schedule)[0])


@pytest.mark.parametrize(
    ("teams", "games", "k1", "k2", "padded_teams"),
    [(12, 60, 3, 2, 0), (12, 60, 1, 0, 17), (70, 4000, 2, 2, 75), (70, 4000, 1, 0, 0)],
    ids=["plain", "padded", "overflowing and padded", "overflowing with one factor"],
)
def test_one_fast_step_equals_one_literal_step(teams, games, k1, k2, padded_teams):
    problem, state, given = problem_of(0, teams, games, k1, k2, padded_teams)
    assert bool(len(given[1].overflow_team)) == (teams == 70)
    fast = fast_step(as_factors(state, problem.conference, padded_teams), *given)
    state = literal.step(state, problem)
    expected = as_factors(state, problem.conference)
    for got, wanted in zip(jax.tree.leaves(fast), jax.tree.leaves(expected), strict=True):
        np.testing.assert_allclose(got[:teams], wanted, rtol=2e-5)
    assert bound(fast, *given) == pytest.approx(literal.elbo(state, problem), rel=1e-6)


@given(st.integers(0, 10**6))
def test_plain_steps_and_rebalancing_never_lower_the_elbo(seed):
    problem, state, given = problem_of(seed, 12, 60, 3, 2)
    q = as_factors(state, problem.conference)
    path = [bound(q, *given)]
    for move in [fast_step] * 6 + [fast_rebalance, fast_step] * 3:
        q = move(q, *given)
        path.append(bound(q, *given))
    assert np.diff(path).min() > -1e-7 * abs(path[-1])


def test_rebalancing_finds_the_best_scale():
    problem, state, given = problem_of(1, 12, 60, 3, 2)
    q = fast_rebalance(fast_step(as_factors(state, problem.conference), *given), *given)
    for c in np.float32([0.97, 1.03]):
        attack, defense = (
            Gamma(q.attack.shape, q.attack.rate * c),
            Gamma(q.defense.shape, q.defense.rate / c),
        )
        assert bound(q._replace(attack=attack, defense=defense), *given) < bound(q, *given)


def test_the_series_is_the_exponential_of_digamma():
    shapes = np.geomspace(0.05, 1e6, 200)
    with jax.enable_x64(True):
        np.testing.assert_allclose(
            geometric_mean(Gamma(shapes, 2.0)), np.exp(special.digamma(shapes)) / 2, rtol=3e-6
        )


def test_known_parameters_are_recovered_from_simulated_games():
    rng, teams, count = np.random.default_rng(0), 30, 6000
    attack, defense = rng.uniform(7, 10, (2, teams))
    home, away, _, _, hosted, _ = random_games(rng, teams, count)
    means = np.where(hosted, 1.08, 1) * attack[home] * defense[away], attack[away] * defense[home]
    games = Games(home, away, *rng.poisson(means).astype(float), hosted, np.ones(count))
    conference, ones = np.zeros(teams, int), np.ones((teams, 1))
    flat = {"alpha": (ones, ones / 10), "beta": (ones, ones / 10), "gamma": (1, 1)}
    prior = as_factors(flat | dict.fromkeys(("eta", "rho"), (ones[:1, :0],) * 2), conference)
    runs = fit_restarts(lay_out(games, conference), prior, Stopping(1e-8, 500), 1, 0).runs
    assert runs.converged.all()
    assert runs.home_advantage[0] == pytest.approx(1.08, abs=0.005)
    np.testing.assert_allclose(
        np.outer(runs.attack, runs.defense), np.outer(attack, defense), rtol=0.04
    )


def test_a_restart_does_not_depend_on_its_batch_and_the_guard_holds():
    _, _, (prior, schedule) = problem_of(2, 12, 60, 3, 2)
    few, many = (fit_restarts(schedule, prior, Stopping(1e-7, 3000), n, 5) for n in (8, 11))
    assert many.runs.attack.shape[-1] == 11
    np.testing.assert_array_equal(few.runs.attack, many.runs.attack[..., :8])
    path = np.array([value for _, value in few.elbo_path])
    assert np.diff(path).min() > -3e-7 * abs(path[-1])


def test_the_iteration_limit_and_non_finite_values_are_reported(caplog):
    _, _, (prior, schedule) = problem_of(2, 12, 60, 3, 2)
    with caplog.at_level(logging.WARNING):
        runs = fit_restarts(schedule, prior, Stopping(1e-9, 15), 8, 0).runs
    assert "8 of 8 restarts hit the limit of 15 iterations" in caplog.text
    assert set(runs.iterations) == {15}
    with pytest.raises(InputError, match="non-finite"):
        fit_restarts(
            schedule._replace(scored=schedule.scored * np.nan), prior, Stopping(1e-5, 50), 8, 0
        )


def test_restarts_sharded_over_devices_give_the_same_fit(pytestconfig):
    script = (
        "import jax; from tests.submissions.test_engine import *;"
        "assert len(jax.devices()) == 3; _, _, (prior, schedule) = problem_of(2, 12, 60, 3, 2);"
        "print(*fit_restarts(schedule, prior, Stopping(1e-7, 3000), 8, 5).runs.elbo)"
    )
    environment = os.environ | {"JAX_NUM_CPU_DEVICES": "3", "JAX_PLATFORMS": "cpu"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=environment, cwd=pytestconfig.rootpath
    )
    _, _, (prior, schedule) = problem_of(2, 12, 60, 3, 2)
    alone = fit_restarts(schedule, prior, Stopping(1e-7, 3000), 8, 5).runs.elbo
    np.testing.assert_allclose(np.array(printed.split(), float), alone, rtol=1e-4)


@given(st.floats(0.2, 150), st.floats(0.2, 150))
def test_skellam_matches_scipy_and_is_symmetric(first, second):
    means = np.array([first, second])
    wins, tie = skellam.win_probability(means, means[::-1]), stats.skellam.pmf(0, first, second)
    assert wins.sum() == pytest.approx(1, abs=1e-12)
    assert wins[0] == pytest.approx(stats.skellam.sf(0, first, second) / (1 - tie), abs=1e-9)
    assert skellam.score_quantile(means, 0.05).tolist() == stats.poisson.ppf(0.05, means).tolist()


def test_the_most_lopsided_pair_is_finite():
    wins = skellam.win_probability(np.array([0.01, 900.0, 30.0]), np.array([900.0, 0.01, 130.0]))
    assert wins[:2].tolist() == pytest.approx([0, 1])
    assert 0 < wins[2] < 1e-12
