"""Kaggle's two benchmarks, as models."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.forecast import seed_rule
from competition.notes import warn
from competition.season import History


class EvenFit:
    def predict(self, fixtures: pl.DataFrame) -> Floats:
        return np.full(len(fixtures), 0.5)


@dataclass(frozen=True)
class SeedFit:
    history: History

    def predict(self, fixtures: pl.DataFrame) -> Floats:
        return seed_rule(
            self.history.seeds, fixtures["home"].to_numpy(), fixtures["away"].to_numpy()
        )


def even(history: History) -> EvenFit:
    return EvenFit()


def seed(history: History) -> SeedFit:
    if not history.seeds:
        warn(f"No seeds are known for {history.season}, so the seed rule gives 0.5 everywhere.")
    return SeedFit(history)
