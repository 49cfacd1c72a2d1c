"""Any league, from a plain table of games."""

from collections.abc import Mapping
from datetime import date

import polars as pl

from competition.cells import is_blank, unified
from competition.columns import SEASON, scores_in, seasons_in
from competition.errors import InputError
from competition.names import Names
from competition.sources.records import (
    MAX_TEAMS,
    BySeason,
    Records,
    by_season,
    games_by_season,
)
from competition.tables import Layout, Table, TableSource, read_table

SIDES = {"home": "home home_team team1", "away": "away away_team visitor team2"}
VENUE = {"neutral": "neutral neutral_site"}
FIXTURES = Layout(SIDES, VENUE)
PLAIN_GAMES = Layout(
    {"date": "date game_date"}
    | SIDES
    | {
        "home_score": "home_score home_goals home_points score1 FTHG",
        "away_score": "away_score away_goals away_points score2 FTAG",
    },
    SEASON
    | VENUE
    | {
        "home_conference": "home_conference conference",
        "away_conference": "away_conference",
    },
)
_YES, _NO = ["1", "1.0", "true", "t", "yes", "y", "x"], ["0", "0.0", "false", "f", "no", "n"]


class PlainRecords(Records):
    league = "other"

    def __init__(self, source: TableSource, aliases: Mapping[str, str]) -> None:
        table = read_table(source, PLAIN_GAMES, name="the games")
        super().__init__(table.name)
        unplayed = is_blank(table.raw("home_score")) & is_blank(table.raw("away_score"))
        table = table.filter(~unplayed)
        if not len(table):
            raise InputError(f"{table.name} has no game with a score")
        home, away, names = _teams(table)
        self._names = Names(names, aliases=aliases, numbered=False)
        dates = table.times("date").dt.date()
        games = pl.DataFrame(
            {
                "date": dates,
                "home": home,
                "away": away,
                "home_score": scores_in(table, "home_score"),
                "away_score": scores_in(table, "away_score"),
                "neutral": neutral_in(table),
            }
        ).with_columns(
            season=seasons_in(table) if "season" in table else dates.dt.year().max(),
            overtimes=pl.lit(0, pl.Int64),
        )
        opening = pl.col("date").min()
        self._day_zeros = dict(games.group_by("season").agg(opening).iter_rows())
        day = (pl.col("date") - opening.over("season")).dt.total_days()
        self._games = games_by_season(games.with_columns(day=day))
        members = pl.concat(
            games.select("season", team=side, name=table.text(f"{side}_conference", blanks=True))
            for side in ("away", "home")
        )
        self._conferences = by_season(members.drop_nulls())

    @property
    def games(self) -> BySeason:
        return self._games

    @property
    def names(self) -> Names:
        return self._names

    def day_zero(self, season: int) -> date:
        day_zero: date = self._day_zeros[season]
        return day_zero

    def conferences(self, season: int) -> Mapping[int, str]:
        rows = self._conferences.get(season)
        return {} if rows is None else dict(rows.iter_rows())


def neutral_in(table: Table) -> pl.Series:
    flags = table.text("neutral", blanks=True).str.to_lowercase().fill_null("0")
    table.refuse_where(~flags.is_in(_YES + _NO), "neutral", "is not true or false")
    return flags.is_in(_YES)


def _teams(table: Table) -> tuple[pl.Series, pl.Series, dict[int, str]]:
    """Ids are in order of name."""
    written = unified(pl.concat([table.text("home"), table.text("away")]))
    ids = written.rank("dense").cast(pl.Int64)
    first = ids.arg_unique()
    if len(first) > MAX_TEAMS:
        raise InputError(f"{table.name} has {len(first):,} teams; the limit is {MAX_TEAMS:,}")
    home, away = ids[: len(table)], ids[len(table) :]
    table.refuse_where(home == away, "away", "is also the home team")
    return home, away, dict(zip(ids.gather(first), written.gather(first), strict=True))
