"""Which pairs a submission must hold."""

from collections.abc import Sequence

import numpy as np

from competition.arrays import Ints
from competition.entry import Entry
from competition.errors import InputError
from competition.pairs import all_pairs, in_tournament, split_keys
from competition.phrases import year_spans
from competition.rules import FIRST_COMBINED_SEASON, LEAGUES, League, chosen_leagues, possessive
from competition.sources.data import Data

MAX_PAIRS = 25_000_000


def required_keys(data: Data, seasons: Sequence[int], league: str | None) -> Ints:
    """The download's sample where its seasons match, and otherwise that season's rule."""
    samples = [sample for sample in data.samples() if sample.seasons == list(seasons)]
    default: Sequence[League] = LEAGUES if seasons[-1] >= FIRST_COMBINED_SEASON else ["men"]
    if samples:
        default = list(dict.fromkeys(name for _, name in samples[0].tournaments))
    parts = []
    for name in chosen_leagues(league, default):
        for season in seasons:
            sample = next((s for s in samples if (season, name) in s.tournaments), None)
            if sample:
                parts.append(sample.keys()[in_tournament(sample.keys(), season, name)])
            else:
                parts.append(_by_rule(data, season, name, seasons[-1] >= FIRST_COMBINED_SEASON))
    return np.sort(np.concatenate(parts))


def template_keys(template: Entry, seasons: Sequence[int] | None, league: str | None) -> Ints:
    """The template's rows in its own order, less those of other leagues."""
    if seasons is not None and list(seasons) != template.seasons:
        raise InputError(
            f"wrong season: {template.name} is for {year_spans(template.seasons)}, "
            f"not {year_spans(seasons)}"
        )
    keys = template.keys()
    keep = np.zeros(len(keys), bool)
    for name in chosen_leagues(league, LEAGUES):
        keep |= in_tournament(keys, split_keys(keys)[0], name)
    if not keep.any():
        raise InputError(f"{template.name} has no {league}'s rows")
    return keys[keep]


def _by_rule(data: Data, season: int, league: League, every_team: bool) -> Ints:
    records = data[league]
    if not every_team:
        records.require_season(season)
        return all_pairs(season, records.require_bracket(season).teams)
    teams = records.history(season).team_ids
    if len(teams) ** 2 // 2 > MAX_PAIRS:
        raise InputError(
            f"all pairs of {len(teams):,} {possessive(league)} teams are past the limit of "
            f"{MAX_PAIRS:,} rows; give --template FILE"
        )
    return all_pairs(season, teams)
