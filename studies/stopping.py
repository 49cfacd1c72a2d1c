"""Is the default tolerance as good as the paper's 1e-8? Usage: python -m studies.stopping DATA"""

import sys
import time

import numpy as np

from competition.arrays import Floats
from competition.pairs import all_pairs
from competition.sources.data import open_data
from submissions.model import tournament_forecast
from submissions.options import PoissonOptions
from submissions.poisson.paper import PaperModel


def main(data: str) -> None:
    history = open_data(data)["men"].history(2014)
    keys = all_pairs(2014, list(history.seeds))

    def forecast(options: PoissonOptions) -> Floats:
        start = time.perf_counter()
        fit = PaperModel(options, [(10, 10)])(history)
        print(f"tolerance {options.tolerance:g}: {time.perf_counter() - start:.0f} s", flush=True)
        return tournament_forecast(fit, history, keys).probabilities

    default = [forecast(PoissonOptions(random_seed=seed)) for seed in (0, 1)]
    strict = [
        forecast(PoissonOptions(tolerance=1e-8, max_iterations=10**6, random_seed=seed))
        for seed in (0, 1)
    ]
    for label, first, second in [
        ("default against 1e-8, seed 0", default[0], strict[0]),
        ("default against 1e-8, seed 1", default[1], strict[1]),
        ("two sets of restarts at the default", default[0], default[1]),
        ("two sets of restarts at 1e-8", strict[0], strict[1]),
    ]:
        print(f"{label}: RMS {np.sqrt(np.mean((first - second) ** 2)):.4f}")


if __name__ == "__main__":
    main(sys.argv[1])
