import numpy as np
import polars as pl
import pytest

import compete
from competition.sources.data import open_data
from submissions.catalogue import MODELS, choose_model
from submissions.eigenvector import centrality
from submissions.elo import EloSettings, play_through
from submissions.link import fit_link
from submissions.options import PoissonOptions
from submissions.poisson import plus
from tests.builders import fixtures_of, history_of, rewrite

QUICK = {"restarts": 2, "tolerance": 1e-3}


def options_for(model):
    return QUICK if "restarts" in MODELS[model].options else {}


@pytest.fixture(autouse=True)
def _two_averaged_models(monkeypatch):
    """Each configuration is a compilation of its own, and two show the averaging."""
    monkeypatch.setattr("submissions.catalogue.AVERAGED_FACTORS", ((10, 10), (1, 0)))


def scramble_from_the_tournament_on(data):
    later, rng = pl.col("Season") > 2024, np.random.default_rng(0)

    def upset(games, when):
        swapped = {"WTeamID": "LTeamID", "LTeamID": "WTeamID"}
        return games.with_columns(
            *(pl.when(when).then(new).otherwise(old).alias(old) for old, new in swapped.items()),
            WScore=pl.col("WScore") + when * pl.Series(rng.integers(30, size=len(games))),
        )

    rewrite(data / "MNCAATourneyCompactResults.csv", lambda t: upset(t, pl.col("Season") >= 2024))
    for kind in ("Compact", "Detailed"):
        rewrite(data / f"MRegularSeason{kind}Results.csv", lambda t: upset(t, later))
    rewrite(data / "MNCAATourneySeeds.csv", lambda t: t.filter(~later))
    # Tournament rows pasted into the regular season must not count either.
    pasted = pl.read_csv(data / "MNCAATourneyCompactResults.csv").filter(Season=2024)
    rewrite(data / "MRegularSeasonCompactResults.csv", lambda t: pl.concat([t, pasted]))


def everything_it_is_handed(history):
    seen = history.games.sum().sum_horizontal()[0] + history.box_scores.sum().sum_horizontal()[0]
    seen += sum(past.tournament["home_score"].sum() for past in history.earlier)

    class Fit:
        def predict(self, fixtures):
            return np.full(len(fixtures), seen % 997 / 997)

    return Fit()


@pytest.mark.parametrize("model", [*MODELS, everything_it_is_handed])
def test_no_forecast_sees_its_own_tournament(model, demo, own_data):
    options = {} if callable(model) else options_for(model)
    scramble_from_the_tournament_on(own_data)
    before, after = (
        compete.predict(2024, model=model, data=data, league="men", **options).submission
        for data in (demo / "data", own_data)
    )
    assert before.equals(after)


@pytest.mark.parametrize("model", MODELS)
def test_swapping_the_teams_gives_one_less_the_probability(model, data):
    history = open_data(data)["men"].history(2025, box_scores=True)
    fit = choose_model(model, PoissonOptions(**QUICK)).model(history)
    pairs = [(a, b) for a in range(1101, 1131) for b in range(1101, a)]
    there, back = (
        fit.predict(fixtures_of(pairs)),
        fit.predict(fixtures_of([p[::-1] for p in pairs])),
    )
    np.testing.assert_allclose(there + back, 1, atol=1e-12)
    if model not in ("seed", "even"):
        assert fit.predict(fixtures_of(pairs, neutral=False)).mean() > there.mean()


@pytest.mark.parametrize("model", ["poisson-plus", "maher", "elo", "eigenvector", "bayesnet"])
def test_models_beat_a_coin_on_the_synthetic_league(model, data):
    pooled = compete.backtest("2023-2025", model=model, **options_for(model)).pooled
    assert pooled["brier"][0] < 0.235


