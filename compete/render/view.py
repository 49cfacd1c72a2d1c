"""A result in words and tables, which the terminal and the HTML page both show."""

import re
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import polars as pl

MEASURES = {"log_loss": "log-loss", "brier": "Brier score", "profit": "profit"}
LOSS, MONEY, SHARE = ".5f", "+.2f", ".1%"

# The heading and format of a column, wherever a view does not give its own.
_COLUMNS = {
    "log_loss": ("Log-loss", LOSS),
    "brier": ("Brier", LOSS),
    "accuracy": ("Accuracy", SHARE),
    "profit": ("Profit", MONEY),
    "wilcoxon_p": ("Wilcoxon p", ".3f"),
    "probability": ("Probability", SHARE),
    "predicted": ("Predicted", SHARE),
    "observed": ("Observed", SHARE),
    "win_chance": ("To finish first", SHARE),
    "expected_rank": ("Expected rank", ".1f"),
    "odds": ("Odds", ".3f"),
    "stake": ("Stake", ".2f"),
}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Column(NamedTuple):
    """With two keys, a cell is a range."""

    key: str | tuple[str, str]
    heading: str
    style: str = ""


class Cell(NamedTuple):
    text: str
    value: Any  # what it sorts by


class Section(NamedTuple):
    title: str
    columns: list[Column]
    frame: pl.DataFrame
    caption: str = ""
    most: int | None = None  # rows that the terminal shows by default

    def rows(self, most: int | None = None) -> Iterator[list[Cell]]:
        for row in self.frame[:most].iter_rows(named=True):
            yield [_cell(row, column) for column in self.columns]

    def is_numeric(self, column: Column) -> bool:
        return self.frame.schema[_keys(column)[0]].is_numeric()


class View(NamedTuple):
    title: str
    verdict: list[str]
    sections: Sequence[Section] = ()


def view_of(result: object) -> View:
    """Each verb's view is in the module of the same name, and is loaded only when needed."""
    module = import_module(f"compete.render.views.{verb_of(result)}")
    view: View = module.view(result)
    return view._replace(sections=[section for section in view.sections if len(section.frame)])


def verb_of(result: object) -> str:
    package, _, verb = type(result).__module__.rpartition(".")
    if package != "compete.api":
        raise TypeError(f"expected the result of a compete function, not a {type(result).__name__}")
    return verb


def section(
    title: str,
    frame: pl.DataFrame,
    *columns: str | Column,
    caption: str = "",
    most: int | None = None,
) -> Section:
    """Columns that the frame lacks, or has no values in, are left out."""
    named = [
        Column(c, *_COLUMNS.get(c, (c.replace("_", " ").capitalize(), "")))
        if isinstance(c, str)
        else c
        for c in columns
    ]
    held = {column.name for column in frame if column.null_count() < len(frame)}
    return Section(title, [c for c in named if held.issuperset(_keys(c))], frame, caption, most)


def as_text(value: object) -> str:
    """Strangers' names stay text: control characters are shown, not obeyed."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), str(value))


def _keys(column: Column) -> tuple[str, ...]:
    return (column.key,) if isinstance(column.key, str) else column.key


def _cell(row: Mapping[str, Any], column: Column) -> Cell:
    values = [row[key] for key in _keys(column)]
    if None in values:
        return Cell("", None)
    words = (("no", "yes")[v] if isinstance(v, bool) else format(v, column.style) for v in values)
    return Cell(as_text(" to ".join(words)), values[0])
