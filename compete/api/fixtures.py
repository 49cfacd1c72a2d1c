"""Named games and all that a fit says of them, for `matchup`, `predict` and `backtest`."""

import numpy as np
import polars as pl

from competition.names import Names
from competition.season import History
from competition.sources.plain import FIXTURES, neutral_in
from competition.tables import TableSource, read_table
from submissions.model import Fit, ScoreFit, probabilities


def read_fixtures(source: TableSource, history: History, names: Names) -> pl.DataFrame:
    table = read_table(source, FIXTURES, name="the fixtures")
    home, away = (names.column(table, side, history.teams) for side in ("home", "away"))
    table.refuse_where(home == away, "away", "is also the home team")
    return pl.DataFrame({"home": home, "away": away, "neutral": neutral_in(table)})


def forecast_fixtures(fit: Fit, history: History, fixtures: pl.DataFrame) -> pl.DataFrame:
    """Each side's chance and, from a model of scores, its expected score and 90% interval.

    `draw` is there only where the league has draws and the model gives their chance.
    """
    wins = probabilities(fit, fixtures)
    table = fixtures.select(
        pl.col("home", "away").replace_strict(dict(history.teams), return_dtype=pl.String),
        "neutral",
    )
    has_draws = (history.games["home_score"] == history.games["away_score"]).any()
    draws = fit.draw_probability(fixtures) if has_draws and isinstance(fit, ScoreFit) else None
    decided = np.ones(len(wins)) if draws is None else 1 - draws
    table = table.with_columns(home_win=wins * decided, away_win=(1 - wins) * decided)
    if draws is not None:
        table = table.with_columns(draw=draws)
    if isinstance(fit, ScoreFit):
        from submissions.skellam import score_quantile  # scipy is slow to import

        for side, mean in zip(("home", "away"), fit.expected_scores(fixtures), strict=True):
            columns = {
                "mean": mean,
                "low": score_quantile(mean, 0.05),
                "high": score_quantile(mean, 0.95),
            }
            table = table.with_columns(
                **{f"{side}_{name}": values for name, values in columns.items()}
            )
    return table
