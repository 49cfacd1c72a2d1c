"""Cut a season so that its late games can be forecast from the earlier ones."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import polars as pl

from competition.season import History

LATE_SHARE = 0.2
REFITS = 4


def late_games(history: History) -> Iterator[tuple[History, pl.DataFrame]]:
    """The last fifth of the games in four stretches, each with what was known before it."""
    days = history.games["day"].to_numpy()
    starts = np.quantile(days, 1 - LATE_SHARE * np.arange(REFITS, 0, -1) / REFITS, method="higher")
    cuts = [int(day) for day in np.unique(starts) if day > days[0]]
    for first, following in pairwise([*cuts, history.last_day + 1]):
        decided = pl.col("home_score") != pl.col("away_score")
        games = history.games.filter(pl.col("day").is_between(first, following, "left"), decided)
        if len(games):
            yield history.before(first), games
