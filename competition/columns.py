"""Columns that many kinds of table share."""

import polars as pl

from competition.cells import parse_whole
from competition.errors import InputError
from competition.pairs import TEAM_LIMIT, with_numbered_seasons
from competition.rules import FIRST_WOMENS_ID, League
from competition.tables import Table

SEASON = {"season": "Season year"}
LEAGUE = {"league": "League Tournament gender"}
TEAM = {"team": "Team TeamID TeamName school"}
MAX_SCORE = 1_000

_LEAGUE_WORDS = {"m": "men", "men": "men", "mens": "men"}
_LEAGUE_WORDS |= {"w": "women", "women": "women", "womens": "women"}


def seasons_in(table: Table) -> pl.Series:
    """The `season` column as years: `2014`, `S` and `2013-14` are the same season."""
    years = table.raw("season").cast(pl.Int64, strict=False)
    if years.null_count():
        text = with_numbered_seasons(table.text("season"))
        spans = text.str.extract(r"^(\d{4})\s*[-/\u2013]\s*\d{2}(\d\d)?$")
        years = (spans.cast(pl.Int64, strict=False) + 1).fill_null(parse_whole(text))
    table.refuse_where(~years.is_between(1800, 2200).fill_null(False), "season", "is not a year")
    return years.alias("season")


def scores_in(table: Table, column: str) -> pl.Series:
    scores = table.integers(column)
    table.refuse_where(~scores.is_between(0, MAX_SCORE), column, f"is not from 0 to {MAX_SCORE:,}")
    return scores


def team_ids_in(table: Table, column: str) -> pl.Series:
    ids = table.integers(column)
    table.refuse_where(~ids.is_between(0, TEAM_LIMIT - 1), column, "is not a team id")
    return ids


def leagues_in(table: Table) -> pl.Series:
    """`men` or `women`, null where the cell is empty or the column absent."""
    words = table.text("league", blanks=True).str.to_lowercase().str.replace_all(r"\W", "")
    leagues = words.replace_strict(_LEAGUE_WORDS, default=None, return_dtype=pl.String)
    table.refuse_where(words.is_not_null() & leagues.is_null(), "league", "is not men or women")
    return leagues


def require_scope(table: Table, seasons: int, leagues: int) -> None:
    """A row about a team must say its season and league, where several are forecast."""
    if seasons > 1 and "season" not in table and "date" not in table:
        raise InputError(f"{table.name} needs a Season column when several seasons are forecast")
    if leagues > 1:
        is_name = parse_whole(table.text("team")).is_null()
        problem = "could be either league's team; add a League column, or give --league"
        table.refuse_where(is_name & leagues_in(table).is_null(), "team", problem)


def rows_for(table: Table, season: int, league: League) -> Table:
    """The rows of a table of teams that can be about this season and league."""
    if "season" in table:
        table = table.filter(seasons_in(table) == season)
    if league == "other":
        return table
    table = table.filter(leagues_in(table).fill_null(league) == league)
    ids = parse_whole(table.raw("team"))
    return table.filter(((ids >= FIRST_WOMENS_ID) == (league == "women")).fill_null(True))
