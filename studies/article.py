"""BayesianBracket's accuracy and findings, on 2012-13.

Usage: python -m studies.article DATA PLAYER_GAMES
"""

import sys

import numpy as np
import polars as pl

import compete
from competition.arrays import Bools, Ints
from competition.players import read_players, with_players
from competition.sources.data import open_data
from submissions.bayesnet.influence import influence
from submissions.bayesnet.learning import learn
from submissions.bayesnet.model import NetworkModel
from submissions.bayesnet.network import DIFFERENCES
from submissions.eigenvector import EigenvectorModel
from submissions.elo import EloModel

SEASON, FOLDS = 2013, 5


def random_split_accuracy(differences: Ints, won: Bools) -> float:
    """The article's protocol: random games are held out, though the ratings have seen them."""
    fold = np.random.default_rng(0).permutation(len(won)) % FOLDS
    right = 0
    for held in range(FOLDS):
        network = learn(differences[fold != held], won[fold != held])
        right += (
            (network.win_probability(differences[fold == held]) > 0.5) == won[fold == held]
        ).sum()
    return right / len(won)


def main(data: str, players: str) -> None:
    records, model = open_data(data)["men"], NetworkModel()
    history = with_players(records.history(SEASON), records.names, read_players(players), None)
    evidence, _, margins = model.training_set(history)
    hindsight, won = evidence.differences(history.games), margins > 0
    is_elo = np.arange(hindsight.shape[1]) == 0
    # A difference of 0 is no state, so it cuts a parent off from its node.
    for label, kept in (
        ("whole network", is_elo | True),
        ("without Elo", ~is_elo),
        ("Elo alone", is_elo),
    ):
        print(f"random split, {label}: {random_split_accuracy(hindsight * kept, won):.1%}")
    late = compete.backtest(
        SEASON, model=["bayesnet", "elo"], data=data, players=players, late_games=True
    )
    for row in late.pooled.iter_rows(named=True):
        print(f"forward in time, {row['model']}: {row['accuracy']:.1%} of {row['games']:,} games")
    same = (
        history.games["day"].to_numpy() >= np.sort(history.games["day"])[-late.pooled["games"][0]]
    )
    print(
        "random split of those late games alone: "
        f"{random_split_accuracy(hindsight[same], won[same]):.1%}"
    )

    ratings = [
        make()(history).ratings().teams["rating"].to_numpy()
        for make in (EloModel, EigenvectorModel)
    ]
    print(
        "correlation of Elo and log centrality: "
        f"{np.corrcoef(ratings[0], np.log(ratings[1]))[0, 1]:.2f}"
    )
    network = model(history).network
    doubt = network.elo.probabilities(np.array(DIFFERENCES[2:])[:, None])[:, 1]
    print(f"Indeterminate: {doubt[0]:.0%} when Elo is close, {doubt[1]:.0%} when it is not")
    with pl.Config(tbl_rows=20, float_precision=3):
        print(influence(network, hindsight).sort("child", "strength", descending=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
