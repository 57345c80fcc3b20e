"""Growing forests in little memory, and choosing their features: the correlation filter and recursive elimination."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from recognition.ink.sample import Points
from recognition.symbols.dataset import Indices
from recognition.symbols.encoding.traces import Floats
from recognition.symbols.forest.model import LEAF, Trees
from recognition.symbols.model import SymbolError

MAX_CORRELATION = 0.75
MAX_ROWS = 8_000  # drawn for one tree, whose time and memory grow with rows times classes
ELIMINATION_TREES = 24
KEPT_EACH_ROUND = 0.7


class Round(NamedTuple):
    """One set of features that the elimination tried, most important first."""

    columns: Indices
    importances: Points
    accuracy: float


@contextmanager
def many_classes() -> Iterator[None]:
    """Keeps scikit-learn from taking classes with a sketch or two each for a regression target."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        yield


@many_classes()
def grow_trees(table: Floats, classes: Indices, count: int, tried: str | None = "sqrt") -> tuple[Trees, Points]:
    """A random forest, and the importance of each column. `tried` is scikit-learn's `max_features`.

    scikit-learn keeps a count for every class at every node, gigabytes for a forest of 491 classes. Here each tree is
    reduced to its splits and its leaves' classes before the next is grown.
    """
    random = np.random.default_rng(0)
    roots, features, thresholds, targets, importances = [0], [], [], [], np.zeros(table.shape[1])
    for seed in range(count):
        rows, repeats = np.unique(random.integers(len(table), size=min(len(table), MAX_ROWS)), return_counts=True)
        grown = DecisionTreeClassifier(max_features=tried, random_state=seed).fit(table[rows], classes[rows], repeats)
        tree, leaves = grown.tree_, grown.tree_.children_left < 0
        features.append(np.where(leaves, LEAF, tree.feature).astype(np.int16))
        thresholds.append(tree.threshold.astype(np.float32))
        winners = grown.classes_[tree.value[:, 0].argmax(axis=1)]
        targets.append(np.where(leaves, winners, tree.children_right + roots[-1]).astype(np.int32))
        roots.append(roots[-1] + tree.node_count)
        importances += grown.feature_importances_ / count
    trees = Trees(np.array(roots[:-1]), np.concatenate(features), np.concatenate(thresholds), np.concatenate(targets))
    return trees, importances


def varying(table: Floats) -> Indices:
    """The columns that are not constant."""
    return np.flatnonzero(np.ptp(table, axis=0) > 0)


def correlations(table: Floats) -> Points:
    """Pearson's, between columns that all vary."""
    return np.atleast_2d(np.corrcoef(table, rowvar=False))


def uncorrelated(table: Floats) -> Indices:
    """The columns left when, of each pair over MAX_CORRELATION, the one more like all the others is dropped."""
    columns = varying(table)
    if not len(columns):
        raise SymbolError("All the sketches have the same features, so there is nothing to choose from.")
    strengths = np.abs(correlations(table[:, columns]))
    np.fill_diagonal(strengths, 0)
    while strengths.max() > MAX_CORRELATION:
        pair = np.unravel_index(strengths.argmax(), strengths.shape)
        dropped = max(pair, key=lambda index: strengths[index].sum())
        columns = np.delete(columns, dropped)
        strengths = np.delete(np.delete(strengths, dropped, axis=0), dropped, axis=1)
    return columns


def elimination(
    table: Floats, classes: Indices, columns: Indices, splits: Sequence[tuple[Indices, Indices]]
) -> Iterator[Round]:
    """Cross-validate a forest, drop its least important features, and go on until none is left."""
    while len(columns):
        importances, right = np.zeros(len(columns)), []
        for train, test in splits:
            trees, found = grow_trees(table[np.ix_(train, columns)], classes[train], ELIMINATION_TREES)
            importances += found / len(splits)
            right.append(trees.votes(table[np.ix_(test, columns)], classes.max() + 1).argmax(axis=1) == classes[test])
        order = np.argsort(-importances, kind="stable")
        yield Round(columns[order], importances[order], float(np.concatenate(right).mean()))
        columns = columns[order[: int(len(columns) * KEPT_EACH_ROUND)]]


def best_round(rounds: Sequence[Round]) -> Round:
    """On a tie, the one with more features: a tie means that the held-out sketches were too few or too easy."""
    return max(rounds, key=lambda tried: tried.accuracy)
