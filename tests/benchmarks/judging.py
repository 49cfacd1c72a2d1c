"""`score` and `leaderboard` as whole processes, beside a pandas script, on full-size entries."""

import sys
from pathlib import Path

import numpy as np
import polars as pl

import compete
from competition.forecast import logistic, logit
from tests.benchmarks.timing import COMPETE, process, report

PEER = Path(__file__).with_name("pandas_script.py")
ROWS = 132_133


def write_field(entry, folder, count, shuffled=False):
    rng, log_odds = np.random.default_rng(0), logit(entry["Pred"].to_numpy())
    folder.mkdir()
    for number in range(count):
        rival = entry.with_columns(Pred=logistic(log_odds + rng.normal(0, 0.5, len(entry))))
        (rival[rng.permutation(len(entry))] if shuffled else rival).write_csv(
            folder / f"{number}.csv"
        )
    return sorted(folder.iterdir())


def beside_the_script(label, goal, verb, target, files, kaggle):
    ours = process(COMPETE, verb, target, "--data", kaggle)
    theirs = process(sys.executable, PEER, kaggle, 2025, *files, repeats=2)
    assert f"{float(theirs.out.split()[0]):.5f}" in ours.out
    report(
        label,
        theirs.seconds / ours.seconds,
        "x",
        goal,
        detail=f"{ours.seconds:.2f} s v {theirs.seconds:.2f} s",
    )


def run(data, folder):
    kaggle = data / "kaggle.zip"
    entry = compete.predict(2025, model="elo", data=kaggle).submission
    # 2026 has no results, so 2025's rows are topped up to 2026's count with unscored pairs.
    spare = entry.head(ROWS - len(entry)).with_columns(
        pl.col("ID").str.replace("2025_11", "2025_10")
    )
    entry = pl.concat([entry, spare])
    files = write_field(entry, folder / "sorted", 200)
    beside_the_script("score", 2, "score", files[0], files[:1], kaggle)
    for count in (100, 200):
        subset = linked(files, folder / str(count), count)
        beside_the_script(
            f"leaderboard of {count}", 5, "leaderboard", subset, files[:count], kaggle
        )
    shuffled = write_field(entry, folder / "shuffled", 100, shuffled=True)
    beside_the_script(
        "leaderboard of 100, shuffled", 3, "leaderboard", folder / "shuffled", shuffled, kaggle
    )

    everyone, odds = linked(files, folder / "all", 3500), data / "odds/tourney_odds.csv"
    ran = process(COMPETE, "leaderboard", everyone, "--data", kaggle, "--odds", odds, repeats=1)
    report("leaderboard of 3,500", ran.megabytes, " MB", at_most=500, detail=f"{ran.seconds:.0f} s")
    ours, theirs = (
        process(*c, repeats=15)
        for c in ([COMPETE, "--help"], [sys.executable, "-c", "import typer"])
    )
    report(
        "--help against importing typer",
        ours.seconds / theirs.seconds,
        "x",
        at_most=2,
        detail=f"{ours.seconds:.3f} s",
    )


def linked(files, folder, count):
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.csv").hardlink_to(files[number % len(files)])
    return folder
