"""A user's own conference table."""

from dataclasses import replace

from competition.cells import unified
from competition.columns import rows_for, seasons_in
from competition.errors import InputError
from competition.names import Names
from competition.phrases import year_spans
from competition.rules import possessive
from competition.season import History
from competition.sources.editions import CONFERENCES
from competition.tables import TableSource, read_table


def with_conferences(history: History, names: Names, source: TableSource) -> History:
    """Replace the season's conferences with those in `source`."""
    whole = read_table(source, CONFERENCES, name="the conferences")
    table = rows_for(whole, history.season, history.league)
    if not len(table):
        held = f"; it has {year_spans(seasons_in(whole))}" if "season" in whole else ""
        raise InputError(
            f"{table.name} has no {possessive(history.league)} rows for {history.season}{held}"
        )
    members = zip(names.column(table, "team"), unified(table.text("conference")), strict=True)
    return replace(history, conferences={t: name for t, name in members if t in history.teams})
