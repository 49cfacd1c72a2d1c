"""EigenBracket: centrality in the graph of wins."""

from dataclasses import dataclass

import numpy as np

from competition.arrays import Floats
from competition.notes import warn
from competition.season import History
from submissions.link import Chain, LinkedFit, TeamValues
from submissions.settings import tuned

MAX_ITERATIONS = 5000


@dataclass(frozen=True)
class EigenvectorSettings:
    teleport: float  # the share of a win over the average team that every team is credited with


class EigenvectorModel:
    def __init__(self, settings: EigenvectorSettings | None = None) -> None:
        self._settings = settings
        self._chain: Chain[TeamValues] = Chain(self._rate)

    def __call__(self, history: History) -> LinkedFit:
        rating = self._chain.rating(history)
        return LinkedFit(
            rating, self._chain.link(history), np.exp(rating.values), "centrality, mean 1"
        )

    def _rate(self, history: History, _: TeamValues | None) -> TeamValues:
        settings = self._settings or EigenvectorSettings(**tuned("eigenvector", history.league))
        return TeamValues(history, np.log(centrality(history, settings.teleport)))


def centrality(history: History, teleport: float) -> Floats:
    """The leading eigenvector of the wins, as shares of each team's games.

    `teleport` makes every entry positive, so the vector is unique and positive (Perron) even
    with winless teams or a schedule that falls into separate parts.
    """
    games, teams = history.games, len(history.teams)
    home, away = history.index(games["home"]), history.index(games["away"])
    result = (np.sign((games["home_score"] - games["away_score"]).to_numpy()) + 1) / 2
    team, opponent = np.r_[home, away], np.r_[away, home]
    credit = np.r_[result, 1 - result] / np.bincount(team, minlength=teams)[team]
    vector: Floats = np.ones(teams)
    for _ in range(MAX_ITERATIONS):
        moved = np.bincount(team, credit * vector[opponent], teams) + teleport
        moved /= moved.mean()
        if np.abs(moved - vector).max() < 1e-10:
            return np.asarray(moved)
        vector = moved
    warn(f"The {history.season} centrality had not settled after {MAX_ITERATIONS:,} iterations.")
    return vector
