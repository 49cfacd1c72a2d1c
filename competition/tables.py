"""The one reader of every table that a user brings, and the one writer."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NoReturn, TypeAlias, Union

import polars as pl

from competition.arrays import Ints
from competition.cells import AmbiguousCell, is_blank, parse_numbers, parse_times, tidied
from competition.errors import InputError
from competition.files import File, file_at
from competition.grids import grid_of_bytes, grid_of_frame
from competition.outputs import FilePath, write_file
from competition.phrases import listing, quoted

if TYPE_CHECKING:
    import pandas

TableSource: TypeAlias = Union[FilePath, File, pl.DataFrame, "pandas.DataFrame"]


@dataclass(frozen=True, eq=False)
class Layout:
    """A kind of table. Each column lists its accepted headings, the preferred one first."""

    required: Mapping[str, str]
    optional: Mapping[str, str] = field(default_factory=dict)

    def find(self, header: Sequence[str]) -> dict[str, int]:
        """The position of each column that `header` has."""
        keys = [heading_key(heading) for heading in header]
        positions: dict[str, int] = {}
        for column, headings in {**self.required, **self.optional}.items():
            present = [key for key in map(heading_key, headings.split()) if key in keys]
            if present:
                positions[column] = keys.index(present[0])
        return positions

    def fits(self, header: Sequence[str]) -> bool:
        return self.required.keys() <= self.find(header).keys()

    def __str__(self) -> str:
        return ",".join(headings.split()[0] for headings in self.required.values())


@dataclass(frozen=True, eq=False)
class Table:
    """Cells as text. Each accessor converts a column, or names the first cell that it cannot."""

    name: str
    layout: Layout
    header: list[str]
    positions: Mapping[str, int]
    cells: pl.DataFrame
    lines: pl.Series
    is_plain_csv: bool = True

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, column: str) -> bool:
        return column in self.positions

    def filter(self, keep: pl.Series) -> "Table":
        return replace(self, cells=self.cells.filter(keep), lines=self.lines.filter(keep))

    def rows(self, rows: Ints) -> "Table":
        return replace(self, cells=self.cells[rows], lines=self.lines.gather(rows))

    def naming(self, **positions: int) -> "Table":
        """The table with more columns named by position, for layouts whose headings vary."""
        return replace(self, positions={**self.positions, **positions})

    def raw(self, column: str) -> pl.Series:
        """The cells as they are; all null for an optional column that is absent."""
        if column not in self:
            return pl.Series(column, dtype=pl.String).extend_constant(None, len(self))
        return self.cells.to_series(self.positions[column]).alias(column)

    def text(self, column: str, blanks: bool = False) -> pl.Series:
        text = tidied(self.raw(column))
        if not blanks:
            self.refuse_where(text.is_null(), column, "is empty; fill it in")
        return text

    def numbers(self, column: str, blanks: bool = False) -> pl.Series:
        numbers = self.numbers_or_null(column)
        self._refuse_unread(numbers, column, blanks, "is not a number")
        self.refuse_where(numbers.is_infinite(), column, "is not a finite number")
        return numbers

    def numbers_or_null(self, column: str) -> pl.Series:
        return self._parsed(column, parse_numbers)

    def integers(self, column: str, blanks: bool = False) -> pl.Series:
        integers = self.raw(column).cast(pl.Int32, strict=False)
        if integers.null_count():
            numbers = self._parsed(column, lambda text: parse_numbers(text, whole=True))
            self._refuse_unread(numbers, column, blanks, "is not a whole number")
            integers = numbers.cast(pl.Int32, strict=False)
            self.refuse_where(numbers.ne_missing(integers), column, "is not a whole number")
        return integers.cast(pl.Int64)

    def times(self, column: str, blanks: bool = False, months: Sequence[int] = ()) -> pl.Series:
        times = self._parsed(column, lambda text: parse_times(text, months))
        self._refuse_unread(times, column, blanks, "is not a date; write it as YYYY-MM-DD")
        return times.alias(column)

    def refuse_where(self, wrong: pl.Series, column: str, problem: str) -> None:
        if wrong.any():
            self.refuse(wrong.arg_true()[0], column, problem)

    def refuse(self, row: int, column: str, problem: str) -> NoReturn:
        raise InputError(f"{self.place(row, column)} {problem}")

    def place(self, row: int, column: str) -> str:
        """`entry.csv, line 7, Pred: 'abc'`."""
        heading = self.header[self.positions[column]].strip() if column in self else column
        value = quoted(self.raw(column)[row] or "")
        return f"{self.name}, line {self.lines[row]}, {heading}: {value}"

    def _parsed(self, column: str, parse: Callable[[pl.Series], pl.Series]) -> pl.Series:
        try:
            return parse(self.raw(column))
        except AmbiguousCell as ambiguity:
            self.refuse(ambiguity.row, column, ambiguity.problem)

    def _refuse_unread(self, values: pl.Series, column: str, blanks: bool, problem: str) -> None:
        if values.null_count():
            unread = values.is_null() & ~is_blank(self.raw(column)) if blanks else values.is_null()
            self.refuse_where(unread, column, problem)


def read_table(source: TableSource, *layouts: Layout, name: str = "the data frame") -> Table:
    """Read `source` in the first of `layouts` that its header fits."""
    if isinstance(source, str | os.PathLike):
        source = file_at(source)
    if isinstance(source, File):
        name = source.name
        grid = grid_of_bytes(source.read(), name, lambda row: any(x.fits(row) for x in layouts))
    else:
        grid = grid_of_frame(source, name)
    layout = next((layout for layout in layouts if layout.fits(grid.header)), None)
    if layout is None:
        found = f"has the columns {listing(map(quoted, grid.header), 8)}"
        wanted = " or ".join(dict.fromkeys(map(str, layouts)))
        raise InputError(f"{name} {found if any(grid.header) else 'is empty'}; it needs {wanted}")
    lines = pl.int_range(grid.first_line, grid.first_line + grid.cells.height, eager=True)
    table = Table(
        name, layout, grid.header, layout.find(grid.header), grid.cells, lines, grid.is_plain_csv
    )
    _refuse_rival_columns(table)
    return _without_filler_rows(table)


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def write_table(frame: pl.DataFrame, path: FilePath) -> None:
    """Write CSV in which no text can act as a spreadsheet formula."""
    defused = frame.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'${1}"))
    write_file(path, defused.write_csv().encode())


def _refuse_rival_columns(table: Table) -> None:
    keys = [heading_key(heading) for heading in table.header]
    for position in table.positions.values():
        for other in range(position + 1, len(keys)):
            if keys[other] == keys[position] and not table.cells.to_series(position).equals(
                table.cells.to_series(other)
            ):
                heading = quoted(table.header[position])
                raise InputError(f"{table.name} has two different {heading} columns; remove one")


def _without_filler_rows(table: Table) -> Table:
    """Drop empty rows, `#` remarks, and the header repeated where files were joined."""
    columns = [table.raw(column) for column in table.layout.required]
    # Filler leaves its last required cell empty or equal to the heading: a cheap first test.
    heading = table.header[table.positions[columns[-1].name]]
    last = columns[-1]
    if not (last.null_count() or (last == heading).any() or (last == "").any()):
        return table
    empty = pl.all_horizontal(c.str.strip_chars().fill_null("") == "" for c in columns)
    remark = table.cells.to_series(0).str.starts_with("#").fill_null(False) & last.is_null()
    return table.filter(pl.select(~(empty | remark | last.eq_missing(heading))).to_series())
