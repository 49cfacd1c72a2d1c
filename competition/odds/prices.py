"""Decimal, American and fractional prices, as decimal odds."""

import polars as pl

from competition.arrays import Floats
from competition.cells import is_blank, parse_numbers

MAX_ODDS = 1_000_000
_EVENS = ["even", "evens", "evs", "ev", "pk"]
_FRACTION = r"^(\d+)\s*[/-]\s*(\d+)$"


def is_unpriced(text: pl.Series) -> pl.Series:
    no_line = text.str.strip_chars().str.to_lowercase().is_in(["nl", "off"]).fill_null(False)
    return is_blank(text) | no_line


def decimal_odds(text: pl.Series) -> pl.Series:
    """All of a file's prices, in the one format that most of them fit; null if impossible.

    Value by value, a decimal 106.0 could not be told from an American +106.
    """
    text = text.str.strip_chars().str.to_lowercase()
    price, fraction = pl.lit(parse_numbers(text)), pl.lit(text).str.extract_groups(_FRACTION)
    ratio = fraction.struct[0].cast(pl.Float64) / fraction.struct[1].cast(pl.Float64)
    readings = pl.select(
        decimal=pl.when(~pl.lit(text).str.starts_with("+")).then(price),
        american=pl.when(price >= 100)
        .then(1 + price / 100)
        .when(price <= -100)
        .then(1 - 100 / price),
        fractional=1 + ratio.fill_null(pl.when(price == price.round()).then(price)),
    ).select(pl.when((pl.all() > 1) & (pl.all() <= MAX_ODDS)).then(pl.all()))
    if text.str.contains(_FRACTION).any():
        odds = min(readings, key=pl.Series.null_count)
    else:
        # A sign shows American odds; so do prices that are all 100 or more.
        odds = min(readings["american"], readings["decimal"], key=pl.Series.null_count)
    return odds.scatter(text.is_in(_EVENS).arg_true(), 2.0)


def implied_probability(odds: Floats, other_odds: Floats) -> Floats:
    """Footnote 7: Q / odds, where Q makes the two sides sum to 1."""
    return payout_share(odds, other_odds) / odds


def payout_share(odds: Floats, other_odds: Floats) -> Floats:
    """The paper's Q: the bookmaker keeps 1 - Q."""
    return 1 / (1 / odds + 1 / other_odds)
