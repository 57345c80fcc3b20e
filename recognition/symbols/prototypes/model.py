"""The default model: a sketch belongs to the class whose prototype it looks most like."""

from dataclasses import dataclass, replace

import numpy as np

from recognition.ink.sample import Ink
from recognition.symbols.dataset import MAX_CLASSES, Indices
from recognition.symbols.encoding.encoder import normalised
from recognition.symbols.encoding.maps import Marks
from recognition.symbols.encoding.traces import Floats, Traces
from recognition.symbols.encoding.vectors import look_vectors, motion_vectors
from recognition.symbols.model import CANDIDATES, Answer, Model, SymbolError, checked, picture_of, softmax
from recognition.symbols.prototypes.twins import Sums

STAGE = "prototypes"
FADING = 0.1  # confidence halves with each such step of similarity under the threshold


@dataclass(frozen=True, eq=False)
class PrototypeModel(Model):
    """Similarity is a cosine, taken after a projection that shrinks the ways in which one class's sketches differ."""

    projection: Floats  # (LOOK, LOOK)
    prototypes: Floats  # projected unit vectors: each class's mean, in order, then clusters and taught sketches
    owners: Indices  # the class of each prototype after the means
    sums: Sums
    twins: Indices  # (pairs, 2), each pair both ways round
    sharpness: float  # turns similarities into logits
    threshold: float  # ink that is less similar than this to every class is unknown

    def recognize(self, ink: Ink, count: int = CANDIDATES) -> Answer:
        """As `Model.recognize`."""
        marks = Marks.of(Traces.of(checked(ink)))
        similarities = self.similarities(look_vectors(marks))[0]
        shortfall = max(self.threshold - float(similarities.max()), 0)
        if len(self.twins):
            similarities -= self.sums.penalties(self.twins, motion_vectors(marks))[0]
        confidences = softmax(self.sharpness * similarities) * 0.5 ** (shortfall / FADING)
        return Answer(self.ranked(confidences, count), shortfall > 0, STAGE)

    def similarities(self, looks: Floats) -> Floats:
        """Of each sketch to each class's nearest prototype, shape (sketches, classes)."""
        cosines = self.prototypes @ normalised(looks @ self.projection).T
        nearest = cosines[: len(self.labels)]
        np.maximum.at(nearest, self.owners, cosines[len(self.labels) :].copy())
        return nearest.T

    def taught(self, ink: Ink, label: str) -> "PrototypeModel":
        """A model that also knows this sketch, of a new class or an old one. Nothing is refitted."""
        if not label:
            raise SymbolError("The class needs a name.")
        ink, labels, pictures = checked(ink), self.labels, self.pictures
        if label not in labels:
            labels, pictures = [*labels, label], [*pictures, picture_of(ink)]
        if len(labels) > MAX_CLASSES:
            raise SymbolError(f"A model has at most {MAX_CLASSES:,} classes.")
        number, known = labels.index(label), len(self.labels)
        marks = Marks.of(Traces.of(ink))
        look = look_vectors(marks)[0]
        sums = self.sums.plus(look, motion_vectors(marks)[0], number)
        mean, sketch = normalised(np.stack((sums.looks[number], look)) @ self.projection)
        means = (self.prototypes[:number], mean, self.prototypes[number + 1 : known])
        twins = sums.twins(np.array([number]))
        return replace(
            self,
            labels=labels,
            pictures=pictures,
            prototypes=np.vstack((*means, self.prototypes[known:], sketch)),
            owners=np.append(self.owners, number),
            sums=sums,
            twins=np.vstack((self.twins[(self.twins != number).all(axis=1)], twins, twins[:, ::-1])),
        )
