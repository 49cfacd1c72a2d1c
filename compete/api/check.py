"""`compete.check`: would Kaggle accept this file, and is it sane?"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from compete.api.judging import Judge
from competition.arrays import Ints
from competition.bracket.picks import Filled
from competition.entry import Entry
from competition.errors import InputError
from competition.pairs import split_keys, tournaments_of
from competition.phrases import year_spans
from competition.required import required_keys, template_keys
from competition.rules import (
    FIRST_COMBINED_SEASON,
    LEAGUES,
    Seasons,
    chosen_leagues,
    tournament_seasons,
)
from competition.sources.data import Data
from competition.tables import TableSource
from competition.tournament import Tournament
from evaluators.checks import Finding, findings


@dataclass(frozen=True)
class Check:
    """`ok` is true when no finding is an error."""

    name: str
    ok: bool
    seasons: list[int]
    rows: int
    findings: pl.DataFrame


def check(
    entry: TableSource,
    *,
    data: TableSource | None = None,
    season: Seasons | None = None,
    league: str | None = None,
    template: TableSource | None = None,
    entry_teams: TableSource | None = None,
) -> Check:
    """Hold a file against `template`, or the rows due for `season` (by default, its own)."""
    judge = Judge(data, entry_teams=entry_teams, data_is_optional=template is not None)
    own = judge.read(entry)
    seasons = tournament_seasons(season)
    if isinstance(own, Filled):
        years, found = _check_filled(judge, own, seasons, league)
    elif template is not None:
        required = template_keys(judge.read_entry(template, "the template"), seasons, league)
        years, found = _check_entry(own, required, judge.data)
    else:
        assert judge.data is not None
        due = seasons or _main_seasons(own)
        if league is None and due[-1] < FIRST_COMBINED_SEASON:
            league = "women" if {name for _, name in own.tournaments} == {"women"} else None
        years, found = _check_entry(own, required_keys(judge.data, due, league), judge.data)
        if seasons is None:
            found += _other_contest(years, judge.data)
    schema = dict(zip(Finding._fields, (pl.String, pl.String, pl.Int64, pl.String), strict=True))
    ok = all(finding.severity != "error" for finding in found)
    return Check(
        Path(own.name).name, ok, years, len(own.table), pl.DataFrame(found, schema, orient="row")
    )


def _main_seasons(entry: Entry) -> list[int]:
    """The file's seasons, less any that only a few stray rows have."""
    keys = entry.row_keys.drop_nulls().to_numpy()
    counts = {season: (split_keys(keys)[0] == season).sum() for season in entry.seasons}
    return [season for season, count in counts.items() if count * 10 > max(counts.values())]


def _check_entry(
    entry: Entry, required: Ints, data: Data | None
) -> tuple[list[int], list[Finding]]:
    teams = np.union1d(*split_keys(required)[1:]).tolist()
    seeds: dict[int, dict[int, int]] = {season: {} for season, _ in tournaments_of(required)}
    for league, records in data.leagues.items() if data else ():
        teams += records.names.names
        for season in seeds:
            if (season, league) in entry.tournaments and (bracket := records.bracket(season)):
                seeds[season] |= bracket.seed_of
    return list(seeds), findings(entry, required, teams, seeds)


def _other_contest(seasons: list[int], data: Data) -> list[Finding]:
    contests = [sample.seasons for sample in data.samples()]
    if not contests or seasons in contests:
        return []
    kind = "stage 1 file" if len(seasons) > 1 else "wrong season"
    detail = (
        f"the file is for {year_spans(seasons)}; "
        f"this download's contest is {year_spans(contests[0])}"
    )
    return [Finding("warning", kind, 1, detail)]


def _check_filled(
    judge: Judge, filled: Filled, seasons: tuple[int, ...] | None, league: str | None
) -> tuple[list[int], list[Finding]]:
    held = filled.tournaments(seasons[-1] if seasons else None)
    season, found = held[0][0], []
    for name in chosen_leagues(league, LEAGUES if filled.is_portfolio else (n for _, n in held)):
        tournament = Tournament(season, name, judge.data)
        tournament.records.require_bracket(season)
        try:
            filled.lines(tournament)
        except InputError as error:
            found.append(Finding("error", f"invalid {name}'s bracket", 1, str(error)))
    return [season], found
