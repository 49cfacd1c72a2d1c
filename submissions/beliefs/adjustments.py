"""A user's numbers for teams: expert ratings (`--priors`) and news (`--adjust`)."""

from dataclasses import dataclass

import polars as pl

from competition.columns import LEAGUE, SEASON, TEAM, require_scope, rows_for
from competition.names import Names
from competition.notes import warn
from competition.rules import possessive
from competition.season import History
from competition.tables import Layout, Table, TableSource, read_table

PRIORS = Layout(TEAM | {"points": "Rating", "games": "Games worth weight"}, SEASON | LEAGUE)
ADJUSTMENTS = Layout(TEAM | {"points": "Points adjustment adjust"}, SEASON | LEAGUE)
MAX_POINTS = 100
MAX_GAMES = 10_000


@dataclass(frozen=True)
class TeamNumbers:
    table: Table

    @classmethod
    def read(cls, source: TableSource, layout: Layout, seasons: int, leagues: int) -> "TeamNumbers":
        table = read_table(source, layout, name="the teams' table")
        require_scope(table, seasons, leagues)
        return cls(table)

    def of(self, history: History, names: Names) -> pl.DataFrame:
        """`team`, `points` and, for priors, `games`."""
        table = rows_for(self.table, history.season, history.league)
        where = f"the {possessive(history.league)} {history.season} season"
        if not len(table):
            warn(f"{table.name} has no rows for {where}.")
        rows = pl.DataFrame(
            [names.column(table, "team", history.teams, where), table.numbers("points")]
        )
        table.refuse_where(
            rows["points"].abs() > MAX_POINTS, "points", f"is past {MAX_POINTS} points"
        )
        if "games" not in table:
            return rows.group_by("team").sum()
        games = table.numbers("games")
        table.refuse_where(
            ~games.is_between(0, MAX_GAMES), "games", f"is not from 0 to {MAX_GAMES:,}"
        )
        table.refuse_where(~rows["team"].is_first_distinct(), "team", "is rated twice; keep one")
        return rows.with_columns(games)
