"""The total points of the final, which pools use to break ties."""

import polars as pl

from competition.arrays import Ints
from competition.errors import InputError
from competition.tournament import Tournament


def expected_total(tournament: Tournament, picks: Ints) -> float | None:
    """The league's mean total, scaled by each finalist's. None without the season's games."""
    bracket = tournament.bracket
    try:
        games = tournament.records.games[tournament.season]
    except (InputError, KeyError):
        return None
    final, totals = bracket.slots[-1], games["home_score"] + games["away_score"]
    total = league_mean = float(totals.to_numpy().mean())
    for feeder, seed_line in zip(bracket.feeders[-1], (final.start, final.middle), strict=True):
        team = bracket.teams[picks[feeder] if feeder >= 0 else seed_line]
        own: pl.Series = totals.filter((games["home"] == team) | (games["away"] == team))
        if not len(own):
            return None
        total *= float(own.to_numpy().mean()) / league_mean
    return total
