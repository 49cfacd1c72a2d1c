"""A submission file's rows, problems included."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.errors import InputError
from competition.forecast import look_up
from competition.notes import warn
from competition.pairs import (
    format_ids,
    pair_keys,
    parse_ids,
    split_keys,
    tournaments_of,
    with_numbered_seasons,
)
from competition.phrases import counted, listing, quoted
from competition.rules import League
from competition.tables import Layout, Table, TableSource, read_table

ENTRY = Layout({"id": "ID", "pred": "Pred predicted prediction probability prob"})

# Beyond this share, values outside [0, 1] are another quantity rather than strays.
MOST_STRAYS = 0.1
ROWS_SAMPLED = 1000


@dataclass(frozen=True, eq=False)
class Entry:
    """`ids` have numbered seasons. Values are parsed when asked for: most are never scored."""

    table: Table
    ids: pl.Series
    lettered: bool = False
    turned: pl.Series | None = None  # rows whose value is now the higher id's chance

    @classmethod
    def of(cls, table: Table) -> "Entry":
        if not len(table):
            raise InputError(f"{table.name} has a header and no rows")
        ids = table.raw("id")
        lengths = ids.str.len_bytes()
        # Every id of a clean file since 2015 is 14 characters, and needs no tidying.
        if lengths.min() == lengths.max() == len("2016_1112_1114"):
            return cls(table, ids)
        ids = ids.str.strip_chars().str.to_uppercase()
        lettered = ids.str.contains(r"^[A-Z]_").sum() * 2 > len(ids)
        return cls(table, with_numbered_seasons(ids) if lettered else ids, lettered)

    @cached_property
    def values(self) -> pl.Series:
        """Null where the file has no number."""
        return pl.Series(self._values_at(np.arange(len(self.ids))), nan_to_null=True)

    @property
    def name(self) -> str:
        return self.table.name

    @cached_property
    def row_keys(self) -> pl.Series:
        """A key for each row, null where its id is malformed."""
        return parse_ids(self.ids)

    @cached_property
    def tournaments(self) -> list[tuple[int, League]]:
        """The seasons and leagues that the file has rows for."""
        samples = self.ids.gather(self.ids.str.head(6).arg_unique())
        keys = parse_ids(samples)
        if keys.null_count():
            keys = self.row_keys
        if keys.null_count() == len(keys):
            self.table.refuse(0, "id", "is not season_lower_higher, such as 2016_1112_1114")
        return tournaments_of(keys.drop_nulls().to_numpy())

    @property
    def seasons(self) -> list[int]:
        return sorted({season for season, _ in self.tournaments})

    @cached_property
    def strays(self) -> pl.Series:
        return ((self.values < 0) | (self.values > 1)).fill_null(False)

    def report_strays(self) -> int:
        if strays := int(self.strays.sum()):
            warn(f"{self.name}: clipped {counted(strays, 'value')} outside [0, 1].")
        return strays

    def at(self, keys: Ints, ids: pl.Series | None = None) -> Floats:
        """Probabilities for `keys`, strays clipped, NaN where the file gives none.

        A caller with many entries can pass `format_ids(keys)` rather than have it made again.
        """
        rows = self.ids.is_in((format_ids(keys) if ids is None else ids).implode()).arg_true()
        found = parse_ids(self.ids.gather(rows)).to_numpy()
        sample = np.arange(0, len(self.ids), -(-len(self.ids) // ROWS_SAMPLED))
        values, sampled = np.split(self._values_at(np.r_[rows.to_numpy(), sample]), [len(rows)])
        self._refuse_other_quantities(sampled)
        if len(differing := self._conflicts(found, values)):
            twin = rows[int(np.flatnonzero(found == found[differing[0]])[0])]
            problem = f"is also on line {self.table.lines[twin]} with another value; keep one"
            self.table.refuse(rows[int(differing[0])], "id", problem)
        return np.clip(look_up(found, np.where(np.isinf(values), np.nan, values), keys), 0, 1)

    def covering(self, keys: Ints, noun: str = "played game") -> Floats:
        """As `at`, but every key must have a probability."""
        probabilities = self.at(keys)
        missing = format_ids(keys[np.isnan(probabilities)])
        if len(missing):
            self.table.refuse_where(self.ids.is_in(missing.implode()), "pred", "is not a number")
            raise InputError(
                f"{self.name} has no row for {counted(len(missing), noun)}: "
                f"{listing(format_ids(keys[np.isnan(probabilities)], self.lettered), 3)}"
            )
        return probabilities

    def keys(self) -> Ints:
        """Every pair of the file, in its order."""
        self.table.refuse_where(self.row_keys.is_null(), "id", "is not season_lower_higher")
        return self.row_keys.unique(maintain_order=True).to_numpy()

    def with_teams(self, new_ids: Mapping[int, int]) -> "Entry":
        """The same forecast under other team ids. Rows of a team with no new id lose theirs."""
        season, low, high = split_keys(self.row_keys.fill_null(0).to_numpy())
        low, high = (
            pl.Series(team).replace_strict(dict(new_ids), default=-1).to_numpy()
            for team in (low, high)
        )
        ids = format_ids(pair_keys(season, np.maximum(low, 0), np.maximum(high, 0)))
        return replace(
            self,
            ids=ids.scatter(np.flatnonzero((low < 0) | (high < 0)), None),
            turned=pl.Series(low > high),
            lettered=False,
        )

    def _values_at(self, rows: Ints) -> Floats:
        values = self.table.rows(rows).numbers_or_null("pred").to_numpy()
        return values if self.turned is None else np.where(self.turned[rows], 1 - values, values)

    def _refuse_other_quantities(self, sample: Floats) -> None:
        beyond = np.abs(sample - 0.5) - 0.5
        # In a file of a few rows, one value just outside is still a stray.
        if (beyond > 0).mean() > MOST_STRAYS and ((beyond > 0).sum() > 1 or (beyond > 0.5).any()):
            strays = int(self.strays.sum())
            first = quoted(self.table.raw("pred")[self.strays.arg_true()[0]])
            raise InputError(
                f"{self.name}: {strays:,} of {counted(len(self.values), 'value')} are outside "
                f"[0, 1], such as {first}; these look like point spreads or percentages, "
                "not probabilities"
            )

    @staticmethod
    def _conflicts(keys: Ints, values: Floats) -> Ints:
        first = look_up(keys, values, keys)
        return np.flatnonzero((first != values) & ~(np.isnan(first) & np.isnan(values)))


def read_entry(source: TableSource) -> Entry:
    return Entry.of(read_table(source, ENTRY, name="the entry"))
