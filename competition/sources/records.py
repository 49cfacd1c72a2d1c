"""Everything that the data holds on one league, and the histories cut from it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import date
from functools import cached_property

import numpy as np
import polars as pl

from competition.bracket.tree import Bracket
from competition.errors import InputError
from competition.names import Names
from competition.phrases import year_spans
from competition.rules import League, possessive
from competition.season import GAME_SCHEMA, History, PastSeason

MAX_TEAMS = 20_000

BySeason = dict[int, pl.DataFrame]


class Records(ABC):
    """Tables are read when first needed. A model sees only what `history` copies out."""

    league: League
    lettered = False

    def __init__(self, source: str) -> None:
        self.source = source
        self._histories: dict[tuple[int, bool], History] = {}

    @property
    @abstractmethod
    def games(self) -> BySeason: ...

    @property
    @abstractmethod
    def names(self) -> Names: ...

    @abstractmethod
    def day_zero(self, season: int) -> date: ...

    @abstractmethod
    def conferences(self, season: int) -> Mapping[int, str]: ...

    @cached_property
    def tournaments(self) -> BySeason:
        """Each season's tournament games, play-ins included."""
        return {}

    @cached_property
    def box_scores(self) -> BySeason:
        return {}

    def bracket(self, season: int) -> Bracket | None:
        return None

    def require_bracket(self, season: int) -> Bracket:
        raise InputError(f"{self.source} is a table of games, with no bracket; give Kaggle's data")

    @property
    def last_season(self) -> int:
        if not self.games:
            raise InputError(f"{self.source} has no {possessive(self.league)} games")
        return max(self.games)

    def require_season(self, season: int) -> None:
        if season not in self.games:
            raise InputError(
                f"{self.source} has no {possessive(self.league)} games for {season}; "
                f"it has {year_spans(self.games)}"
            )

    def history(self, season: int, box_scores: bool = False) -> History:
        """All that was known before `season`'s tournament.

        Earlier seasons are the same objects in every history, so a model can reuse its fits.
        """
        self.require_season(season)
        earlier: list[PastSeason] = []
        for year in sorted(year for year in self.games if year <= season):
            if (year, box_scores) not in self._histories:
                self._histories[year, box_scores] = self._history(year, tuple(earlier), box_scores)
            history = self._histories[year, box_scores]
            if year < season:
                earlier.append(PastSeason(history, self.main_draw(year)))
        return history

    def _history(self, season: int, earlier: tuple[PastSeason, ...], box_scores: bool) -> History:
        games, bracket = self.games[season], self.bracket(season)
        conferences = self.conferences(season)
        teams = {*np.union1d(games["home"], games["away"]).tolist(), *conferences}
        teams.update(bracket.seed_of if bracket else ())
        if len(teams) > MAX_TEAMS:
            raise InputError(f"{self.source} has {len(teams):,} teams; the limit is {MAX_TEAMS:,}")
        return History(
            self.league,
            season,
            games,
            {team: self.names[team] for team in sorted(teams)},
            self.day_zero(season),
            conferences,
            bracket,
            earlier,
            self.box_scores.get(season) if box_scores else None,
        )

    def main_draw(self, season: int) -> pl.DataFrame:
        games, bracket = self.tournaments.get(season), self.bracket(season)
        if games is None or bracket is None:
            return pl.DataFrame(schema=GAME_SCHEMA)
        return games.filter(
            bracket.round_of(games["home"].to_numpy(), games["away"].to_numpy()) > 0
        )


def by_season(rows: pl.DataFrame) -> BySeason:
    parts = rows.partition_by("season", as_dict=True, include_key=False)
    return {season: part for (season,), part in parts.items()}


def games_by_season(games: pl.DataFrame) -> BySeason:
    """Put games in GAME_SCHEMA's order, in which neither side nor row hints at the winner."""
    swap = pl.col("neutral") & (pl.col("home") > pl.col("away"))
    return by_season(
        swap_sides(games, swap).select("season", *GAME_SCHEMA).sort("season", "day", "home", "away")
    )


def swap_sides(games: pl.DataFrame, where: pl.Expr) -> pl.DataFrame:
    opposite = {"home": "away", "home_score": "away_score"}
    opposite |= {away: home for home, away in opposite.items()}
    return games.with_columns(
        pl.when(where).then(pl.col(other)).otherwise(pl.col(own)).alias(own)
        for own, other in opposite.items()
    )
