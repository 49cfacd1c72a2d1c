from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from submissions.bayesnet.influence import influence
from submissions.bayesnet.learning import PRIOR_VICTORY, em_steps, learn
from submissions.bayesnet.network import DIFFERENCES, HiddenNode, Network


def random_network(rng):
    table = rng.uniform(0.05, 0.95, (3, 3))
    nodes = (HiddenNode(*rng.normal(0, 0.6, (2, parents, 2))) for parents in (1, 10))
    return Network(*nodes, table / (table + table[::-1, ::-1]))


def row_of_table(node, differences):
    lean = sum(np.sign(d) * node.lean[parent, abs(d) - 1] for parent, d in enumerate(differences))
    doubt = sum(node.doubt[parent, abs(d) - 1] for parent, d in enumerate(differences))
    return softmax([lean, doubt, -lean])


@given(st.integers(0, 10**6))
def test_inference_equals_enumeration_and_is_symmetric(seed):
    rng = np.random.default_rng(seed)
    network, evidence = random_network(rng), rng.choice(DIFFERENCES, (1, 11))
    elo = row_of_table(network.elo, evidence[0, :1])
    rest = row_of_table(network.fundamentals, evidence[0, 1:])
    total = sum(elo[a] * rest[b] * network.victory[a, b] for a, b in product(range(3), repeat=2))
    assert network.win_probability(evidence)[0] == pytest.approx(total)
    assert network.win_probability(-evidence)[0] == pytest.approx(1 - total)


@given(st.integers(0, 10**6))
def test_em_never_lowers_its_objective(seed):
    rng = np.random.default_rng(seed)
    evidence = rng.choice(DIFFERENCES, (200, 11))
    won = rng.random(200) < random_network(rng).win_probability(evidence)
    path = [objective for _, objective in islice(em_steps(evidence, won), 15)]
    assert np.diff(path).min() > -1e-9


def test_a_known_network_is_recovered_from_its_samples():
    rng, lean = np.random.default_rng(0), np.zeros((10, 2))
    lean[:3] = [[0.5, 1.2], [0.3, 0.7], [-0.3, -0.6]]
    elo = HiddenNode(np.array([[0.6, 2.0]]), np.array([[0.8, 0.0]]))
    truth = Network(elo, HiddenNode(lean, np.zeros((10, 2))), PRIOR_VICTORY)
    evidence = rng.choice(DIFFERENCES, (30_000, 11))
    chances = truth.win_probability(evidence)
    learned = learn(evidence, rng.random(len(chances)) < chances)
    assert np.abs(learned.win_probability(evidence) - chances).mean() < 0.015
    assert np.corrcoef(learned.fundamentals.lean.ravel(), lean.ravel())[0, 1] > 0.98
    strengths = influence(learned, evidence[:2000])["strength"].to_numpy()[1:11]
    assert np.argsort(-strengths)[0] == 0
    assert set(np.argsort(-strengths)[:3]) == {0, 1, 2}
