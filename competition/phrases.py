"""Counts and lists as a sentence gives them."""

from collections.abc import Iterable
from itertools import groupby


def counted(count: int, noun: str) -> str:
    """`1 game`, `2,278 rows`, `3 entries`."""
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def listing(items: Iterable[object], most: int = 5) -> str:
    """`a, b, c and 4 more`."""
    words = [str(item) for item in items]
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return (", ".join(words[:most]) or "none") + rest


def year_spans(years: Iterable[int]) -> str:
    """`1985-2019, 2021`."""
    runs = groupby(enumerate(sorted(set(years))), key=lambda item: item[1] - item[0])
    spans = [[year for _, year in run] for _, run in runs]
    return listing((f"{s[0]}-{s[-1]}" if len(s) > 1 else s[0] for s in spans), most=12)


def quoted(value: object) -> str:
    """A user's value, cut to a length that suits one line."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")
