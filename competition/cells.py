"""Numbers and dates as people and spreadsheets write them, decided for a whole column."""

from collections.abc import Sequence

import polars as pl

BLANKS = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-"]

_GROUPED = r"^[+-]?[1-9]\d{{0,2}}({0}\d{{3}})+({1}\d*)?$"
_YEAR_FIRST = ["%Y-%m-%d", "%Y%m%d"]
_MONTH_NAMED = ["%d-%B-%Y", "%B-%d-%Y", "%d-%B-%y", "%B-%d-%y"]
_MONTH_FIRST = ["%m-%d-%Y", "%m-%d-%y"]
_DAY_FIRST = ["%d-%m-%Y", "%d-%m-%y"]
_CLOCK = (
    r"(?i)[T ,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(?:Z|UTC|([+-]\d\d):?(\d\d))?$"
)


class AmbiguousCell(Exception):
    """A value with two readings that the rest of its column does not settle."""

    def __init__(self, row: int, problem: str) -> None:
        self.row, self.problem = row, problem


def is_blank(text: pl.Series) -> pl.Series:
    return text.str.strip_chars().str.to_lowercase().is_in(BLANKS).fill_null(True)


def tidied(text: pl.Series) -> pl.Series:
    """One Unicode form, single spaces, and null where nothing is left."""
    if text.str.contains(r"[^!-~ ]|  ").any():
        text = text.str.normalize("NFKC").str.replace_all(r"[\s\x00]+", " ")
    return text.str.strip_chars().replace("", None)


def unified(labels: pl.Series) -> pl.Series:
    """Labels that differ only in case, stops or apostrophes take their commonest spelling."""
    counts = labels.alias("label").value_counts().sort("count", "label", descending=[True, False])
    key = pl.col("label").str.to_lowercase().str.replace_all(r"[.'\u2019]", "")
    usual = counts.select(pl.col("label").first().over(key)).to_series()
    return labels.replace(counts["label"], usual)


def parse_whole(text: pl.Series) -> pl.Series:
    """Whole numbers, null for the names among them."""
    numbers = parse_numbers(text, whole=True)
    return numbers.cast(pl.Int64, strict=False).scatter((numbers % 1 != 0).arg_true(), None)


def parse_numbers(text: pl.Series, whole: bool = False) -> pl.Series:
    """Floats, null where a cell is not a number."""
    # In a column of whole numbers, 1.101 can only be a thousand and one hundred and one.
    if whole and text.str.contains(r"^\s*[1-9]\d?\.(\d\d[1-9]|\d[1-9]\d|[1-9]\d\d)\s*$").any():
        text = text.str.replace(r"^\s*([1-9]\d?)\.(\d{3})\s*$", "${1}${2}")
    numbers = text.cast(pl.Float64, strict=False)
    if numbers.null_count() == text.null_count():
        return numbers.fill_nan(None)
    text = tidied(text).str.replace_all(r"[ '\u2019$]", "").str.replace("\u2212", "-", literal=True)
    text = text.str.replace(r"^\((.+)\)$|^(.+)-$", "-${1}${2}")
    percent = text.str.ends_with("%")
    plain = _without_commas(text.str.strip_suffix("%"), whole)
    # Moving the exponent, unlike dividing, gives exactly the float that the fraction would.
    plain = plain.zip_with(~percent.fill_null(False), plain + "e-2")
    return plain.cast(pl.Float64, strict=False).fill_nan(None)


def _without_commas(text: pl.Series, whole: bool) -> pl.Series:
    commas = text.str.contains(",", literal=True)
    if not commas.any():
        return text
    grouped = text.str.contains(_GROUPED.format(",", r"\."))
    if (text.str.contains(r"^[+-]?[\d.]*,\d+([eE][+-]?\d+)?$") & ~grouped).any():
        points = text.str.contains(_GROUPED.format(r"\.", ",")) & commas
        return (
            text.str.replace_all(".", "", literal=True)
            .zip_with(points.fill_null(False), text)
            .str.replace(",", ".", literal=True)
        )
    if grouped.any() and not (whole or text.str.contains(r"\.|,.*,|^[+-]?\d{3}$").any()):
        problem = "could hold a decimal comma or a thousands separator; write it without the comma"
        raise AmbiguousCell(grouped.arg_true()[0], problem)
    return text.str.replace_all(",", "", literal=True).zip_with(grouped.fill_null(False), text)


def parse_times(text: pl.Series, months: Sequence[int] = ()) -> pl.Series:
    """Datetimes, in UTC where an offset is given, null where a cell is not a date.

    `months`, where the dates must fall, can settle whether the day or the month comes first.
    """
    text = tidied(text)
    day = text.str.replace(_CLOCK, "").str.replace(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)\w*,? ", "")
    day = day.str.replace(r"(\d)(st|nd|rd|th)\b", "${1}").str.replace_all(r"[-/., ]+", "-")
    certain = _first_reading(day, _YEAR_FIRST + _MONTH_NAMED).fill_null(_from_serial(text))
    american, european = (
        certain.fill_null(_first_reading(day, formats)) for formats in (_MONTH_FIRST, _DAY_FIRST)
    )

    def doubts(dates: pl.Series) -> tuple[int, int]:
        return dates.null_count(), -int(dates.dt.month().is_in(list(months)).sum()) if months else 0

    differing = (american != european).arg_true()
    if doubts(american) == doubts(european) and len(differing):
        raise AmbiguousCell(differing[0], "could be day or month first; write it as YYYY-MM-DD")
    dates = min(american, european, key=doubts)
    return dates.cast(pl.Datetime("us")) + _time_of_day(text)


def _first_reading(day: pl.Series, formats: list[str]) -> pl.Series:
    def reading(pattern: str) -> pl.Expr:
        date = pl.col("day").str.to_date(pattern, strict=False)
        return pl.when(date.dt.year().is_between(1800, 2200)).then(date)

    return day.to_frame("day").select(pl.coalesce(map(reading, formats))).to_series()


def _from_serial(text: pl.Series) -> pl.Series:
    """A spreadsheet's own count of days, which shows when a cell loses its date format."""
    days = text.str.extract(r"^([2-6]\d{4})(\.\d+)?$").cast(pl.Int32, strict=False)
    return (days - 25569).cast(pl.Date)


def _time_of_day(text: pl.Series) -> pl.Series:
    def part(group: int) -> pl.Expr:
        return pl.col(str(group)).cast(pl.Int64, strict=False).fill_null(0)

    half = pl.col("4").str.to_lowercase()
    hour = pl.when(half.is_null()).then(part(1)).otherwise(part(1) % 12 + 12 * (half == "pm"))
    offset = part(5) * 60 + part(5).sign() * part(6)
    clock = text.str.extract_groups(_CLOCK).struct.unnest()
    return clock.select(
        pl.duration(hours=hour, minutes=part(2) - offset, seconds=part(3))
    ).to_series()
