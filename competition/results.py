"""A results file: Kaggle's layout, a solution file, or typed winners and losers."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from competition.columns import LEAGUE, SEASON, leagues_in, seasons_in
from competition.entry import Entry
from competition.errors import InputError
from competition.notes import warn
from competition.pairs import split_keys
from competition.rules import league_of
from competition.tables import Layout, Table, TableSource, read_table
from competition.tournament import Tournament, seasons_of

WINNERS = Layout(
    {"winner": "Winner WTeamID wteam WTeamName", "loser": "Loser LTeamID lteam LTeamName"},
    SEASON | LEAGUE | {"day": "DayNum", "date": "Date"},
)
SOLUTION = Layout({"id": "ID", "pred": "Pred result outcome"}, {"usage": "Usage"})

RESULT_SCHEMA = pl.Schema(
    {"day": pl.Int64(), "winner": pl.Int64(), "loser": pl.Int64(), "origin": pl.String()}
)


def read_results(
    source: TableSource, tournaments: Sequence[Tournament]
) -> dict[Tournament, pl.DataFrame]:
    """Each tournament's games in RESULT_SCHEMA. Rows about other tournaments are passed over."""
    table = read_table(source, WINNERS, SOLUTION, name="the results")
    if table.layout is SOLUTION and len(table):
        table = _as_winners(table)
    seasons = seasons_of(tournaments)
    if "season" not in table and len(seasons) > 1 and len(table):
        raise InputError(f"{table.name} needs a Season column: the entry covers several seasons")
    found: dict[Tournament, pl.DataFrame] = {}
    for season in seasons:
        rows = table.filter(seasons_in(table) == season) if "season" in table else table
        if len(rows):
            found |= _by_league(rows, [t for t in tournaments if t.season == season])
    if not found:
        warn(f"{table.name} has no game of {' or '.join(map(str, tournaments))}.")
    return found


def _as_winners(table: Table) -> Table:
    entry = Entry.of(table)
    ignored = table.text("usage", blanks=True).str.to_lowercase().eq_missing("ignored")
    is_result = entry.values.is_in([0.0, 1.0]).fill_null(False) & ~ignored
    table.refuse_where(is_result & entry.row_keys.is_null(), "id", "is not season_lower_higher")
    season, low, high = split_keys(entry.row_keys.filter(is_result).to_numpy())
    lower_won = entry.values.filter(is_result).to_numpy() == 1
    cells = pl.DataFrame(
        [season, np.where(lower_won, low, high), np.where(lower_won, high, low)], orient="col"
    )
    header = ["Season", "Winner", "Loser"]
    lines = table.lines.filter(is_result)
    return Table(table.name, WINNERS, header, WINNERS.find(header), cells.cast(pl.String), lines)


def _by_league(table: Table, wanted: list[Tournament]) -> dict[Tournament, pl.DataFrame]:
    stated = leagues_in(table)
    readings = {
        tournament: _reading(table, tournament).with_columns(
            fits=pl.col("winner").is_not_null()
            & pl.col("loser").is_not_null()
            & (stated.fill_null(tournament.league) == tournament.league)
        )
        for tournament in dict.fromkeys([*wanted, *wanted[0].with_other_league()])
    }
    fitting = pl.select(
        pl.sum_horizontal(pl.lit(r["fits"]).alias(t.league) for t, r in readings.items())
    ).to_series()
    if (fitting == 0).any():
        _refuse_row(table, (fitting == 0).arg_true()[0], list(readings))
    # Where one league is scored and no row is the other's alone, the file is that league's.
    in_use = [
        t for t, rows in readings.items() if t in wanted or (rows["fits"] & (fitting == 1)).any()
    ]
    if len(in_use) > 1:
        problem = "and its loser are in both leagues' fields; add a League column (men or women)"
        table.refuse_where(fitting > 1, "winner", problem)
    found = {t: readings[t].filter("fits").select(*RESULT_SCHEMA) for t in wanted}
    return {tournament: games for tournament, games in found.items() if len(games)}


def _reading(table: Table, tournament: Tournament) -> pl.DataFrame:
    winner, loser = (tournament.teams_in(table.text(side)) for side in ("winner", "loser"))
    table.refuse_where(winner == loser, "loser", "is also the winner")
    day = table.integers("day", blanks=True)
    if "date" in table:
        dates = table.times("date", blanks=True, months=(3, 4)).dt.date()
        day = day.fill_null((dates - tournament.day_zero).dt.total_days())
    origin = f"{table.name}, line " + table.lines.cast(pl.String)
    return pl.DataFrame({"day": day, "winner": winner, "loser": loser, "origin": origin})


def _refuse_row(table: Table, row: int, tournaments: list[Tournament]) -> None:
    winner = table.text("winner")[row]
    league = leagues_in(table)[row] or (league_of(int(winner)) if winner.isdecimal() else None)
    tournament = next((t for t in tournaments if t.league == league), tournaments[0])
    for side in ("winner", "loser"):
        name = table.text(side)[row : row + 1]
        if tournament.data and tournament.teams_in(name).null_count():
            field = tournament.bracket.line_of
            table.refuse(row, side, tournament.names.explain(name[0], field, str(tournament)))
    table.refuse(row, "winner", "and its loser are not in the same tournament")
