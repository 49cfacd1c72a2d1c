"""Three exact ways to fill a bracket. Picks are a line for each slot."""

import numpy as np

from competition.arrays import Bools, Floats, Ints
from competition.bracket.points import Scoring
from competition.bracket.reach import RoundOdds
from competition.bracket.tree import Bracket

STRATEGIES = ("expected-points", "most-likely", "backward")

# Stands in for log 0, so that a fixed pick can force an outcome that has no chance.
_NO_CHANCE = -1e6


def choose(strategy: str, odds: RoundOdds, scoring: Scoring, permitted: RoundOdds) -> Ints:
    """`permitted` gives a chance to just those brackets that keep the fixed picks."""
    if strategy == "backward":
        return backward(odds, permitted)
    if strategy == "most-likely":
        return most_likely(odds, permitted)
    return most_points(odds, scoring, permitted)


def most_points(odds: RoundOdds, scoring: Scoring, permitted: RoundOdds) -> Ints:
    gains = scoring.expected(odds)
    gains[0] = 1e-9 * odds.reach[0]  # play-ins earn nothing, so the favourite breaks the tie
    by_pair = odds.bracket.by_pair(gains)
    return _maximum(odds.bracket, by_pair, np.zeros(gains.shape[1]), permitted)


def most_likely(odds: RoundOdds, permitted: RoundOdds) -> Ints:
    """A bracket's probability is its champion's, times each game's opponent given its winner."""

    def logs(values: Floats) -> Floats:
        return np.where(values > 0, np.log(np.maximum(values, 1e-300)), _NO_CHANCE)

    return _maximum(odds.bracket, logs(odds.opponents), logs(odds.reach[-1]), permitted)


def backward(odds: RoundOdds, permitted: RoundOdds) -> Ints:
    """The article's: the likeliest champion, then the likeliest team for each place left open."""
    bracket = odds.bracket
    # A team's opponent in round r got there by winning round r - 1.
    arrival = odds.reach[np.maximum(bracket.meeting_round - 1, 0), np.arange(len(bracket.teams))]
    opponents = np.where(permitted.opponents > 0, arrival, -1)
    champion = np.where(permitted.reach[-1] > 0, odds.reach[-1], -1).argmax()
    return _unfold(bracket, int(champion), opponents)


def _maximum(bracket: Bracket, by_pair: Floats, by_champion: Floats, permitted: RoundOdds) -> Ints:
    """Maximise the sum of by_pair[winner, loser] over the games, a round at a time."""
    by_pair = np.where(permitted.opponents > 0, by_pair, -np.inf)
    best, opponents = np.zeros(len(by_pair)), np.zeros_like(by_pair)
    for round_, slots in enumerate(bracket.slot_at):
        meet: Bools = bracket.meeting_round == round_
        opponents = np.where(meet, by_pair + best, opponents)
        best = best + np.where(slots >= 0, np.where(meet, opponents, -np.inf).max(axis=1), 0)
    champion = np.where(permitted.reach[-1] > 0, best + by_champion, -np.inf).argmax()
    return _unfold(bracket, int(champion), opponents)


def _unfold(bracket: Bracket, champion: int, opponents: Floats) -> Ints:
    """Fill from the final down, giving each winner the opponent that it ranks highest."""
    picks = np.full(len(bracket.slots), champion)
    for index in reversed(range(len(bracket.slots))):
        slot, winner = bracket.slots[index], picks[index]
        start, stop = (
            (slot.middle, slot.stop) if winner < slot.middle else (slot.start, slot.middle)
        )
        loser = start + opponents[winner, start:stop].argmax()
        for feeder, line in zip(bracket.feeders[index], sorted((winner, loser)), strict=True):
            if feeder >= 0:
                picks[feeder] = line
    return picks
