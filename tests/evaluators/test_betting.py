import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.betting.bankroll import compound
from evaluators.betting.kelly import place_bets

probabilities, prices = st.floats(0.01, 0.99), st.floats(1.01, 50)


def growth(probability, odds, stake):
    return probability * np.log(1 + stake * (odds - 1)) + (1 - probability) * np.log(1 - stake)


@given(probabilities, prices, prices)
def test_the_stake_maximises_expected_log_wealth_over_both_sides(probability, lower, higher):
    bets = place_bets(*np.array([[probability], [lower], [higher]]))
    stakes = np.linspace(0, 0.999, 2000)
    best = max(
        growth(probability, lower, stakes).max(), growth(1 - probability, higher, stakes).max()
    )
    assert growth(bets.probability, bets.odds, bets.stake)[0] >= best - 1e-12


@given(probabilities)
def test_fair_odds_draw_no_bet(probability):
    assert (
        place_bets(*np.array([[probability], [1 / probability], [1 / (1 - probability)]])).stake[0]
        == 0
    )


def test_profit_by_hand():
    odds = np.array([3, 3, 1.5, np.nan]), np.array([1.4, 1.4, 1.5, np.nan])
    bets = place_bets(np.array([0.5, 0, 0.5, 0.9]), *odds, fraction=0.5)
    np.testing.assert_allclose(bets.profit(np.array([True] * 4)), [0.25, -0.5, 0, np.nan])


def test_a_bankroll_compounds_by_day_and_never_stakes_more_than_it_holds():
    stakes, profits = np.array([0.5, 0.8, 0.8, 0.1]), np.array([0.5, -0.8, 0.4, 0.1])
    run = compound(100, stakes, profits, np.array([1, 2, 2, 3]))
    assert (stakes * run.scale).tolist() == pytest.approx([50, 75, 75, 11.25])
    assert (run.final, run.drawdown) == pytest.approx((123.75, 0.25))
