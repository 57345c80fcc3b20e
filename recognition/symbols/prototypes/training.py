"""Fits the default model."""

from dataclasses import replace

import numpy as np
from tqdm import tqdm

from recognition.symbols.calibration import fit_threshold, fit_weights
from recognition.symbols.dataset import Dataset, Indices, evenly_chosen, groups
from recognition.symbols.encoding.encoder import normalised
from recognition.symbols.encoding.maps import Marks
from recognition.symbols.encoding.traces import Floats, Traces
from recognition.symbols.encoding.vectors import LOOK, MOTION, look_vectors, motion_vectors
from recognition.symbols.model import picture_of
from recognition.symbols.prototypes.model import PrototypeModel
from recognition.symbols.prototypes.twins import Sums

BATCH = 32
CLASSES_AT_ONCE = 512
SHRINKAGE = 0.4  # variance added in every direction, as a multiple of the mean variance within classes
ASSUMED_SCATTER = 100.0  # and as much as several hundred sketches would show, so that a few change little
FEW_SKETCHES = 300  # fewer span so few dimensions that it is quicker to find only those
SKETCHES_A_CLUSTER = 12
MAX_CLUSTERS = 8
CLUSTER_ROUNDS = 5
FOLDS = 5
MAX_HELD_OUT = 1_000  # a fold
USUAL_SHARPNESS = 26.0
USUAL_THRESHOLD = 0.42
HIGHEST_THRESHOLD = 0.65  # one neat writer's sketches must not shut out everyone else's


def fit_prototypes(data: Dataset, progress: bool = False) -> PrototypeModel:
    """Works from one sketch of one class upwards."""
    looks, motions = vectors_of(data, progress)
    model = uncalibrated(data, looks, motions, np.arange(len(looks)))
    pictures = [
        picture_of(data.inks[rows[(looks[rows] @ total).argmax()]])
        for rows, total in zip(groups(data.classes), model.sums.looks, strict=True)
    ]
    return _calibrated(replace(model, pictures=pictures), data, looks, motions, progress)


def vectors_of(data: Dataset, progress: bool) -> tuple[Floats, Floats]:
    """The sketches' looks, shape (sketches, LOOK), and motions, shape (sketches, MOTION)."""
    count = len(data.inks)
    looks, motions = np.empty((count, LOOK), np.float32), np.empty((count, MOTION), np.float32)
    with tqdm(total=count, desc="Encoding", unit=" sketches", disable=not progress) as bar:
        for first in range(0, count, BATCH):
            rows = slice(first, first + BATCH)
            marks = Marks.of(Traces.stack([Traces.of(ink) for ink in data.inks[rows]]))
            looks[rows], motions[rows] = look_vectors(marks), motion_vectors(marks)
            bar.update(len(marks.ends))
    return looks, motions


def uncalibrated(data: Dataset, looks: Floats, motions: Floats, rows: Indices) -> PrototypeModel:
    """A model of some `rows` of the data and their vectors, with no pictures and the usual confidences."""
    looks, classes, class_count = looks[rows], data.classes[rows], len(data.labels)
    sums = Sums.of(looks, motions[rows], classes, class_count)
    projection = _whitening(looks, classes, sums)
    clusters = [_clusters(looks[members], projection) for members in groups(classes, class_count)]
    numbers = np.array_split(np.arange(class_count), class_count // CLASSES_AT_ONCE + 1)
    return PrototypeModel(
        labels=data.labels,
        pictures=[],
        projection=projection,
        prototypes=np.vstack((normalised(sums.looks @ projection), *clusters)),
        owners=np.repeat(np.arange(class_count), [len(found) for found in clusters]),
        sums=sums,
        twins=np.vstack([sums.twins(some) for some in numbers]),
        sharpness=USUAL_SHARPNESS,
        threshold=USUAL_THRESHOLD,
    )


def _whitening(looks: Floats, classes: Indices, sums: Sums) -> Floats:
    """The projection of linear discriminant analysis. It keeps every dimension, for classes that are taught later."""
    means = sums.looks / np.maximum(sums.counts, 1, dtype=np.float32)[:, None]
    if len(looks) < FEW_SKETCHES:
        _, deviations, rows = np.linalg.svd(looks - means[classes], full_matrices=False)
        variances, axes = deviations**2, rows.T
    else:
        variances, axes = np.linalg.eigh(looks.T @ looks - sums.looks.T @ means)
    added = (SHRINKAGE * variances.sum() + ASSUMED_SCATTER) / LOOK
    shrinking = axes * (1 - np.sqrt(added / (variances + added)))
    return (np.eye(LOOK) - shrinking @ axes.T).astype(np.float32)


def _clusters(looks: Floats, projection: Floats) -> Floats:
    """The ways in which a class is drawn, by k-means on the sphere. A class with few sketches has only its mean."""
    count = min(len(looks) // SKETCHES_A_CLUSTER, MAX_CLUSTERS)
    if count < 2:
        return looks[:0]
    vectors = normalised(looks @ projection)
    centres = vectors[evenly_chosen(np.arange(len(vectors)), count)]
    for _ in range(CLUSTER_ROUNDS):
        nearest = (vectors @ centres.T).argmax(axis=1)
        centres = normalised(np.array([vectors[nearest == number].sum(axis=0) for number in np.unique(nearest)]))
    return centres


def _calibrated(model: PrototypeModel, data: Dataset, looks: Floats, motions: Floats, progress: bool) -> PrototypeModel:
    scores, nearest, truths = [], [], []
    for train, held in tqdm(data.folds(FOLDS).splits, "Calibrating", unit=" folds", disable=not progress):
        part, test = uncalibrated(data, looks, motions, train), evenly_chosen(held, MAX_HELD_OUT)
        similarities = part.similarities(looks[test])
        nearest.append(similarities.max(axis=1))
        scores.append(similarities - part.sums.penalties(part.twins, motions[test]))
        truths.append(data.classes[test])
    if not truths:
        return model
    all_scores, all_truths = np.concatenate(scores, dtype=np.float64), np.concatenate(truths)
    right = all_scores.argmax(axis=1) == all_truths
    return replace(
        model,
        sharpness=float(fit_weights(all_scores[..., None], all_truths, [USUAL_SHARPNESS])[0]),
        threshold=min(fit_threshold(np.concatenate(nearest)[right], USUAL_THRESHOLD), HIGHEST_THRESHOLD),
    )
