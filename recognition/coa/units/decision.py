"""Decision graphics: a frame that holds filled and unfilled rectangles and triangles, in any number and order."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from recognition.coa.alignment.align import Fitted, Stiffness, align
from recognition.coa.alignment.target import IDENTITY, Target
from recognition.coa.alignment.templates import POINTS, Line, Template, parse_paths, variants
from recognition.coa.catalogue import templates, vocabulary
from recognition.ink.box import box_of
from recognition.ink.plane import TINY, Path, box
from recognition.shapes.ink.joining import clusters
from recognition.shapes.ink.strokes import stretched

MARK = "Mark"
"""The type of the component that stands for all of the marks. Each is drawn in a box of HALF_SIDE about the origin."""
HALF_SIDE = 0.2
STIFFNESS = Stiffness(shift=0.1, stretch=0.3, slant=0.2)
FEWEST_MARKS, MOST_MARKS = 2, 12
MARK_PRICE = 0.8
MARK_WEIGHT = 0.6
MOST_OBLONG = 3.5
NO_MARKS = 40.0
ROUND = variants([Line("", parse_paths("arc 0,0 20,20 0,360")[0], "filled")])
ROUND_PRICE = 1.0
"""Rings and balls pass for poor rectangles, but are wheels and mines."""


def fit_marks(paths: Sequence[Path], ink: Target) -> Fitted:
    """The marks as one part. `paths` are the strokes inside the frame, and the last paths of `ink`."""
    left, top, right, bottom = np.reshape([*map(box_of, paths)], (-1, 4)).T
    touching = (left < right[:, None] + 0.005) & (top < bottom[:, None] + 0.005)
    groups = clusters(touching & touching.T)
    marks = [[paths[i] for i in group] for group in groups]
    if not FEWEST_MARKS <= len(marks) <= MOST_MARKS or any(map(_is_oblong, marks)):
        any_mark = templates(vocabulary().of_type(MARK)[0])[0]
        return Fitted(any_mark, IDENTITY, any_mark.samples.points, np.ones(POINTS), np.ones(len(ink.points)), NO_MARKS)
    costs, absent, lines = zip(*map(_fit_mark, marks), strict=True)
    drawing, is_frame = Template(lines), ink.owner < len(ink.counts) - len(paths)
    return Fitted(drawing, IDENTITY, drawing.samples.points, np.full(POINTS, max(absent)), is_frame * 1.0, sum(costs))


def _is_oblong(paths: list[Path]) -> bool:
    own = box_of(np.concatenate(paths))
    return max(own.width, own.height) > MOST_OBLONG * min(own.width, own.height)


def _fit_mark(paths: list[Path]) -> tuple[float, float, Line]:
    """The cost of the likeliest mark for these strokes, how much of it is absent, and its clean outline."""
    low, high = box(np.concatenate(paths))
    centre, scale = (low + high) / 2, (high - low + TINY * (1 + 1j)) / (2 * HALF_SIDE)
    ink = Target([stretched(path - centre, 1 / scale.real, 1 / scale.imag) for path in paths])
    marks = vocabulary().of_type(MARK)
    fits = align([(each, IDENTITY) for each in (*(templates(mark)[0] for mark in marks), *ROUND)], ink, STIFFNESS)
    costs = [fit.cost + fit.unexplained @ ink.weights for fit in fits]
    best = int(np.argmin(costs[: len(marks)]))
    line = fits[best].template.lines[0]
    clean = Line(marks[best].title, centre + stretched(line.path, scale.real, scale.imag), line.style)
    cost = MARK_PRICE + MARK_WEIGHT * costs[best]
    cost += ROUND_PRICE * max(costs[best] - min(costs), 0)
    return float(cost), float(fits[best].absent.mean()), clean


def composition(marks: Template) -> str:
    """Such as "2 filled rectangles, 1 triangle"."""
    counts = Counter(line.component for line in marks.lines)
    return ", ".join(f"{count} {name}{'s' * (count > 1)}" for name, count in sorted(counts.items()))
