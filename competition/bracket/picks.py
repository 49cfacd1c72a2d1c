"""Filled brackets: one in a picks file, or many in Kaggle's 2024 portfolio format."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from competition.arrays import Ints
from competition.bracket.tree import Bracket
from competition.columns import LEAGUE, SEASON, leagues_in, seasons_in
from competition.errors import InputError
from competition.phrases import listing
from competition.rules import League, league_of
from competition.tables import Layout, Table
from competition.tournament import Tournament

PORTFOLIO_SEASON = 2024
PORTFOLIO = Layout(
    {"league": "Tournament", "bracket": "Bracket", "slot": "Slot", "team": "Team"}, SEASON
)
PICKS = Layout(
    {"slot": "Slot", "team": "Team TeamID pick winner"}, SEASON | LEAGUE | {"id": "TeamID"}
)


@dataclass(frozen=True, eq=False)
class Filled:
    """The rows of a picks or portfolio file, before they are held against a bracket."""

    table: Table

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def is_portfolio(self) -> bool:
        return self.table.layout is PORTFOLIO

    def tournaments(self, season: int | None) -> list[tuple[int, League]]:
        if not len(self.table):
            raise InputError(f"{self.name} has a header and no rows")
        if "season" in self.table:
            season = season or int(seasons_in(self.table)[0])
        if season is None and not self.is_portfolio:
            raise InputError(f"{self.name} has no Season column; add one, or give --season")
        return [(season or PORTFOLIO_SEASON, league) for league in self._leagues().unique().sort()]

    def lines(self, tournament: Tournament) -> Ints:
        """Scored slots x brackets: the berth that each bracket picks."""
        table, bracket = self.table.filter(self._leagues() == tournament.league), tournament.bracket
        if "season" in table:
            wrong = seasons_in(table) != tournament.season
            table.refuse_where(wrong, "season", f"is the wrong season for {tournament}")
        if not len(table):
            raise InputError(f"{self.name} has no rows for {tournament}")
        index_of = {slot.name.upper(): index for index, slot in enumerate(bracket.slots)}
        slot = table.text("slot").str.to_uppercase().replace_strict(index_of, default=None)
        table.refuse_where(slot.is_null(), "slot", f"is not a slot of {tournament}")
        slots, lines = slot.to_numpy(), self._picked_lines(table, tournament)
        outside = bracket.slot_at[bracket.slot_rounds[slots], lines] != slots
        table.refuse_where(pl.Series(outside), "team", "cannot reach that slot")
        number = table.text("bracket") if self.is_portfolio else pl.Series([""] * len(table))
        column = number.rank("dense").to_numpy().astype(np.int64) - 1
        cell = pl.Series(column * len(bracket.slots) + slots)
        table.refuse_where(~cell.is_first_distinct(), "slot", "is picked twice in one bracket")
        picked = np.full((len(bracket.slots), column.max() + 1), -1, np.int16)
        picked[slots, column] = bracket.berth[lines]
        self._require_whole(picked, bracket)
        for index, feeders in enumerate(bracket.feeders):
            for feeder in (f for f in feeders if f >= 0 and bracket.slots[f].round > 0):
                start, stop = bracket.slots[feeder].start, bracket.slots[feeder].stop
                fed = (picked[index] >= start) & (picked[index] < stop)
                if (dropped := fed & (picked[index] != picked[feeder])).any():
                    problem = f"wins here but is not the pick in {bracket.slots[feeder].name}"
                    table.refuse_where(
                        pl.Series(dropped[column] & (slots == index)), "team", problem
                    )
        return picked[bracket.slot_rounds > 0]

    def _leagues(self) -> pl.Series:
        ids = self.table.integers("id", blanks=True).drop_nulls()
        return leagues_in(self.table).fill_null(league_of(ids[0]) if len(ids) else "men")

    def _picked_lines(self, table: Table, tournament: Tournament) -> Ints:
        bracket = tournament.bracket
        if not self.is_portfolio:
            teams = tournament.names.column(table, "team", bracket.line_of, str(tournament))
            stated = table.integers("id", blanks=True)
            table.refuse_where(
                stated != teams, "team", "is not the row's TeamID; change or clear that"
            )
            return bracket.lines(teams.to_numpy())
        line_of = {label.upper(): line for line, label in enumerate(bracket.labels)}
        line_of |= {label.upper(): line for line, label in enumerate(berth_labels(bracket))}
        lines = table.text("team").str.to_uppercase().replace_strict(line_of, default=None)
        table.refuse_where(lines.is_null(), "team", f"is not a seed of {tournament}, such as W01")
        return lines.to_numpy()

    def _require_whole(self, picked: Ints, bracket: Bracket) -> None:
        lacking = np.flatnonzero((picked < 0).any(axis=1) & (bracket.slot_rounds > 0))
        if len(lacking):
            slots = listing(bracket.slots[index].name for index in lacking)
            raise InputError(f"{self.name} has a bracket with no pick for {slots}")


def berth_labels(bracket: Bracket) -> list[str]:
    """Each line's seed as Kaggle's portfolios write it: both X16a and X16b are X16."""
    labels = list(bracket.labels)
    for slot in bracket.slots:
        if slot.round == 0:
            labels[slot.start] = labels[slot.middle] = labels[slot.start][:3]
    return labels


def picks_frame(tournament: Tournament, picks: Ints) -> pl.DataFrame:
    """The picks file for a line in each slot."""
    bracket = tournament.bracket
    return pl.DataFrame(
        {
            "Season": tournament.season,
            "League": tournament.league,
            "Round": bracket.slot_rounds,
            "Slot": [slot.name for slot in bracket.slots],
            "Seed": bracket.seeds[picks],
            "TeamID": bracket.teams[picks],
            "Team": tournament.names.of(bracket.teams[picks]),
        }
    )


def portfolio_frame(tournament: Tournament, winners: Ints) -> pl.DataFrame:
    """Portfolio rows, less RowId, for slots x brackets of winning lines."""
    bracket = tournament.bracket
    scored, count = np.flatnonzero(bracket.slot_rounds > 0), winners.shape[1]
    return pl.DataFrame(
        {
            "Tournament": tournament.league[0].upper(),
            "Bracket": np.repeat(np.arange(1, count + 1), len(scored)),
            "Slot": pl.Series([slot.name for slot in bracket.slots]).gather(np.tile(scored, count)),
            "Team": pl.Series(berth_labels(bracket)).gather(winners[scored].T.ravel()),
        }
    )
