"""The tree that a slots file describes. Nothing here assumes 64 teams or six rounds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from competition.arrays import Bools, Ints
from competition.errors import InputError
from competition.phrases import listing

T = TypeVar("T", bound=np.generic)

MAX_FIELD = 1024
MAX_ROUNDS = 16
HOSTED_ROUNDS = 2


class Slot(NamedTuple):
    """A game between the winner of lines start:middle and the winner of lines middle:stop."""

    name: str
    round: int  # 0 for a play-in
    start: int
    middle: int
    stop: int


@dataclass(frozen=True, eq=False)
class Bracket:
    """Teams stand on lines, top to bottom, so that every slot covers a run of them.

    `slots` are in order of round, the final last.
    """

    season: int
    teams: Ints
    labels: tuple[str, ...]
    slots: tuple[Slot, ...]

    @classmethod
    def build(
        cls, season: int, seeds: Mapping[str, int], feeders: Mapping[str, tuple[str, str]]
    ) -> "Bracket":
        """From each seed's team and each slot's two feeding seeds or slots."""
        labels, placed = _walk(season, seeds, feeders)
        depth = max((depth for _, depth, *_ in placed if depth >= 0), default=0)
        slots = [
            Slot(name, depth - up + 1 if up >= 0 else 0, *lines) for name, up, *lines in placed
        ]
        return cls(
            season,
            np.array([seeds[label] for label in labels], np.int64),
            tuple(labels),
            tuple(sorted(slots, key=lambda slot: (slot.round, slot.start))),
        )

    @property
    def rounds(self) -> int:
        """The number of rounds after the play-ins."""
        return self.slots[-1].round

    @cached_property
    def seeds(self) -> Ints:
        return np.array([int(re.sub(r"\D", "", label)[:4] or 0) for label in self.labels])

    @cached_property
    def seed_of(self) -> dict[int, int]:
        return dict(zip(self.teams.tolist(), self.seeds.tolist(), strict=True))

    @cached_property
    def line_of(self) -> dict[int, int]:
        return {team: line for line, team in enumerate(self.teams.tolist())}

    @cached_property
    def berth(self) -> Ints:
        """Each line's place in the main draw, as its first line: a play-in's teams share one."""
        berth = np.arange(len(self.teams))
        for slot in self.slots:
            if slot.round == 0:
                berth[slot.start : slot.stop] = slot.start
        return berth

    @cached_property
    def slot_at(self) -> Ints:
        """Rounds x lines: the slot that a line plays in that round, or -1 for a bye."""
        slot_at = np.full((self.rounds + 1, len(self.teams)), -1)
        for index, slot in enumerate(self.slots):
            slot_at[slot.round, slot.start : slot.stop] = index
        return slot_at

    @cached_property
    def feeders(self) -> list[tuple[int, int]]:
        """The two slots that feed each slot, with -1 where a seed does."""
        spanning = {(slot.start, slot.stop): index for index, slot in enumerate(self.slots)}
        return [
            (
                spanning.get((slot.start, slot.middle), -1),
                spanning.get((slot.middle, slot.stop), -1),
            )
            for slot in self.slots
        ]

    @cached_property
    def slot_rounds(self) -> Ints:
        return np.array([slot.round for slot in self.slots])

    @cached_property
    def meeting_round(self) -> Ints:
        """Lines x lines: the one round in which two teams can meet; -1 on the diagonal."""
        meeting = np.full((len(self.teams),) * 2, -1)
        for slot in self.slots:
            meeting[slot.start : slot.middle, slot.middle : slot.stop] = slot.round
        return np.asarray(np.maximum(meeting, meeting.T))

    def by_pair(self, by_round: NDArray[T]) -> NDArray[T]:
        """From rounds x lines to lines x lines: the row's value in the round where they meet."""
        return by_round[self.meeting_round, np.arange(len(self.teams))[:, None]]

    def lines(self, teams: Ints) -> Ints:
        """Each team's line, or -1 outside the field."""
        order = np.argsort(self.teams)
        lines = order[np.minimum(np.searchsorted(self.teams[order], teams), len(order) - 1)]
        return np.where(self.teams[lines] == teams, lines, -1)

    def round_of(self, team: Ints, other: Ints) -> Ints:
        """The round in which each pair can meet, or -1."""
        first, second = self.lines(team), self.lines(other)
        return np.where((first >= 0) & (second >= 0), self.meeting_round[first, second], -1)

    def hosts(self, team: Ints, other: Ints) -> Bools:
        """Whether `team` is its pod's top seed and would meet `other` there."""
        in_pod = (self.meeting_round <= HOSTED_ROUNDS) & (self.meeting_round >= 0)
        is_top = (in_pod & (self.seeds[None, :] <= self.seeds[:, None])).sum(axis=1) == 0
        rounds = self.round_of(team, other)
        return np.asarray(is_top[self.lines(team)] & (rounds >= 1) & (rounds <= HOSTED_ROUNDS))

    def round_name(self, round_: int) -> str:
        if round_ == 0:
            return "Play-in"
        named = {0: "Final", 1: "Final Four", 2: "Elite Eight", 3: "Sweet 16"}
        return named.get(self.rounds - round_, f"Round of {2 ** (self.rounds - round_ + 1)}")


def _walk(
    season: int, seeds: Mapping[str, int], feeders: Mapping[str, tuple[str, str]]
) -> tuple[list[str], list[tuple[str, int, int, int, int]]]:
    """The seeds from top to bottom, and each slot with its depth (-1 for a play-in) and lines."""

    def broken(problem: str) -> InputError:
        return InputError(f"the {season} seeds and slots do not make a bracket: {problem}")

    if len(seeds) > MAX_FIELD:
        raise broken(f"{len(seeds):,} teams are past the limit of {MAX_FIELD:,}")
    finals = feeders.keys() - {name for pair in feeders.values() for name in pair}
    if len(finals) != 1:
        raise broken(
            f"one slot must be the final, but these feed nothing: {listing(sorted(finals))}"
        )
    labels: list[str] = []
    placed: list[tuple[str, int, int, int, int]] = []

    def visit(name: str, depth: int) -> None:
        if name not in feeders:
            if name not in seeds or name in labels:
                raise broken(f"seed {name} has no team, or is used twice")
            labels.append(name)
            return
        if depth > MAX_ROUNDS:
            raise broken(f"slot {name} feeds itself, or lies past {MAX_ROUNDS} rounds")
        upper, lower = feeders[name]
        start = len(labels)
        visit(upper, depth + 1)
        middle = len(labels)
        visit(lower, depth + 1)
        is_play_in = len(labels) - start == 2 and upper[:3] == lower[:3] and depth > 0
        placed.append((name, -1 if is_play_in else depth, start, middle, len(labels)))

    visit(finals.pop(), 0)
    if len({seeds[label] for label in labels}) != len(seeds):
        raise broken(
            f"a team is seeded twice or has no slot ({listing(seeds.keys() - set(labels))})"
        )
    return labels, placed
