"""Many forecasts of one league's games, over seasons: losses, profit and paired intervals."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from competition.arrays import Bools, Floats
from competition.odds.market import Odds
from competition.odds.prices import implied_probability
from competition.rules import Metric
from evaluators.betting.kelly import Bets, place_bets
from evaluators.calibration import calibration
from evaluators.comparison.bootstrap import Resamples
from evaluators.comparison.paired import compare
from evaluators.losses import losses, mean_losses
from evaluators.scores import Scores

MARKET = "market"
METRICS: tuple[Metric, ...] = ("brier", "log_loss")


@dataclass(frozen=True, eq=False)
class Trial:
    """`games` has season, key and lower_won. `probabilities` is forecasts x games."""

    games: pl.DataFrame
    names: list[str]
    probabilities: Floats
    odds: Odds | None
    bookmaker: str | None  # by default, each season's with the most games
    kelly_fraction: float
    resamples: Resamples
    alpha: float

    @cached_property
    def won(self) -> Bools:
        return self.games["lower_won"].to_numpy()

    @cached_property
    def prices(self) -> tuple[Floats, Floats]:
        """On the lower and on the higher id."""
        keys, prices = self.games["key"].to_numpy(), np.full((2, len(self.games)), np.nan)
        if self.odds is not None and self.odds.covering(keys):
            named = self.odds.choose(self.bookmaker, keys) if self.bookmaker else None
            for _, games in self._seasons():
                if book := named or self.odds.choose(None, keys[games]):
                    prices[:, games] = self.odds.at(book, keys[games])
        return prices[0], prices[1]

    @cached_property
    def rows(self) -> dict[str, Floats]:
        """The forecasts, and the market where there are prices."""
        rows = dict(zip(self.names, self.probabilities, strict=True))
        if not np.isnan(self.prices).all():
            rows[MARKET] = implied_probability(*self.prices)
        return rows

    def pooled(self) -> pl.DataFrame:
        table = self._totals(np.ones(len(self.games), bool))
        measures = {metric: self._losses(metric) for metric in METRICS} | {
            "profit": self._profits()
        }
        for name, scores in measures.items():
            interval = self.resamples.summary(scores)
            table = table.with_columns(
                interval[end].alias(f"{name}_{end}") for end in ("low", "high")
            )
        return table

    def by_season(self) -> pl.DataFrame:
        """With the box-plot points of each season's log-loss."""
        tables = []
        for season, games in self._seasons():
            resamples = Resamples(
                int(games.sum()), self.resamples.count, self.resamples.random_seed
            )
            boxes = resamples.summary(self._losses("log_loss").on(games))
            tables.append(
                self._totals(games).hstack(boxes).select(pl.lit(season).alias("season"), pl.all())
            )
        return pl.concat(tables).filter(pl.col("games") > 0)

    def comparisons(self, reference: str) -> pl.DataFrame:
        """Each forecast against the reference and the market, on the games that both cover."""
        tables, names = [], list(self.rows)
        for against in (name for name in (reference, MARKET) if name in names):
            for metric in METRICS:
                scores = self._losses(metric)
                tests = compare(
                    scores, scores.values[names.index(against)], self.resamples, self.alpha
                )
                labels = pl.DataFrame({"model": names, "against": against, "metric": metric})
                tables.append(labels.hstack(tests))
        others = ~pl.col("model").is_in([MARKET]) & (pl.col("model") != pl.col("against"))
        return pl.concat(tables).filter(others, pl.col("games") > 0)

    def calibration(self) -> pl.DataFrame:
        return pl.concat(
            calibration(row, self.won).select(pl.lit(name).alias("model"), pl.all())
            for name, row in self.rows.items()
        )

    def bookmakers(self) -> pl.DataFrame:
        """Each forecast's profit at each bookmaker, over all the seasons (Figure 7)."""
        keys, tables = self.games["key"].to_numpy(), [pl.DataFrame()]
        for book in self.odds.covering(keys) if self.odds else ():
            assert self.odds is not None
            bets = self._bets(self.probabilities, self.odds.at(book, keys))
            scores = bets.scores(self.won)
            counts = {"wins": (scores.values > 0).sum(axis=1), "bets": (bets.stake > 0).sum(axis=1)}
            row = {
                "model": self.names,
                "name": book,
                "profit": scores.totals(),
                "games": scores.games,
            }
            tables.append(
                pl.DataFrame(row | counts, nan_to_null=True).hstack(self.resamples.summary(scores))
            )
        return pl.concat(tables, how="diagonal")

    def _seasons(self) -> list[tuple[int, Bools]]:
        seasons = self.games["season"].to_numpy()
        return [(season, seasons == season) for season in np.unique(seasons).tolist()]

    def _losses(self, metric: Metric) -> Scores:
        return losses(metric, np.stack(list(self.rows.values())), self.won)

    def _profits(self) -> Scores:
        forecasts = np.stack(
            [row * np.nan if name == MARKET else row for name, row in self.rows.items()]
        )
        return self._bets(forecasts, self.prices).scores(self.won)

    def _bets(self, forecasts: Floats, prices: tuple[Floats, Floats]) -> Bets:
        return place_bets(forecasts, *prices, self.kelly_fraction)

    def _totals(self, games: Bools) -> pl.DataFrame:
        forecasts = np.stack(list(self.rows.values()))[:, games]
        counts = {"model": list(self.rows), "games": Scores(forecasts).games}
        profit = {"profit": self._profits().on(games).totals()}
        return pl.DataFrame(
            counts | mean_losses(forecasts, self.won[games]) | profit, nan_to_null=True
        )
