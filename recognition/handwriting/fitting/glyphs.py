"""The characters of the ship sets, by label."""

from collections import defaultdict
from collections.abc import Iterable

from numpy.random import Generator

from recognition.handwriting.fitting.distort import unit
from recognition.handwriting.fitting.habits import STAND_INS, restyle
from recognition.handwriting.network import CLASSES, JUNK
from recognition.ink.geometry import bounds
from recognition.ink.sample import Points, Sample

SIGNS = "#$%&*+-=<>?@^_~"
"""Junk as they stand. Brackets, slashes and dots are left out: they pass for 1 or C."""
NEEDED = (*CLASSES[:JUNK], *SIGNS, *",./|()")

_DETEXIFY = {
    "ε": "latex2e:varepsilon latex2e:epsilon upgreek:upvarepsilon upgreek:upepsilon tipa:textepsilon",
    "λ": "latex2e:lambda upgreek:uplambda tipa:textlambda",
    "∅": "latex2e:emptyset amssymb:varnothing latex2e:oslash latex2e:phi",
    "∞": "latex2e:infty",
    "α": "latex2e:alpha upgreek:upalpha",
    "β": "latex2e:beta upgreek:upbeta tipa:textbeta",
    "φ": "latex2e:varphi upgreek:upvarphi latex2e:phi upgreek:upphi",
}
_BROKEN_SOURCE = "s09-"
_RESTYLED = 0.6


def is_sound(sample: Sample) -> bool:
    """False for badly cut samples of UNIPEN: digits that are only a dash, and a source that often lost strokes."""
    if (sample.writer or "").startswith(_BROKEN_SOURCE):
        return False
    left, top, right, bottom = bounds(sample.strokes)
    return not (sample.label or "").isdigit() or bottom - top > 0.4 * (right - left)


class Glyphs:
    """Hands out characters at random, in the unit square. Raises ValueError where one of NEEDED has no sample."""

    def __init__(self, samples: Iterable[Sample], rng: Generator) -> None:
        self.rng = rng
        self._ink: dict[str, list[list[Points]]] = defaultdict(list)
        for sample in samples:
            if sample.label and is_sound(sample):
                self._ink[sample.label].append(unit(sample.strokes))
        for symbol, names in _DETEXIFY.items():
            self._ink[symbol] += [ink for name in names.split() for ink in self._ink[name]]
        if missing := [label for label in NEEDED if not self._ink[label]]:
            raise ValueError(f"No samples of {' '.join(missing)}.")

    def character(self, label: str) -> list[Points]:
        """A sample of the label, or of a shape that people write for it, often with one of its habits."""
        others, chance = STAND_INS.get(label, ("", 0.0))
        if self.rng.random() < chance:
            ink = self.sample(self.any_of(others))
            if len(ink) == 1:
                return [ink[0] * (self.rng.uniform(0.3, 0.9), 1)] if label == "1" else ink
        ink = self.sample(label)
        return restyle(ink, label, self.rng) if self.rng.random() < _RESTYLED else ink

    def sample(self, label: str) -> list[Points]:
        choices = self._ink[label]
        return choices[self.rng.integers(len(choices))]

    def any_of(self, labels: str) -> str:
        return labels[self.rng.integers(len(labels))]
