"""Kaggle's rules, season by season."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal, TypeAlias

from competition.errors import InputError, require_choice
from competition.phrases import quoted

# "other" is the league of a plain table of games.
League: TypeAlias = Literal["men", "women", "other"]
Metric: TypeAlias = Literal["log_loss", "brier"]
Seasons: TypeAlias = int | str | Iterable[int]

LEAGUES: tuple[League, ...] = ("men", "women")
SELECTION_SUNDAY = 132
FIRST_WOMENS_ID = 3000
FIRST_COMBINED_SEASON = 2023
FIRST_LETTER_SEASON = 1996  # the 2014 edition's "A"
NO_TOURNAMENT = 2020
PROBABILITY_FLOOR = 1e-15


def official_metric(season: int) -> Metric:
    return "brier" if season >= FIRST_COMBINED_SEASON else "log_loss"


def league_of(team: int) -> League:
    return "women" if team >= FIRST_WOMENS_ID else "men"


def chosen_leagues(league: str | None, default: Iterable[League]) -> tuple[League, ...]:
    """The leagues that `--league` names."""
    if league is None:
        return tuple(default)
    require_choice("--league", league, ("men", "women", "both"))
    return tuple(name for name in LEAGUES if league in (name, "both"))


def possessive(league: League) -> str:
    return "league's" if league == "other" else f"{league}'s"


def top_seeds_host(league: League, season: int) -> bool:
    """Whether the best seed of each four-team pod hosts the first two rounds."""
    return league == "women" and (season <= 2002 or season >= 2015) and season != 2021


def usual_day_zero(season: int) -> date:
    """Kaggle's day 0 where no seasons file says: 154 days before the Monday of April 2 to 8."""
    latest = date(season, 4, 8)
    return latest - timedelta(days=latest.weekday() + 154)


def parse_seasons(seasons: Seasons) -> tuple[int, ...]:
    """`2014`, `"2022-2025"`, `"2014,2016-2018"` or any iterable of years."""
    if isinstance(seasons, Iterable) and not isinstance(seasons, str):
        seasons = ",".join(map(str, seasons))
    years: set[int] = set()
    for part in str(seasons).split(","):
        span = re.fullmatch(r"\s*([1-9]\d{3})(?:\s*[-\u2013]\s*(\d{4}))?\s*", part)
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise InputError(
                f"--season is {quoted(seasons)}; give the tournament's year, such as 2014, "
                "or a range, such as 2022-2025"
            )
        years.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(years))


def tournament_seasons(seasons: Seasons | None) -> tuple[int, ...] | None:
    """As `parse_seasons`, but a range passes over the year that had no tournament."""
    if seasons is None:
        return None
    years = parse_seasons(seasons)
    return tuple(year for year in years if year != NO_TOURNAMENT) or years
