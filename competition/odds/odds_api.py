"""The Odds API's JSON, flattened to a tidy table."""

import json
import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from competition.errors import InputError
from competition.files import File
from competition.grids import as_utf8
from competition.names import squeezed
from competition.notes import warn
from competition.phrases import listing

_LEAGUES = {"basketball_ncaab": "men", "basketball_wncaab": "women"}
_COLUMNS = (
    "League",
    "Bookmaker",
    "commence_time",
    "last_update",
    "Team1",
    "Team2",
    "Odds1",
    "Odds2",
)


def is_odds_api(file: File) -> bool:
    return bool(re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[\[{]", file.read()[:256]))


def odds_api_table(file: File) -> File:
    try:
        response = json.loads(as_utf8(file.read(), file.name))
        # A historical snapshot wraps its events; a single event stands alone.
        events = response.get("data", response) if isinstance(response, dict) else response
        events = [events] if isinstance(events, dict) else events
        rows = [list(map(str, row)) for event in events for row in _quotes(event)]
        other_sports = {str(event["sport_key"]) for event in events} - _LEAGUES.keys()
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is not valid JSON ({error}); download it again") from None
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{file.name} is not a response of The Odds API: {error} is missing or wrong"
        ) from None
    if other_sports:
        warn(f"{file.name}: other sports are left out: {listing(sorted(other_sports))}")
    table = pl.DataFrame(rows, schema=dict.fromkeys(_COLUMNS, pl.String), orient="row")
    return File.holding(file.name, table.write_csv().encode())


def _quotes(event: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    if event["sport_key"] not in _LEAGUES:
        return
    teams = event["home_team"], event["away_team"]
    for book in event.get("bookmakers", []):
        for market in book["markets"]:
            if market["key"] == "h2h":
                prices = {
                    squeezed(outcome["name"]): outcome["price"] for outcome in market["outcomes"]
                }
                yield (
                    _LEAGUES[event["sport_key"]],
                    book.get("title") or book["key"],
                    event["commence_time"],
                    market.get("last_update") or book.get("last_update") or "",
                    *teams,
                    *(prices.get(squeezed(team), f"none for {team}") for team in teams),
                )
