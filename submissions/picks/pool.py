"""A bracket's chance of finishing first among rivals who pick like the public."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from competition.arrays import Bools, Floats, Ints
from competition.bracket.points import Scoring
from competition.bracket.reach import RoundOdds
from competition.bracket.sampling import Simulations, simulate
from competition.bracket.tree import Bracket

_LEVELS = 1000  # scores are counted in whole steps, and in at most about this many
_TOURNAMENTS_A_CROWD = 500


@dataclass(frozen=True, eq=False)
class Pool:
    """Simulated tournaments, each with what any score is worth against the rivals."""

    bracket: Bracket
    berths: Ints  # slots x tournaments: who won
    points: Ints  # slots x tournaments: what picking them earns, in steps
    worth: Floats  # tournaments x scores: the expected share of first place

    @classmethod
    def against(
        cls,
        tournaments: Simulations,
        public: RoundOdds,
        scoring: Scoring,
        size: int,
        rng: np.random.Generator,
    ) -> "Pool":
        bracket = public.bracket
        points = _in_steps(bracket, scoring)[tournaments.winners, tournaments.losers]
        berths = bracket.berth.astype(np.int16)[tournaments.winners]
        levels = int(points.sum(axis=0).max()) + 1
        worth, crowd = np.empty((points.shape[1], levels), np.float32), max(1000, 2 * size)
        for first in range(0, len(worth), _TOURNAMENTS_A_CROWD):
            some = slice(first, first + _TOURNAMENTS_A_CROWD)
            rivals = bracket.berth[simulate(public, crowd, rng).winners]
            scores = (
                _spread(bracket, berths[:, some], points[:, some]) @ _spread(bracket, rivals, 1).T
            )
            cells = scores.astype(np.int64) + np.arange(len(scores))[:, None] * levels
            tied = np.bincount(cells.ravel(), minlength=len(scores) * levels).reshape(-1, levels)
            worth[some] = _share_of_first(tied, crowd, size - 1)
        return cls(bracket, berths, points, worth)

    def win_chance(self, picks: Ints) -> float:
        return self._chance(self._cells(picks))

    def improve(self, picks: Ints, permitted: RoundOdds) -> Ints:
        """Local search: send one team to one slot, while that raises the chance."""
        cells, improved = self._cells(picks), True
        best = self._chance(cells)
        while improved:
            improved = False
            for index, line in self._moves(permitted):
                if self.bracket.berth[picks[index]] == self.bracket.berth[line]:
                    continue
                trial = promoted(self.bracket, picks, index, line)
                moved = cells.copy()
                for slot in np.flatnonzero(trial != picks).tolist():
                    moved += self._earned(slot, trial[slot])
                    moved -= self._earned(slot, picks[slot])
                if (chance := self._chance(moved)) > best and permitted.allows(trial):
                    picks, cells, best, improved = trial, moved, chance, True
        return picks

    def _moves(self, permitted: RoundOdds) -> Iterator[tuple[int, int]]:
        """Later slots first, and only teams that win there often enough to judge."""
        bracket = self.bracket
        for index in reversed(np.flatnonzero(bracket.slot_rounds > 0).tolist()):
            slot = bracket.slots[index]
            wins = np.bincount(self.berths[index, :2000], minlength=slot.stop)[
                bracket.berth[: slot.stop]
            ]
            for line in range(slot.start, slot.stop):
                if wins[line] >= 10 and permitted.reach[slot.round, line] > 0:
                    yield index, line

    def _earned(self, slot: int, line: int) -> Ints:
        return np.asarray((self.berths[slot] == int(self.bracket.berth[line])) * self.points[slot])

    def _cells(self, picks: Ints) -> Ints:
        scores = sum(self._earned(slot, line) for slot, line in enumerate(picks))
        return np.asarray(scores + np.arange(len(self.worth)) * self.worth.shape[1])

    def _chance(self, cells: Ints) -> float:
        return float(self.worth.ravel().take(cells).mean())


def promoted(bracket: Bracket, picks: Ints, index: int, line: int) -> Ints:
    """`line` wins through slot `index`, and goes as far as the team that it displaces."""
    on_its_path: Bools = np.isin(np.arange(len(picks)), bracket.slot_at[:, line])
    later = bracket.slot_rounds > bracket.slot_rounds[index]
    return np.where(on_its_path & (~later | (picks == picks[index])), line, picks)


def _in_steps(bracket: Bracket, scoring: Scoring) -> Ints:
    """Exact where the points share a large enough divisor, as every usual scoring does."""
    values = scoring.of_victories(bracket)
    divisor = np.gcd.reduce(np.round(values * 1000).astype(np.int64).ravel()) / 1000
    by_round = [np.median(values[bracket.meeting_round == r]) for r in bracket.slot_rounds]
    step = max(divisor, float(sum(by_round)) / _LEVELS, values.max() / _LEVELS, 1e-9)
    return np.round(values / step).astype(np.int16)


def _spread(bracket: Bracket, berths: Ints, values: Ints | int) -> Floats:
    """Brackets x (round, berth), so that one matrix product scores every rival."""
    lines, count = len(bracket.teams), berths.shape[1]
    spread = np.zeros((count, (bracket.rounds + 1) * lines), np.float32)
    spread[np.arange(count), bracket.slot_rounds[:, None] * lines + berths] = values
    return spread[:, lines:]


def _share_of_first(tied: Ints, crowd: int, rivals: int) -> Floats:
    """For each score, the share of first among `rivals` drawn from the crowd without replacement.

    With b of the crowd below and t level, it is [C(b+t+1, n+1) - C(b, n+1)] / [(t+1) C(crowd, n)],
    which, unlike a power of the share below, has no bias.
    """
    log_factorial = np.r_[0, np.log(np.arange(1, crowd + 2)).cumsum()]

    def log_ways(n: Ints | int, k: int) -> Floats:
        return np.asarray(log_factorial[n] - log_factorial[k] - log_factorial[np.maximum(n - k, 0)])

    counts = np.arange(crowd + 2)
    ways = np.exp(log_ways(counts, rivals + 1) - log_ways(crowd, rivals)) * (counts > rivals)
    up_to = tied.cumsum(axis=1)
    return np.asarray((ways[up_to + 1] - ways[up_to - tied]) / (tied + 1))
