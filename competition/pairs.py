"""A pair of teams in a season as one integer, which sorts as Kaggle's rows do."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from competition.arrays import Bools, Ints
from competition.rules import FIRST_LETTER_SEASON, FIRST_WOMENS_ID, League

TEAM_LIMIT = 100_000


def pair_keys(season: ArrayLike, team: ArrayLike, other: ArrayLike) -> Ints:
    team, other = np.asarray(team), np.asarray(other)
    low, high = np.minimum(team, other), np.maximum(team, other)
    return np.asarray((np.asarray(season, np.int64) * TEAM_LIMIT + low) * TEAM_LIMIT + high)


def split_keys(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """The season, the lower id and the higher id."""
    rest, high = np.divmod(keys, TEAM_LIMIT)
    season, low = np.divmod(rest, TEAM_LIMIT)
    return season, low, high


def all_pairs(season: int, teams: ArrayLike) -> Ints:
    ordered = np.unique(teams)
    low, high = np.triu_indices(len(ordered), 1)
    return pair_keys(season, ordered[low], ordered[high])


def in_tournament(keys: Ints, season: int | Ints, league: League) -> Bools:
    seasons, low, _ = split_keys(keys)
    return np.asarray((seasons == season) & ((low >= FIRST_WOMENS_ID) == (league == "women")))


def tournaments_of(keys: Ints) -> list[tuple[int, League]]:
    """The seasons and leagues that `keys` touch, in order."""
    seasons, low, _ = split_keys(keys)
    codes = pl.Series(seasons * 2 + (low >= FIRST_WOMENS_ID)).unique().sort()
    return [(code // 2, "women" if code % 2 else "men") for code in codes]


def format_ids(keys: Ints, lettered: bool = False) -> pl.Series:
    """`2016_1112_1114`, or `S_507_509` as the 2014 edition writes it."""
    season, low, high = map(pl.Series, split_keys(keys))
    if lettered:
        letters = {year: chr(year - FIRST_LETTER_SEASON + 65) for year in season.unique()}
        season = season.replace_strict(letters, return_dtype=pl.String)
    return pl.select(ID=pl.concat_str(season, low, high, separator="_")).to_series()


def parse_ids(ids: pl.Series) -> pl.Series:
    """Keys, null where an id is not `season_lower_higher`."""
    parts = ids.str.splitn("_", 3).struct.unnest().cast(pl.Int64, strict=False)
    season, low, high = map(pl.col, parts.columns)
    valid = season.is_between(1000, 9999) & (low >= 0) & (low < high) & (high < TEAM_LIMIT)
    key = (season * TEAM_LIMIT + low) * TEAM_LIMIT + high
    return parts.select(key=pl.when(valid).then(key)).to_series()


def with_numbered_seasons(text: pl.Series) -> pl.Series:
    """`S` becomes `2014`, alone or at the start of an id."""
    years = {chr(65 + offset): str(FIRST_LETTER_SEASON + offset) for offset in range(26)}
    start = text.str.extract(r"^([A-Z])(_|$)").replace(years)
    return (start + text.str.slice(1)).fill_null(text).alias(text.name)
