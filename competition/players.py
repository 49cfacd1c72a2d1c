"""Player statistics: a row a player, or a row a player and game."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

import polars as pl

from competition.cells import parse_numbers
from competition.columns import LEAGUE, SEASON, require_scope, rows_for
from competition.errors import InputError
from competition.names import Names, squeezed
from competition.notes import note, warn
from competition.phrases import counted, listing, quoted
from competition.season import History
from competition.tables import Layout, Table, TableSource, read_table

# The article's ten, with the headings that files give them.
STATISTICS = {
    "FGM": "FGM field_goals_made FG",
    "FGM3": "FGM3 three_point_field_goals 3PM 3FG 3P",
    "FTM": "FTM free_throws FT",
    "Reb": "Reb total_rebounds rebounds TRB",
    "Pts": "Pts points",
    "Ast": "Ast assists",
    "TO": "TO turnovers TOV",
    "Stl": "Stl steals",
    "Blk": "Blk blocks",
    "PF": "PF fouls",
}
PLAYERS = Layout(
    {
        # The NCAA's own files have a team_id too, which is not Kaggle's, so its name comes first.
        "team": "Team team_name TeamID school",
        "player": "Player player_name",
        "minutes": "Minutes minutes_played min MP",
    }
    | STATISTICS,
    SEASON | LEAGUE | {"games": "Games games_played GP G", "day": "DayNum", "date": "Date"},
)


def read_players(source: TableSource, seasons: int = 1, leagues: int = 1) -> Table:
    table = read_table(source, PLAYERS, name="the players")
    if not any(column in table for column in ("games", "day", "date")):
        raise InputError(
            f"{table.name} needs a Games column for totals, or Date or DayNum for games"
        )
    require_scope(table, seasons, leagues)
    return table


def with_players(history: History, names: Names, table: Table, as_of: date | None) -> History:
    """Attach this season's rows, as day, team, player, games, minutes and STATISTICS."""
    table = rows_for(table, history.season, history.league)
    if not len(table):
        return history
    teams = names.matched(table.text("team"), history.teams)
    if teams.null_count():
        lost = table.text("team").filter(teams.is_null()).unique().sort()
        warn(
            f"{table.name}: left out unmatched teams (--aliases FILE maps them): "
            f"{listing(lost, 10)}"
        )
    is_dated = "day" in table or "date" in table
    rows = pl.DataFrame([teams.alias("team"), table.text("player"), _minutes(table)]).with_columns(
        *(_amount(table, name) for name in STATISTICS),
        day=_days(table, history) if is_dated else _totals_day(table, history, as_of),
        games=_amount(table, "games") if "games" in table else pl.lit(1.0),
    )
    if late := int((rows["day"] > history.deadline).sum()):
        note(f"{table.name}: left out {counted(late, 'row')} dated after the deadline.")
    known = rows.drop_nulls("team").filter(pl.col("day") <= history.deadline)
    played = known.filter(pl.col("minutes") > 0, pl.col("games") > 0)
    return replace(history, players=played) if len(played) else history


def season_totals(players: pl.DataFrame) -> pl.DataFrame:
    """A row a player."""
    summed = pl.col("games", "minutes", *STATISTICS).sum()
    return players.group_by("team", "player").agg(summed).sort("team", "player")


def find_player(name: str, roster: Sequence[str], team: str) -> str:
    """Names match in any word order, and a part of a name matches if it fits one player."""

    def words(text: str) -> set[str]:
        return set(map(squeezed, text.replace(",", " ").split())) - {""}

    wanted = words(name)
    matches = [player for player in roster if words(player) == wanted]
    matches = matches or [player for player in roster if wanted and wanted <= words(player)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f"{quoted(name)} fits several players of {team}: {' or '.join(matches)}")
    from rapidfuzz import process, utils

    close = process.extract(name, roster, processor=utils.default_process, limit=3)
    hint = f"; did you mean {' or '.join(p for p, _, _ in close)}?" if close else ""
    raise InputError(f"{quoted(name)} is not among the players of {team}{hint}")


def _amount(table: Table, column: str) -> pl.Series:
    """Blank is zero. So is a negative count, which official box scores do hold now and then."""
    return table.numbers(column, blanks=True).fill_null(0).clip(lower_bound=0)


def _minutes(table: Table) -> pl.Series:
    """`1378:30` is minutes and seconds."""
    clock = table.text("minutes", blanks=True).str.extract_groups(r"^([\d,]+):(\d\d)(:00)?$").struct
    timed = parse_numbers(clock[0], whole=True) + parse_numbers(clock[1]) / 60
    plain = _amount(table.filter(timed.is_null()), "minutes")
    return timed.scatter(timed.is_null().arg_true(), plain).alias("minutes")


def _days(table: Table, history: History) -> pl.Series:
    if "day" in table:
        return table.integers("day")
    days = (table.times("date").dt.date() - history.day_zero).dt.total_days()
    # With no Season column, another season's rows are told by their dates.
    return days.scatter((days < 0).arg_true(), None)


def _totals_day(table: Table, history: History, as_of: date | None) -> pl.Expr:
    """Published totals include the tournament, so once it has begun they must be vouched for."""
    # The morning after Selection Sunday is still before any tournament game.
    deadline = history.day_zero + timedelta(days=history.deadline + 1)
    if as_of is None and date.today() > deadline:
        raise InputError(
            f"{table.name} has undated totals for {history.season}, "
            "and published totals include the "
            f"tournament; if these stop by {deadline}, say when with --players-as-of DATE"
        )
    if as_of is not None and not history.day_zero <= as_of <= deadline:
        raise InputError(
            f"--players-as-of {as_of} must be in the {history.season} season and no later than "
            f"the deadline, {deadline}"
        )
    return pl.lit(min(((as_of or date.today()) - history.day_zero).days, history.deadline))
