"""Each kind of odds file, read into one table of quotes with teams still as written."""

import os
import re
from collections.abc import Callable

import polars as pl

from competition.cells import AmbiguousCell, parse_times
from competition.columns import LEAGUE, SEASON, leagues_in, seasons_in
from competition.errors import InputError
from competition.files import File, file_at, stem
from competition.odds.odds_api import is_odds_api, odds_api_table
from competition.odds.prices import decimal_odds, is_unpriced
from competition.phrases import quoted
from competition.tables import Layout, Table, TableSource, heading_key, read_table

FORMAT_HELP = (
    "a table of Season,Team1,Team2,Bookmaker,Odds1,Odds2 (team ids or names; decimal, American or "
    "fractional prices), a SportsbookReviewsOnline sheet, or JSON from The Odds API"
)

_TEAMS = {
    "team1": "Team1 TeamID1 TeamA home_team_id home_team home top_team",
    "team2": "Team2 TeamID2 TeamB away_team_id away_team away bottom_team",
}
_CONTEXT = (
    SEASON
    | LEAGUE
    | {
        "bookmaker": "Bookmaker sportsbook book",
        "start": "commence_time game_datetime start start_time game_date Date",
        "clock": "game_time",
        "taken": "last_update last_updated scrape_datetime timestamp taken",
    }
)
TIDY = Layout(
    _TEAMS
    | {
        "price1": "Odds1 Price1 OddsA ML1 Moneyline1 home_odds home_moneyline home_ml top_ml_odds",
        "price2": (
            "Odds2 Price2 OddsB ML2 Moneyline2 away_odds away_moneyline away_ml bottom_ml_odds"
        ),
    },
    _CONTEXT,
)
ROW_A_TEAM = Layout(_TEAMS | {"team": "team_id team", "price": "price odds"}, _CONTEXT)
SBRO = Layout({"date": "Date", "side": "VH", "team": "Team", "price": "ML"}, {"score": "Final"})

# Which season an undated sheet is about, from its games: name, score, name, score.
SeasonFinder = Callable[[pl.DataFrame], int | None]


def read_quotes(source: TableSource, find_season: SeasonFinder) -> pl.DataFrame:
    """origin, season, league, bookmaker, start, taken, team1, team2, odds1 and odds2."""
    if isinstance(source, str | os.PathLike):
        source = file_at(source)
    if isinstance(source, File):
        source = source.loaded()
        if is_odds_api(source):
            source = odds_api_table(source)
    table = read_table(source, TIDY, ROW_A_TEAM, SBRO, name="the odds")
    if table.layout is SBRO:
        quotes = _sbro(table, find_season)
    elif table.layout is ROW_A_TEAM:
        quotes = _row_a_team(table)
    else:
        quotes = _tidy(table)
    return _priced(quotes, table.name)


def _context(table: Table) -> pl.DataFrame:
    start = table.times("start", blanks=True, months=(3, 4))
    if "clock" in table:
        clock = table.text("clock", blanks=True)
        start = parse_times(start.dt.strftime("%F ") + clock).fill_null(start)
    # A season is named for the year in which it ends.
    season = seasons_in(table) if "season" in table else start.dt.offset_by("6mo").dt.year()
    return pl.DataFrame(
        {
            "line": table.lines,
            "season": season.cast(pl.Int64),
            "league": leagues_in(table),
            "bookmaker": table.text("bookmaker", blanks=True).fill_null(stem(table.name)),
            "start": start,
            "taken": table.times("taken", blanks=True, months=(3, 4)),
            "team1": table.text("team1"),
            "team2": table.text("team2"),
        }
    )


