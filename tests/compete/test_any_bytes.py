"""Whatever a file holds, the answer is a result or an InputError."""

import contextlib
import gzip

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import compete
from compete.render.view import view_of
from competition.files import File
from competition.sources.data import open_data
from tests.competition.test_tables import FORMS

ODD_CELLS = [
    "",
    "nan",
    "inf",
    "-1",
    "0",
    "1e999",
    "99999999999999999999",
    "1,5",
    '"',
    "\x00",
    "é",
    "٣",
    "²",
    "1/0",
    "_",
    "2025",
    "1101",
]
PREFIXES = [b"", b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b"[", b"ID,Pred\n"]


@pytest.fixture(scope="module")
def kinds(demo, tmp_path_factory):
    """For each kind of file: a clean sample, and the call that reads it."""
    data, entry, folder = (
        demo / "data",
        demo / "rivals/rival_01.csv",
        tmp_path_factory.mktemp("kinds"),
    )
    men = {"data": data, "league": "men"}
    quick = men | {"bootstrap": 20}
    compete.bracket(entry, output=folder / "picks.csv", **men)
    compete.bracket(entry, output=folder / "portfolio.csv", sample=1, **men)
    played = compete.score(entry, **quick).by_game
    rows = pl.read_csv(entry).filter(pl.col("ID").is_in(played["id"].implode())).write_csv()
    games = (
        open_data(data)["men"]
        .games[2025]
        .head(30)
        .select(
            pl.date(2024, 11, 20) + pl.duration(days="day"),
            "home",
            "away",
            "home_score",
            "away_score",
            "neutral",
        )
    )
    results = pl.read_csv(data / "MNCAATourneyCompactResults.csv").filter(Season=2025).head(12)
    return {
        "entry": (rows, lambda f: compete.score(f, **quick)),
        "checked": (rows, lambda f: compete.check(f, **men)),
        "odds": (
            pl.read_csv(demo / "odds.csv").head(9).write_csv(),
            lambda f: compete.score(entry, odds=f, bankroll=9, **quick),
        ),
        "results": (results.write_csv(), lambda f: compete.score(entry, results=f, **quick)),
        "picks": ((folder / "picks.csv").read_text(), lambda f: compete.score(f, **men)),
        "portfolio": (
            (folder / "portfolio.csv").read_text(),
            lambda f: compete.score(f, season=2025, **men),
        ),
        "games": (games.write_csv(), lambda f: compete.ratings(data=f, model="elo")),
        "players": (
            pl.read_csv(demo / "players.csv").head(16).write_csv(),
            lambda f: compete.ratings(model="elo", players=f, **men),
        ),
        "priors": (
            "Team,Rating,Games\n1101,5,3\nAspen Bay,-2,1\n",
            lambda f: compete.ratings(2022, priors=f, **men),
        ),
    }


def survives(call, content):
    """True unless something other than an InputError is raised, from reading to rendering."""
    with contextlib.suppress(compete.InputError):
        result = call(File.holding("file.csv", content))
        compete.to_json(result)
        for section in view_of(result).sections:
            assert all(len(row) == len(section.columns) for row in section.rows())
    return True


@pytest.mark.parametrize(
    "kind",
    ["entry", "checked", "odds", "results", "picks", "portfolio", "games", "players", "priors"],
)
@settings(max_examples=30)
@given(choose=st.data())
def test_a_damaged_table(kind, kinds, choose):
    clean, call = kinds[kind]
    cells = [line.split(",") for line in clean.splitlines()]
    for _ in range(choose.draw(st.integers(1, 2))):
        row = choose.draw(st.sampled_from(cells[1:]))
        row[choose.draw(st.integers(0, len(row) - 1))] = choose.draw(st.sampled_from(ODD_CELLS))
    kept = cells[: choose.draw(st.sampled_from([1, 2, None, None, None]))]
    assert survives(call, "\n".join(map(",".join, kept)).encode())


@given(
    st.sampled_from(PREFIXES), st.binary(max_size=200), st.sampled_from(["entry", "odds", "games"])
)
def test_arbitrary_bytes(kinds, prefix, content, kind):
    assert survives(kinds[kind][1], prefix + content)
    assert survives(kinds[kind][1], gzip.compress(prefix + content))


@settings(max_examples=150)
@given(
    st.sampled_from(["zip", "gzip", "xlsx"]), st.floats(0, 0.999), st.binary(min_size=1, max_size=4)
)
def test_a_damaged_archive(kinds, form, place, junk):
    at = int(place * len(FORMS[form]))
    assert survives(kinds["entry"][1], FORMS[form][:at] + junk + FORMS[form][at + len(junk) :])
