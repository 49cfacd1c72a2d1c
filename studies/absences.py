"""What a missing starter costs, from the games that starters missed; stores `absence_points`.

Usage: python -m studies.absences DATA PLAYER_GAMES
"""

import sys

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.columns import seasons_in
from competition.players import read_players, season_totals, with_players
from competition.season import History
from competition.sources.data import open_data
from studies.tune import store
from submissions.beliefs.absences import with_shares
from submissions.poisson.plus import PlusModel
from submissions.settings import LAST_TUNING_SEASON

STARTERS, FEWEST_GAMES = 5, 10


def missing_share(history: History) -> pl.DataFrame:
    """For each team and day with a box score: the share of its production that sat out."""
    assert history.players is not None
    dates = history.players.select("team", "day").unique()
    totals = with_shares(season_totals(history.players)).join(dates.group_by("team").len(), "team")
    place = (pl.col("minutes") / pl.col("games")).rank("ordinal", descending=True).over("team")
    starters = totals.filter(pl.col("games") >= FEWEST_GAMES).filter(place <= STARTERS)
    # The share while playing. `--without` uses the season's, as the ratings hold the rest already.
    starters = starters.select(
        "team", "player", missing=pl.col("share") * pl.col("len") / pl.col("games")
    )
    missed = dates.join(starters, "team").join(history.players, ["team", "day", "player"], "anti")
    return dates.join(
        missed.group_by("team", "day").agg(pl.col("missing").sum()), ["team", "day"], "left"
    ).fill_null(0)


def cases(history: History, model: PlusModel) -> Floats:
    """Each game's unusual absence (home less away), its surprise in points, and any absence."""
    missing = missing_share(history).with_columns(
        unusual=pl.col("missing") - pl.col("missing").mean().over("team")
    )
    home, away = model(history).expected_scores(history.games)
    games = history.games.with_columns(
        surprise=pl.col("home_score") - pl.col("away_score") - (home - away)
    )
    for side in ("home", "away"):
        games = games.join(missing, left_on=[side, "day"], right_on=["team", "day"], suffix="_away")
    return games.select(
        pl.col("unusual") - pl.col("unusual_away"),
        "surprise",
        pl.col("missing") + pl.col("missing_away"),
    ).to_numpy()


def main(data: str, players: str) -> None:
    records, table, model = open_data(data)["men"], read_players(players), PlusModel()
    seasons = [year for year in seasons_in(table).unique().sort() if year <= LAST_TUNING_SEASON]
    parts = {
        str(year): cases(with_players(records.history(year), records.names, table, None), model)
        for year in seasons
    }
    for label, rows in (parts | {"pooled": np.vstack(list(parts.values()))}).items():
        absence, surprise, missing = rows.T
        cost = -(absence @ surprise) / (absence @ absence)
        error = np.std(surprise + cost * absence) / np.sqrt(absence @ absence)
        print(
            f"{label}: {cost:.1f} points a whole share (standard error {error:.1f}); "
            f"a starter missed {(missing > 0).sum():,} of {len(rows):,} games"
        )
    store("absence_points", round(float(cost), 1))


if __name__ == "__main__":
    main(*sys.argv[1:])