def _tidy(table: Table) -> pl.DataFrame:
    context = _context(table)
    keys = [heading_key(heading) for heading in table.header]
    books = {
        key.removesuffix("homeml"): table.naming(price1=position, price2=keys.index(away))
        for position, key in enumerate(keys)
        if re.fullmatch(".+homeml", key) and (away := key.removesuffix("homeml") + "awayml") in keys
    }
    if not books:
        return context.with_columns(table.raw("price1"), table.raw("price2"))
    # With a pair of columns for each book, the plain pair is an average that nobody offered.
    return pl.concat(
        context.with_columns(book.raw("price1"), book.raw("price2"), bookmaker=pl.lit(name))
        for name, book in books.items()
    )


def _row_a_team(table: Table) -> pl.DataFrame:
    rows = _context(table).with_columns(table.text("team"), table.raw("price"))
    stranger = (rows["team"] != rows["team1"]) & (rows["team"] != rows["team2"])
    table.refuse_where(stranger, "team", "is neither side of its game")
    game = [column for column in rows.columns if column not in ("line", "team", "price")]
    sides = (
        pl.col("price").filter(pl.col("team") == pl.col(f"team{side}")).last().alias(f"price{side}")
        for side in (1, 2)
    )
    return rows.group_by(game, maintain_order=True).agg(pl.col("line").first(), *sides)


def _sbro(table: Table, find_season: SeasonFinder) -> pl.DataFrame:
    """Two rows a game, dated by month and day alone."""
    rows = pl.DataFrame(
        [
            table.integers("date"),
            table.text("team"),
            table.numbers_or_null("score"),
            table.raw("price"),
        ]
    ).with_columns(line=table.lines, side=table.text("side", blanks=True).str.to_uppercase())
    first, second = rows.gather_every(2), rows.gather_every(2, offset=1)
    unpaired = ((first["side"] == "H")[: len(second)] | (second["side"] == "V")).fill_null(False)
    unpaired |= first["date"][: len(second)] != second["date"]
    if unpaired.any() or len(first) != len(second):
        row = 2 * unpaired.arg_true()[0] if unpaired.any() else len(rows) - 1
        table.refuse(row, "team", "has no opponent on the next line; a game takes two rows")
    games = first.select(team1="team", score1="score").hstack(
        second.select(team2="team", score2="score")
    )
    named = re.search(r"(\d{4})\D\d\d(\d\d)?(?!\d)", stem(table.name))
    season = find_season(games) or (int(named[1]) + 1 if named else None)
    if season is None:
        raise InputError(
            f"{table.name} has no years and its scores match no season of the data; "
            "put the season in its name, as in ncaa-basketball-2013-14"
        )
    month, day = first["date"] // 100, first["date"] % 100
    year = season - (month > 6).cast(pl.Int64)
    dates = pl.select(pl.concat_str(year, month, day, separator="-")).to_series()
    return first.select(
        "line",
        season=pl.lit(season, pl.Int64),
        league=pl.lit("men"),
        bookmaker=pl.lit("SBRO"),
        start=parse_times(dates),
        taken=pl.lit(None, pl.Datetime("us")),
        team1="team",
        team2=second["team"],
        price1="price",
        price2=second["price"],
    ).drop_nulls("start")


def _priced(quotes: pl.DataFrame, name: str) -> pl.DataFrame:
    """Add decimal odds, and `impossible`: the text of a price that cannot be one."""
    text = pl.concat([quotes["price1"], quotes["price2"]])
    try:
        odds = decimal_odds(text)
    except AmbiguousCell as cell:
        line = quotes["line"][cell.row % len(quotes)]
        raise InputError(f"{name}, line {line}: {quoted(text[cell.row])} {cell.problem}") from None
    impossible = pl.select(pl.when(odds.is_null() & ~is_unpriced(text)).then(text)).to_series()
    count = len(quotes)
    return quotes.select(
        *("season", "league", "bookmaker", "start", "taken", "team1", "team2"),
        origin=pl.lit(f"{name}, line ") + pl.col("line").cast(pl.String),
        odds1=odds[:count],
        odds2=odds[count:],
        impossible=impossible[:count].fill_null(impossible[count:]),
    )
