"""The thesis's study of its features, on any labelled sketches."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, StandardScaler, scale
from sklearn.tree import DecisionTreeClassifier
from tqdm import tqdm

from recognition.ink.sample import Points
from recognition.symbols.dataset import Dataset, Folds, Indices, evenly_chosen
from recognition.symbols.encoding.traces import Floats
from recognition.symbols.features.table import feature_table
from recognition.symbols.forest.selection import Round, best_round, elimination, grow_trees, many_classes, uncorrelated
from recognition.symbols.model import SymbolError

MAX_SKETCHES = 10_000
BINS = 5

Classify = Callable[[Floats, Indices, Floats], Indices]
"""Learns from a table and its classes, and answers for a second table."""


def _voting(count: int, tried: str | None, table: Floats, classes: Indices, test: Floats) -> Indices:
    return grow_trees(table, classes, count, tried)[0].votes(test, classes.max() + 1).argmax(axis=1)


def _fitted(*steps: Any) -> Classify:
    @many_classes()
    def classify(table: Floats, classes: Indices, test: Floats) -> Indices:
        if np.ptp(classes) == 0:
            return np.full(len(test), classes[0])
        warnings.filterwarnings("ignore", "Bins whose width|Feature .* is constant")
        warnings.filterwarnings("ignore", category=ConvergenceWarning)
        return make_pipeline(*steps).fit(table, classes).predict(test)

    return classify


def classifiers() -> dict[str, tuple[str, Classify]]:
    """The seven Weka classifiers of the thesis's table 6.1, and what stands for each here."""
    return {
        "Random Forest": ("100 randomised trees", partial(_voting, 100, "sqrt")),
        "Bagging": ("10 trees on bootstrap samples", partial(_voting, 10, None)),
        "Naive Bayesian": ("Gaussian naive Bayes", _fitted(StandardScaler(), GaussianNB(var_smoothing=0.05))),
        "Multi Class": ("multinomial logistic regression", _fitted(StandardScaler(), LogisticRegression())),
        "Bayesian networks": (
            f"naive Bayes on {BINS} bins a feature",
            _fitted(KBinsDiscretizer(BINS, encode="ordinal", strategy="kmeans"), CategoricalNB(min_categories=BINS)),
        ),
        "J48": ("one tree, split by entropy", _fitted(DecisionTreeClassifier(criterion="entropy", random_state=0))),
        "Random Tree": ("one randomised tree", _fitted(DecisionTreeClassifier(max_features="sqrt", random_state=0))),
    }


class ClassifierRun(NamedTuple):
    """One classifier's cross-validation."""

    name: str
    stand_in: str
    accuracies: list[float]  # of each fold
    answers: Indices  # for the folds' test rows, one fold after another


@dataclass(frozen=True, eq=False)
class Analysis:
    """What `analyze` found. `table` has shape (sketches, features)."""

    data: Dataset
    left_out: int  # sketches beyond MAX_SKETCHES
    folds: Folds
    table: Floats
    kept: Indices  # the columns that pass the correlation filter
    components: Points  # (sketches, components)
    explained: Points  # each component's share of the variance
    rounds: list[Round]
    trials: list[ClassifierRun]  # best first

    @property
    def truths(self) -> Indices:
        """The classes of the folds' test rows, in the order of a classifier's answers."""
        return np.concatenate([self.data.classes[test] for _, test in self.folds.splits])


def analyze(whole: Dataset, fold_count: int, progress: bool = False) -> Analysis:
    """Filter and eliminate the features, then compare classifiers over `fold_count` folds.

    Raises SymbolError unless there are two classes, and something to hold out.
    """
    data = whole.subset(evenly_chosen(np.argsort(whole.classes, kind="stable"), MAX_SKETCHES))
    folds = data.folds(fold_count)
    if len(data.labels) < 2 or not folds.splits:
        raise SymbolError("An analysis needs two or more classes, and a class with two or more sketches.")
    table = feature_table(tqdm(data.inks, "Measuring", unit=" sketches", disable=not progress))
    kept = uncorrelated(table)
    pca = PCA()
    components = pca.fit_transform(scale(table[:, kept].astype(float)))
    rounds = list(tqdm(elimination(table, data.classes, kept, folds.splits), "Eliminating", disable=not progress))
    selected = table[:, best_round(rounds).columns].astype(float)
    trials = []
    for name, (stand_in, classify) in tqdm(classifiers().items(), "Comparing classifiers", disable=not progress):
        answers = [classify(selected[train], data.classes[train], selected[test]) for train, test in folds.splits]
        accuracies = [
            float(np.mean(found == data.classes[test])) for found, (_, test) in zip(answers, folds.splits, strict=True)
        ]
        trials.append(ClassifierRun(name, stand_in, accuracies, np.concatenate(answers)))
    trials.sort(key=lambda trial: -np.mean(trial.accuracies))
    left_out = len(whole.inks) - len(data.inks)
    return Analysis(data, left_out, folds, table, kept, components, pca.explained_variance_ratio_, rounds, trials)