@pytest.mark.parametrize("model", ["poisson-plus", "elo", "eigenvector"])
def test_one_season_without_seeds_or_optional_files_is_enough(model, own_data):
    for path in own_data.iterdir():
        if path.name not in ("MRegularSeasonCompactResults.csv", "MTeams.csv"):
            path.unlink()
    rewrite(own_data / "MRegularSeasonCompactResults.csv", lambda t: t.filter(Season=2025))
    forecast = compete.predict(model=model, league="men").submission["Pred"]
    assert len(forecast) == 96 * 95 // 2
    assert 0.1 < forecast.std() < 0.35


def test_a_new_team_with_no_games_is_an_underdog(own_data):
    rewrite(
        own_data / "MTeams.csv",
        lambda t: t.extend(pl.DataFrame({"TeamID": 1500, "TeamName": "New"}, t.schema)),
    )
    row = {"Season": 2025, "TeamID": 1500, "ConfAbbrev": "conf_1"}
    rewrite(own_data / "MTeamConferences.csv", lambda t: t.extend(pl.DataFrame(row, t.schema)))
    assert -25 < compete.ratings().teams.filter(name="New")["rating"][0] < -10


def test_a_backtest_fits_each_season_once_and_compiles_once(data, monkeypatch):
    from submissions.poisson.acceleration import advance

    compete.predict(2022, league="men")
    compiled, fits, fit = advance._cache_size(), [], plus._fit
    monkeypatch.setattr(plus, "_fit", lambda *given: fits.append(given) or fit(*given))
    compete.backtest("2022-2025", league="both")
    assert len(fits) == 4 * 2 * 2  # seasons, leagues, and the pass that reweights
    assert advance._cache_size() == compiled


def test_a_pair_gets_the_same_probability_alone_or_among_all(data):
    options = {"model": "poisson", "league": "men", **QUICK}
    among_all = compete.predict(2025, **options).submission["Pred"][0]
    assert compete.matchup(1101, 1102, 2025, **options).probability == pytest.approx(among_all)


def test_the_same_random_seed_gives_the_same_file(data):
    first, again, other = (
        compete.predict(2025, model="poisson", league="men", random_seed=seed, **QUICK).submission
        for seed in (3, 3, 4)
    )
    assert first.equals(again)
    assert not first.equals(other)


def test_elo_moves_points_from_the_loser_and_expects_the_host_to_win():
    history, settings = history_of([(1, 2, 70, 60), (1, 3, 50, 50)]), EloSettings(0.2, 0.5, 1)
    ratings, gaps = play_through(history, np.zeros(3), settings)
    assert gaps.tolist() == pytest.approx([0, 0.1])
    assert ratings[1] == pytest.approx(-0.1)
    assert ratings.sum() == pytest.approx(0)
    object.__setattr__(history, "games", history.games.with_columns(neutral=False))
    assert play_through(history, np.zeros(3), settings)[0][1] > -0.1


def test_centrality_is_defined_for_unbeaten_and_winless_teams_and_separate_parts():
    games = [(1, 2, 9, 1), (2, 3, 9, 1), (1, 3, 9, 1), (4, 5, 9, 1), (5, 4, 9, 1)]
    vector = centrality(history_of(games), 0.02)
    wins = (
        np.array([[0, 1, 1, 0, 0], [0, 0, 1, 0, 0], [0] * 5, [0, 0, 0, 0, 1], [0, 0, 0, 1, 0]]) / 2
    )
    values, vectors = np.linalg.eig(wins + 0.02 / 5)
    leading = vectors[:, values.real.argmax()].real
    np.testing.assert_allclose(vector, leading / leading.mean(), rtol=1e-6)
    assert vector[0] > vector[1] > vector[2] > 0


def test_the_link_recovers_its_slope_and_hosting():
    rng = np.random.default_rng(0)
    gap, hosted = rng.normal(0, 10, 40_000), rng.random(40_000) < 0.5
    won = rng.random(40_000) < 1 / (1 + np.exp(-0.15 * gap - 0.4 * hosted))
    link = fit_link(np.column_stack([gap, hosted, won]), np.ones(40_000))
    assert link == pytest.approx((0.15, 0.4), rel=0.08)
