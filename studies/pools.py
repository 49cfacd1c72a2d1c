"""Pool picks against expected-points picks, in each season that has ESPN's shares.

Usage: python -m studies.pools DATA PICKS_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

import compete
from competition.arrays import Ints
from competition.bracket.evidence import possibilities
from competition.bracket.points import Scoring
from competition.bracket.public import read_public
from competition.bracket.sampling import simulate
from competition.outcomes import Outcomes
from competition.sources.data import open_data
from competition.tournament import Tournament
from evaluators.portfolio import Standing
from submissions.picks.pool import Pool

POOL_SIZE = 100


def season_row(data: str, shares: Path) -> dict[str, float]:
    season = int(shares.stem[-4:])
    entry = compete.predict(season, data=data, league="men").submission
    usual = compete.bracket(entry, data=data)
    pooled = compete.bracket(entry, data=data, pool_size=POOL_SIZE, public_picks=shares)
    assert pooled.pool is not None

    tournament, rng = Tournament(season, "men", open_data(data)), np.random.default_rng(0)
    tree, played = tournament.bracket, Outcomes.of([tournament]).claims(tournament)
    # Every "simulation" given all the results is the real tournament, each with new rivals.
    real = simulate(possibilities(tree, played), 5000, rng)
    pool = Pool.against(real, read_public(shares, tournament), Scoring(), POOL_SIZE, rng)
    standing = Standing.of(tree, played, Scoring())
    row = {
        "season": season,
        "chance": pooled.pool.win_chance,
        "usual_chance": pooled.pool.expected_points_win_chance,
    }
    for prefix, result in (("", pooled), ("usual_", usual)):
        picks: Ints = tree.lines(result.picks["team_id"].to_numpy())
        row[prefix + "real_points"] = standing.points(picks[tree.slot_rounds > 0])[0]
        row[prefix + "real_chance"] = pool.win_chance(picks)
    return row


def main(data: str, folder: str) -> None:
    table = pl.DataFrame(
        [season_row(data, path) for path in sorted(Path(folder).glob("espn_*.csv"))]
    )
    table = table.with_columns(ratio=pl.col("chance") / pl.col("usual_chance"))
    with pl.Config(tbl_rows=40, tbl_cols=12, float_precision=3, tbl_width_chars=200):
        print(table, table.drop("season").mean(), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
