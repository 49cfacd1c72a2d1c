"""Search for a pool's best bracket, and measure it on tournaments that the search never saw."""

from typing import NamedTuple

import numpy as np

from competition.arrays import Ints
from competition.bracket.points import Scoring
from competition.bracket.reach import RoundOdds
from competition.bracket.sampling import simulate
from submissions.picks.pool import Pool, promoted
from submissions.picks.strategies import most_points

MAX_POOL = 10_000
TOURNAMENTS = 30_000
CHAMPIONS_TRIED = 5


class PoolPicks(NamedTuple):
    picks: Ints
    win_chance: float
    expected_points_win_chance: float


def best_for_pool(
    odds: RoundOdds,
    public: RoundOdds,
    scoring: Scoring,
    permitted: RoundOdds,
    size: int,
    rng: np.random.Generator,
) -> PoolPicks:
    def fresh() -> Pool:
        return Pool.against(simulate(odds, TOURNAMENTS, rng), public, scoring, size, rng)

    bracket, usual, pool = odds.bracket, most_points(odds, scoring, permitted), fresh()
    final = len(usual) - 1
    crowned = (promoted(bracket, usual, final, line) for line in range(len(bracket.teams)))
    starts = sorted((picks for picks in crowned if permitted.allows(picks)), key=pool.win_chance)
    found = [pool.improve(picks, permitted) for picks in starts[-CHAMPIONS_TRIED:]]
    best = _with_play_in_favourites(max(found, key=pool.win_chance), usual, odds)
    pool = fresh()
    return PoolPicks(best, pool.win_chance(best), pool.win_chance(usual))


def _with_play_in_favourites(picks: Ints, usual: Ints, odds: RoundOdds) -> Ints:
    """A pool scores both teams of a play-in alike, so name the one that is likelier to be there."""
    berth = odds.bracket.berth
    for line in usual[odds.bracket.slot_rounds == 0]:
        picks = np.where(berth[picks] == berth[line], line, picks)
    return picks
