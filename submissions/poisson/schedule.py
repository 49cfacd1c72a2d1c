"""A season's games, summed by pair of teams and laid out for the updates."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from competition.arrays import Bools, Floats, Ints

# Wide enough for a college season's opponents, so that a team is nearly always one row.
ROW_WIDTH = 30


class Games(NamedTuple):
    """A row a game, on team indices. Scores may be fractional; `hosted` is false when neutral."""

    home: Ints
    away: Ints
    home_score: Floats
    away_score: Floats
    hosted: Bools
    weight: Floats


class Schedule(NamedTuple):
    """A row a team and a cell an opponent, so that storage is linear in the games.

    A team with more opponents than fit continues in overflow rows below the teams' own.
    Unused cells and padded teams hold zeros and change nothing.
    """

    opponent: Any
    mirror: Any  # the flat position of the same pair, seen from the opponent
    scored: Any
    played: Any
    hosted: Any
    visited: Any
    overflow_team: Any
    conference: Any  # None when K2 is 0
    is_shared: Any  # by factor: true for the K2 that every member holds a copy of
    share: Any  # teams x factors: 1, or 1/members for a copy, so that each counts once
    is_team: Any
    host_points: Any
    log_factorials: Any


def lay_out(
    games: Games,
    conference: Ints,
    team_factors: int = 1,
    conference_factors: int = 0,
    padded_teams: int = 0,
) -> Schedule:
    """Arrange `games` for teams in the given conferences. Equal padding shares one compilation."""
    teams = max(len(conference), padded_teams)
    padding = (0, teams - len(conference))
    team, opponent = np.r_[games.home, games.away], np.r_[games.away, games.home]
    pairs, pair_of_side = np.unique(team * teams + opponent, return_inverse=True)
    cell_of_pair, overflow_team = _cells(pairs // teams, teams)
    cell, size = cell_of_pair[pair_of_side], (teams + len(overflow_team)) * ROW_WIDTH

    def summed(values: Floats) -> Any:
        return np.bincount(cell, values, size).astype(np.float32).reshape(-1, ROW_WIDTH)

    def placed(values: Ints, unused: ArrayLike) -> Any:
        cells = np.broadcast_to(unused, size).astype(np.int32)
        cells[cell] = values
        return cells.reshape(-1, ROW_WIDTH)

    weight, points = np.tile(games.weight, 2), np.r_[games.home_score, games.away_score]
    hosting, nothing = games.weight * games.hosted, np.zeros(len(games.home))
    is_shared = np.arange(team_factors + conference_factors) >= team_factors
    share = np.where(is_shared, 1 / np.bincount(conference)[conference, None], 1)
    return Schedule(
        opponent=placed(opponent, 0),
        mirror=placed(np.roll(cell, len(games.home)), np.arange(size)),
        scored=summed(weight * points),
        played=summed(weight),
        hosted=summed(np.r_[hosting, nothing]),
        visited=summed(np.r_[nothing, hosting]),
        overflow_team=overflow_team.astype(np.int32),
        conference=np.pad(conference, padding).astype(np.int32) if conference_factors else None,
        is_shared=is_shared,
        share=np.pad(share, (padding, (0, 0))),
        is_team=np.pad(np.ones(len(conference), np.float32), padding),
        host_points=np.float32((hosting * games.home_score).sum()),
        log_factorials=np.float64((weight * gammaln(points + 1)).sum()),
    )


def _cells(team: Ints, teams: int) -> tuple[Ints, Ints]:
    """The flat cell of each pair (sorted by `team`), and the team of each overflow row."""
    opponents = np.bincount(team, minlength=teams)
    place = np.arange(len(team)) - (np.cumsum(opponents) - opponents)[team]
    extra_rows = np.maximum(opponents - 1, 0) // ROW_WIDTH
    first_extra = teams + np.cumsum(extra_rows) - extra_rows
    row = np.where(place < ROW_WIDTH, team, first_extra[team] + place // ROW_WIDTH - 1)
    return row * ROW_WIDTH + place % ROW_WIDTH, np.repeat(np.arange(teams), extra_rows)
