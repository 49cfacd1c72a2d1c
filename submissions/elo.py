"""Elo ratings from the win-loss record."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from competition.arrays import Floats
from competition.forecast import look_up
from competition.season import History
from submissions.link import Chain, LinkedFit, TeamValues
from submissions.settings import tuned

POINTS_A_LOGIT = 400 / math.log(10)


@dataclass(frozen=True)
class EloSettings:
    """In log-odds, of which one is 174 Elo points."""

    step: float
    home_advantage: float
    carry_over: float


class EloModel:
    def __init__(self, settings: EloSettings | None = None) -> None:
        self._settings = settings
        self.chain: Chain[TeamValues] = Chain(self._rate)

    def __call__(self, history: History) -> LinkedFit:
        rating = self.chain.rating(history)
        shown = 1500 + POINTS_A_LOGIT * rating.values
        return LinkedFit(rating, self.chain.link(history), shown, "Elo points")

    def _rate(self, history: History, previous: TeamValues | None) -> TeamValues:
        settings = self._settings or EloSettings(**tuned("elo", history.league))
        start: Floats = np.zeros(len(history.teams))
        if previous is not None:
            last = look_up(previous.history.team_ids, previous.values, history.team_ids)
            # A new team starts among the weak ones, where newcomers usually are.
            weak = float(np.quantile(previous.values, 0.15))
            start = settings.carry_over * np.nan_to_num(last, nan=weak)
        return TeamValues(history, *play_through(history, start, settings))


def play_through(history: History, start: Floats, settings: EloSettings) -> tuple[Floats, Floats]:
    """The ratings after the season's games, and the gap before each. A draw is half a win."""
    games, ratings, gaps = history.games, start.tolist(), []
    results = games.select(
        edge=settings.home_advantage * ~pl.col("neutral"),
        result=((pl.col("home_score") - pl.col("away_score")).sign() + 1) / 2,
    )
    sides = (history.index(games[side]).tolist() for side in ("home", "away"))
    for home, away, edge, result in zip(*sides, *(c.to_list() for c in results), strict=True):
        gap = ratings[home] - ratings[away]
        move = settings.step * (result - 1 / (1 + math.exp(-gap - edge)))
        ratings[home] += move
        ratings[away] -= move
        gaps.append(gap)
    return np.array(ratings), np.array(gaps)
