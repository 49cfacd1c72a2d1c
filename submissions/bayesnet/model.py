"""The network as a model: Elo and fundamentals in, a probability out."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.errors import InputError
from competition.players import STATISTICS
from competition.season import History
from submissions.bayesnet.fundamentals import fundamentals
from submissions.bayesnet.influence import influence
from submissions.bayesnet.learning import learn
from submissions.bayesnet.network import Network
from submissions.elo import POINTS_A_LOGIT, EloModel
from submissions.model import Ratings

RATED_AGAINST = 400  # opponents that a team's rating is averaged over, at most


@dataclass(frozen=True, eq=False)
class Evidence:
    """Turns fixtures into the network's eleven differences."""

    history: History
    features: Floats  # teams x (Elo, then the fundamentals)
    home_advantage: float
    thresholds: Floats  # between slight and clear: each gap's median size in the season's games

    def gaps(self, fixtures: pl.DataFrame) -> Floats:
        home, away = (self.history.index(fixtures[side]) for side in ("home", "away"))
        gaps = self.features[home] - self.features[away]
        gaps[:, 0] += self.home_advantage * ~fixtures["neutral"].to_numpy()
        return gaps

    def differences(self, fixtures: pl.DataFrame, gaps: Floats | None = None) -> Ints:
        gaps = self.gaps(fixtures) if gaps is None else gaps
        # There is no "equal" state: a tie goes to the lower id, so that a swap still gives 1 - p.
        first = (fixtures["home"] < fixtures["away"]).to_numpy()[:, None]
        higher = (gaps > 0) | ((gaps == 0) & first)
        return np.asarray((2 * higher.astype(np.int8) - 1) << (np.abs(gaps) > self.thresholds))


@dataclass(frozen=True, eq=False)
class NetworkFit:
    network: Network
    evidence: Evidence

    def predict(self, fixtures: pl.DataFrame) -> Floats:
        return self.network.win_probability(self.evidence.differences(fixtures))

    def without(self, absent: pl.DataFrame) -> "NetworkFit":
        """Re-average the teams' players; the network stays as it was learned."""
        elo = self.evidence.features[:, 0]
        features = np.column_stack([elo, fundamentals(self.evidence.history, absent)])
        return replace(self, evidence=replace(self.evidence, features=features))

    def ratings(self) -> Ratings:
        history, features = self.evidence.history, self.evidence.features
        teams = history.team_ids
        others = teams[:: -(-len(teams) // RATED_AGAINST)]
        pairs = {"home": np.repeat(teams, len(others)), "away": np.tile(others, len(teams))}
        chances = self.predict(pl.DataFrame(pairs).with_columns(neutral=True))
        chances = np.where(pairs["home"] == pairs["away"], 0.5, chances).reshape(len(teams), -1)
        table = {"rating": chances.mean(axis=1), "elo": 1500 + POINTS_A_LOGIT * features[:, 0]}
        table |= {name.lower(): features[:, 1 + i] for i, name in enumerate(STATISTICS)}
        edges = influence(self.network, self.evidence.differences(history.games))
        return Ratings(pl.DataFrame(table), "the share of games that it would win", influence=edges)


class NetworkModel:
    def __init__(self) -> None:
        self._elo = EloModel()

    def __call__(self, history: History) -> NetworkFit:
        evidence, differences, margins = self.training_set(history)
        return NetworkFit(learn(differences[margins != 0], margins[margins != 0] > 0), evidence)

    def training_set(self, history: History) -> tuple[Evidence, Ints, Ints]:
        """Each game's differences, with Elo as it stood before the game, and its margin."""
        games, elo = history.games, self._elo.chain.rating(history)
        if not len(games):
            raise InputError(f"bayesnet has no games of {history.season} to learn from")
        features = np.column_stack([elo.values, fundamentals(history)])
        link = self._elo.chain.link(history)
        evidence = Evidence(history, features, link.hosting / link.slope, np.zeros(()))
        gaps = evidence.gaps(games)
        gaps[:, 0] += elo.held_out_gap() - elo.gap(games)
        evidence = replace(evidence, thresholds=np.median(np.abs(gaps), axis=0))
        margins = (games["home_score"] - games["away_score"]).to_numpy()
        return evidence, evidence.differences(games, gaps), margins
