"""All pairs of a season from the Bayesian network, beside the same network in pgmpy."""

from itertools import product

import numpy as np
from pgmpy.factors.discrete import TabularCPD
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteBayesianNetwork

from competition.pairs import all_pairs, split_keys
from competition.players import STATISTICS
from competition.sources.data import open_data
from submissions.bayesnet.model import NetworkModel
from submissions.bayesnet.network import DIFFERENCES
from tests.benchmarks.timing import report, seconds

OBSERVED = ["Elo", *STATISTICS]
QUERIES = 200


def in_pgmpy(network):
    def hidden(name, node, parents):
        every_case = np.array(list(product(DIFFERENCES, repeat=len(parents))))
        return TabularCPD(name, 3, node.probabilities(every_case).T, parents, [4] * len(parents))

    wins = network.victory.ravel()
    tables = [
        *(TabularCPD(name, 4, [[0.25]] * 4) for name in OBSERVED),
        hidden("record", network.elo, OBSERVED[:1]),
        hidden("players", network.fundamentals, OBSERVED[1:]),
        TabularCPD("victory", 2, [wins, 1 - wins], ["record", "players"], [3, 3]),
    ]
    model = DiscreteBayesianNetwork(
        [(parent, t.variable) for t in tables for parent in t.variables[1:]]
    )
    model.add_cpds(*tables)
    return VariableElimination(model)


def run(data, folder):
    history = open_data(data / "kaggle.zip")["men"].history(2014, box_scores=True)
    fit = NetworkModel()(history)
    fixtures = history.tournament_fixtures(*split_keys(all_pairs(2014, history.team_ids))[1:])
    some, peer = fixtures.sample(QUERIES, seed=0), in_pgmpy(fit.network)
    cases = [
        dict(zip(OBSERVED, map(DIFFERENCES.index, row), strict=True))
        for row in fit.evidence.differences(some)
    ]

    def queried():
        return [peer.query(["victory"], case, show_progress=False).values[0] for case in cases]

    np.testing.assert_allclose(queried(), fit.predict(some), atol=1e-9)
    ours, theirs = (
        seconds(lambda: fit.predict(fixtures)),
        seconds(queried, 1) / QUERIES * len(fixtures),
    )
    detail = (
        f"{ours * 1e3:.0f} ms v {theirs:.0f} s, scaled from {QUERIES} queries with equal results"
    )
    report(f"{len(fixtures):,} pairs against pgmpy", theirs / ours, "x", 100, detail=detail)
