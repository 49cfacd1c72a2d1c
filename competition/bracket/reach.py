"""Exact inference on the bracket: one pass up the tree and one down.

Arrays are rounds x lines, with the play-ins as round 0. A team with a bye counts as winning it.
"""

from dataclasses import dataclass

import numpy as np

from competition.arrays import Bools, Floats, Ints
from competition.bracket.tree import Bracket


@dataclass(frozen=True, eq=False)
class RoundOdds:
    """The tournament's distribution, given the evidence."""

    bracket: Bracket
    reach: Floats  # P(the team wins the round)
    opponents: Floats  # lines x lines: P(it met the column | the row wins their round)

    @property
    def victories(self) -> Floats:
        """Lines x lines: P(the row meets and beats the column)."""
        return self.bracket.by_pair(self.reach) * self.opponents

    @property
    def can_meet(self) -> Bools:
        victories = self.victories
        return np.asarray(victories + victories.T > 0)

    def allows(self, picks: Ints) -> bool:
        """Whether each slot's pick, a line, has a chance of winning it."""
        return bool((self.reach[self.bracket.slot_rounds, picks] > 0).all())


def is_certain(probability: Floats) -> Bools:
    """Equal to 1, but for the rounding of the two passes."""
    return probability > 1 - 1e-9


def round_odds(bracket: Bracket, chances: Floats, allowed: Bools | None = None) -> RoundOdds | None:
    """`chances` is P(row beats column); `allowed` says who may win each round.

    None when the evidence has no probability.
    """
    opponents = np.zeros_like(chances)
    below = np.ones(len(chances))
    for round_, slots in enumerate(bracket.slot_at):
        weights = chances * below * (bracket.meeting_round == round_)
        wins = weights.sum(axis=1)
        opponents += weights / np.where(wins > 0, wins, 1)[:, None]
        below = below * np.where(slots >= 0, wins, 1) * (1 if allowed is None else allowed[round_])
        # Each slot is normalised so that long chains of upsets cannot underflow.
        totals = np.where(slots >= 0, np.bincount(slots + 1, below)[slots + 1], 1)
        if not totals.all():
            return None
        below = below / totals
    reach = [below]
    for round_ in range(bracket.rounds, 0, -1):
        beaten = reach[-1] @ (opponents * (bracket.meeting_round == round_))
        reach.append(reach[-1] + beaten)
    return RoundOdds(bracket, np.minimum(reach[::-1], 1), opponents)
