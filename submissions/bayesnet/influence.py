"""Strength of influence: how far a child's distribution moves when one parent changes state."""

from itertools import combinations

import numpy as np
import polars as pl

from competition.arrays import Floats, Ints
from competition.players import STATISTICS
from submissions.bayesnet.network import DIFFERENCES, PARENTS, Network

ELO_NODE, FUNDAMENTALS_NODE, VICTORY = "Elo verdict", "Fundamentals verdict", "Victory"


def influence(network: Network, differences: Ints) -> pl.DataFrame:
    """The total variation distance, averaged over pairs of the parent's states and the games."""
    edges = []
    nodes = [
        (network.elo, ELO_NODE, ["Elo"]),
        (network.fundamentals, FUNDAMENTALS_NODE, list(STATISTICS)),
    ]
    for (node, child, names), columns in zip(nodes, PARENTS, strict=True):
        for position, name in enumerate(names):
            is_parent = np.arange(len(names)) == position
            cases = [
                node.probabilities(np.where(is_parent, d, differences[:, columns]))
                for d in DIFFERENCES
            ]
            edges.append((name, child, _mean_distance(cases)))
    elo, fundamentals = network.hidden(differences)
    for name, wins in [
        (ELO_NODE, network.victory @ fundamentals.T),
        (FUNDAMENTALS_NODE, network.victory.T @ elo.T),
    ]:
        edges.append((name, VICTORY, _mean_distance([np.column_stack([p, 1 - p]) for p in wins])))
    return pl.DataFrame(edges, ["parent", "child", "strength"], orient="row")


def _mean_distance(cases: list[Floats]) -> float:
    return float(np.mean([np.abs(a - b).sum(axis=1).mean() / 2 for a, b in combinations(cases, 2)]))
