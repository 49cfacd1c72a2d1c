import numpy as np
import polars as pl
import pytest

import compete
from compete import InputError
from competition.sources.data import open_data
from tests.builders import stop_tournaments


@pytest.fixture
def games(data):
    """The men's 2025 tournament in Kaggle's layout, play-ins first."""
    return pl.read_csv(data / "MNCAATourneyCompactResults.csv").filter(Season=2025)


def id_of(games):
    sides = ("WTeamID", "LTeamID")
    return games.select(
        ID=pl.format("2025_{}_{}", pl.min_horizontal(sides), pl.max_horizontal(sides))
    )["ID"]


def test_losses_equal_a_plain_calculation(entry, games):
    scored = games[4:].with_columns(id_of(games[4:])).join(pl.read_csv(entry), "ID")
    error = (scored["Pred"] - (scored["WTeamID"] < scored["LTeamID"])).to_numpy()
    result = compete.score(entry, league="men")
    assert (result.games, result.metric) == (63, "brier")
    assert (result.brier, result.log_loss) == pytest.approx(
        ((error**2).mean(), -np.log(1 - abs(error)).mean())
    )


def test_json_has_the_fixed_keys_and_the_ledger_adds_up(entry, demo, cli):
    result = cli("score", entry, "--odds", demo / "odds.csv", "--ledger", "bets.csv", "--json").json
    assert {"games", "log_loss", "brier"} <= result.keys()
    books, ledger = {book["name"]: book for book in result["bookmakers"]}, pl.read_csv("bets.csv")
    assert list(books) == ["Book A", "Book B", "Book C", "Best price"]
    for name, book in books.items():
        bets = ledger.filter(bookmaker=name)
        assert (book["wins"], book["bets"], book["games"]) == (bets["won"].sum(), len(bets), 126)
        assert book["profit"] == pytest.approx(bets["profit"].sum())
    assert books["Best price"]["bets"] >= books["Book A"]["bets"]


def test_a_bankrolls_ledger_ends_at_the_bankroll(entry, demo):
    some_games = pl.read_csv(demo / "odds.csv").filter(Bookmaker="Book A").gather_every(2)
    result = compete.score(entry, odds=some_games, bankroll=100, kelly_fraction=0.5)
    assert result.bookmakers["skipped"][0] > 50
    final = 100 + result.ledger["running_profit"][-1]
    assert result.bookmakers["final_bankroll"][0] == pytest.approx(final)


def test_three_forms_of_results_score_a_half_played_tournament(entry, games, own_data):
    stop_tournaments(own_data, 0)
    so_far, names = games[:24], open_data(own_data)["men"].names
    typed = pl.DataFrame(
        {
            "Winner": names.of(so_far["WTeamID"].to_numpy()),
            "Loser": names.of(so_far["LTeamID"].to_numpy()),
        }
    )
    solution = pl.DataFrame(
        {"ID": id_of(games), "Pred": (games["WTeamID"] < games["LTeamID"]).cast(int)}
    ).with_columns(
        pl.col("Pred").shift(7).shift(-7).fill_null(-1),
        Usage=pl.Series(["Public"] * 24 + ["Ignored"] * 36 + ["Private"] * 7),
    )
    results = [
        compete.score(entry, results=form)
        for form in (so_far, typed.with_columns(League=pl.lit("M")), solution)
    ]
    assert {(result.games, result.games_to_play, result.brier) for result in results} == {
        (20, 106, results[0].brier)
    }
    with pytest.raises(InputError, match="add a League column"):
        compete.score(entry, results=typed)


def test_results_are_checked_against_the_bracket(entry, games, own_data, cli):
    stop_tournaments(own_data, 0)
    assert "no scored game" in cli("score", entry).error
    sides = games[4:].select("WTeamID", "LTeamID")
    risen = pl.DataFrame({"WTeamID": sides["LTeamID"][:1], "LTeamID": sides["WTeamID"][1:2]})
    outsider = min(set(range(1101, 1197)) - set(games["WTeamID"]) - set(games["LTeamID"]))
    for wrong, message in [
        (risen, r"line 4\)' conflicts with .* line 2\)"),
        (sides[:1].select(WTeamID="LTeamID", LTeamID="WTeamID"), "has two winners"),
        (
            sides[:1].with_columns(LTeamID=pl.lit(outsider, pl.Int64)),
            "not in the men's 2025 tournament",
        ),
    ]:
        with pytest.raises(InputError, match=message):
            compete.score(entry, results=pl.concat([sides[:2], wrong]))


def test_results_of_another_season_are_not_passed_over_in_silence(entry, games, caplog):
    compete.score(entry, results=games.with_columns(Season=2024))
    assert "has no game of the men's 2025 tournament" in caplog.text


def test_ids_need_no_data(entry, demo, games, cli, monkeypatch):
    monkeypatch.delenv("COMPETE_DATA")
    games.write_csv("results.csv")
    given = ("--results", "results.csv", "--odds", demo / "odds.csv")
    assert (
        "67 games (no data was given, so every listed game counts)"
        in cli("score", entry, *given).out
    )
    assert cli("leaderboard", entry.parent, *given, "--json").json["bookmaker_games"] == 67


def test_score_is_lenient_where_the_answer_is_certain(entry, games):
    whole = pl.read_csv(entry)
    played = whole.filter(pl.col("ID").is_in(id_of(games).implode()))
    expected = compete.score(whole, league="men").brier
    assert (
        compete.score(pl.concat([played, played]).with_row_index().with_columns(note=1)).brier
        == expected
    )
    assert (
        compete.score(pl.concat([played, played[:1].with_columns(ID=pl.lit("x"))])).brier
        == expected
    )
    stray, bound = (
        played.with_columns(played["Pred"].clone().scatter(9, value)) for value in (1.02, 1)
    )
    assert (compete.score(stray).clipped, compete.score(stray).brier) == (
        1,
        compete.score(bound).brier,
    )


def test_score_refuses_where_it_is_not(entry, games):
    whole, final = pl.read_csv(entry), pl.col("ID") == id_of(games)[-1]
    for broken, message in [
        (whole.filter(~final), "no row for 1 played game"),
        (pl.concat([whole, whole.filter(final).with_columns(Pred=0.5)]), "with another value"),
        (whole.with_columns(Pred=pl.when(~final).then("Pred")), "is not a number"),
        (whole.with_columns(pl.col("Pred") * 30 - 15), "point spreads"),
        (whole.with_columns(pl.col("ID").str.replace("2025", "2031")), "no men's seeds for 2031"),
    ]:
        with pytest.raises(InputError, match=message):
            compete.score(broken)


def test_the_verdict_against_another_entry(entry, cli):
    assert "identical to rival_01.csv" in cli("score", entry, "--against", entry).out
    flipped = pl.read_csv(entry).with_columns(Pred=1 - pl.col("Pred"))
    assert compete.score(entry, against=flipped).comparison["verdict"] == "better"
    winner = compete.leaderboard(entry.parent).entries["name"][0]
    assert compete.score(entry, field=entry.parent).comparison["name"] == f"{winner} (winner)"


def test_stakes_are_listed_only_for_games_that_can_still_be_played(entry, demo, own_data):
    stop_tournaments(own_data, 152)
    result = compete.score(entry, odds=demo / "odds.csv")
    assert 1 <= result.upcoming["id"].n_unique() <= 2
    assert set(result.upcoming["id"]).isdisjoint(result.by_game["id"])


def test_real_entries_score_as_computed(shared, kaggle):
    folder, options = (
        shared / "data/submissions",
        {"data": kaggle, "entry_teams": shared / "data/editions/2014.zip"},
    )
    index = pl.read_csv(folder / "index.csv").select("file", "season", "metric", "computed_score")
    portfolios = {"2024/entry_01.csv": 0.1031966, "2024/entry_02.csv": 0.1510417}
    refusals = {
        "2021/entry_03.csv": "point spreads",
        "2021/entry_04.csv": "no row for 62 played games",
    }
    assert len(index) == 47
    for file, season, metric, computed in index.iter_rows():
        if expected := computed or portfolios.get(file):
            result = compete.score(folder / file, bootstrap=10, **options)
            assert getattr(result, metric.replace("-", "_")) == pytest.approx(expected, abs=6e-8), (
                file
            )
        else:
            with pytest.raises(InputError, match=refusals.get(file, "stage 1 file")):
                compete.score(folder / file, season=season, **options)


def test_the_2014_edition_needs_its_teams_or_its_own_download(shared, kaggle):
    entry, editions = shared / "data/submissions/2014/entry_01.csv", shared / "data/editions"
    with pytest.raises(InputError, match="--entry-teams"):
        compete.score(entry, data=kaggle)
    result = compete.score(
        entry, data=editions / "2014.zip", results=editions / "2014_tourney_results_S.csv"
    )
    assert (result.games, round(result.log_loss, 5)) == (63, 0.57709)


def test_an_all_zero_file_shows_that_profit_is_luck(shared, kaggle):
    zeros = compete.predict(2022, model="even", data=kaggle).submission.with_columns(Pred=0)
    books = compete.score(zeros, data=kaggle, odds=shared / "data/odds/tourney_odds.csv").bookmakers
    assert books.filter(name="SBRO")["profit"][0] == pytest.approx(19.9, abs=0.05)
