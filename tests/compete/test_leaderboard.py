import shutil

import polars as pl
import pytest

import compete
from tests.builders import stop_tournaments


@pytest.fixture
def field(entry, tmp_path):
    return shutil.copytree(entry.parent, tmp_path / "field")


def test_the_ranking_agrees_with_score(field, demo):
    board = compete.leaderboard(field, odds=demo / "odds.csv", by="profit", bookmaker="book b")
    assert board.entries["profit"].is_sorted(descending=True)
    assert board.entries.sort("loss_rank")["brier"].is_sorted()
    assert {"0.5 everywhere", "Always the underdog", "Field median"} <= set(
        board.benchmarks["name"]
    )
    first = board.entries.row(0, named=True)
    alone = compete.score(field / first["name"], odds=demo / "odds.csv")
    book = alone.bookmakers.filter(name="Book B").row(0, named=True)
    assert (first["brier"], first["profit"], first["low"]) == pytest.approx(
        (alone.brier, book["profit"], book["low"])
    )


def test_broken_entries_are_listed_and_twins_share_a_rank(field, entry, write, cli):
    rows = pl.read_csv(entry)
    rows.reverse().write_csv(field / "=twin.csv")
    rows.filter(pl.col("ID") < "2025_3").write_csv(field / "men.csv")
    rows.with_columns(pl.col("ID").str.replace("2025", "2024")).write_csv(field / "old.csv")
    write("field/junk.csv", b"\x00\xff\xfe")
    board = cli(
        "leaderboard", shutil.make_archive("field", "zip", field), "-o", "board.csv", "--json"
    ).json
    reasons = {row["name"]: row["reason"] for row in board["rejected"]}
    assert reasons.keys() == {"junk.csv", "men.csv", "old.csv"}
    assert "no women's rows" in reasons["men.csv"]
    assert "wrong season" in reasons["old.csv"]
    entries = {row["name"]: row for row in board["entries"]}
    assert (len(entries), board["games"]) == (13, 126)
    assert entries["=twin.csv"]["rank"] == entries["rival_01.csv"]["rank"]
    assert entries["=twin.csv"]["identical_to"] == "rival_01.csv"
    assert "'=twin.csv" in pl.read_csv("board.csv")["name"]


def test_profit_needs_odds_and_names_its_bookmaker(field, demo, cli):
    assert (
        "Season,Team1,Team2,Bookmaker,Odds1,Odds2"
        in cli("leaderboard", field, "--by", "profit").error
    )
    odds = pl.read_csv(demo / "odds.csv")
    assert compete.leaderboard(field, odds=odds).bookmaker == "Book A"
    men = odds.filter(
        pl.col("Team1") < 3000, (pl.col("Bookmaker") != "Book A") | (pl.col("Team1") > 1120)
    )
    board = compete.leaderboard(field, odds=men)
    assert (board.bookmaker, board.bookmaker_leagues) == ("Book B", ["men"])


def test_with_one_game_left_the_chances_are_the_truths(entry, own_data):
    stop_tournaments(own_data, 152)
    rows = pl.read_csv(entry)
    open_pair = compete.bracket(rows, league="men").teams.head(2).sort("team_id")
    final = pl.col("ID") == "2025_{}_{}".format(*open_pair["team_id"])

    def backing(chance):
        return rows.with_columns(Pred=pl.when(final).then(chance).otherwise("Pred"))

    field = {"lower": backing(0.9), "higher": backing(0.1), "hedged": backing(0.5)}
    board = compete.leaderboard(field, league="men", truth=backing(0.7)).entries.sort("name")
    assert board["win_chance"].to_list() == pytest.approx([0, 0.3, 0.7], abs=0.02)
    assert board["expected_rank"].to_list() == pytest.approx([2, 2.4, 1.6], abs=0.04)
    guide = compete.score(field["higher"], league="men", field=field).rooting.row(0, named=True)
    assert (guide["root_for"], guide["win_chance"], guide["win_chance_otherwise"]) == (
        open_pair["name"][1],
        1,
        0,
    )


def test_a_live_leaderboard_simulates_both_leagues(field, own_data):
    stop_tournaments(own_data, 136)
    board = compete.leaderboard(field, simulations=2000)
    assert (board.games, board.games_to_play) == (64, 62)
    assert board.entries["win_chance"].sum() == pytest.approx(1)
    assert len(compete.score(field / "rival_01.csv", field=field, simulations=500).rooting) == 32
