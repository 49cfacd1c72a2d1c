"""All that was known at one moment, which is all that a model is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from competition.arrays import Ints
from competition.bracket.tree import Bracket
from competition.errors import InputError
from competition.rules import SELECTION_SUNDAY, League, possessive, top_seeds_host

GAME_SCHEMA = pl.Schema(
    {
        "day": pl.Int64(),
        "home": pl.Int64(),
        "away": pl.Int64(),
        "home_score": pl.Int64(),
        "away_score": pl.Int64(),
        "neutral": pl.Boolean(),
        "overtimes": pl.Int64(),
    }
)


class PastSeason(NamedTuple):
    """An earlier season as it stood before its tournament, and that tournament's games."""

    history: "History"
    tournament: pl.DataFrame


@dataclass(frozen=True, eq=False)
class History:
    """One league's season so far, and its earlier seasons, oldest first.

    `games` follows GAME_SCHEMA, in order of day. At a neutral site `home` is the lower id.
    """

    league: League
    season: int
    games: pl.DataFrame
    teams: Mapping[int, str]
    day_zero: date
    conferences: Mapping[int, str] = field(default_factory=dict)
    bracket: Bracket | None = None
    earlier: tuple[PastSeason, ...] = field(default=(), repr=False)
    box_scores: pl.DataFrame | None = None
    players: pl.DataFrame | None = None

    @property
    def seeds(self) -> Mapping[int, int]:
        return self.bracket.seed_of if self.bracket else {}

    @cached_property
    def team_ids(self) -> Ints:
        return np.array(sorted(self.teams), np.int64)

    @property
    def last_day(self) -> int:
        return int(self.games["day"][-1]) if len(self.games) else 0

    @property
    def last_date(self) -> date:
        return self.day_zero + timedelta(days=self.last_day)

    @property
    def deadline(self) -> int:
        """The last day whose games a forecast may use."""
        return self.last_day if self.league == "other" else SELECTION_SUNDAY

    def index(self, teams: pl.Series | Ints) -> Ints:
        """Each team's position in `team_ids`."""
        ids = np.asarray(teams)
        positions = np.minimum(np.searchsorted(self.team_ids, ids), len(self.teams) - 1)
        if len(unknown := ids[self.team_ids[positions] != ids]):
            raise InputError(
                f"unknown team id {unknown[0]}: it is not in the "
                f"{possessive(self.league)} {self.season} season"
            )
        return positions

    def before(self, day: int) -> "History":
        """What was known on the morning of `day`."""

        def known(rows: pl.DataFrame | None) -> pl.DataFrame | None:
            return None if rows is None else rows.filter(pl.col("day") < day)

        return replace(
            self,
            games=self.games.filter(pl.col("day") < day),
            bracket=self.bracket if day > SELECTION_SUNDAY else None,
            box_scores=known(self.box_scores),
            players=known(self.players),
        )

    def tournament_fixtures(self, team: Ints, other: Ints) -> pl.DataFrame:
        """Where each pair would meet in the tournament: `home`, `away` and `neutral`."""
        team_hosts = other_hosts = np.zeros(len(team), bool)
        if self.bracket and top_seeds_host(self.league, self.season):
            team_hosts, other_hosts = (
                self.bracket.hosts(team, other),
                self.bracket.hosts(other, team),
            )
        return pl.DataFrame(
            {
                "home": np.where(other_hosts, other, team),
                "away": np.where(other_hosts, team, other),
                "neutral": ~(team_hosts | other_hosts),
            }
        )
