"""Random restarts, spread over the cores or the accelerators."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import jax
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from competition.arrays import Bools, Floats, Ints
from competition.notes import progress, warn
from submissions.poisson.convergence import Stopping, climb, compile_ahead
from submissions.poisson.gamma import Gamma
from submissions.poisson.schedule import Schedule
from submissions.poisson.updates import Factors

# One vector register of float32, and small enough to stay in a core's cache.
RESTARTS_A_BATCH = 8


class Runs(NamedTuple):
    """Posterior means and diagnostics, with restarts on the last axis."""

    attack: Floats
    defense: Floats
    home_advantage: Floats
    elbo: Floats
    iterations: Ints
    converged: Bools


class Fitted(NamedTuple):
    runs: Runs
    elbo_path: list[tuple[int, float]]  # of the first restart


def random_start(schedule: Schedule, seeds: Sequence[np.random.SeedSequence]) -> Factors:
    """Every shape and rate from Uniform(0.5, 1.5), each restart from its own seed."""
    generators = [np.random.default_rng(seed) for seed in seeds]

    def drawn(*shape: int) -> Any:
        draws = [generator.uniform(0.5, 1.5, shape) for generator in generators]
        return np.stack(draws, axis=-1).astype(np.float32)

    def side() -> Any:
        values = drawn(*schedule.share.shape)
        if schedule.conference is not None:
            values[:, schedule.is_shared] = values[schedule.conference][:, schedule.is_shared]
        return values

    return Factors(Gamma(side(), side()), Gamma(side(), side()), Gamma(drawn(), drawn()))


def fit_restarts(
    schedule: Schedule,
    prior: Factors,
    stopping: Stopping,
    restarts: int,
    random_seed: int | Sequence[int],
) -> Fitted:
    """Fit from `restarts` random starts. The result does not depend on the number of cores."""
    devices = jax.devices()
    on_one_cpu = len(devices) == 1 and devices[0].platform == "cpu"
    width = min(restarts, RESTARTS_A_BATCH) if on_one_cpu else _round_up(restarts, len(devices))
    seeds = np.random.SeedSequence(random_seed).spawn(_round_up(restarts, width))
    batches = [seeds[first : first + width] for first in range(0, len(seeds), width)]
    interrupted = threading.Event()

    def fit_batch(batch: Sequence[np.random.SeedSequence]) -> Fitted:
        start = random_start(schedule, batch)
        return fit_from(
            start if on_one_cpu else _spread(start), prior, schedule, stopping, interrupted
        )

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            if on_one_cpu and len(batches) > 1:
                compile_ahead(random_start(schedule, batches[0]), prior, schedule, pool)
            fits = list(progress("Fitting restarts", pool.map(fit_batch, batches), len(batches)))
        finally:
            interrupted.set()
    columns = zip(*(fit.runs for fit in fits), strict=True)
    runs = Runs(*(np.concatenate(column, axis=-1)[..., :restarts] for column in columns))
    report_iteration_limit(runs, stopping)
    return Fitted(runs, fits[0].elbo_path)


def fit_from(
    start: Factors,
    prior: Factors,
    schedule: Schedule,
    stopping: Stopping,
    interrupted: threading.Event | None = None,
) -> Fitted:
    """Fit one batch from a given start."""
    with jax.enable_x64(True):
        start, prior, schedule = jax.device_put((start, prior, schedule))
    path = []
    for state in climb(start, prior, schedule, stopping):
        path.append((int(state.iterations[0]), float(state.elbo[0])))
        if interrupted and interrupted.is_set():
            break
    means = (np.asarray(q.shape, np.float64) / np.asarray(q.rate) for q in state.posterior)
    attack, defense, home_advantage = means
    runs = Runs(attack, defense, home_advantage, state.elbo, state.iterations, state.converged)
    return Fitted(runs, sorted(set(path)))


def report_iteration_limit(runs: Runs, stopping: Stopping) -> None:
    if not runs.converged.all():
        warn(
            f"{(~runs.converged).sum()} of {len(runs.converged)} restarts hit the limit of "
            f"{stopping.max_iterations:,} iterations before converging."
        )


def _spread(start: Factors) -> Factors:
    """Shard the restarts' axis over every device."""
    mesh = Mesh(np.array(jax.devices()), ("restarts",))

    def placed(leaf: Any) -> Any:
        axes = [None] * (leaf.ndim - 1) + ["restarts"]
        return jax.device_put(leaf, NamedSharding(mesh, PartitionSpec(*axes)))  # type: ignore[no-untyped-call]

    spread: Factors = jax.tree.map(placed, start)
    return spread


def _round_up(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple
