"""Text, workbooks and data frames, each turned into a header and a grid of strings."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import polars as pl

from competition.errors import InputError
from competition.files import reading
from competition.phrases import quoted

MAX_ROWS = 5_000_000
MAX_CELLS = 50_000_000
LONGEST_LINE = 2**16
LINES_BEFORE_HEADER = 30
SEPARATORS = ",;\t|"

HeaderTest = Callable[[Sequence[str]], bool]


class Grid(NamedTuple):
    """`cells` has a column for each name in `header`. Unrecognised input has only a header."""

    header: list[str]
    cells: pl.DataFrame
    first_line: int = 2
    is_plain_csv: bool = True


def grid_of_bytes(content: bytes, name: str, is_header: HeaderTest) -> Grid:
    if content.startswith(b"PK\x03\x04"):
        return _workbook_grid(content, name, is_header)
    grid = _text_grid(as_utf8(content, name), name, is_header)
    return grid._replace(is_plain_csv=grid.is_plain_csv and b"\0" not in content[:4])


def grid_of_frame(frame: Any, name: str) -> Grid:
    """A polars or pandas frame. A named pandas index counts as a column."""
    if not isinstance(frame, pl.DataFrame):
        if not hasattr(frame, "reset_index"):
            raise InputError(f"{name} is a {type(frame).__name__}; give a path or a data frame")
        text = frame.to_csv(index=any(frame.index.names))
        return _text_grid(text.encode(), name, lambda _: True)
    _require_size(name, frame.height, frame.width)
    flat = frame.select(column for column in frame if not column.dtype.is_nested())
    return Grid(flat.columns, flat.cast(pl.String))


def as_utf8(content: bytes, name: str) -> bytes:
    if content.isascii() and b"\0" not in content[:4]:
        return content
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
    readings = list(from_bytes(content, cp_isolation=encodings, threshold=1.0))
    if not readings:
        raise InputError(f"{name} is not text; save it as CSV (UTF-8) or .xlsx")
    # Bytes that are valid UTF-8 are UTF-8, however odd the language looks.
    best = min(
        readings, key=lambda reading: reading.encoding != "utf_8" or "\0" in str(reading)[:4]
    )
    return str(best).encode()


def _text_grid(text: bytes, name: str, is_header: HeaderTest) -> Grid:
    if re.search(rb"\r[^\n]", text[:4096]):
        text = re.sub(rb"\r\r?\n|\r", b"\n", text)
    first: list[str] = []
    lines = io.BytesIO(text)
    for number in range(1, LINES_BEFORE_HEADER + 2):
        line = lines.readline(LONGEST_LINE).decode(errors="replace").rstrip()
        splits = {separator: _split(line, separator) for separator in SEPARATORS}
        for separator, header in splits.items():
            if header and is_header(header):
                cells = _cells(text, separator, header, name, number)
                return Grid(header, cells, number + 1, (separator, number) == (",", 1))
        first = max(first, *splits.values(), key=len)
    return Grid(first, pl.DataFrame())


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _cells(text: bytes, separator: str, header: list[str], name: str, line: int) -> pl.DataFrame:
    """The rows below the header, which is on `line`."""
    if len(text) > min(MAX_ROWS, MAX_CELLS // len(header)):
        _require_size(name, text.count(b"\n") - line, len(header))
    for start in range(0, len(text) - LONGEST_LINE, LONGEST_LINE):
        if text.find(b"\n", start, start + LONGEST_LINE) < 0:
            number = text.count(b"\n", 0, start) + 1
            raise InputError(f"{name}, line {number}: past the limit of {LONGEST_LINE:,} bytes")
    schema = {str(column): pl.String for column in range(len(header))}
    if not re.search(f'(?m)(^|[{separator}]) +"'.encode(), text[:4096]):
        with suppress(pl.exceptions.PolarsError):
            return pl.read_csv(
                text, has_header=False, separator=separator, schema=schema, skip_lines=line
            )
    # Ragged rows and loose quoting: the csv module reads what it can and names the line.
    _require_size(name, text.count(b"\r") - line, len(header))
    body = b"".join(text.split(b"\n", line)[line:])
    lines = io.StringIO(body.decode(errors="replace"), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = _squared(reader, len(header), name, line)
    except csv.Error as error:
        raise InputError(f"{name}, line {line + reader.line_num}: {error}") from None
    return pl.DataFrame(rows, schema=schema, orient="row")


def _squared(rows: Iterable[list[str]], width: int, name: str, line: int) -> list[list[str | None]]:
    squared: list[list[str | None]] = []
    for count, row in enumerate(rows, 1):
        if len(row) == width + 1 and row[0] == str(count) and row[-1].strip():
            row = row[1:]  # R writes row numbers without a name above them
        if any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"{name}, line {line + count}: {len(row)} values under {width} headings, ending "
                f"{quoted(row[-1])}; quote any value that holds the separator"
            )
        squared.append([cell or None for cell in row[:width]] + [None] * (width - len(row)))
    return squared


def _workbook_grid(content: bytes, name: str, is_header: HeaderTest) -> Grid:
    import fastexcel

    _require_sheet_sizes(content, name)
    first: list[str] = []
    try:
        book = fastexcel.read_excel(content)
        for sheet in book.sheet_names:
            cells = book.load_sheet(
                sheet, header_row=None, skip_rows=0, dtypes="string"
            ).to_polars()
            for number, row in enumerate(cells.head(LINES_BEFORE_HEADER + 1).iter_rows(), 1):
                header = [cell or "" for cell in row]
                if is_header(header):
                    return Grid(header, cells[number:], number + 1, is_plain_csv=False)
                first = first if any(first) else header
    except fastexcel.FastExcelError as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{name}: the workbook cannot be read ({reason}); save it again") from None
    return Grid(first, pl.DataFrame())


def _require_sheet_sizes(content: bytes, name: str) -> None:
    """One stray cell far away makes a sheet huge in memory, however small the file."""
    with reading(name), zipfile.ZipFile(io.BytesIO(content)) as book:
        for member in book.namelist():
            start = book.open(member).read(2048)
            if corner := re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', start):
                places = enumerate(reversed(corner[1]))
                columns = sum((letter - 64) * 26**place for place, letter in places)
                _require_size(name, int(corner[2]), columns)


def _require_size(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise InputError(
            f"{name} has {rows:,} rows of {columns:,} columns; "
            f"the limits are {MAX_ROWS:,} rows and {MAX_CELLS:,} cells"
        )
