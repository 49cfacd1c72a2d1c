"""Scores for filled brackets: a pool's points, or the Brier score of Kaggle's 2024 contest."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from compete.api.field import read_all
from compete.api.judging import Judge
from competition.bracket.picks import Filled
from competition.bracket.points import Scoring
from competition.entry import Entry
from competition.errors import InputError
from competition.outcomes import Outcomes
from competition.tables import TableSource
from evaluators.comparison.ranking import ranks
from evaluators.portfolio import Standing


@dataclass(frozen=True)
class FilledScore:
    """`brier` is set for a portfolio; `points` and `possible` (still to earn) for a picks file."""

    name: str
    season: int
    games: int
    brier: float | None
    points: float | None
    possible: float | None
    leagues: pl.DataFrame


@dataclass(frozen=True)
class FilledBoard:
    season: int
    by: str
    games: int
    entries: pl.DataFrame
    rejected: pl.DataFrame


class FilledJudge:
    def __init__(self, outcomes: Outcomes, scoring: Scoring) -> None:
        outcomes.require_games()
        self.games, self.season = len(outcomes.games), next(iter(outcomes.played)).season
        self._standings = {
            tournament: Standing.of(tournament.bracket, outcomes.claims(tournament), scoring)
            for tournament in outcomes.played
        }

    def score(self, filled: Filled) -> FilledScore:
        rows: list[dict[str, Any]] = []
        for tournament, standing in self._standings.items():
            picks = filled.lines(tournament)
            row: dict[str, Any] = {"league": tournament.league, "brackets": picks.shape[1]}
            if filled.is_portfolio:
                by_round = standing.brier_by_round(picks)
                row["brier"] = np.nanmean(by_round) if standing.is_decided.any() else None
            else:
                row |= zip(
                    ("points", "possible", "right"), standing.points(picks[:, 0]), strict=True
                )
            rows.append(row)

        def over_leagues(key: str, combine: Any) -> float | None:
            values = [row[key] for row in rows if row.get(key) is not None]
            return float(combine(values)) if values else None

        totals = (
            over_leagues("brier", np.mean),
            over_leagues("points", sum),
            over_leagues("possible", sum),
        )
        return FilledScore(filled.name, self.season, self.games, *totals, pl.DataFrame(rows))

    def rank(
        self, judge: Judge, sources: Mapping[str, TableSource], typical: Filled
    ) -> FilledBoard:
        def scored(entry: Entry | Filled) -> FilledScore:
            if isinstance(entry, Entry) or entry.is_portfolio != typical.is_portfolio:
                raise InputError(
                    f"{entry.name} is not in the form of the others ({typical.table.layout})"
                )
            return self.score(entry)

        read = read_all(judge, sources, scored)
        by, columns = (
            ("brier", ["brier"]) if typical.is_portfolio else ("points", ["points", "possible"])
        )
        table = pl.DataFrame({key: [getattr(s, key) for s in read.values] for key in columns})
        order = ranks(table[by].to_numpy() * (1 if by == "brier" else -1))
        entries = (
            pl.DataFrame({"rank": order, "name": read.names}).hstack(table).sort("rank", "name")
        )
        return FilledBoard(self.season, by, self.games, entries, read.rejected)
