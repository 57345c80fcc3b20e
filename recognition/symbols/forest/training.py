"""Fits the thesis's method: select features, grow a forest, and put template matching behind it."""

from dataclasses import replace

import numpy as np
from tqdm import tqdm

from recognition.symbols.calibration import fit_threshold, fit_weights
from recognition.symbols.dataset import Dataset, Indices, evenly_chosen, groups
from recognition.symbols.encoding.traces import Floats
from recognition.symbols.features.table import feature_table
from recognition.symbols.forest.model import ForestModel, log_votes
from recognition.symbols.forest.selection import Round, best_round, elimination, grow_trees, uncorrelated
from recognition.symbols.forest.templates import Templates
from recognition.symbols.model import Picture, picture_of
from recognition.symbols.stages.cascade import Cascade

TREES = 150
FOLDS = 4  # one of which is held out
MAX_HELD_OUT = 1_500
HOPELESS = 0.03  # the elimination stops once accuracy has fallen this far under its best
USUAL_SHARPNESS = 2.0
USUAL_THRESHOLD = 0.1


def fit_forest(data: Dataset, progress: bool = False) -> Cascade:
    """Without sketches to hold out, every feature that passes the filter is used, and confidences are not fitted."""
    table = feature_table(tqdm(data.inks, "Measuring", unit=" sketches", disable=not progress))
    columns = uncorrelated(table)
    splits = [(train, evenly_chosen(test, MAX_HELD_OUT)) for train, test in data.folds(FOLDS).splits[:1]]
    if splits:
        rounds: list[Round] = []
        for tried in tqdm(elimination(table, data.classes, columns, splits), "Eliminating", disable=not progress):
            rounds.append(tried)
            if tried.accuracy < best_round(rounds).accuracy - HOPELESS:
                break
        columns = best_round(rounds).columns

    with tqdm(total=1 + len(splits), desc="Growing", unit=" forests", disable=not progress) as bar:
        forest = replace(_forest(data, table, columns, np.arange(len(table))), pictures=_pictures(data, table))
        templates = Templates.of(data)
        bar.update()
        for train, test in splits:
            truths = np.searchsorted(np.unique(data.classes[train]), data.classes[test])
            trial = _calibrated(_forest(data, table, columns, train), table[test], truths)
            forest = replace(forest, sharpness=trial.sharpness, threshold=trial.threshold)
            weights = Templates.of(data.subset(train)).calibrated(trial, data.subset(test)).weights
            templates = replace(templates, weights=weights)
            bar.update()
    return Cascade.of(forest, templates)


def _forest(data: Dataset, table: Floats, columns: Indices, rows: Indices) -> ForestModel:
    known, classes = np.unique(data.classes[rows], return_inverse=True)
    trees, _ = grow_trees(table[np.ix_(rows, columns)], classes, TREES)
    return ForestModel([data.labels[number] for number in known], [], columns, trees, USUAL_SHARPNESS, USUAL_THRESHOLD)


def _calibrated(forest: ForestModel, table: Floats, truths: Indices) -> ForestModel:
    votes = forest.trees.votes(table[:, forest.columns], len(forest.labels))
    sharpness = fit_weights(log_votes(votes)[..., None], truths, [USUAL_SHARPNESS])[0]
    shares = votes.max(axis=1)[votes.argmax(axis=1) == truths] / TREES
    return replace(forest, sharpness=float(sharpness), threshold=fit_threshold(shares, USUAL_THRESHOLD))


def _pictures(data: Dataset, table: Floats) -> list[Picture]:
    """Of each class, the sketch whose features rank nearest to its middle."""
    ranks = table.argsort(axis=0, kind="stable").argsort(axis=0)
    return [
        picture_of(data.inks[rows[np.abs(ranks[rows] - np.median(ranks[rows], axis=0)).sum(axis=1).argmin()]])
        for rows in groups(data.classes)
    ]
