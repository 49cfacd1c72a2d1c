"""Odds, rival entries and players for a synthetic league's last season."""

from pathlib import Path

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.forecast import Forecast, logistic
from competition.pairs import all_pairs, pair_keys, split_keys
from competition.players import STATISTICS
from competition.sources.data import open_data
from competition.sources.synthetic import SyntheticLeague, Truth
from competition.tables import write_table

BOOKMAKERS = {"Book A": 0.03, "Book B": 0.045, "Book C": 0.06}  # with their margins
RIVALS = 12
ROSTER = {f"Starter {n}": 32.0 - n for n in range(1, 6)} | {
    f"Reserve {n}": 24.3 - 3 * n for n in (1, 2, 3)
}
LOGIT_A_POINT = 0.14


def write_extras(league: SyntheticLeague, truth: Truth, data: Path, folder: Path) -> None:
    """Write odds.csv, players.csv and rivals/ in `folder`, for the league written in `data`."""
    rng, season, source = (
        np.random.default_rng([league.random_seed, 1]),
        league.seasons[-1],
        open_data(data),
    )

    def opinion(keys: Ints, noise: float) -> Floats:
        """The true chances, as seen by someone who misjudges each team by `noise` points."""
        seen = np.zeros(max(league.ids(name)[-1] for name in league.leagues) + 1)
        for name in league.leagues:
            attack, defense = truth[season, name]
            seen[league.ids(name)] = attack * defense.mean() - defense * attack.mean()
        seen += rng.normal(0, noise, len(seen))
        _, low, high = split_keys(keys)
        return logistic(LOGIT_A_POINT * (seen[low] - seen[high]))

    games = pl.concat(source[name].tournaments[season] for name in league.leagues)
    priced = pair_keys(season, games["home"], games["away"])
    _, low, high = split_keys(priced)
    books = []
    for book, margin in BOOKMAKERS.items():
        chance = opinion(priced, 2)
        odds = np.maximum(1 / np.array([chance, 1 - chance]) / (1 + margin), 1.01).round(2)
        quotes = {
            "Team1": low,
            "Team2": high,
            "Bookmaker": book,
            "Odds1": odds[0],
            "Odds2": odds[1],
        }
        books.append(pl.DataFrame({"Season": season} | quotes))
    write_table(pl.concat(books), folder / "odds.csv")

    (folder / "rivals").mkdir(exist_ok=True)
    keys = np.concatenate([all_pairs(season, league.ids(name)) for name in league.leagues])
    for rival, noise in enumerate(np.linspace(2, 9, RIVALS), 1):
        entry = Forecast(keys, opinion(keys, noise).round(5)).to_frame()
        write_table(entry, folder / "rivals" / f"rival_{rival:02}.csv")
    write_table(
        _players(source[league.leagues[0]].box_scores[season], season, rng), folder / "players.csv"
    )


def _players(box_scores: pl.DataFrame, season: int, rng: np.random.Generator) -> pl.DataFrame:
    """Deal each game's statistics out to a roster, in proportion to minutes squared."""
    shares = np.square(list(ROSTER.values()))
    dealt = {
        name: rng.multinomial(box_scores[name].to_numpy(), shares / shares.sum()).ravel()
        for name in STATISTICS
    }
    games = box_scores.select(pl.lit(season).alias("Season"), DayNum="day", TeamID="team")
    roster = pl.DataFrame({"Player": list(ROSTER), "Minutes": list(ROSTER.values())})
    return games.join(roster, how="cross", maintain_order="left_right").with_columns(**dealt)
