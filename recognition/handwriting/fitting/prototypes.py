"""Average digits for ASKER's methods."""

from collections.abc import Sequence
from string import digits

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from recognition.handwriting.asker.methods import FORMAT, boxed, outline
from recognition.handwriting.fitting.glyphs import is_sound
from recognition.ink.sample import Sample

STYLES = 10
"""Prototypes a digit."""


def fit_prototypes(samples: Sequence[Sample]) -> dict[str, NDArray]:
    """The arrays of the prototype file: the centres of k-means clusters, so that no sample itself is shipped."""
    centres = []
    for digit in digits:
        outlines = np.array([outline(s.strokes).ravel() for s in samples if s.label == digit and is_sound(s)])
        centres.append(KMeans(STYLES, random_state=0).fit(outlines).cluster_centers_.reshape(STYLES, -1, 2))
    return {
        "format": np.array(FORMAT),
        "points": boxed(np.concatenate(centres)).astype(np.float16),
        "digits": np.arange(len(digits)).repeat(STYLES),
    }
