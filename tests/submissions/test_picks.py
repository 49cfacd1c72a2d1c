from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from competition.bracket.claims import Claim
from competition.bracket.evidence import condition, possibilities
from competition.bracket.points import Scoring
from competition.bracket.sampling import simulate
from competition.bracket.tree import Bracket
from submissions.picks.pool import Pool, _share_of_first
from submissions.picks.strategies import STRATEGIES, backward, choose, most_likely, most_points
from tests.builders import brackets, every_tournament

QUITE_GOOD, ALSO_GOOD, DECENT, TERRIBLE = range(4)


def points_of(bracket, scoring, picks, winners, losers):
    right = bracket.berth[picks] == bracket.berth[winners]
    return (right * scoring.of_victories(bracket)[winners, losers]).sum()


def test_the_articles_four_teams():
    slots = {"R1": ("W01", "W02"), "R2": ("W03", "W04"), "R3": ("R1", "R2")}
    bracket = Bracket.build(2013, {f"W0{n + 1}": n for n in range(4)}, slots)
    upper = np.array([[0, 0.51, 0.6, 0.99], [0, 0, 0.6, 0.99], [0, 0, 0, 0.99], [0, 0, 0, 0]])
    odds, free = (
        condition(bracket, upper + np.tril(1 - upper.T, -1), []),
        possibilities(bracket, []),
    )
    assert odds.reach[-1, [DECENT, QUITE_GOOD]].round(3).tolist() == [0.396, 0.308]
    assert backward(odds, free).tolist() == [QUITE_GOOD, DECENT, DECENT]
    assert most_likely(odds, free).tolist() == [QUITE_GOOD, DECENT, QUITE_GOOD]


@given(brackets(), st.floats(0, 3), st.floats(0, 3))
def test_exact_strategies_equal_enumeration(case, seed_bonus, upset_bonus):
    bracket, chances = case
    scoring, worlds = Scoring((), seed_bonus, upset_bonus), list(every_tournament(bracket, chances))
    odds, free = condition(bracket, chances, []), possibilities(bracket, [])
    assert most_likely(odds, free).tolist() == max(worlds, key=lambda world: world[0])[1].tolist()

    def expected(picks):
        return sum(p * points_of(bracket, scoring, picks, *world) for p, *world in worlds)

    picks = most_points(odds, scoring, free)
    assert expected(picks) == pytest.approx(max(expected(winners) for _, winners, _ in worlds))
    assert scoring.expected(odds)[bracket.slot_rounds, picks].sum() == pytest.approx(
        expected(picks)
    )


@given(brackets())
def test_backward_selection_is_the_best_bracket_from_the_final_down(case):
    bracket, chances = case
    odds = condition(bracket, chances, [])
    candidates = [winners for _, winners, _ in every_tournament(bracket, chances)]
    best = max(candidates, key=lambda picks: odds.reach[bracket.slot_rounds, picks][::-1].tolist())
    assert backward(odds, possibilities(bracket, [])).tolist() == best.tolist()


@given(brackets(), st.sampled_from(STRATEGIES))
def test_a_fixed_pick_is_kept_in_a_whole_bracket(case, strategy):
    bracket, chances = case
    odds = condition(bracket, chances, [])
    outsider = int(odds.reach[-1].argmin())
    permitted = possibilities(bracket, [Claim("", outsider, bracket.rounds)])
    picks = choose(strategy, odds, Scoring(), permitted).tolist()
    assert picks[-1] == outsider
    assert picks in [winners.tolist() for _, winners, _ in every_tournament(bracket, chances)]


def test_the_share_of_first_equals_enumeration_of_the_rivals():
    crowd = [0, 1, 1, 2, 2, 2, 4]
    shares = _share_of_first(np.bincount(crowd, minlength=6)[None], len(crowd), 3)[0]
    for score, share in enumerate(shares):
        groups = list(combinations(crowd, 3))
        won = sum(1 / (1 + group.count(score)) for group in groups if max(group) <= score)
        assert share == pytest.approx(won / len(groups))


@given(brackets())
def test_a_pools_chance_agrees_with_enumeration_and_search_never_lowers_it(case):
    bracket, chances = case
    rng, scoring, worlds = (
        np.random.default_rng(0),
        Scoring(),
        list(every_tournament(bracket, chances)),
    )
    odds, public = condition(bracket, chances, []), possibilities(bracket, [])
    pool = Pool.against(simulate(odds, 3000, rng), public, scoring, 2, rng)
    picks, exact = worlds[0][1], 0
    for p, *world in worlds:
        rivals = np.array([points_of(bracket, scoring, rival, *world) for _, rival, _ in worlds])
        exact += p * (np.sign(points_of(bracket, scoring, picks, *world) - rivals).mean() + 1) / 2
    assert pool.win_chance(picks) == pytest.approx(exact, abs=0.03)
    better = pool.improve(picks, public)
    assert pool.win_chance(better) >= pool.win_chance(picks)
    assert better.tolist() in [winners.tolist() for _, winners, _ in worlds]
