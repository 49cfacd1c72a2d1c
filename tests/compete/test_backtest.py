import numpy as np
import polars as pl
import pytest

import compete
from compete import InputError

OWN_MODEL = """
class Fit:
    def predict(self, fixtures):
        assert fixtures.columns == ["home", "away", "neutral"] and len(fixtures) == 2278
        return [0.5] * len(fixtures)

def model(history):
    return Fit()
"""


@pytest.fixture(scope="module")
def soccer():
    """Three seasons of a league with draws, in which Club 0 is the best."""
    rng, strength = np.random.default_rng(0), np.linspace(0.45, -0.45, 12)
    pairs = [(a, b) for a in range(12) for b in range(12) if a != b]
    rows = [
        (
            f"{year}-{year - 1999}",
            str(np.datetime64(f"{year}-08-15") + day // 2),
            f"Club {a}",
            f"Club {b}",
            *rng.poisson(
                np.array([1.5, 1.1])
                * np.exp([strength[a] - strength[b], strength[b] - strength[a]])
            ).tolist(),
        )
        for year in (2021, 2022, 2023)
        for day, (a, b) in enumerate(rng.permutation(pairs * 4).tolist())
    ]
    return pl.DataFrame(
        rows, ["season", "date", "home", "away", "home_score", "away_score"], orient="row"
    )


def test_a_backtest_agrees_with_predict_and_score(data, demo):
    odds, entry = (
        demo / "odds.csv",
        compete.predict(2025, league="men", output="mine.csv").submission,
    )
    result = compete.backtest(
        "2024-2025", model=["poisson-plus", "mine.csv", "even"], odds=odds, blend_odds=odds
    )
    alone, last = compete.score(entry, odds=odds), result.by_season.filter(season=2025)
    for model in ("poisson-plus", "mine.csv"):
        row = last.filter(model=model).row(0, named=True)
        assert (row["brier"], row["profit"]) == pytest.approx(
            (alone.brier, alone.bookmakers["profit"][0])
        )
    games = dict(result.pooled.select("model", "games").iter_rows())
    assert games == {
        "poisson-plus": 126,
        "poisson-plus + odds": 126,
        "mine.csv": 63,
        "even": 126,
        "even + odds": 126,
        "market": 63,
    }
    tests = result.comparisons.filter(model="mine.csv", metric="brier")
    assert tests.select("against", "games").rows() == [("poisson-plus", 63), ("market", 63)]


def test_a_users_own_function_runs_from_the_command_line(data, cli, write):
    write("my_models/coin.py", OWN_MODEL)
    assert (
        cli("backtest", "--model", "my_models.coin:model", "--json").json["pooled"][0]["brier"]
        == 0.25
    )
    assert "has no function 'nope'" in cli("backtest", "--model", "my_models.coin:nope").error
    with pytest.raises(InputError, match="no predict method"):
        compete.backtest(model=lambda history: 0.5)


def test_late_games_are_forecast_only_from_earlier_days(data):
    seen = []

    class Spy:
        def __init__(self, history):
            self.history = history

        def predict(self, fixtures):
            seen.append((len(self.history.games), len(fixtures), self.history.seeds))
            return np.full(len(fixtures), 0.5)

    result = compete.backtest(2025, model=Spy, late_games=True)
    known, asked, seeds = zip(*seen, strict=True)
    assert (np.array(known) + asked).tolist() == [*known[1:], 96 * 30 // 2]
    assert not any(seeds)
    assert result.pooled["games"][0] == sum(asked)


def test_any_league_from_a_plain_table(soccer, cli, write):
    soccer.write_csv("games.csv")
    assert compete.ratings(data=soccer).teams["name"][0] in ("Club 0", "Club 1")
    fixtures = write("next.csv", "Home,Away\nclub 0,Club 11\nClub 5,Club 6\n")
    games = pl.DataFrame(
        cli("predict", "--data", "games.csv", "--fixtures", fixtures, "--json").json["submission"]
    )
    assert (games["home_win"] + games["draw"] + games["away_win"]).to_list() == pytest.approx(
        [1, 1]
    )
    assert games["home_win"][0] > 0.7
    assert 0.18 < games["draw"][1] < 0.33
    assert "A draw has probability" in cli("matchup", "Club 0", "Club 1", "--data", "games.csv").out
    for table in (soccer, soccer.drop("season")):
        assert (
            compete.backtest(data=table, model=["poisson-plus", "elo"]).pooled["brier"].max() < 0.2
        )


def test_the_default_model_meets_its_marks_on_real_seasons(kaggle):
    men = compete.backtest("2014-2024", data=kaggle).by_season
    assert men.filter("in_sample")["season"].to_list() == [2014]
    men = men.filter(~pl.col("in_sample"))
    assert men["games"].sum() == 566
    assert (men["brier"] * men["games"]).sum() / 566 < 0.1880
    women = compete.backtest("2015-2023", data=kaggle, league="women").pooled
    assert women["games"][0] == 504
    assert women["brier"][0] < 0.1405
