import polars as pl
import pytest

import compete
from compete import InputError
from competition.sources.data import open_data

TEAM, OTHER = "Alder Bay", "Aspen Bay"


def margin(result):
    return result.teams["expected_score"][0] - result.teams["expected_score"][1]


def predicted(**options):
    submission = compete.predict(2025, model="elo", **options).submission
    return dict(submission.iter_rows())


@pytest.mark.parametrize("options", [{}, {"model": "maher", "restarts": 2}])
def test_an_adjustment_moves_the_margin_by_its_points(options, data, write):
    news = write("news.csv", f"Team,Points\n{TEAM},-3\n")
    before, after = (
        compete.matchup(TEAM, OTHER, **options, **more) for more in ({}, {"adjust": news})
    )
    assert margin(after) - margin(before) == pytest.approx(-3)
    assert after.probability < before.probability
    teams = compete.ratings(adjust=news, **options).teams
    assert teams.filter(name=TEAM)["adjustment"][0] == pytest.approx(-3)


def test_an_expert_counts_for_as_many_games_as_they_are_given(data):
    def rating(games):
        priors = pl.DataFrame({"Team": [TEAM], "Rating": [40], "Games": [games]})
        return compete.ratings(priors=priors).teams.filter(name=TEAM).row(0, named=True)

    none, some, certain = map(rating, (0, 10, 5000))
    assert none["prior_effect"] == pytest.approx(0, abs=1e-3)
    assert 3 < some["prior_effect"] < certain["prior_effect"] / 2
    assert certain["rating"] == pytest.approx(40, abs=1.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either league's team"),
        ({"league": "men", "season": "2024-2025"}, "needs a Season column"),
        ({"league": "men", "model": "elo"}, "applies only to"),
    ],
)
def test_a_belief_that_could_miss_is_refused(options, message, data, write):
    with pytest.raises(InputError, match=message):
        compete.predict(adjust=write("news.csv", f"Team,Points\n{TEAM},-3\n"), **options)


def test_the_market_is_blended_only_up_to_the_round_of_64(demo, data, cli):
    plain, blended = predicted(), predicted(blend_odds=demo / "odds.csv")
    assert sum(plain[key] != blended[key] for key in plain) == 2 * (4 + 32)
    assert (
        "ignored 62 pairs"
        in cli("predict", "--model", "elo", "--blend-odds", demo / "odds.csv").err
    )


def test_overrides_pin_a_game_or_a_path_and_clip_bounds_the_rest(data):
    records = open_data(data)["men"]
    bracket = records.bracket(2025)
    line = bracket.labels.index("W02")
    team, other = sorted(bracket.teams[line : line + 2].tolist())
    game = predicted(league="men", override=f"{records.names[other]} beats {team}", clip=0.1)
    assert game.pop(f"2025_{team}_{other}") == 0
    assert (min(game.values()), max(game.values())) == (0.1, 0.9)
    entry = compete.predict(model="elo", override=f"men: {other} reaches the Final Four").submission
    reach = compete.bracket(entry).teams.filter(team_id=other)["reach"][0]
    assert reach[3] == pytest.approx(1)
    assert reach[4] < 1


def test_an_override_never_misses_in_silence(data):
    source = open_data(data)
    men, women = (
        {source[n].names[t] for t in source[n].bracket(2025).seed_of} for n in ("men", "women")
    )
    first, second = sorted(men & women)[:2]
    for override, message in [
        (f"{first} wins", "fits both leagues"),
        ([f"men: {first} wins", f"men: {second} wins"], "conflicts with"),
        (
            f"men: {min(set(source['men'].names.names.values()) - men)} wins",
            "not in the 2025 field",
        ),
        (f"men: {first} reaches the moon", "is not a round"),
        (f"men: {first} reaches the play-in", "matches no row"),
        ("nonsense", "cannot be read"),
    ]:
        with pytest.raises(InputError, match=message):
            predicted(override=override)


def test_a_missing_starter_weakens_a_team(demo, data, write):
    players, absent = demo / "players.csv", f"{TEAM}: starter 1"
    result = compete.matchup(TEAM, OTHER, players=players, without=absent)
    assert -3 < margin(result) - margin(compete.matchup(TEAM, OTHER)) < -1
    assert result.probability < result.probability_at_full_strength
    for listed in (
        write("a.txt", absent + "\n"),
        write("b.csv", f"Team,Player\n{TEAM},Starter 1\n"),
    ):
        assert (
            compete.matchup(TEAM, OTHER, players=players, without=listed).probability
            == result.probability
        )


def test_the_network_re_averages_the_players_who_are_left(demo, data):
    rows = pl.read_csv(demo / "players.csv").filter(TeamID=1101)
    teams = compete.ratings(
        model="bayesnet", players=demo / "players.csv", without="1101: Starter 1"
    ).teams
    left = rows.filter(pl.col("Player") != "Starter 1").group_by("Player").mean()
    expected = (left["Pts"] * left["Minutes"]).sum() / left["Minutes"].sum()
    assert teams.filter(team_id=1101)["pts"][0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "message"), [("Starter", "fits several"), ("Startr 1", "did you mean Starter 1")]
)
def test_an_unknown_or_ambiguous_player_gets_candidates(name, message, demo, data):
    with pytest.raises(InputError, match=message):
        compete.matchup(TEAM, OTHER, players=demo / "players.csv", without=f"{TEAM}: {name}")


def test_player_rows_after_the_deadline_are_not_used(demo, data):
    rows = pl.read_csv(demo / "players.csv")
    late = rows.filter(TeamID=1101).with_columns(
        DayNum=pl.col("DayNum") + 133, Pts=pl.col("Pts") * 9
    )
    totals = rows.group_by("Season", "TeamID", "Player").agg(
        pl.exclude("DayNum").sum(), Games=pl.len()
    )

    def points(players, **more):
        return (
            compete.ratings(model="bayesnet", players=players, **more)
            .teams.sort("team_id")["pts"]
            .to_list()
        )

    expected = points(rows)
    assert points(pl.concat([rows, late])) == expected
    assert points(totals, players_as_of="2025-03-16") == pytest.approx(expected)
    with pytest.raises(InputError, match="--players-as-of DATE"):
        points(totals)
    with pytest.raises(InputError, match="no later than the deadline"):
        points(totals, players_as_of="2025-04-08")
