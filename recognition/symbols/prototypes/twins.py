"""Twins: classes that look the same and are drawn differently, such as a left and a right swipe.

Stroke order and direction decide between twins, and count nowhere else.
"""

from typing import NamedTuple, Self

import numpy as np

from recognition.symbols.dataset import Indices, groups
from recognition.symbols.encoding.encoder import normalised
from recognition.symbols.encoding.traces import Floats

ALIKE = 0.87  # cosine between two classes' mean looks
DISTINCT = 5.0  # squared distance between their mean motions, over the variance within them
ASSUMED_MOTION_SCATTER = 0.6  # added to what the sketches show, so that a few of them prove less than many
PENALTY = 0.3  # similarity lost for each unit by which a twin's motion matches better


class Sums(NamedTuple):
    """For each class, its number of sketches and the sums of their unit vectors: enough for means and variances."""

    counts: Indices
    looks: Floats
    motions: Floats

    @classmethod
    def of(cls, looks: Floats, motions: Floats, classes: Indices, class_count: int) -> Self:
        """From each sketch's two vectors and its class."""
        members = groups(classes, class_count)
        return cls(
            np.array([len(rows) for rows in members]),
            np.array([looks[rows].sum(axis=0) for rows in members]),
            np.array([motions[rows].sum(axis=0) for rows in members]),
        )

    def plus(self, look: Floats, motion: Floats, number: int) -> "Sums":
        """With one more sketch of a class, which may be the next new one."""
        rows = max(len(self.counts), number + 1)
        sums = Sums(*(np.concatenate((part, np.zeros_like(part[:1])))[:rows] for part in self))  # type: ignore[arg-type]
        sums.counts[number] += 1
        sums.looks[number] += look
        sums.motions[number] += motion
        return sums

    def twins(self, numbers: Indices) -> Indices:
        """Every pair of one of these classes and a twin of it, shape (pairs, 2)."""
        counts = np.maximum(self.counts, 1).astype(np.float32)
        both = counts[numbers, None] + counts
        alike = normalised(self.looks[numbers]) @ normalised(self.looks).T > ALIKE
        gaps, scatter = _gaps_and_scatter(self.motions, counts, numbers)
        distinct = gaps > DISTINCT * (scatter + ASSUMED_MOTION_SCATTER) / both
        rows, twins = np.nonzero(alike & distinct)
        return np.stack((numbers[rows], twins), axis=1)

    def penalties(self, twins: Indices, motions: Floats) -> Floats:
        """What each class loses to a twin that moves more like the sketch, shape (sketches, classes)."""
        involved, pairs = np.unique(twins, return_inverse=True)
        matches = normalised(self.motions[involved]) @ motions.T
        losses = np.zeros((len(self.counts), len(motions)), np.float32)
        np.maximum.at(losses, twins[:, 0], PENALTY * (matches[pairs[:, 1]] - matches[pairs[:, 0]]))
        return losses.T


def _gaps_and_scatter(sums: Floats, counts: Floats, numbers: Indices) -> tuple[Floats, Floats]:
    means = sums / counts[:, None]
    squares = np.einsum("ij,ij->i", means, means)
    scatter = counts * (1 - squares)
    return squares[numbers, None] + squares - 2 * means[numbers] @ means.T, scatter[numbers, None] + scatter
