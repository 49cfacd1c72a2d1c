"""Exact odds and sampling beside a plain Python simulation, and the pool search."""

import random
from collections import Counter

import numpy as np

import compete
from competition.bracket.reach import round_odds
from competition.bracket.sampling import simulate
from competition.entry import read_entry
from competition.forecast import Forecast
from competition.sources.data import open_data
from tests.benchmarks.timing import COMPETE, process, report, seconds

RUNS, DRAWS = 10_000, 1_000_000


def python_simulation(seeds, slots, chances):
    """What entrants write: play the slots in order, looking each pair up, and count the wins."""
    wins = Counter()
    for _ in range(RUNS):
        holders = dict(seeds)
        for slot, strong, weak in slots:
            first, second = holders[strong], holders[weak]
            holders[slot] = winner = first if random.random() < chances[first, second] else second
            wins[slot, winner] += 1
    return wins


def run(data, folder):
    kaggle, path = data / "kaggle.zip", folder / "entry.csv"
    compete.predict(2025, data=kaggle, league="men", output=path)
    entry, bracket = read_entry(path), open_data(kaggle)["men"].bracket(2025)
    chances = np.nan_to_num(
        Forecast(entry.keys(), entry.covering(entry.keys())).between(2025, bracket.teams)
    )
    slots = [
        (
            slot.name,
            *(
                bracket.slots[f].name if f >= 0 else bracket.labels[line]
                for f, line in zip(feeders, slot[2:4], strict=True)
            ),
        )
        for slot, feeders in zip(bracket.slots, bracket.feeders, strict=True)
    ]
    given = (
        {label: line for line, label in enumerate(bracket.labels)},
        slots,
        {pair: float(p) for pair, p in np.ndenumerate(chances)},
    )
    odds, titles = round_odds(bracket, chances), python_simulation(*given)
    assert all(abs(titles["R6CH", line] / RUNS - p) < 0.02 for line, p in enumerate(odds.reach[-1]))

    loop, exact = (
        seconds(lambda: python_simulation(*given)),
        seconds(lambda: round_odds(bracket, chances), 20),
    )
    report(
        "exact odds", loop / exact, "x", 100, detail=f"{exact * 1e3:.2f} ms v {loop * 1e3:.0f} ms"
    )
    sampled = seconds(lambda: simulate(odds, DRAWS, np.random.default_rng(0)), 5) / DRAWS
    report(
        "a sampled tournament",
        loop / RUNS / sampled,
        "x",
        100,
        detail=f"{sampled * 1e9:.0f} ns v {loop / RUNS * 1e9:,.0f} ns",
    )
    pool = ("--pool-size", 100, "--public-picks", data / "odds/picks/espn_2025.csv")
    report(
        "a pool of 100",
        process(COMPETE, "bracket", path, "--data", kaggle, *pool).seconds,
        " s",
        at_most=5,
    )
