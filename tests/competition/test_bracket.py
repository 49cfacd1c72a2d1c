import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from competition.bracket.claims import Claim, parse_claim
from competition.bracket.evidence import condition
from competition.bracket.points import by_berth
from competition.bracket.public import read_public
from competition.bracket.sampling import simulate
from competition.bracket.tree import Bracket
from competition.errors import InputError
from competition.sources.data import open_data
from competition.tournament import Tournament
from tests.builders import brackets, every_tournament


def holds(claim, bracket, winners, losers):
    lost_in = [
        slot.round for slot, loser in zip(bracket.slots, losers, strict=True) if loser == claim.line
    ]
    exit_round = lost_in[0] if lost_in else 99
    met = claim.opponent is None or (claim.line, claim.opponent) in zip(
        winners, losers, strict=True
    )
    return (
        exit_round > claim.through
        and met
        and (not claim.then_loses or exit_round == claim.through + 1)
    )


@st.composite
def cases(draw):
    bracket, chances = draw(brackets())
    claims = []
    for number in range(draw(st.integers(0, 3))):
        slot = draw(st.sampled_from(bracket.slots))
        sides = (
            draw(st.integers(slot.start, slot.middle - 1)),
            draw(st.integers(slot.middle, slot.stop - 1)),
        )
        line, other = draw(st.permutations(sides))
        kinds = [(slot.round,), (slot.round - 1, True), (slot.round, False, other)]
        claims.append(Claim(f"claim {number}", line, *draw(st.sampled_from(kinds))))
    return bracket, chances, claims


@given(cases())
def test_conditioning_and_sampling_equal_enumeration(case):
    bracket, chances, claims = case
    worlds = [
        w
        for w in every_tournament(bracket, chances)
        if all(holds(c, bracket, *w[1:]) for c in claims)
    ]
    if not worlds:
        with pytest.raises(InputError, match=r"'claim \d' conflicts with 'claim \d'"):
            condition(bracket, chances, claims)
        return
    odds, expected = condition(bracket, chances, claims), np.zeros(chances.shape)
    for probability, winners, losers in worlds:
        expected[winners, losers] += probability / sum(world[0] for world in worlds)
    np.testing.assert_allclose(odds.victories, expected, atol=1e-12)
    for slot in bracket.slots:
        reach = odds.reach[slot.round, slot.start : slot.stop]
        exact = (expected * (bracket.meeting_round == slot.round)).sum(axis=1)
        np.testing.assert_allclose(reach, exact[slot.start : slot.stop], atol=1e-12)
        assert reach.sum() == pytest.approx(1)

    drawn, seen = simulate(odds, 20_000, np.random.default_rng(0)), np.zeros(chances.shape)
    np.add.at(seen, tuple(drawn), 1 / 20_000)
    np.testing.assert_allclose(seen, expected, atol=0.02)
    assert not seen[expected == 0].any()


@given(brackets())
def test_a_played_game_stands_even_if_the_forecast_ruled_it_out(case):
    bracket, chances = case
    slot = bracket.slots[0]
    chances[slot.start, slot.middle], chances[slot.middle, slot.start] = 0, 1
    upset = Claim("the upset", slot.start, slot.round, opponent=slot.middle)
    assert condition(bracket, chances, [], [upset]).reach[slot.round, slot.start] == pytest.approx(
        1
    )
    with pytest.raises(InputError, match="gives it no chance"):
        condition(bracket, chances, [upset])


@pytest.mark.parametrize(
    ("slots", "message"),
    [
        ({"A": ("W01", "W09")}, "seed W09 has no team"),
        ({"A": ("W01", "W01")}, "used twice"),
        ({"A": ("W01", "W02"), "B": ("W01", "W02")}, "one slot must be the final"),
        ({"A": ("B", "W01"), "B": ("B", "W02")}, "feeds itself"),
    ],
)
def test_broken_slots_are_named(slots, message):
    with pytest.raises(InputError, match=message):
        Bracket.build(2025, {"W01": 1, "W02": 2}, slots)


@pytest.mark.parametrize(
    ("words", "through", "then_loses"),
    [
        ("wins", 6, False),
        ("wins the title", 6, False),
        ("reaches Elite Eight", 3, False),
        ("makes the final", 5, False),
        ("WINS round 2", 2, False),
        ("loses in the first round", 0, True),
        ("exits in the Sweet Sixteen", 2, True),
    ],
)
def test_the_grammar(words, through, then_loses, data):
    tournament = Tournament(2025, "men", open_data(data))
    text = f"{tournament.names[int(tournament.bracket.teams[0])]} {words}"
    assert parse_claim(text, tournament.bracket, tournament.names) == (
        text,
        0,
        through,
        then_loses,
        None,
    )


def test_top_womens_seeds_host_two_rounds_and_the_men_never_do(data):
    for league, hosted in (("men", 0), ("women", 16 * 3 + 4)):
        history = open_data(data)[league].history(2025)
        first, second = history.bracket.teams[np.array(np.triu_indices(68, 1))]
        games = history.tournament_fixtures(first, second).filter(neutral=False)
        assert len(games) == hosted
        assert all(history.seeds[team] <= 4 for team in games["home"])


def test_every_espn_table_is_matched_to_its_field(shared, kaggle):
    data, files = open_data(kaggle), sorted((shared / "data/odds/picks").glob("espn_*"))
    assert len(files) == 15
    odds = {
        int(f.stem[-4:]): read_public(f, Tournament(int(f.stem[-4:]), "men", data)) for f in files
    }
    for season, team, round_, share in [
        (2008, "North Carolina", 6, 0.3149),
        (2014, "Florida", 4, 0.619),
        (2022, "Akron", 1, 0.091),
        (2023, "Alabama", 6, 0.254),
        (2025, "Duke", 5, 0.4458),
    ]:
        bracket = odds[season].bracket
        line = bracket.line_of[data["men"].names.find(team)]
        assert by_berth(bracket, odds[season].reach)[round_, line] == pytest.approx(
            share, abs=0.012
        )
    with pytest.raises(InputError, match="not in the men's 2015 tournament"):
        read_public(files[0], Tournament(2015, "men", data))
