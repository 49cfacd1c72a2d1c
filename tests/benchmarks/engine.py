"""The Poisson engine on 2014 at (10,10), beside the literal updates and hpfrec."""

import time

import numpy as np
import pandas as pd
from hpfrec import HPF

from competition.sources.data import open_data
from competition.sources.synthetic import SyntheticLeague
from submissions.options import PoissonOptions
from submissions.poisson.convergence import Stopping, climb
from submissions.poisson.paper import PaperModel, conference_names, prior_of, schedule_of
from submissions.poisson.restarts import fit_restarts
from submissions.poisson.strengths import games_of
from tests import literal
from tests.benchmarks.timing import COMPETE, process, report, seconds
from tests.builders import as_factors


def hpfrec_iteration(games):
    sides = {"UserId": np.r_[games.home, games.away], "ItemId": np.r_[games.away, games.home]}
    counts = pd.DataFrame(sides | {"Count": np.r_[games.home_score, games.away_score]})
    counts = counts.groupby(["UserId", "ItemId"], as_index=False).sum()

    def fit(iterations):
        model = HPF(
            k=20,
            maxiter=iterations,
            check_every=None,
            stop_crit="maxiter",
            verbose=False,
            random_seed=1,
            save_folder=None,
        )
        return seconds(lambda: model.fit(counts.copy()))

    return (fit(220) - fit(20)) / 200


def run(data, folder):
    kaggle = data / "kaggle.zip"
    history, options = open_data(kaggle)["men"].history(2014), PoissonOptions()
    conference = np.unique(conference_names(history), return_inverse=True)[1]
    problem = literal.Problem(games_of(history), conference, literal.paper_prior())
    state = start = literal.random_state(conference, 10, 10, np.random.default_rng(0))
    began = time.perf_counter()
    for _ in range(5000):
        state = literal.step(state, problem)
    unit, target = (time.perf_counter() - began) / 5000, literal.elbo(state, problem)
    peer = hpfrec_iteration(problem.games)

    schedule = schedule_of(history, 10, 10)
    prior = prior_of(schedule, options)
    for restarts in (96, 1):
        fast = (
            seconds(lambda n=restarts: fit_restarts(schedule, prior, Stopping(0, 200), n, 0))
            / restarts
            / 200
        )
        label, detail = f"an iteration with {restarts} restarts", f"{fast * 1e3:.3f} ms"
        report(
            f"{label}, against hpfrec",
            peer / fast,
            "x",
            15,
            detail=f"{detail} v {peer * 1e3:.2f} ms",
        )
        report(
            f"{label}, against literal",
            unit / fast,
            "x",
            25,
            detail=f"{detail} v {unit * 1e3:.2f} ms",
        )

    def reach_target():
        same_start = as_factors(start, conference, len(schedule.is_team))
        assert any(
            s.elbo[0] >= target for s in climb(same_start, prior, schedule, Stopping(0, 5000))
        )

    sooner = seconds(reach_target)
    report(
        "the ELBO of 5,000 literal iterations",
        5000 * unit / sooner,
        "x sooner",
        250,
        detail=f"{target:.0f} in {sooner:.3f} s",
    )

    for label, limit, arguments in [
        ("poisson, 100 restarts", 1500, "predict --season 2014 --model poisson"),
        ("poisson-plus, 132,133 rows", 600, "predict --season 2026"),
        (
            "a ten-season backtest of both leagues",
            1800,
            "backtest --season 2015-2025 --league both",
        ),
    ]:
        ran = process(COMPETE, *arguments.split(), "--data", kaggle, cwd=folder)
        report(
            label,
            ran.seconds / unit,
            " literal iterations",
            at_most=limit,
            detail=f"{ran.seconds:.1f} s",
        )
        report(label, ran.megabytes, " MB", at_most=1000)

    model, times = PaperModel(PoissonOptions(restarts=16), [(10, 10)]), []
    for teams in (0, 3500, 7000):
        if teams:
            SyntheticLeague([2025], ["men"], teams, 31).write(folder / str(teams))
            history = open_data(folder / str(teams))["men"].history(2025)
        times.append(seconds(lambda h=history: model(h), 2))
    report(
        "3,500 teams against 351, 16 restarts",
        times[1] / times[0],
        "x",
        at_most=30,
        detail=f"{times[1]:.1f} s",
    )
    report(
        "7,000 teams against 3,500",
        times[2] / times[1],
        "x",
        at_most=2.5,
        detail=f"{times[2]:.1f} s",
    )
