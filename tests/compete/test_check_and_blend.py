import polars as pl
import pytest

import compete
from compete import InputError

ID, PRED = pl.col("ID"), pl.col("Pred")


def one_more(rows, new_id):
    return pl.concat([rows, rows[:1].with_columns(ID=pl.lit(new_id))])


FAULTS = {
    "missing id": lambda rows: rows[3:],
    "duplicate id": lambda rows: one_more(rows, rows["ID"][0]),
    "unknown team id": lambda rows: one_more(rows, "2025_1101_1999"),
    "unknown id": lambda rows: one_more(rows, "2025_1101_3101"),
    "malformed id": lambda rows: one_more(rows, "2025_1102_1101"),
    "stage 1 file": lambda rows: pl.concat(
        [rows, rows.with_columns(ID.str.replace("2025", "2024"))]
    ),
    "wrong season": lambda rows: rows.with_columns(ID.str.replace("2025", "2024")),
    "not a probability": lambda rows: rows.with_columns(PRED * 1.1),
    "not a plain number": lambda rows: rows.with_columns(
        PRED.cast(str).str.replace(".", ",", literal=True)
    ),
    "wrong header": lambda rows: rows.with_row_index(),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_what_kaggle_would_refuse(fault, entry):
    result = compete.check(FAULTS[fault](pl.read_csv(entry)), season=2025)
    assert not result.ok
    assert set(result.findings["kind"]) - {"missing id"} == {fault} - {"missing id"}


def test_a_clean_file_passes_and_a_broken_one_exits_2(entry, cli, write):
    assert cli("check", entry, "--json").json["findings"] == []
    ran = cli("check", write("e.csv", entry.read_text().replace(",", ";")))
    assert ran.status == 2
    assert "not plain CSV" in ran.out


def test_what_only_looks_wrong(data):
    rows = compete.predict(2022, model="seed").submission
    result = compete.check(rows.with_columns(Pred=(1 - PRED).round()))
    assert result.ok
    assert set(result.findings["kind"]) == {"flipped probabilities", "exactly 0 or 1"}


def test_a_template_gives_the_rows(data, entry):
    template = pl.read_csv(entry).sample(50, seed=0, shuffle=True)
    submission = compete.predict(model="elo", template=template).submission
    assert submission["ID"].equals(template["ID"])
    assert compete.check(submission, template=template).ok
    with pytest.raises(InputError, match="wrong season"):
        compete.predict(2024, model="even", template=template)


def test_a_blend_is_the_weighted_mean_and_is_valid(entry, cli):
    first, second = pl.read_csv(entry), pl.read_csv(entry.with_name("rival_02.csv"))
    second.reverse().write_csv("second.csv")
    assert cli("blend", entry, "second.csv", "--weights", "3,1").status == 0
    expected = 0.75 * first["Pred"] + 0.25 * second["Pred"]
    assert pl.read_csv("blend.csv")["Pred"].to_list() == pytest.approx(expected.to_list())
    assert compete.check("blend.csv").ok
    with pytest.raises(InputError, match="no row for 1 pair"):
        compete.blend([first, second[1:]])
