"""The thesis's first stage: a random forest on selected features, kept as a few flat arrays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognition.ink.sample import Ink, Points
from recognition.symbols.dataset import Indices
from recognition.symbols.encoding.traces import Floats
from recognition.symbols.features.table import feature_table
from recognition.symbols.model import CANDIDATES, Answer, Model, checked, softmax

STAGE = "forest"
LEAF = -1
SPARE_VOTES = 0.5  # given to every class, so that none is impossible


class Trees(NamedTuple):
    """Nodes of all trees, one after another. A node's left child is the next node."""

    roots: Indices
    features: NDArray[np.int16]  # the column that a node tests, or LEAF
    thresholds: Floats  # values up to this go left
    targets: NDArray[np.int32]  # a node's right child, or a leaf's class

    def votes(self, table: Floats, class_count: int) -> Indices:
        """Shape (sketches, classes)."""
        rows = np.repeat(np.arange(len(table)), len(self.roots))
        nodes = np.tile(self.roots, len(table))
        walking = np.flatnonzero(self.features[nodes] != LEAF)
        while len(walking):
            at = nodes[walking]
            at = np.where(table[rows[walking], self.features[at]] <= self.thresholds[at], at + 1, self.targets[at])
            nodes[walking] = at
            walking = walking[self.features[at] != LEAF]
        counts = np.bincount(rows * class_count + self.targets[nodes], minlength=len(table) * class_count)
        return counts.reshape(len(table), class_count)


def log_votes(votes: Indices) -> Points:
    """The logs of the trees' votes, finite for a class that has none."""
    return np.log(votes + SPARE_VOTES)


@dataclass(frozen=True, eq=False)
class ForestModel(Model):
    """A sketch belongs to the class that most trees vote for."""

    columns: Indices  # the features that were selected: 0 is a0
    trees: Trees
    sharpness: float  # turns log votes into logits
    threshold: float  # ink for which no class gets this share of the votes is unknown

    def recognize(self, ink: Ink, count: int = CANDIDATES) -> Answer:
        """As `Model.recognize`."""
        votes = self.trees.votes(feature_table([checked(ink)])[:, self.columns], len(self.labels))[0]
        unknown = bool(votes.max() < self.threshold * votes.sum())
        return Answer(self.ranked(softmax(self.sharpness * log_votes(votes)), count), unknown, STAGE)
