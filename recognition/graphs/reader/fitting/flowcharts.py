"""A simulated flowchart: boxes of writing on a grid, and arrows that turn corners and join each other."""

from typing import NamedTuple

import numpy as np

from recognition.graphs.reader.fitting import pen
from recognition.graphs.reader.fitting.dice import Dice
from recognition.graphs.reader.fitting.lines import draw_line
from recognition.graphs.reader.fitting.marks import Mark, Page, room
from recognition.graphs.reader.fitting.writing import Glyphs, formula, half_span, word
from recognition.graphs.reader.scoring.network import Role
from recognition.ink.plane import Path, evenly, unit

_SIDES = (1, -1, 1j, -1j)
_SHAPES = {"box": 4, "slanted": 3, "diamond": 3, "oval": 1.2, "stadium": 0.8, "circle": 0.5}
_FIRST_SHAPES = {"oval": 3, "stadium": 2.5, "circle": 2, "box": 1}


class Stop(NamedTuple):
    """A node, or a place on an arrow that another can join."""

    item: int
    centre: complex
    half: complex
    time: float

    def port(self, side: complex) -> complex:
        return self.centre + complex(side.real * self.half.real, side.imag * self.half.imag)


class Flowchart:
    """Draws itself on a page. A box is about half a unit high."""

    def __init__(self, page: Page, glyphs: Glyphs) -> None:
        self.page, self.glyphs, self.dice = page, glyphs, page.dice
        self.height = self.dice.uniform(0.13, 0.3)
        self.head = self.dice.scaled(0.055, 0.28)
        self.written = self.dice.chance(0.6)
        self.fill = self.dice.uniform(0.1, 0.4)
        """The least half width of a box, as a share of the distance between columns."""
        self._stops: list[Stop] = []
        self._arrows: list[tuple[int, Path]] = []

    def draw(self) -> None:
        dice = self.dice
        pitch = complex(dice.scaled(1.1, 3.2), dice.uniform(0.72, 1.5))
        flow, count = dice.choice((1j, 1j, 1)), dice.randint(3, 7 if self.written else 10)
        cells, parents = [0j], [0]
        while len(cells) < count:
            parent = len(cells) - 1 if dice.chance(0.7) else dice.randrange(len(cells))
            step = dice.choices((flow, flow * 1j, -flow * 1j, flow * (1 + 1j), flow * (1 - 1j)), (7, 1, 1, 1, 1))[0]
            if cells[parent] + step not in cells:
                cells.append(cells[parent] + step)
                parents.append(parent)
        for index, cell in enumerate(cells):
            centre = complex(cell.real * pitch.real, cell.imag * pitch.imag) + dice.offset(0.05)
            beside = self._stops[parents[index]] if index and cell - cells[parents[index]] in _SIDES else None
            shape = dice.weighted(_SHAPES if 0 < index < count - 1 else _FIRST_SHAPES)
            self._node(centre, shape, pitch, 2 * index, beside)
        for index in range(1, count - dice.chance(0.04)):
            self._arrow(self._stops[parents[index]], self._stops[index], 2 * index + dice.choice((-0.5, -0.5, 1)))
        joint = None
        for _ in range(dice.choice((0, 1, 1, 2, 2, 3))):
            target, source = sorted(dice.sample(self._stops, 2), key=lambda stop: stop.time)
            if self._arrows and dice.chance(0.5):
                item, path = dice.choice(self._arrows[: max(count // 2, 1)])
                target = joint = (
                    joint if joint and dice.chance(0.3) else Stop(item, evenly(path, 11)[dice.randint(2, 7)], 0j, 0)
                )
            self._arrow(source, target, source.time + dice.choice((1.5, 30)))

    def _node(self, centre: complex, shape: str, pitch: complex, time: float, parent: Stop | None) -> None:
        dice, node = self.dice, self.page.new_item()
        half = complex(dice.uniform(self.fill, 0.45) * pitch.real, min(dice.uniform(0.14, 0.4), 0.37 * pitch.imag))
        if shape == "circle":
            half = (1 + 1j) * dice.uniform(0.1, 0.25)
        elif shape == "diamond":
            half = complex(dice.uniform(0.12, 0.42) * pitch.real, min(dice.uniform(0.25, 0.5), 0.42 * pitch.imag))
        if parent and dice.prone("boxes close", 0.5, 0.7):
            apart = centre - parent.centre
            side = np.sign(apart.real) if abs(apart.real) > abs(apart.imag) else 1j * np.sign(apart.imag)
            gap = (apart / side).real - abs(
                (half + parent.half).real * side.real + (half + parent.half).imag * side.imag
            )
            centre -= side * min(max(gap - dice.uniform(0.1, 0.5), 0), 0.3 * abs(apart))
        lean = half.imag * dice.uniform(0.3, 0.9) * (shape == "slanted")
        corners = [-half + lean, half.conjugate() + lean, half - lean, -half.conjugate() - lean]
        if shape in ("oval", "circle"):
            paths = pen.real_ring(dice, self.glyphs, half) if dice.chance(0.2) else pen.ring(dice, half)
        elif shape != "stadium" and dice.prone("real boxes", 0.25, 0.7):
            paths = pen.real_box(dice, self.glyphs, "◇" if shape == "diamond" else "□", half, lean)
        elif shape == "stadium":
            paths = pen.stadium(dice, half)
        else:
            diamond = [-1j * half.imag, half.real, 1j * half.imag, -half.real]
            paths = pen.polygon(dice, diamond if shape == "diamond" else corners)
        self.page.add(time, [Mark(centre + path, Role.MARK, node) for path in paths])
        self._stops.append(Stop(node, centre, half, time))
        if self.written and shape != "circle":
            rows, item = dice.choice((1, 1, 1, 2, 3)) if shape == "box" else 1, self.page.new_item()
            for row in range(rows):
                wide = round(half.real / self.height)
                phrase = f"{word(dice, 3, 4 + wide)} {formula(dice, 1)}"
                paths = self._write(
                    dice.choice((word(dice, 3, 6), phrase, formula(dice, 2), formula(dice, 2 + wide // 2)))
                )
                span = half_span(paths)
                fit = min(half.real * dice.uniform(0.65, 1.08) / span.real, 1.0 * half.imag / rows / span.imag, 1.3)
                at = centre + 1.7j * half.imag * (row - (rows - 1) / 2) / rows + dice.offset(0.025)
                when = dice.style("names when", {"after": 6, "before": 2.5, "later": 1}, 0.9)
                marks = [Mark(at + fit * path, Role.NAME, item, node) for path in paths]
                self.page.add(time + {"after": 0.1, "before": -0.1, "later": 50}[when], marks)

    def _write(self, text: str) -> list[Path]:
        return self.glyphs.write(text, self.height, self.dice, max(self.dice.amount("cursive", -0.4, 0.9), 0))

    def _arrow(self, source: Stop, target: Stop, time: float) -> None:
        dice = self.dice
        routes = [_route(dice, source, out, target, into) for out in _SIDES for into in _SIDES]
        for corners in sorted(filter(None, routes), key=lambda corners: _effort(corners) + dice.random()):
            path = pen.polyline(corners, 12)
            inner = evenly(path, 30)[2:-2]
            if all(room(np.array([stop.centre]), stop.half, inner)[0] > 0 for stop in self._stops) and not any(
                (np.abs(inner[:, None] - other).min(axis=1) < 0.07).sum() > 3 for _, other in self._arrows
            ):
                break
        else:
            return
        slip = dice.amount("arrows miss", 0.01, 0.06)
        path += np.linspace(
            dice.offset(slip), dice.offset(slip) - abs(dice.gauss(0, slip)) * pen.heading(path), len(path)
        )
        path = pen.shaky(pen.rounded(path, dice.choice((0, 0, 0, 1))), dice, 0.6)
        line = Mark(path, Role.LINE, self.page.new_item(), first=source.item, last=target.item)
        self._arrows.append((line.item, evenly(path, 40)))
        draw_line(self.page, self.glyphs, time, line, int(dice.chance(0.965)), self.head)
        if self.written and dice.chance(0.45):
            paths, item = (
                self._write(dice.choice(("yes", "no", "Yes", "No", "NO", "0", "1", "Y", "N", "else", "true", "False"))),
                self.page.new_item(),
            )
            half, way = half_span(paths), unit(corners[1] - corners[0])
            along = corners[0] + (corners[1] - corners[0]) * dice.arrays.uniform(0.2, 0.8, 6)
            spots = along + 1j * way * np.array([1, -1] * 3) * (
                abs(way.imag) * half.real + abs(way.real) * half.imag + 0.05
            )
            at = spots[room(spots, half, self.page.cloud()).argmax()]
            self.page.add(
                time + dice.choice((0.1, 0.1, 40)), [Mark(at + each, Role.LABEL, item, line.item) for each in paths]
            )


def _route(dice: Dice, source: Stop, out: complex, target: Stop, into: complex) -> list[complex]:
    """The corners of a way out of one side and in at another, with up to three bends; none if there is no such."""
    start, finish = source.port(out), target.port(into)
    ahead, facing = (finish - start) / out, into / out
    margin = dice.uniform(0.25, 1.3)
    if facing == -1 and ahead.real > 0.06:
        half = ahead.real / 2
        way = [ahead.real + 0.3j * ahead.imag] if abs(ahead.imag) < 0.2 else [half, half + 1j * ahead.imag, ahead]
    elif facing == 1 and abs(ahead.imag) > 0.3:
        far = max(ahead.real, 0) + margin
        way = [far, far + 1j * ahead.imag, ahead]
    elif facing.imag * ahead.imag < -0.15 and ahead.real > 0.15:
        way = [ahead.real, ahead]
    elif facing.imag and abs(ahead.real - 0.3 * margin) > 0.3:
        level = ahead + facing * margin * (1 if facing.imag * ahead.imag < 0 and not target.half else 0.6)
        way = [0.3 * margin, 0.3 * margin + 1j * level.imag, level, ahead]
    else:
        return []
    return [start, *(start + out * point for point in way)]


def _effort(corners: list[complex]) -> float:
    return float(np.abs(np.diff(corners)).sum()) + len(corners)
