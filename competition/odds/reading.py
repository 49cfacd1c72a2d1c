"""Tie quotes to tournament games, and say what could not be tied."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import polars as pl

from competition.cells import parse_whole, unified
from competition.errors import InputError
from competition.notes import note, warn
from competition.odds.formats import read_quotes
from competition.odds.market import Odds
from competition.pairs import pair_keys
from competition.phrases import counted, listing, quoted
from competition.rules import SELECTION_SUNDAY
from competition.sources.data import Data
from competition.tables import TableSource
from competition.tournament import Tournament, seasons_of

# From the first play-in to the final, which is on the next day in UTC.
TOURNAMENT_DAYS = (SELECTION_SUNDAY + 2, 158)
_PRICES = pl.Schema(
    {
        "key": pl.Int64(),
        "bookmaker": pl.String(),
        "lower": pl.Float64(),
        "higher": pl.Float64(),
        "taken": pl.Datetime("us"),
        "origin": pl.String(),
    }
)


def read_odds(sources: Sequence[TableSource], tournaments: Sequence[Tournament]) -> Odds:
    parts, seasons = [pl.DataFrame(schema=_PRICES)], seasons_of(tournaments)
    for source in sources:
        quotes = read_quotes(source, partial(_season_of_scores, tournaments[0].data))
        if quotes["season"].null_count() and len(seasons) > 1:
            origin = quotes.filter(pl.col("season").is_null())["origin"][0]
            raise InputError(
                f"{origin} has no season or date, and several seasons are being scored"
            )
        for season in seasons:
            wanted = [tournament for tournament in tournaments if tournament.season == season]
            rows = _before_tip_off(
                quotes.filter(pl.col("season").fill_null(season) == season), wanted[0]
            )
            if len(rows):
                rows = rows.with_columns(pl.col("league").fill_null(_league_of_names(rows, wanted)))
                parts += [_prices(rows, tournament) for tournament in wanted]
    prices = pl.concat(parts)
    prices = prices.with_columns(unified(prices["bookmaker"]))
    return Odds(_latest(prices).select("key", "bookmaker", "lower", "higher"))


def _before_tip_off(quotes: pl.DataFrame, tournament: Tournament) -> pl.DataFrame:
    day = (
        pl.col("start").fill_null(pl.col("taken")).dt.date() - tournament.day_zero
    ).dt.total_days()
    # Without a start, a price may be taken from Selection Sunday's next morning on.
    first = (
        pl.when(pl.col("start").is_null()).then(SELECTION_SUNDAY + 1).otherwise(TOURNAMENT_DAYS[0])
    )
    during = quotes.filter(day.is_between(first, TOURNAMENT_DAYS[1]).fill_null(True))
    if outside := len(quotes) - len(during):
        note(f"Odds: left out {counted(outside, 'price')} dated outside the tournament.")
    early = during.filter((pl.col("taken") <= pl.col("start")).fill_null(True))
    if late := len(during) - len(early):
        warn(f"Odds: left out {counted(late, 'price')} taken after tip-off.")
    return early


def _league_of_names(quotes: pl.DataFrame, wanted: list[Tournament]) -> pl.Expr:
    """The league of rows that name their teams but no league: the one whose field they fit."""
    is_named = pl.col("league").is_null() & parse_whole(quotes["team1"]).is_null()
    named = quotes.filter(is_named)
    if not len(named):
        return pl.lit(None, pl.String)
    fits = {
        t.league: t.teams_in(named["team1"]).is_not_null()
        & t.teams_in(named["team2"]).is_not_null()
        for t in dict.fromkeys([*wanted, *wanted[0].with_other_league()])
    }
    league = max(fits, key=lambda league: fits[league].sum())
    for other, rows in fits.items():
        if (rows & ~fits[league]).sum() > fits[league].sum() / 4:
            raise InputError(
                f"{named['origin'][0].rpartition(',')[0]} has both {league}'s and {other}'s games; "
                "add a League column (men or women)"
            )
    return pl.when(is_named).then(pl.lit(league))


def _prices(quotes: pl.DataFrame, tournament: Tournament) -> pl.DataFrame:
    quotes = quotes.filter(pl.col("league").fill_null(tournament.league) == tournament.league)
    quotes = quotes.with_columns(
        id1=tournament.teams_in(quotes["team1"]), id2=tournament.teams_in(quotes["team2"])
    )
    if tournament.data:
        _list_unmatched(quotes, tournament)
    quotes = quotes.filter(pl.col("id1") != pl.col("id2"))
    impossible = quotes.drop_nulls("impossible").select("impossible", "origin")
    if len(impossible):
        found = listing(
            (f"{quoted(price)} ({origin})" for price, origin in impossible.iter_rows()), 10
        )
        warn(f"Odds: left out {counted(len(impossible), 'impossible price')}: {found}")
    quotes = quotes.drop_nulls(["odds1", "odds2"])
    in_order = pl.col("id1") < pl.col("id2")
    return quotes.with_columns(
        key=pair_keys(tournament.season, quotes["id1"].to_numpy(), quotes["id2"].to_numpy()),
        lower=pl.when(in_order).then("odds1").otherwise("odds2"),
        higher=pl.when(in_order).then("odds2").otherwise("odds1"),
    ).select(*_PRICES)


def _list_unmatched(quotes: pl.DataFrame, tournament: Tournament) -> None:
    names = tournament.names
    outsiders = pl.concat(quotes.filter(pl.col(f"id{n}").is_null())[f"team{n}"] for n in (1, 2))
    others = [t.names for t in tournament.with_other_league()] if len(outsiders) else []
    unmatched = [
        f"{quoted(name)} {names.explain(name)}"
        for name in outsiders.unique().sort().head(200)
        if all(league.find(name) is None for league in others)
    ]
    if unmatched:
        warn(f"Odds: left out unmatched names (--aliases FILE maps them): {listing(unmatched, 20)}")


def _latest(prices: pl.DataFrame) -> pl.DataFrame:
    """A bookmaker's last price for each pair. Rival prices with no order are all left out."""
    game = ["key", "bookmaker"]
    prices = prices.filter(pl.col("taken").eq_missing(pl.col("taken").max().over(game)))
    prices = prices.unique([*game, "lower", "higher"], maintain_order=True)
    is_rival = prices.select(game).is_duplicated()
    if is_rival.any():
        warn(
            "Odds: left out pairs that one bookmaker prices twice with no time to choose by: "
            + listing(prices.filter(is_rival)["origin"], 10)
        )
    return prices.filter(~is_rival)


def _season_of_scores(data: Data | None, games: pl.DataFrame) -> int | None:
    """The season in which the sheet's last games were played, by their teams and scores."""
    if data is None:
        raise InputError("a SportsbookReviewsOnline sheet names its teams, so it needs --data")
    records, games = data["men"], games.tail(400)
    sides = pl.concat(
        games.select(
            home=records.names.matched(games[f"team{own}"]),
            home_score=f"score{own}",
            away=records.names.matched(games[f"team{other}"]),
            away_score=f"score{other}",
        )
        for own, other in ((1, 2), (2, 1))
    ).cast(pl.Int64, strict=False)
    votes: Counter[int] = Counter()
    for season, played in [*records.tournaments.items(), *records.games.items()]:
        votes[season] += len(played.join(sides, on=sides.columns, how="semi"))
    season, matches = votes.most_common(1)[0]
    return season if matches >= max(1, len(games) // 10) else None
