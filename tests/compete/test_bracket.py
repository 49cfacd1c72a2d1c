from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest

import compete
from compete import InputError
from competition.sources.synthetic import SyntheticLeague
from tests.builders import stop_tournaments


@pytest.mark.parametrize("field", [64, 65, 68, 76])
def test_any_field(field, tmp_path, cli):
    SyntheticLeague([2027], ["men"], field=field).write(tmp_path / "data")
    assert cli("predict", "--model", "elo", "--league", "men").status == 0
    result = cli("bracket", "submission.csv", "--svg", "b.svg", "--json").json
    reach = np.array([team["reach"] for team in result["teams"]])
    assert reach.sum(axis=0).tolist() == pytest.approx([32, 16, 8, 4, 2, 1])
    assert sum(team["play_in"] is not None for team in result["teams"]) == 2 * (field - 64)
    assert cli("score", "submission.csv", "--json").json["games"] == 63
    drawn = " ".join(ElementTree.parse("b.svg").getroot().itertext())
    assert all(team["name"] in drawn for team in result["teams"])


def test_as_of_follows_the_tournament(entry, own_data, cli):
    assert "showing the men's" in cli("bracket", entry).err
    finished = compete.bracket(entry)
    assert finished.as_of == "start"
    assert finished.picks["right"].null_count() == 0
    assert compete.bracket(entry, as_of="now").picks["right"].all()
    stop_tournaments(own_data, 138)
    under_way = compete.bracket(entry)
    assert under_way.as_of == "now"
    assert (under_way.teams["reach"].list.last() > 0).sum() == 16
    assert compete.bracket(entry, as_of="start").teams.equals(finished.teams)


def test_a_what_if_changes_the_odds_and_a_pick_does_not(entry):
    plain = compete.bracket(entry)
    outsider = plain.teams["name"][-1]
    supposed = compete.bracket(entry, given=f"{outsider} reaches Elite Eight")
    assert supposed.teams.filter(name=outsider)["reach"][0][2] == pytest.approx(1)
    picked = compete.bracket(entry, pick=f"{outsider} wins")
    assert picked.teams.equals(plain.teams)
    assert picked.picks["name"][-1] == outsider
    assert picked.expected_points < plain.expected_points


def test_a_pair_that_can_occur_must_be_there(entry):
    rows, teams = pl.read_csv(entry), compete.bracket(entry).teams.head(2).sort("team_id")
    lacking = "2025_{}_{}".format(*teams["team_id"])
    with pytest.raises(InputError, match=f"lacks 1 pair that can occur.*{lacking}"):
        compete.bracket(rows.filter(pl.col("ID") != lacking))


def test_picks_are_scored_and_ranked(entry, own_data, tmp_path):
    (tmp_path / "pool").mkdir()
    compete.bracket(entry, as_of="now", output="pool/perfect.csv")
    picks = compete.bracket(entry, output="pool/mine.csv").picks
    earned = (
        picks.filter(pl.col("round") > 0, "right").select(5 * 2 ** pl.col("round")).sum().item()
    )
    assert compete.leaderboard("pool").entries.select("name", "points").rows() == [
        ("perfect.csv", 1920),
        ("mine.csv", earned),
    ]
    assert compete.score("pool/perfect.csv", points="1,1,1,1,1,1").points == 63
    stop_tournaments(own_data, 136)
    result = compete.score("pool/perfect.csv")
    assert (result.points, result.possible) == (320, 1600)


def test_a_bracket_that_contradicts_itself_is_refused(entry):
    compete.bracket(entry, output="picks.csv")
    picks = pl.read_csv("picks.csv").drop("TeamID")
    beaten = next(
        team for team in picks.filter(Round=1)["Team"] if team not in picks.filter(Round=5)["Team"]
    )
    with pytest.raises(InputError, match="wins here but is not the pick in"):
        compete.score(picks.with_columns(picks["Team"].clone().scatter(66, beaten)))
    with pytest.raises(InputError, match="no pick for R6CH"):
        compete.score(picks[:-1])


def test_a_sampled_portfolio_is_valid_and_scores_as_its_odds(entry):
    compete.bracket(entry, sample=2000, output="many.csv")
    compete.bracket(entry, sample=1, as_of="now", output="real.csv")
    assert compete.check("many.csv", season=2025).ok
    assert compete.score("real.csv", season=2025).brier == 0
    assert 0.05 < compete.score("many.csv", season=2025).brier < 0.1
    assert (
        compete.leaderboard(["many.csv", "real.csv"], season=2025).entries["name"][0] == "real.csv"
    )


def test_pool_picks_beat_the_expected_points_bracket_and_keep_fixed_picks(entry):
    pool = compete.bracket(entry, pool_size=100).pool
    assert pool.win_chance > pool.expected_points_win_chance > pool.even_chance == 0.01
    outsider = compete.bracket(entry).teams["name"][30]
    picks = compete.bracket(entry, pool_size=10, pick=f"{outsider} reaches Final Four").picks
    assert outsider in picks.filter(round=4)["name"]
