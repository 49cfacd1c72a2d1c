"""Many entries at once: found, read on every core, and cut down to the games that matter."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeAlias, TypeVar

import numpy as np
import polars as pl

from compete.api.judging import Judge, as_list, held_by, require_leagues, require_seasons
from competition.arrays import Floats, Ints
from competition.bracket.picks import Filled
from competition.entry import Entry
from competition.errors import InputError
from competition.files import file_at, files_in, is_collection
from competition.forecast import Forecast
from competition.notes import progress
from competition.outcomes import Outcomes
from competition.pairs import format_ids
from competition.rules import (
    FIRST_COMBINED_SEASON,
    LEAGUES,
    Metric,
    Seasons,
    chosen_leagues,
    tournament_seasons,
)
from competition.tables import TableSource
from competition.tournament import Tournament, seasons_of
from evaluators.live import Finishes, finishes, simulate_endings
from evaluators.losses import losses

T = TypeVar("T")
Entries: TypeAlias = TableSource | Sequence[TableSource] | Mapping[str, TableSource]

# Entries are sampled until one kind has a clear lead over all the others.
CLEAR_LEAD, MOST_SAMPLED = 4, 15


@dataclass(frozen=True)
class Read(Generic[T]):
    names: list[str]
    values: list[T]
    rejected: pl.DataFrame


def named_sources(entries: Entries) -> dict[str, TableSource]:
    """Files go by their name, or by their path where two share one."""
    if isinstance(entries, Mapping):
        found = list(entries.items())
    else:
        found = []
        for number, source in enumerate(as_list(entries), 1):
            if not isinstance(source, str | os.PathLike):
                found.append((f"entry {number}", source))
            elif is_collection(source):
                found += [(str(Path(source, file.name)), file) for file in files_in(source)]
            else:
                found.append((os.fspath(source), file_at(source)))
        shared = Counter(Path(path).name for path, _ in found)
        found = [(p if shared[Path(p).name] > 1 else Path(p).name, source) for p, source in found]
    if not found:
        raise InputError(f"{entries} holds no entries; give CSV files, or a folder or zip of them")
    return dict(found)


def contest_of(
    judge: Judge, sources: Mapping[str, TableSource], season: Seasons | None, league: str | None
) -> tuple[list[Tournament], Entry | Filled]:
    """The tournaments to score, and a typical submission, from a sample of the entries."""
    seasons, errors = tournament_seasons(season), []

    def described(name: str) -> tuple[object, Entry | Filled] | None:
        try:
            read = judge.read(sources[name], name)
            return (read.table.layout, *held_by(read, seasons)), read
        except InputError as error:
            errors.append(error)
            return None

    names = list(sources)
    stride = max(len(names) // CLEAR_LEAD, 1)
    spread = (name for offset in range(stride) for name in names[offset::stride])
    votes: Counter[object] = Counter()
    examples = {}
    for kind, read in filter(None, map(described, spread)):
        votes[kind] += 1
        examples[kind] = read
        if 2 * max(votes.values()) - votes.total() >= CLEAR_LEAD or votes.total() >= MOST_SAMPLED:
            break
    if not votes:
        raise InputError(f"no entry can be read; the first: {errors[0]}")
    typical = examples[votes.most_common(1)[0][0]]
    held = held_by(typical, seasons)
    years = seasons or sorted({year for year, _ in held})
    combined = years[-1] >= FIRST_COMBINED_SEASON and isinstance(typical, Entry)
    leagues = chosen_leagues(league, LEAGUES if combined else dict.fromkeys(n for _, n in held))
    return [Tournament(year, name, judge.data) for year in years for name in leagues], typical


def read_all(
    judge: Judge, sources: Mapping[str, TableSource], keep: Callable[[Entry | Filled], T]
) -> Read[T]:
    """Only what `keep` returns stays in memory. A broken entry is set aside with its reason."""

    def attempt(name: str) -> tuple[T | None, str | None]:
        try:
            return keep(judge.read(sources[name], name)), None
        except InputError as error:
            return None, str(error)

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        attempts = list(progress("Reading entries", pool.map(attempt, sources), len(sources)))
    finally:
        pool.shutdown(cancel_futures=True)
    named = list(zip(sources, attempts, strict=True))
    kept = {name: value for name, (value, _) in named if value is not None}
    rejected = [(name, reason) for name, (_, reason) in named if reason is not None]
    if not kept:
        raise InputError(f"every entry was rejected; the first: {rejected[0][1]}")
    schema = {"name": pl.String, "reason": pl.String}
    return Read(list(kept), list(kept.values()), pl.DataFrame(rejected, schema, orient="row"))


@dataclass(frozen=True)
class Field:
    """Entries x games played, and entries x pairs still open (NaN where an entry lacks one)."""

    names: list[str]
    played: Floats
    open: Floats
    rejected: pl.DataFrame

    @classmethod
    def of(cls, judge: Judge, sources: Mapping[str, TableSource], outcomes: Outcomes) -> "Field":
        keys, count = np.r_[outcomes.keys, outcomes.open_keys], len(outcomes.keys)
        ids = format_ids(keys)
        scored = [tournament for tournament, games in outcomes.played.items() if len(games)]

        def probabilities(entry: Entry | Filled) -> tuple[Floats, Floats]:
            if isinstance(entry, Filled):
                raise InputError(f"{entry.name} holds filled brackets, not ID,Pred rows")
            values = entry.at(keys, ids)
            if np.isnan(values[:count]).any():
                require_seasons(entry.name, entry.tournaments, seasons_of(scored))
                require_leagues(entry.name, entry.tournaments, (t.league for t in scored))
                entry.covering(outcomes.keys)
            # Open pairs are many and are only simulated, so half the precision will do.
            return values[:count].copy(), values[count:].astype(np.float32)

        read = read_all(judge, sources, probabilities)
        played, open_pairs = map(np.stack, zip(*read.values, strict=True))
        return cls(read.names, played, open_pairs, read.rejected)

    def led_by(self, name: str, played: Floats, open_pairs: Floats) -> "Field":
        """The field with this entry first, and without its own copy."""
        open_pairs = open_pairs.astype(self.open.dtype)
        is_same = (self.played == played).all(axis=1) & (self.open == open_pairs).all(axis=1)
        others = np.delete(np.arange(len(self.names)), np.flatnonzero(is_same)[:1])
        return Field(
            [name, *(self.names[row] for row in others)],
            np.vstack([played, self.played[others]]),
            np.vstack([open_pairs, self.open[others]]),
            self.rejected,
        )

    def prospects(
        self, outcomes: Outcomes, metric: Metric, truth: Entry | None, count: int, random_seed: int
    ) -> Finishes:
        """How the `complete` entries finish, under `truth` or else their median forecast."""
        keys, rows = outcomes.open_keys, self.complete
        priced = self.open if len(rows) == len(self.open) else self.open[rows]
        chances = truth.covering(keys, "open pair") if truth else np.median(priced, axis=0)
        endings = simulate_endings(outcomes, Forecast(keys, chances), count, random_seed)
        so_far = losses(metric, self.played[rows], outcomes.lower_won).values.sum(axis=1)
        return finishes(metric, so_far, priced, endings)

    @property
    def complete(self) -> Ints:
        """The entries that price every game still possible."""
        return np.flatnonzero(~np.isnan(self.open).any(axis=1))
