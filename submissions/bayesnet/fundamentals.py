"""The article's ten statistics a game, for each team."""

import polars as pl

from competition.arrays import Floats
from competition.errors import InputError
from competition.notes import warn
from competition.phrases import counted
from competition.players import STATISTICS, season_totals
from competition.rules import possessive
from competition.season import History


def fundamentals(history: History, absent: pl.DataFrame | None = None) -> Floats:
    """Teams x STATISTICS. A team with no rows gets the league's mean."""
    if history.players is not None:
        totals = season_totals(history.players)
        if absent is not None:
            totals = totals.join(absent, ["team", "player"], "anti", maintain_order="left")
        minutes = pl.col("minutes") / pl.col("games")
        means = totals.group_by("team").agg(
            (pl.col(*STATISTICS) / pl.col("games") * minutes).sum() / minutes.sum()
        )
    elif history.box_scores is not None:
        means = history.box_scores.group_by("team").agg(pl.col(*STATISTICS).mean())
    else:
        raise InputError(
            "bayesnet needs box scores, "
            f"and the data has none for the {possessive(history.league)} "
            f"{history.season} season; give --players FILE, or choose another model"
        )
    rows = pl.DataFrame({"team": history.team_ids}).join(
        means, "team", "left", maintain_order="left"
    )
    if (lacking := rows["Pts"].null_count()) > len(rows) / 20 and absent is None:
        warn(
            f"{counted(lacking, 'team')} of {history.season} have no statistics, and get the mean."
        )
    return rows.select(*STATISTICS).fill_null(strategy="mean").fill_null(0).to_numpy()
