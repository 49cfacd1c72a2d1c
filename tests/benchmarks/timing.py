import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

COMPETE = str(Path(sys.executable).with_name("compete"))

# A small launcher in between, because a child's peak memory starts at its parent's.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
ran = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
print(ran.stdout)
sys.exit(ran.returncode)
"""


class Process(NamedTuple):
    seconds: float
    megabytes: float
    out: str


def seconds(function, repeats=3):
    """The best of several calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*command, repeats=3, cwd=None):
    """The fastest of several whole runs, start-up included."""
    runs = []
    for _ in range(repeats):
        launch = [sys.executable, "-c", LAUNCHER, *map(str, command)]
        ran = subprocess.run(launch, capture_output=True, text=True, cwd=cwd)
        assert ran.returncode == 0, ran.stderr
        figures, _, out = ran.stdout.partition("\n")
        runs.append(Process(*map(float, figures.split()), out))
    return min(runs)


def report(label, value, unit, at_least=None, at_most=None, detail=""):
    goal, met = (
        (f"at least {at_least:,}", value >= at_least)
        if at_least
        else (f"at most {at_most:,}", value <= at_most)
    )
    print(
        f"{label}: {value:,.1f}{unit} ({goal}: {'met' if met else 'MISSED'}) {detail}", flush=True
    )
