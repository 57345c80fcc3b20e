"""Confidences and the threshold for unknown ink, fitted on sketches that were held out."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from recognition.ink.sample import Points
from recognition.symbols.dataset import Indices
from recognition.symbols.model import softmax

TRUST_IN_USUAL = 10.0  # against the log likelihood, which grows with every sketch held out
MISLABELLED = 1e-3  # no single sketch costs more than the log of this
TURNED_AWAY = 0.02
ENOUGH = 100  # with this many sketches held out, the measured threshold and the usual one weigh the same


def fit_weights(scores: Points, truths: Indices, usual: ArrayLike) -> Points:
    """Positive weights that make `softmax(scores @ weights)` likeliest, staying near `usual` while evidence is thin.

    `scores` has shape (sketches, classes, weights).
    """
    prior = np.log(usual)
    rows = np.arange(len(truths))

    def cost(logs: Points) -> float:
        right = softmax(scores @ np.exp(logs))[rows, truths]
        return float(TRUST_IN_USUAL * np.sum((logs - prior) ** 2) - np.log(right + MISLABELLED).sum())

    return np.exp(scipy.optimize.minimize(cost, prior, method="Nelder-Mead", options={"xatol": 0.01, "fatol": 0.1}).x)


def fit_threshold(scores: Points, usual: float) -> float:
    """The score that all but a few rightly recognised sketches reach."""
    if not len(scores):
        return usual
    return float(np.average((np.quantile(scores, TURNED_AWAY), usual), weights=(len(scores), ENOUGH)))
