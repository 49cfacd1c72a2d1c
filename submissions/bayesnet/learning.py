"""Learn the network by EM."""

from collections.abc import Iterator

import numpy as np

from competition.arrays import Bools, Floats, Ints
from competition.forecast import logistic
from competition.notes import warn
from submissions.bayesnet.network import PARENTS, HiddenNode, Network

# Games alone cannot say which hidden state is which. A weak prior names them: victory is
# likely when the nodes say Win, and even when they say Indeterminate or disagree.
PRIOR_VICTORY = logistic(1.5 * np.add.outer([1.0, 0.0, -1.0], [1.0, 0.0, -1.0]))
PRIOR_GAMES = 5.0
RIDGE = 1.0
TOLERANCE = 1e-6
MAX_ITERATIONS = 1000


def learn(differences: Ints, won: Bools) -> Network:
    before = -np.inf
    for count, (network, objective) in enumerate(em_steps(differences, won)):
        if objective - before <= TOLERANCE * abs(objective):
            return network
        if count == MAX_ITERATIONS:
            break
        before = objective
    warn(f"The network's EM hit the limit of {MAX_ITERATIONS:,} iterations before converging.")
    return network


def em_steps(differences: Ints, won: Bools) -> Iterator[tuple[Network, float]]:
    """Each network with its log-likelihood plus log prior, which never falls."""
    # The network is symmetric, so every game can be told from its winner's side.
    differences = np.where(won[:, None], differences, -differences)
    parents = [differences[:, columns] for columns in PARENTS]
    designs = [_design(columns) for columns in parents]
    nodes = [HiddenNode(*np.zeros((2, columns.shape[1], 2))) for columns in parents]
    victory = PRIOR_VICTORY
    while True:
        network = Network(nodes[0], nodes[1], victory)
        hidden = network.hidden(differences)
        joint = hidden[0][:, :, None] * hidden[1][:, None, :] * victory
        likelihood = joint.sum(axis=(1, 2))
        prior = 2 * PRIOR_GAMES * (PRIOR_VICTORY * np.log(victory)).sum() - sum(
            map(_penalty, nodes)
        )
        yield network, float(np.log(likelihood).sum() + prior)
        posterior = joint / likelihood[:, None, None]
        wins = posterior.sum(axis=0) + 2 * PRIOR_GAMES * PRIOR_VICTORY
        victory = wins / (wins + wins[::-1, ::-1])
        targets = posterior.sum(axis=2), posterior.sum(axis=1)
        nodes = list(map(_improved, nodes, parents, designs, hidden, targets))


def _penalty(node: HiddenNode) -> float:
    return RIDGE / 2 * float(np.square(node).sum())


def _design(differences: Ints) -> Floats:
    """Games x (parent, size): the sign of each difference, in the column of its size."""
    sizes = np.abs(differences)[:, :, None] == np.array([1, 2])
    signs = np.sign(differences)[:, :, None] * sizes
    return np.asarray(signs.reshape(len(differences), 2 * differences.shape[1]), np.float64)


def _improved(
    node: HiddenNode, parents: Ints, signed: Floats, now: Floats, target: Floats
) -> HiddenNode:
    """A Newton step toward the expected states, halved until it is an improvement."""
    unsigned = np.abs(signed)
    lean, doubt, error = now[:, 0] - now[:, 2], now[:, 1], target - now
    gradient = np.r_[
        (error[:, 0] - error[:, 2]) @ signed, error[:, 1] @ unsigned
    ] - RIDGE * np.ravel(node)
    cross = (signed.T * -(lean * doubt)) @ unsigned
    curvature = np.block(
        [
            [(signed.T * (1 - doubt - lean**2)) @ signed, cross],
            [cross.T, (unsigned.T * (doubt * (1 - doubt))) @ unsigned],
        ]
    )
    move = np.linalg.solve(curvature + RIDGE * np.eye(len(gradient)), gradient).reshape(
        np.shape(node)
    )
    reached = (target * np.log(now)).sum() - _penalty(node)
    for halvings in range(20):
        trial = HiddenNode(*(np.array(node) + move / 2**halvings))
        if (target * np.log(trial.probabilities(parents))).sum() - _penalty(trial) >= reached:
            return trial
    return node
