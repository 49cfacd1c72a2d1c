"""The network: eleven differences feed two hidden nodes, which give the chance of victory.

A difference is -2, -1, 1 or 2: Lower, Slightly Lower, Slightly Higher or Higher. Column 0 is
Elo and the rest are the fundamentals. Hidden states are Win, Indeterminate and Loss.
"""

from typing import NamedTuple

import numpy as np

from competition.arrays import Floats, Ints

DIFFERENCES = (-2, -1, 1, 2)
PARENTS = (slice(0, 1), slice(1, None))  # of the Elo node and of the fundamentals node


class HiddenNode(NamedTuple):
    """A softmax that adds up its parents: four numbers a parent, where a table has 4^10 rows.

    Both are parents x (slight, clear). `lean` pulls toward Win or Loss with the difference's
    sign and `doubt` toward Indeterminate without it, so swapping the teams swaps Win and Loss.
    """

    lean: Floats
    doubt: Floats

    def probabilities(self, differences: Ints) -> Floats:
        """Games x states."""
        lean, doubt = np.zeros((2, len(differences)))
        for parent, column in enumerate(differences.T):
            slight, clear = self.lean[parent]
            lean += np.array([0, slight, clear, -clear, -slight]).take(column)
            doubt += np.r_[0, self.doubt[parent], self.doubt[parent, ::-1]].take(column)
        logits = np.array([lean, doubt, -lean])
        weights = np.exp(logits - logits.max(axis=0))
        return np.asarray((weights / weights.sum(axis=0)).T)


class Network(NamedTuple):
    elo: HiddenNode
    fundamentals: HiddenNode
    victory: Floats  # by the two nodes' states; turning it half round gives 1 - itself

    def hidden(self, differences: Ints) -> tuple[Floats, Floats]:
        return (
            self.elo.probabilities(differences[:, PARENTS[0]]),
            self.fundamentals.probabilities(differences[:, PARENTS[1]]),
        )

    def win_probability(self, differences: Ints) -> Floats:
        """Exact: the sum over the nine pairs of hidden states."""
        elo, fundamentals = self.hidden(differences)
        return np.asarray(np.einsum("gs,gs->g", elo @ self.victory, fundamentals))
