"""The figures that a correct implementation reaches on 2014."""

import numpy as np
import polars as pl
import pytest

import compete
from compete.api.fixtures import forecast_fixtures
from competition.sources.data import open_data
from submissions.catalogue import choose_model
from submissions.options import PoissonOptions
from tests.builders import fixtures_of


@pytest.fixture(scope="module")
def history(kaggle):
    return open_data(kaggle)["men"].history(2014)


@pytest.fixture(scope="module")
def fit(history):
    return choose_model("poisson", PoissonOptions()).model(history)


def test_the_home_coefficient_and_the_rankings(fit, kaggle):
    ratings = compete.ratings(2014, model=lambda _: fit, data=kaggle)
    assert ratings.home_advantage == pytest.approx(1.0328, abs=1e-3)
    assert 4e-4 < ratings.home_advantage_sd < 8e-4
    assert "Arizona" in ratings.teams["name"][:3]
    assert {"pac_twelve", "big_ten"} <= set(ratings.conferences["conference"][:4])


def test_expected_scores_against_tables_3_and_5(fit, history, shared):
    paper = pl.read_csv(shared / "paper/games_2014.csv")
    ours = forecast_fixtures(fit, history, fixtures_of(paper.select("Team1", "Team2").rows()))
    mean, low, high = (np.r_[ours[f"home_{x}"], ours[f"away_{x}"]] for x in ("mean", "low", "high"))
    published, real = (np.r_[paper[f"{x}1"], paper[f"{x}2"]] for x in ("Mean", "Score"))
    assert np.abs(mean - published).mean() < 1.4
    assert np.corrcoef(mean, published)[0, 1] > 0.975
    assert (real < low).sum() == pytest.approx(17, abs=3)
    assert (real > high).sum() == pytest.approx(4, abs=3)


def test_log_loss_and_bets(fit, kaggle, shared):
    submission = compete.predict(2014, model=lambda _: fit, data=kaggle).submission
    result = compete.score(submission, data=kaggle, odds=shared / "data/odds/tourney_odds.csv")
    assert (len(submission), result.games) == (2278, 63)
    assert 0.535 < result.log_loss < 0.585
    book = result.bookmakers.row(0, named=True)
    assert (book["wins"], book["bets"]) == pytest.approx((21, 58), abs=3)
    assert book["mean_stake"] == pytest.approx(0.13, abs=0.02)


@pytest.mark.parametrize(("shared_factors", "log_loss"), [(1, 0.551), (0, 0.561)])
def test_the_small_configurations(shared_factors, log_loss, kaggle):
    entry = compete.predict(
        2014, model="poisson", data=kaggle, team_factors=1, conference_factors=shared_factors
    )
    assert compete.score(entry.submission, data=kaggle).log_loss == pytest.approx(
        log_loss, abs=0.003
    )


def test_maher_at_convergence(kaggle):
    ratings = compete.ratings(2014, model="maher", data=kaggle, tolerance=1e-8)
    assert ratings.elbo_path["elbo"][-1] == pytest.approx(-42195.2, abs=0.05)
    assert ratings.home_advantage == pytest.approx(1.040, abs=5e-4)
