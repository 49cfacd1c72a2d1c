import gzip
import io
import zipfile
from datetime import date, datetime

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from competition import files, grids
from competition.cells import unified
from competition.entry import read_entry
from competition.errors import InputError
from competition.files import File
from competition.forecast import Forecast
from competition.pairs import pair_keys
from competition.tables import Layout, read_table, write_table

LAYOUT = Layout({"team": "Team", "value": "Value"})
CLEAN = "Team,Value\nSan José,0.25\nB,1234.5\n"


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(f"{name}.csv", text)
    return content.getvalue()


def workbook(frame, **options):
    content = io.BytesIO()
    frame.write_excel(content, **options)
    return content.getvalue()


def table_of(content, layout=LAYOUT):
    return read_table(
        File.holding("t.csv", content if isinstance(content, bytes) else content.encode()), layout
    )


FORMS = {
    "semicolons": "Team;Value\nSan José;0,25\nB;1.234,5\n",
    "tabs": CLEAN.replace(",", "\t"),
    "percent and grouping": 'Team,Value\nSan José,25%\nB,"1,234.5"\n',
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "other unicode forms": "Team,Value\nSan\xa0Jose\u0301,\uff10.25\nB,1\xa0234.5\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr cr lf": CLEAN.replace("\n", "\r\r\n"),
    "spacing": ' TEAM , value\n San José , 0.25\n "B", 1234.5',
    "title": "My picks, 2025\n\n" + CLEAN,
    "empty rows": "Team,Value\n\nSan José,0.25\n,\n \nB,1234.5\n\n",
    "index": ",Team,Value\n0,San José,0.25\n1,B,1234.5\n",
    "unnamed index": 'Team,Value\n"1",San José,0.25\n"2",B,1234.5\n',
    "trailing commas": "Team,Value\nSan José,0.25,,\nB,1234.5,\n",
    "joined files": "Team,Value\nSan José,0.25\nTeam,Value\nB,1234.5\n",
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "zip": zipped(t=CLEAN),
    "xlsx": workbook(pl.read_csv(CLEAN.encode()), position="B3"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_the_clean_result(form):
    table = table_of(FORMS[form])
    assert table.text("team").to_list() == ["San José", "B"]
    assert table.numbers("value").to_list() == [0.25, 1234.5]


def test_whole_numbers_may_be_grouped_and_labels_may_vary():
    table = table_of(
        'Team,Value\nSt Mary\u2019s,1.101\nst. mary\'s,"1,102"\nSt Mary\u2019s,1.103E+03\n'
    )
    assert table.integers("value").to_list() == [1101, 1102, 1103]
    assert unified(table.text("team")).to_list() == ["St Mary\u2019s"] * 3


def test_polars_and_pandas_frames_are_tables():
    pandas = pytest.importorskip("pandas")
    frame = pandas.read_csv(io.StringIO(CLEAN))
    for source in (pl.read_csv(CLEAN.encode()), frame, frame.set_index("Team")):
        assert read_table(source, LAYOUT).numbers("value").to_list() == [0.25, 1234.5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Team,Value\nA,1\n\nB,abc\n", r"t.csv, line 4, Value: 'abc' is not a number"),
        ("Title\nTeam,Value\nA,0,25\n", "line 3: 3 values under 2 headings"),
        ('Team,Value\nA,"1,234"\nB,2\n', "decimal comma or a thousands separator"),
        ("Team,Value\nA,inf\n", "not a finite number"),
        ("Team,Value,value\nA,1,2\n", "two different 'Value' columns"),
        ("Side,Amount\nA,1\n", "has the columns 'Side', 'Amount'; it needs Team,Value"),
        ("", "is empty"),
        (zipped(a=CLEAN, b=CLEAN), "holds 2 tables"),
        (FORMS["gzip"][:-9], "archive cannot be read"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_bad_input_names_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        table_of(content).numbers("value")


@pytest.mark.parametrize(
    "written",
    [
        "2025-03-21",
        "3/21/2025",
        "21.03.2025",
        "21/3/25",
        "21-Mar-2025",
        '"Friday, March 21st, 2025"',
        "20250321",
        "45737",
    ],
)
def test_spellings_of_a_date(written):
    assert table_of(f"Team,Value\nA,{written}\n").times("value").dt.date()[0] == date(2025, 3, 21)


def test_times_are_in_utc_and_an_ambiguous_date_is_refused():
    times = table_of("Team,Value\nA,2025-03-21T19:10:00-04:00\nB,3/21/2025 11:10 PM\n").times(
        "value"
    )
    assert times.to_list() == [datetime(2025, 3, 21, 23, 10)] * 2
    ambiguous = table_of("Team,Value\nA,04/11/2024\n")
    assert ambiguous.times("value", months=(10, 11))[0] == datetime(2024, 11, 4)
    with pytest.raises(InputError, match="day or month first"):
        ambiguous.times("value")


def test_limits_are_enforced(monkeypatch, write):
    monkeypatch.setattr(files, "MAX_BYTES", 2**23)
    huge = b"Team,Value\n" + b"A,1\n" * 2**22
    for content in (huge, gzip.compress(huge, 1), zipped(t=huge)):
        with pytest.raises(InputError, match="over 8 MB"):
            read_table(write("t.csv", content), LAYOUT)
    with pytest.raises(InputError, match="the limits are"):
        table_of(workbook(pl.DataFrame({"Team": ["A"]}), position="XFA1000000"))
    with pytest.raises(InputError, match="line 3: past the limit"):
        table_of("Team,Value\nA,1\n" + "," * 200_000)
    monkeypatch.setattr(grids, "MAX_ROWS", 100)
    with pytest.raises(InputError, match="has 101 rows"):
        table_of("Team,Value\n" + "A,1\n" * 101)


def test_written_text_cannot_be_a_formula(tmp_path):
    write_table(pl.DataFrame({"name": ["=1+1", " @x", "-2", "safe"], "n": [-1] * 4}), "t.csv")
    assert (tmp_path / "t.csv").read_text().split("\n")[1:5] == [
        "'=1+1,-1",
        "' @x,-1",
        "'-2,-1",
        "safe,-1",
    ]


@given(st.lists(st.floats(0, 1), min_size=1, max_size=50), st.booleans())
def test_any_forecast_survives_writing_and_reading(probabilities, lettered):
    keys = pair_keys(2014, 501, 502 + np.arange(len(probabilities)))
    write_table(Forecast(keys, np.array(probabilities)).to_frame(lettered), "entry.csv")
    entry = read_entry("entry.csv")
    assert (entry.covering(keys).tolist(), entry.lettered) == (probabilities, lettered)
