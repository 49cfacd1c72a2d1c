"""One league's tournament in one season, as far as the data describes it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import polars as pl

from competition.bracket.tree import Bracket
from competition.cells import parse_whole
from competition.errors import InputError
from competition.names import Names
from competition.pairs import TEAM_LIMIT
from competition.rules import FIRST_WOMENS_ID, LEAGUES, League, possessive, usual_day_zero
from competition.sources.data import Data
from competition.sources.records import Records


@dataclass(frozen=True)
class Tournament:
    """Without `data` there are only team ids, and nothing to check games against."""

    season: int
    league: League
    data: Data | None = None

    def __str__(self) -> str:
        return f"the {possessive(self.league)} {self.season} tournament"

    @property
    def records(self) -> Records:
        if self.data is None:
            raise InputError(f"team names and the bracket of {self} need --data")
        return self.data[self.league]

    @property
    def bracket(self) -> Bracket:
        return self.records.require_bracket(self.season)

    @property
    def names(self) -> Names:
        return self.records.names if self.data else Names({})

    @property
    def day_zero(self) -> date:
        return self.records.day_zero(self.season) if self.data else usual_day_zero(self.season)

    def with_other_league(self) -> list["Tournament"]:
        """This season's tournaments, in every league that the data has a bracket for."""
        return [
            Tournament(self.season, league, self.data)
            for league in LEAGUES
            if self.data is None
            or (league in self.data.leagues and self.data[league].bracket(self.season))
        ]

    def teams_in(self, text: pl.Series) -> pl.Series:
        """The id of each cell that names a team in the field; null for the rest."""
        if self.data is not None:
            return self.names.matched(text, self.bracket.line_of)
        ids = parse_whole(text)
        if ids.null_count() > text.null_count():
            name = text.filter(ids.is_null()).drop_nulls()[0]
            raise InputError(f"the team name {name!r} needs --data to be matched; or give team ids")
        return pl.select(pl.when(is_in_league(pl.lit(ids), self.league)).then(ids)).to_series()


def is_in_league(team: pl.Expr, league: League) -> pl.Expr:
    return team.is_between(0, TEAM_LIMIT - 1) & ((team >= FIRST_WOMENS_ID) == (league == "women"))


def seasons_of(tournaments: Iterable[Tournament]) -> list[int]:
    return sorted({tournament.season for tournament in tournaments})
