"""What Kaggle would refuse in an entry, and what merely looks wrong."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from competition.arrays import Ints
from competition.entry import Entry
from competition.forecast import seed_rule
from competition.pairs import format_ids, split_keys
from competition.phrases import listing, quoted, year_spans
from competition.rules import official_metric

# Below this share of agreement with the seeds, the probabilities are likely the other team's.
FLIPPED = 0.4
CLEAR_FAVOURITE = 0.1


class Finding(NamedTuple):
    severity: Literal["error", "warning"]
    kind: str
    rows: int
    detail: str


def findings(
    entry: Entry, required: Ints, teams: Sequence[int], seeds: Mapping[int, Mapping[int, int]]
) -> list[Finding]:
    """`required` are the keys that Kaggle asks for; `seeds` are by season."""
    return [
        *_form(entry),
        *_ids(entry, required, teams),
        *_values(entry, max(split_keys(required)[0].tolist(), default=0)),
        *_flipped(entry, seeds),
    ]


def _at(
    entry: Entry, wrong: pl.Series, column: str, kind: str, remark: str = ""
) -> Iterator[Finding]:
    rows = wrong.arg_true()
    if len(rows):
        table = entry.table
        first = [
            f"line {table.lines[row]} {quoted(table.raw(column)[row] or '')}" for row in rows[:3]
        ]
        yield Finding("error", kind, len(rows), remark + listing(first))


def _form(entry: Entry) -> Iterator[Finding]:
    """What this tool reads through, but Kaggle's parser does not."""
    table = entry.table
    if [heading.lower() for heading in table.header] not in (["id", "pred"], ["pred", "id"]):
        yield Finding(
            "error", "wrong header", 1, f"{listing(map(quoted, table.header))}; it must be ID,Pred"
        )
    if not table.is_plain_csv:
        remedy = (
            "it must be comma-separated text with the header first; `compete blend` rewrites it"
        )
        yield Finding("error", "not plain CSV", 1, remedy)
    styled = table.raw("pred").str.strip_chars().cast(pl.Float64, strict=False).is_null()
    yield from _at(entry, styled & entry.values.is_not_null(), "pred", "not a plain number")


def _ids(entry: Entry, required: Ints, teams: Sequence[int]) -> Iterator[Finding]:
    is_malformed = entry.row_keys.is_null()
    keys = entry.row_keys.fill_null(0).to_numpy()
    season, low, high = split_keys(keys)
    seasons = np.unique(split_keys(required)[0])
    other_season = ~is_malformed & pl.Series(~np.isin(season, seasons))
    held = np.unique(season[~is_malformed.to_numpy()])
    remark = f"rows are for {year_spans(held.tolist())}, not {year_spans(seasons.tolist())}; "
    surplus = ~is_malformed & ~other_season & ~entry.row_keys.is_in(pl.Series(required).implode())
    stranger = pl.Series(~np.isin(low, teams) | ~np.isin(high, teams))
    yield from _at(entry, is_malformed, "id", "malformed id", "ids are season_lower_higher; ")
    kind = "stage 1 file" if len(held) > 1 and len(seasons) == 1 else "wrong season"
    yield from _at(entry, other_season, "id", kind, remark)
    yield from _at(entry, surplus & stranger, "id", "unknown team id")
    yield from _at(entry, surplus & ~stranger, "id", "unknown id", "pairs that are not asked for; ")
    yield from _at(entry, ~is_malformed & ~entry.row_keys.is_first_distinct(), "id", "duplicate id")
    if len(missing := required[~np.isin(required, keys)]):
        first = listing(format_ids(missing[:3], entry.lettered))
        yield Finding("error", "missing id", len(missing), first)


def _values(entry: Entry, season: int) -> Iterator[Finding]:
    yield from _at(entry, entry.values.is_null() | entry.strays, "pred", "not a probability")
    if official_metric(season) == "log_loss":
        remark = "one such miss costs 34.5 under log-loss; "
        for finding in _at(entry, entry.values.is_in([0.0, 1.0]), "pred", "exactly 0 or 1", remark):
            yield finding._replace(severity="warning")


def _flipped(entry: Entry, seeds: Mapping[int, Mapping[int, int]]) -> Iterator[Finding]:
    season, low, high = split_keys(entry.row_keys.fill_null(0).to_numpy())
    lean = np.zeros(len(season))
    for year, seeded in seeds.items():
        rows = season == year
        lean[rows] = seed_rule(seeded, low[rows], high[rows]) - 0.5
    agreement = np.sign(lean) * np.sign(entry.values.fill_null(0.5).to_numpy() - 0.5)
    agreement = agreement[(np.abs(lean) > CLEAR_FAVOURITE) & (agreement != 0)]
    if len(agreement) and (agreement > 0).mean() < FLIPPED:
        yield Finding(
            "warning",
            "flipped probabilities",
            int((agreement < 0).sum()),
            f"the much better seed is the underdog in {(agreement < 0).mean():.0%} of such pairs; "
            "Pred is the chance that the lower id wins",
        )
