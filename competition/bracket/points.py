"""A pool's scoring."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from competition.arrays import Floats
from competition.bracket.reach import RoundOdds
from competition.bracket.tree import Bracket
from competition.errors import InputError, amounts, require_between

MAX_POINTS = 1_000_000


@dataclass(frozen=True)
class Scoring:
    """Points for a right pick. Play-ins earn none, and their two teams count as one pick."""

    points: Sequence[float] = ()  # by round; ESPN's 10, 20, 40, ... when empty
    seed_bonus: float = 0  # times the winner's seed
    upset_bonus: float = 0  # times the seeds by which the winner was the worse team

    def __post_init__(self) -> None:
        require_between("--seed-bonus", self.seed_bonus, 0, MAX_POINTS)
        require_between("--upset-bonus", self.upset_bonus, 0, MAX_POINTS)

    @classmethod
    def parse(
        cls, points: str | Sequence[float] | None, seed_bonus: float, upset_bonus: float
    ) -> "Scoring":
        return cls(amounts("--points", points), seed_bonus, upset_bonus)

    def of_victories(self, bracket: Bracket) -> Floats:
        """Lines x lines: the points for having picked the row when it beats the column."""
        by_round = self.points or [10.0 * 2**round_ for round_ in range(bracket.rounds)]
        if len(by_round) != bracket.rounds:
            raise InputError(f"--points has {len(by_round)} values for {bracket.rounds} rounds")
        seeds = bracket.seeds[:, None]
        bonus = self.seed_bonus * seeds + self.upset_bonus * np.maximum(seeds - seeds.T, 0)
        points = np.array([0, *by_round])[bracket.meeting_round] + bonus
        return np.where(bracket.meeting_round > 0, points, 0)

    def expected(self, odds: RoundOdds) -> Floats:
        """Rounds x lines: the expected points for picking that team to win that round."""
        bracket = odds.bracket
        earned = odds.victories * self.of_victories(bracket)
        gains = [
            (earned * (bracket.meeting_round == r)).sum(axis=1) for r in range(bracket.rounds + 1)
        ]
        return by_berth(bracket, np.array(gains))


def by_berth(bracket: Bracket, values: Floats) -> Floats:
    """Give both teams of each play-in the sum of their values."""
    return np.asarray(values @ (bracket.berth[:, None] == bracket.berth[None, :]))
