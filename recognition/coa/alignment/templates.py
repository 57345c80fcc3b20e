"""The drawing in a description, as a fixed number of weighted points that can be laid over ink."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, evenly, inside, length
from recognition.shapes.answers import Style
from recognition.shapes.ink.strokes import girth

POINTS = 48
TYPICAL_LENGTH = 0.3
ARC_STEP = 15
FILL_POINTS = 9
HOLLOW_PRICE = 1.2


class Line(NamedTuple):
    """One polyline of a drawing, and the component that it belongs to."""

    component: str
    path: Path
    style: Style = "solid"


def parse_point(text: str) -> complex:
    """Descriptions measure in hundredths of a symbol's size."""
    return complex(*map(float, text.split(","))) / 100


@cache
def parse_paths(text: str) -> list[Path]:
    """Polylines apart by "|", each of runs apart by ";". A run is points, or "arc centre radii from,to" in degrees.

    >>> [(100 * path).round().tolist() for path in parse_paths("0,0 10,0 | 0,5 0,9")]
    [[0j, (10+0j)], [5j, 9j]]
    """
    return [np.concatenate([_parse_run(run.split()) for run in line.split(";")]) for line in text.split("|")]


def _parse_run(words: list[str]) -> Path:
    if words[0] != "arc":
        return np.array([parse_point(word) for word in words])
    centre, radii = map(parse_point, words[1:3])
    first, last = map(float, words[3].split(","))
    angles = np.radians(np.linspace(first, last, round(abs(last - first) / ARC_STEP) + 1))
    return centre + radii.real * np.cos(angles) + 1j * radii.imag * np.sin(angles)


@compiled
def importance(size: float) -> float:
    """What a line of this length weighs. It grows slowly, because small marks tell symbols apart."""
    return max(sqrt(TYPICAL_LENGTH * size), 0.55 * size)


class Samples(NamedTuple):
    """POINTS points of a drawing. Each stands for ink up to `reach` along its unit tangent.

    Points inside a filled shape have no tangent. They and those of its edge stand for scribble up to `fill` away.
    """

    points: Path
    tangents: Path
    reach: np.ndarray
    weights: np.ndarray
    fill: np.ndarray
    line: np.ndarray


@dataclass(frozen=True, eq=False)
class Template:
    """With `hollow`, filled lines are expected as outlines only. An `anchored` drawing is tied to a frame."""

    lines: Sequence[Line]
    hollow: bool = False
    anchored: bool = False

    @cached_property
    def samples(self) -> Samples:
        """POINTS points, shared out among the lines. Each field has shape (POINTS,)."""
        sizes = np.array([length(line.path) for line in self.lines])
        counts = np.diff(np.round(np.cumsum([0, *sizes**0.7]) / (sizes**0.7).sum() * POINTS)).astype(int)
        parts = [
            (*self._sample(line, count), np.full(count, number))
            for number, (line, count) in enumerate(zip(self.lines, counts, strict=True))
            if count
        ]
        return Samples(*map(np.concatenate, zip(*parts, strict=True)))

    def _sample(self, line: Line, count: int) -> tuple[np.ndarray, ...]:
        size = length(line.path)
        is_filled = line.style == "filled" and not self.hollow and count > 1
        filling = _filling(line.path, min(count // 2, FILL_POINTS)) if is_filled else line.path[:0]
        edge = count - len(filling)
        fine = evenly(line.path, 8 * edge + 1)
        steps = fine[5::8] - fine[3::8]
        points = np.concatenate((fine[4::8], filling))
        tangents = np.concatenate((steps / np.maximum(np.abs(steps), TINY), np.zeros(len(filling))))
        reach = np.where(tangents == 0, girth(line.path) / 10, size / edge / 2)
        weights = np.where(tangents == 0, 1 / max(len(filling), 1), 0 if len(filling) else 1 / edge)
        return (
            points,
            tangents,
            reach,
            weights * importance(size),
            np.full(count, girth(line.path) / 10 * bool(len(filling))),
        )

    @cached_property
    def neighbours(self) -> np.ndarray:
        """How strongly each point drags each other along when the drawing bends: most on the same line."""
        points, line = self.samples.points, self.samples.line
        nearness = np.exp(-(np.abs(points[:, None] - points) ** 2) / (2 * 0.13**2))
        return (nearness * np.where(line[:, None] == line, 1, 0.15)).astype(np.float32)

    @cached_property
    def components(self) -> tuple[list[str], np.ndarray]:
        """The names of the components that have samples, and which of them each sample belongs to."""
        owners = [self.lines[line].component for line in self.samples.line]
        names = list(dict.fromkeys(owners))
        return names, np.array([names.index(owner) for owner in owners])

    @cached_property
    def table(self) -> np.ndarray:
        """The samples' points, tangents, reach, weights and fill for compiled code, shape (5, POINTS), complex."""
        return np.array(self.samples[:5], dtype=complex)


def _filling(outline: Path, count: int) -> Path:
    """`count` points spread over the inside of a convex outline."""
    ring = evenly(outline, count + 1)[:-1]
    points = ring.mean() + (ring - ring.mean()) * np.resize([0.65, 0.3], count)
    return points[inside(points, outline)]


def variants(lines: Sequence[Line], anchored: bool = False) -> list[Template]:
    """The drawing, and again with outlines only if it has fills, since people often leave them out."""
    fills = any(line.style == "filled" for line in lines)
    return [Template(lines, hollow, anchored) for hollow in ((False, True) if fills else (False,))]
