import shutil

import polars as pl
import pytest

import compete
from competition.errors import InputError
from competition.sources.data import open_data
from tests.builders import rewrite


@pytest.mark.parametrize(
    ("edition", "league", "first_id", "rows"),
    [
        (2014, "men", "S_507_509", 2278),
        (2015, "men", "2015_1107_1112", 2278),
        (2016, "men", "2016_1112_1114", 2278),
        (2018, "men", "2018_1104_1112", 2278),
        (2018, "women", "2018_3110_3113", 2016),
    ],
)
def test_each_edition_gives_its_own_sample_and_todays_games(
    edition, league, first_id, rows, shared, kaggle
):
    path = shared / f"data/editions/{edition}.zip"
    submission = compete.predict(model="seed", data=path, league=league).submission
    assert (submission["ID"][0], len(submission)) == (first_id, rows)
    then, now = (open_data(source)[league].history(edition) for source in (path, kaggle))
    assert (len(then.games), then.last_date) == (len(now.games), now.last_date)
    assert sorted(then.seeds.values()) == sorted(now.seeds.values())


@pytest.mark.parametrize(
    ("season", "rows"), [(2026, 132_133), (2025, 131_407), (2014, 2278), ("2019-2021", 2 * 2278)]
)
def test_the_rows_follow_the_seasons_rules(season, rows, kaggle):
    assert compete.predict(season, model="even", data=kaggle).rows == rows


def test_a_zip_with_a_top_folder_is_the_same_data(data, tmp_path):
    archive = shutil.make_archive(tmp_path / "download", "zip", data.parent, data.name)
    assert open_data(archive)["women"].games[2025].equals(open_data(data)["women"].games[2025])


def test_what_is_absent_is_named_with_what_is_there(own_data, cli, monkeypatch):
    assert "no men's games for 1999; it has 2022-2025" in cli("predict", "--season", 1999).error
    for path in own_data.glob("W*"):
        path.unlink()
    assert "no women's data; it has the men's" in cli("predict", "--league", "women").error
    (own_data / "MNCAATourneySlots.csv").unlink()
    assert "has no MNCAATourneySlots.csv; it holds" in cli("predict", "--season", 2022).error
    monkeypatch.delenv("COMPETE_DATA")
    assert "kaggle competitions download" in cli("predict").error


def test_a_february_download_is_noticed(own_data, cli):
    early = (pl.col("Season") < 2025) | (pl.col("DayNum") < 95)
    rewrite(own_data / "MRegularSeasonCompactResults.csv", lambda t: t.filter(early))
    notes = cli("predict", "--model", "even").err
    assert "Men's 2025: last game on 2025-02-05" in notes
    assert notes.count("download it again") == 1


def test_conferences_can_be_absent_or_supplied(own_data, cli, write):
    (own_data / "MTeamConferences.csv").unlink()
    command = (
        "ratings",
        "--model",
        "poisson",
        "--team-factors",
        1,
        "--conference-factors",
        1,
        "--restarts",
        1,
        "--json",
    )
    assert "fitting without conference factors" in cli(*command).err
    table = "Team,Conference\n" + "".join(f"{1101 + n},{'AB'[n % 2]}\n" for n in range(96))
    conferences = cli(*command, "--conferences", write("c.csv", table)).json["conferences"]
    assert sorted((row["conference"], row["teams"]) for row in conferences) == [
        ("A", 48),
        ("B", 48),
    ]


def test_history_before_a_day_forgets_later_games_and_the_seeds(data):
    history = open_data(data)["men"].history(2025, box_scores=True)
    earlier = history.before(100)
    assert earlier.games["day"].max() < 100 > earlier.box_scores["day"].max()
    assert (len(history.seeds), earlier.seeds) == (68, {})
    assert [len(past.tournament) for past in history.earlier] == [63] * 3
    assert history.games.filter(pl.col("neutral") & (pl.col("home") > pl.col("away"))).is_empty()


def test_a_broken_row_of_kaggles_data_is_named(own_data):
    rewrite(
        own_data / "MRegularSeasonCompactResults.csv",
        lambda t: t.with_columns(t["WLoc"].scatter(3, "Q")),
    )
    with pytest.raises(InputError, match="line 5, WLoc: 'Q' is not H, A or N"):
        compete.ratings(model="elo")
