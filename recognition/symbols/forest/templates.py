"""Template matching, the thesis's second stage for vocabularies without shape descriptions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from recognition.ink.sample import Candidate, Ink, Points
from recognition.symbols.calibration import fit_weights
from recognition.symbols.dataset import Dataset, Indices, evenly_chosen, groups
from recognition.symbols.encoding.maps import REACH, Marks
from recognition.symbols.encoding.traces import Floats, Traces
from recognition.symbols.model import CANDIDATES, Answer, Model, softmax

POINTS = 40
PIXELS = 40
NEAR = 4.0  # pixels
MAX_TEMPLATES = 20  # a class
HALF_SIMILAR = np.array([10.0, 3.0], np.float32)  # Hausdorff and modified Hausdorff distances that score one half
USUAL_WEIGHTS = (0.7, 20.0)
LEAST_CONFIDENCE = 1e-9


def cloud_of(ink: Ink) -> Floats:
    """POINTS points spread evenly over the ink, in a box about PIXELS wide, shape (POINTS, 2)."""
    places = Marks.of(Traces.of(ink)).places[0] * (PIXELS / 2 / REACH)
    chosen = places[np.linspace(0, len(places) - 1, POINTS).round().astype(int)]
    return np.stack((chosen.real, chosen.imag), axis=1)


def measures(cloud: Floats, templates: Floats) -> tuple[Floats, Floats, Floats]:
    """The Tanimoto coefficient, the Hausdorff distance and the modified Hausdorff distance to each template."""
    squares = (templates**2).sum(axis=2)[..., None] + (cloud**2).sum(axis=1) - templates @ (2 * cloud.T)
    gaps = np.sqrt(np.maximum((squares.min(axis=1), squares.min(axis=2)), 0))
    return (gaps < NEAR).mean(axis=(0, 2)), gaps.max(axis=(0, 2)), gaps.mean(axis=2).max(axis=0)


@dataclass(frozen=True, eq=False)
class Templates:
    """Weighs the first stage's confidence in each leading class with the match to that class's nearest sketch."""

    name: ClassVar[str] = "templates"

    labels: list[str]
    clouds: Floats  # (templates, POINTS, 2)
    owners: Indices
    weights: Points  # of the log of the first stage's confidence, and of the similarity

    @classmethod
    def of(cls, data: Dataset) -> Self:
        """Up to MAX_TEMPLATES sketches of each class, with the usual weights."""
        rows = np.concatenate([evenly_chosen(members, MAX_TEMPLATES) for members in groups(data.classes)])
        clouds = np.array([cloud_of(data.inks[row]) for row in rows])
        return cls(data.labels, clouds, data.classes[rows], np.array(USUAL_WEIGHTS))

    @cached_property
    def _rows(self) -> dict[str, Indices]:
        return dict(zip(self.labels, groups(self.owners, len(self.labels)), strict=True))

    def similarities(self, ink: Ink, labels: Sequence[str]) -> Points:
        """From 0 to 1 for each class: the mean of the three measures, at its best template."""
        members = [self._rows[label] for label in labels]
        tanimoto, *distances = measures(cloud_of(ink), self.clouds[np.concatenate(members)])
        each = (tanimoto + (0.5 ** (np.transpose(distances) / HALF_SIMILAR)).sum(axis=1)) / 3
        return np.maximum.reduceat(each, np.cumsum([0, *map(len, members[:-1])]))

    def recognize(self, ink: Ink) -> Answer:
        """This stage alone, over all classes, which is slow."""
        ranked = self.rank(ink, [Candidate(label, 1 / len(self.labels)) for label in self.labels])
        return Answer(ranked[:CANDIDATES], False, self.name)

    def rank(self, ink: Ink, leading: Sequence[Candidate]) -> list[Candidate]:
        """The leading classes in a new order. Together they keep the confidence that they had."""
        shares = softmax(self._evidence(ink, leading) @ self.weights) * sum(each.confidence for each in leading)
        return [Candidate(leading[index].label, float(shares[index])) for index in np.argsort(-shares, kind="stable")]

    def _evidence(self, ink: Ink, leading: Sequence[Candidate]) -> Points:
        labels, confidences = zip(*leading, strict=True)
        return np.stack((np.log(np.maximum(confidences, LEAST_CONFIDENCE)), self.similarities(ink, labels)), axis=1)

    def calibrated(self, first: Model, held_out: Dataset) -> "Templates":
        """With weights fitted on sketches that neither `first` nor these templates have seen."""
        evidence, truths = [], []
        for ink, number in zip(held_out.inks, held_out.classes, strict=True):
            leading = first.recognize(ink).candidates
            if (truth := held_out.labels[number]) in (labels := [each.label for each in leading]):
                evidence.append(self._evidence(ink, leading))
                truths.append(labels.index(truth))
        if not truths:
            return self
        return replace(self, weights=fit_weights(np.array(evidence), np.array(truths), USUAL_WEIGHTS))
