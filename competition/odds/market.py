"""Pre-game prices for tournament games, by bookmaker."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.errors import InputError
from competition.forecast import Forecast, look_up
from competition.odds.prices import implied_probability
from competition.phrases import listing, quoted

BEST_PRICE = "Best price"


@dataclass(frozen=True, eq=False)
class Odds:
    """`prices` has a row for each pair and bookmaker: key, bookmaker, lower and higher."""

    prices: pl.DataFrame

    @cached_property
    def bookmakers(self) -> list[str]:
        return sorted(self.prices["bookmaker"].unique(), key=lambda name: (name.casefold(), name))

    def at(self, bookmaker: str, keys: Ints) -> tuple[Floats, Floats]:
        """Decimal odds on the lower and on the higher id; NaN where there are none."""
        if bookmaker in self.bookmakers:
            rows = self.prices.filter(pl.col("bookmaker") == bookmaker)
        else:
            rows = self.prices.group_by("key").agg(pl.col("lower", "higher").max())
        priced = rows["key"].to_numpy()
        lower, higher = (
            look_up(priced, rows[side].to_numpy(), keys) for side in ("lower", "higher")
        )
        return lower, higher

    def implied(self, bookmaker: str, keys: Ints) -> Floats:
        return implied_probability(*self.at(bookmaker, keys))

    def consensus(self) -> Forecast:
        """The mean of the bookmakers' implied probabilities."""
        implied = implied_probability(
            self.prices["lower"].to_numpy(), self.prices["higher"].to_numpy()
        )
        keys, pair = np.unique(self.prices["key"].to_numpy(), return_inverse=True)
        return Forecast(keys, np.bincount(pair, implied, len(keys)) / np.bincount(pair))

    def covering(self, keys: Ints) -> dict[str, int]:
        """How many of `keys` each bookmaker prices, most first and then by name."""
        rows = self.prices.filter(pl.col("key").is_in(pl.Series(keys).implode()))
        counts = dict(rows["bookmaker"].value_counts().iter_rows())
        names = [name for name in self.bookmakers if name in counts]
        return {name: counts[name] for name in sorted(names, key=lambda name: -counts[name])}

    def choose(self, bookmaker: str | None, keys: Ints) -> str | None:
        """The named bookmaker, or by default the one that prices most of `keys`, if any does."""
        names = list(self.covering(keys))
        if bookmaker is None:
            return next(iter(names), None)
        for name in [*names, BEST_PRICE] if names else []:
            if name.casefold() == bookmaker.strip().casefold():
                return name
        raise InputError(
            f"--bookmaker {quoted(bookmaker)} priced none of these games; "
            f"those that did: {listing(names, 30)}"
        )
