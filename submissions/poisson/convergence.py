"""Run a batch of restarts until each one's ELBO stops rising."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import NamedTuple

import jax
import numpy as np

from competition.arrays import Bools, Floats, Ints
from competition.errors import InputError
from submissions.poisson.acceleration import Trajectory, advance
from submissions.poisson.elbo import elbo
from submissions.poisson.schedule import Schedule
from submissions.poisson.updates import Factors

MOMENTUM = 0.98
WARM_UP_STEPS = 10
STEPS_A_CHECK = 20


class Stopping(NamedTuple):
    """Stop at a relative ELBO change below `tolerance` in ten steps, as section 4.1 does."""

    tolerance: float
    max_iterations: int


class Progress(NamedTuple):
    """A batch at one check. Arrays hold a value for each restart."""

    posterior: Factors
    elbo: Floats
    iterations: Ints
    converged: Bools


def climb(
    start: Factors, prior: Factors, schedule: Schedule, stopping: Stopping
) -> Iterator[Progress]:
    """Yield the batch after every check. A restart's path does not depend on its batch."""
    _, factors, restarts = start.attack.shape.shape
    # One factor converges in a few rebalanced steps, and momentum would only overshoot.
    full_momentum = np.float32(MOMENTUM if factors > 1 else 0)
    path, bound = Trajectory(start, start), np.full(restarts, -np.inf)
    coasting, converged = np.zeros(restarts, bool), np.zeros(restarts, bool)
    iterations, taken = np.zeros(restarts, np.int64), 0
    while taken < stopping.max_iterations and not converged.all():
        steps = STEPS_A_CHECK if taken and full_momentum else WARM_UP_STEPS
        steps = min(steps, stopping.max_iterations - taken)
        with jax.enable_x64(True):
            trial = advance(path, prior, schedule, full_momentum * coasting, steps)
            reached = np.asarray(elbo(trial.current, prior, schedule))
        finite = np.isfinite(reached)
        if not finite[~coasting & ~converged].all():
            raise InputError(
                f"the fit reached a non-finite value by iteration {taken + steps}; "
                "use less extreme priors"
            )
        with np.errstate(invalid="ignore"):
            change = (reached - bound) / np.abs(reached) * 10 / steps
        # The guard: a stretch of momentum that lost ELBO is redone with plain steps.
        accepted = ~converged & finite & (~coasting | (change > -stopping.tolerance))
        path, bound = _choose(accepted, trial, path), np.where(accepted, reached, bound)
        taken += steps
        iterations = np.where(converged, iterations, taken)
        converged = converged | (accepted & (np.abs(change) < stopping.tolerance))
        coasting = accepted & (full_momentum > 0)
        yield Progress(path.current, bound, iterations, converged)


def compile_ahead(start: Factors, prior: Factors, schedule: Schedule, pool: Executor) -> None:
    """Compile the step and the ELBO side by side, before the batches all wait on each in turn."""

    def call(function: Callable[..., object], *arguments: object) -> None:
        with jax.enable_x64(True):
            function(*jax.device_put(arguments))

    momentum = np.zeros(start.home_advantage.shape.shape, np.float32)
    stepped = pool.submit(call, advance, Trajectory(start, start), prior, schedule, momentum, 0)
    call(elbo, start, prior, schedule)
    stepped.result()


def _choose(accepted: Bools, trial: Trajectory, path: Trajectory) -> Trajectory:
    if accepted.all():
        return trial
    chosen: Trajectory = jax.tree.map(
        lambda new, old: jax.device_put(np.where(accepted, new, old), _placement(new)), trial, path
    )
    return chosen


def _placement(array: jax.Array) -> jax.sharding.Sharding | None:
    # Naming a lone device would commit the array to it, and jit would compile again.
    return array.sharding if array.committed else None
