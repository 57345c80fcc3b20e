"""Leans the classifier towards one person's own samples."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from recognition.handwriting.features import Floats
from recognition.handwriting.network import CAPITALS, CLASSES, DIGITS, EMBEDDING, LOWERCASE, shipped_network

MAX_SAMPLES = 300
"""Only the latest samples of each kind count."""
PROMPTED = "prompted"
"""The key in `Sample.extra` that marks ink written on request, whose label is beyond doubt."""

_NEIGHBOURS = 3
_BONUS = 3.5
"""What a sample adds to a logit: enough to settle a doubt, and too little to overturn a sure reading."""
_REACH = 0.2
"""The cosine distance over which a sample's pull falls by a factor of e."""
_INCREDIBLE = 3.0
"""An unprompted label whose logit trails by this much is a new value given to old ink, and no style of writing."""
_SAME_SHAPE = 0.12
"""The cosine distance within which two samples show one way of writing."""
_OVERRULING = 1.6
"""A misread sample adds this many times its lag, so that it still wins on ink that is only much like it."""


class PersonalStyle:
    """Someone's characters: their labels, their embeddings, and whether each was written on request.

    A prompted sample that the network misreads pulls as hard as it takes to be read right. The exception is a slip:
    one that looks just like more of the person's samples of another character than of its own.
    """

    def __init__(self, labels: Sequence[str], embeddings: Sequence[Floats], prompted: Sequence[bool]) -> None:
        classes = np.array([CLASSES.index(label) for label in labels], dtype=np.intp)
        stacked = np.array(embeddings, dtype=np.float32).reshape(-1, EMBEDDING)
        lags = np.array([_lag(*sample) for sample in zip(shipped_network().logits(stacked), classes, strict=True)])
        asked = np.array(prompted, dtype=bool)
        kept = asked | (lags < _INCREDIBLE)
        self._classes, self._directions, self._prompted = classes[kept], directions(stacked[kept]), asked[kept]
        alike = self._directions @ self._directions.T > 1 - _SAME_SHAPE
        agreeing = (alike & (self._classes == self._classes[:, None])).sum(axis=1)
        trusted = self._prompted & (2 * agreeing > alike.sum(axis=1))
        self._pulls = _BONUS + _OVERRULING * lags[kept] * trusted

    def bonus(self, embeddings: Floats) -> NDArray[np.float64]:
        """What to add to the logits, a row for each embedding: the nearest samples pull towards their own labels.

        Unprompted samples together add no more than one of them can.
        """
        similarity = directions(embeddings) @ self._directions.T
        nearest = np.argsort(-similarity, axis=1)[:, :_NEIGHBOURS]
        rows = np.arange(len(embeddings))[:, None]
        pulls = self._pulls[nearest] * np.exp((similarity[rows, nearest] - 1) / _REACH)
        unprompted, prompted = sums = np.zeros((2, len(embeddings), len(CLASSES)))
        np.add.at(sums, (self._prompted[nearest].astype(np.intp), rows, self._classes[nearest]), pulls)
        return prompted + np.minimum(unprompted, _BONUS)


def directions(embeddings: Floats) -> Floats:
    """Rows of length 1, whose products say how alike two characters look."""
    return embeddings / (np.linalg.norm(embeddings, axis=1, keepdims=True) + 1e-9)


def _lag(logits: NDArray[np.float64], index: int) -> float:
    """How far the class trails the best of its own alphabet."""
    alphabet = next(part for part in (DIGITS, CAPITALS, LOWERCASE) if index < part.stop)
    return float(logits[alphabet].max() - logits[index])
