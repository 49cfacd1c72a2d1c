"""One entry's bets at every bookmaker: Table 4, the ledger, and the stakes still to place."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.errors import require_between
from competition.odds.market import BEST_PRICE, Odds
from competition.outcomes import Outcomes
from competition.pairs import format_ids, split_keys
from evaluators.betting.bankroll import Bankroll, affordable, compound
from evaluators.betting.kelly import Bets, place_bets
from evaluators.comparison.bootstrap import Resamples
from evaluators.comparison.paired import compare
from evaluators.scores import Scores

_UNDATED = 1000  # puts games with no day after the dated ones, a round at a time


@dataclass(frozen=True)
class Bettor:
    """Stakes come from 1 a game, or from `bankroll` where there is one."""

    odds: Odds
    outcomes: Outcomes
    fraction: float = 1
    bankroll: float | None = None

    def __post_init__(self) -> None:
        if self.bankroll is not None:
            require_between("--bankroll", self.bankroll, 0.01, 10**12)

    def books(self, keys: Ints) -> list[str]:
        names = list(self.odds.covering(keys))
        return [*names, BEST_PRICE] if len(names) > 1 else names

    def bets(self, probability: Floats, book: str, keys: Ints) -> Bets:
        return place_bets(probability, *self.odds.at(book, keys), self.fraction)

    def table(
        self, probability: Floats, reference: Floats | None, resamples: Resamples, alpha: float
    ) -> pl.DataFrame:
        """A row a bookmaker. Without a reference forecast, the test is against not betting."""
        keys, won = self.outcomes.keys, self.outcomes.lower_won
        names = self.books(keys)
        bets = [self.bets(probability, name, keys) for name in names]
        profits = Scores(np.array([placed.profit(won) for placed in bets]), is_profit=True)
        stakes = np.nan_to_num([placed.stake for placed in bets])
        against: Floats = np.zeros(len(keys))
        if reference is not None:
            against = np.array([self.bets(reference, name, keys).profit(won) for name in names])
        tests = compare(profits, against, resamples, alpha)
        table = pl.DataFrame(
            {
                "name": names,
                "profit": profits.totals(),
                "wins": (profits.values > 0).sum(axis=1),
                "bets": (stakes > 0).sum(axis=1),
                "games": profits.games,
                "skipped": len(keys) - profits.games,
                "staked": stakes.sum(axis=1),
            }
        ).with_columns(
            (pl.col("staked") / pl.col("bets")).fill_nan(None).alias("mean_stake"),
            (pl.col("profit") / pl.col("staked")).fill_nan(None).alias("return_on_stakes"),
            *resamples.summary(profits),
            *tests.select(
                "verdict", "wilcoxon_p", "wilcoxon_leans", reference_profit="reference_score"
            ),
        )
        if self.bankroll is None:
            return table
        runs = [self._run(placed) for placed in bets]
        return table.with_columns(
            final_bankroll=np.array([run.final for run in runs]),
            largest_drawdown=np.array([run.drawdown for run in runs]),
        )

    def ledger(self, probability: Floats) -> pl.DataFrame:
        """Every bet on a played game."""
        keys, won, pages = self.outcomes.keys, self.outcomes.lower_won, []
        for book in self.books(keys):
            bets = self.bets(probability, book, keys)
            scale = 1.0 if self.bankroll is None else self._run(bets).scale
            page = self._slips(book, keys, bets, scale).with_columns(
                *self.outcomes.games.select("season", "league", "day", "round"),
                won=bets.on_lower == won,
                profit=np.nan_to_num(bets.profit(won)) * scale,
            )
            page = page.sort(pl.Series(self._days()), maintain_order=True)
            pages.append(page.with_columns(running_profit=pl.col("profit").cum_sum()))
        return _placed(pages)

    def upcoming(self, probability: Floats, keys: Ints, so_far: Floats) -> pl.DataFrame:
        """The stakes on games not yet played, from what the bets `so_far` have left."""
        pages = []
        for book in self.books(keys):
            bets, scale = self.bets(probability, book, keys), 1.0
            if self.bankroll is not None:
                held = self._run(self.bets(so_far, book, self.outcomes.keys)).final
                scale = held * float(affordable(np.nansum(bets.stake)))
            pages.append(self._slips(book, keys, bets, scale))
        return _placed(pages)

    def _run(self, bets: Bets) -> Bankroll:
        profit = bets.profit(self.outcomes.lower_won)
        return compound(self.bankroll or 1, bets.stake, profit, self._days())

    def _days(self) -> Ints:
        day = pl.col("day").fill_null(_UNDATED + pl.col("round").fill_null(0))
        return (
            self.outcomes.games.select(pl.col("season") * 10 * _UNDATED + day)
            .to_series()
            .to_numpy()
        )

    def _slips(self, book: str, keys: Ints, bets: Bets, scale: Floats | float) -> pl.DataFrame:
        _, low, high = split_keys(keys)
        return pl.DataFrame(
            {
                "bookmaker": book,
                "id": format_ids(keys),
                "team": self.outcomes.names_of(np.where(bets.on_lower, low, high)),
                "opponent": self.outcomes.names_of(np.where(bets.on_lower, high, low)),
                "probability": bets.probability,
                "odds": bets.odds,
                "stake": np.nan_to_num(bets.stake * scale),
            }
        )


def _placed(pages: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(pages).filter(pl.col("stake") > 0) if pages else pl.DataFrame()
