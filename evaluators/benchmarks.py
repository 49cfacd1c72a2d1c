"""The forecasts that an entry is set beside."""

from typing import NamedTuple

import numpy as np

from competition.arrays import Floats
from competition.odds.market import Odds
from competition.outcomes import Outcomes

EVEN, SEEDS, MEDIAN = "0.5 everywhere", "Seed rule", "Field median"


class Contender(NamedTuple):
    """A probability for each played game, NaN where it has none."""

    name: str
    role: str
    probabilities: Floats


def benchmarks(
    outcomes: Outcomes, odds: Odds | None, field: Floats | None = None
) -> list[Contender]:
    found = [] if field is None else [Contender(MEDIAN, "benchmark", np.median(field, axis=0))]
    if (seeded := outcomes.seed_rule()) is not None:
        found.append(Contender(SEEDS, "benchmark", seeded))
    found.append(Contender(EVEN, "benchmark", np.full(len(outcomes.keys), 0.5)))
    if odds is not None:
        books = odds.covering(outcomes.keys)
        found += [Contender(name, "bookmaker", odds.implied(name, outcomes.keys)) for name in books]
    return found


def stacked(contenders: list[Contender]) -> Floats:
    return np.stack([contender.probabilities for contender in contenders])


def labels(contenders: list[Contender]) -> dict[str, list[str]]:
    return {"name": [c.name for c in contenders], "role": [c.role for c in contenders]}
