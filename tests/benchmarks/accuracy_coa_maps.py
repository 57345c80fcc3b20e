"""Simulated course-of-action graphics laid across each other: `python -m tests.benchmarks.accuracy_coa_maps`."""

import time

import numpy as np

from recognition.coa.canvas import read_canvas
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.plane import extent, middle, spaced, to_path, to_points
from tests.benchmarks.accuracy_coa import COUNT, SEED, is_ready
from tests.benchmarks.coa import inking

PAIRS = [
    ("Arrow", "Area"),
    ("Arrow", "Line"),
    ("Line", "Area"),
    ("Arrow", "Arrow"),
    ("Turnable", "Line"),
    ("PatternedLine", "Line"),
    ("PatternedLine", "Arrow"),
]
EACH = 20
TOUCHING, CLEAR = 0.01, 0.04
"""In sizes of the first graphic: how near the two come, and how far each keeps from the other's text."""
TRIES = 300


class Graphic:
    """A sketch with a size of 1, and the label that it gets alone."""

    def __init__(self, ink, shape):
        paths = [to_path(stroke) for stroke in ink]
        cloud = np.concatenate(paths)
        self.paths, self.label = [(path - middle(cloud)) / extent(cloud) for path in paths], shape.label
        self.points = np.concatenate([spaced(path, TOUCHING) for path in self.paths])
        written = [stroke for role in shape.components if role.type == "Text" for stroke in role.strokes]
        self.text = np.array([point for i in written for point in spaced(self.paths[i], TOUCHING)], dtype=complex)


def gap(first, second):
    return np.abs(first[:, None] - second).min(initial=np.inf)


def overlaid(first, second, rng):
    """The shuffled ink of both, placed at random so that they touch or cross but leave the text clear; or None."""
    for _ in range(TRIES):
        scale, shift = rng.uniform(0.7, 1.4), complex(*rng.uniform(-0.7, 0.7, 2))
        points, text = scale * second.points + shift, scale * second.text + shift
        if gap(first.points, points) < TOUCHING and min(gap(first.text, points), gap(first.points, text)) > CLEAR:
            paths = [*first.paths, *(scale * path + shift for path in second.paths)]
            return [to_points(500 * paths[i]) for i in rng.permutation(len(paths))]
    return None


def layouts(recognizer, sketches, rng):
    """For each pair of families, maps and their labels. Only sketches that are read rightly alone are used."""
    graphics = {family: [] for pair in PAIRS for family in pair}
    for label, entry, _, ink in sketches:
        if entry.family in graphics and (shapes := recognizer.recognize(ink)) and shapes[0].label == label:
            graphics[entry.family].append(Graphic(ink, shapes[0]))
    for pair in PAIRS:
        maps = []
        while len(maps) < EACH:
            both = [graphics[family][rng.integers(len(graphics[family]))] for family in pair]
            if ink := overlaid(*both, rng):
                maps.append((sorted(graphic.label for graphic in both), ink))
        yield pair, maps


def main():
    if not is_ready():
        return
    recognizer, times = CoaRecognizer(), []
    for pair, maps in layouts(recognizer, inking.simulate("entries", COUNT, SEED), np.random.default_rng(SEED)):
        right = 0
        for labels, ink in maps:
            start = time.process_time()
            right += sorted(shapes[0].label for shapes in read_canvas(recognizer, ink)) == labels
            times.append(1000 * (time.process_time() - start))
        print(f"simulated {' across '.join(pair)}: both right in {right} of {len(maps)}")
    print("CPU ms for a pair: median {:.0f}, 95th percentile {:.0f}".format(*np.percentile(times, (50, 95))))


if __name__ == "__main__":
    main()
