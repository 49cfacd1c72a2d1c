"""Filled brackets against the results: Kaggle's 2024 Brier score, and pool points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from competition.arrays import Floats, Ints
from competition.bracket.claims import Claim
from competition.bracket.evidence import possibilities
from competition.bracket.points import Scoring, by_berth
from competition.bracket.reach import is_certain
from competition.bracket.tree import Bracket


class Standing(NamedTuple):
    """Scored slots x lines, by berth: what the results so far say of each possible pick."""

    bracket: Bracket
    is_decided: Floats  # one value a slot
    won: Floats
    earned: Floats
    at_most: Floats  # what the pick can still earn

    @classmethod
    def of(cls, bracket: Bracket, played: Sequence[Claim], scoring: Scoring) -> "Standing":
        odds, rounds = possibilities(bracket, played), bracket.slot_rounds
        scored = np.flatnonzero(rounds > 0)
        inside = bracket.slot_at[rounds[scored]] == scored[:, None]
        reach = odds.reach[rounds[scored]] * inside
        won = is_certain(reach)
        values = np.where(odds.victories > 0, scoring.of_victories(bracket), 0)
        best = np.array(
            [(values * (bracket.meeting_round == r)).max(axis=1) for r in rounds[scored]]
        )
        same_berth = bracket.berth[:, None] == bracket.berth[None, :]
        return cls(
            bracket,
            np.asarray(won.any(axis=1), np.float64),
            by_berth(bracket, won.astype(np.float64)),
            by_berth(bracket, best * won),
            ((best * inside * ~won)[:, :, None] * same_berth).max(axis=1),
        )

    def points(self, picks: Ints) -> tuple[float, float, int]:
        """One bracket's points, the most that it can still add, and its right picks."""
        slots = np.arange(len(picks))
        earned, at_most, right = (
            v[slots, picks].sum() for v in (self.earned, self.at_most, self.won)
        )
        return float(earned), float(at_most), int(right)

    def brier_by_round(self, picks: Ints) -> Floats:
        """For slots x brackets of picks; NaN for a round with no result yet.

        Each berth of a decided slot adds (its share of the brackets - whether it won) squared.
        """
        bracket = self.bracket
        lines = len(bracket.teams)
        shares = np.array([np.bincount(row, minlength=lines) for row in picks]) / picks.shape[1]
        is_berth = bracket.berth == np.arange(lines)
        errors = ((shares - self.won) ** 2 * is_berth).sum(axis=1)
        slots = [slot for slot in bracket.slots if slot.round > 0]
        berths = np.array([is_berth[slot.start : slot.stop].sum() for slot in slots])
        rounds = [slot.round - 1 for slot in slots]
        counts = np.bincount(rounds, berths * self.is_decided)
        return np.bincount(rounds, errors * self.is_decided) / np.where(counts > 0, counts, np.nan)
