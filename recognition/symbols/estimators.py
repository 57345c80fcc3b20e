"""scikit-learn estimators whose X is a list of sketches, each a list of strokes of shape (points, 2 or more)."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from recognition.ink.sample import Ink, Points, Sample
from recognition.symbols.dataset import Dataset
from recognition.symbols.encoding.traces import Floats
from recognition.symbols.features.table import NAMES, feature_table
from recognition.symbols.methods import train
from recognition.symbols.model import checked


class SymbolClassifier(ClassifierMixin, BaseEstimator):
    """Either method of `sketchsite train`: "default" or "forest".

    After `fit`, `classes_` holds the classes and `model_` the model, for `recognize` and `store.save_model`.

    >>> dash, tick = [[[0, 0], [9, 0]]], [[[0, 5], [3, 9], [9, 0]]]
    >>> SymbolClassifier().fit([dash, tick], ["dash", "tick"]).predict([[[[50, 3], [20, 4]]]]).tolist()
    ['dash']
    """

    def __init__(self, method: str = "default") -> None:
        self.method = method

    def fit(self, X: Sequence[Ink], y: ArrayLike, writers: Sequence[Any] | None = None) -> Self:
        """With `writers`, one for each sketch, confidences are fitted for people that the model has not seen."""
        labels = column_or_1d(y)
        check_consistent_length(X, labels, writers)
        names = [None] * len(labels) if writers is None else map(str, writers)
        samples = (Sample(list(ink), str(label), name) for ink, label, name in zip(X, labels, names, strict=True))
        self.classes_ = np.unique(labels)
        self.model_ = train(Dataset.of(samples), self.method)
        return self

    def predict_proba(self, X: Sequence[Ink]) -> Points:
        """Shape (sketches, classes), in the order of `classes_`. Each row sums to 1, even for unknown ink."""
        check_is_fitted(self)
        labels = [str(label) for label in self.classes_]
        answers = (dict(self.model_.recognize(ink, len(labels)).candidates) for ink in X)
        confidences = np.array([[answer[label] for label in labels] for answer in answers]).reshape(-1, len(labels))
        return confidences / confidences.sum(axis=1, keepdims=True)

    def predict(self, X: Sequence[Ink]) -> NDArray[Any]:
        """The likeliest class of each sketch, shape (sketches,)."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]


class SketchFeatures(TransformerMixin, BaseEstimator):
    """Turns sketches into the table of docs/reference/features.md, for any other classifier. It learns nothing.

    >>> SketchFeatures().fit_transform([[[[0, 0], [9, 0]]]]).shape
    (1, 147)
    """

    def fit(self, X: Sequence[Ink], y: ArrayLike | None = None) -> Self:
        """Does nothing."""
        return self

    def transform(self, X: Sequence[Ink]) -> Floats:
        """Shape (sketches, features)."""
        return feature_table(map(checked, X))

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """The names of the table's columns."""
        return np.array(NAMES, dtype=object)

    def __sklearn_is_fitted__(self) -> bool:
        return True
