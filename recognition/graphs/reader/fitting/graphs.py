"""A simulated lecture graph, in any of the notations that the reader knows."""

from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from recognition.graphs.reader.fitting import pen
from recognition.graphs.reader.fitting.captions import beside_line, beside_node, edge_text, node_name
from recognition.graphs.reader.fitting.layouts import Course, elbowed, lay_edges, lay_loop, place_nodes
from recognition.graphs.reader.fitting.lines import draw_line
from recognition.graphs.reader.fitting.marks import Mark, Page
from recognition.graphs.reader.fitting.writing import Glyphs, half_span
from recognition.graphs.reader.scoring.network import Role
from recognition.ink.plane import Path, length, stretch, unit

NOTATIONS = {"rings": 28, "small rings": 13, "dots": 26, "bare": 15, "corners": 5, "automaton": 17, "boxes": 3}
_RADII = {"small rings": (0.035, 0.14), "dots": (0.012, 0.1), "automaton": (0.12, 0.33), "corners": (0.004, 0.02)}
_RING_RADII = (0.07, 0.4)
_ORDERS = {"nodes first": 5, "growing": 4, "edges first": 0.8, "any": 0.7}
_ENDS = {"touch": 5, "near": 3, "short": 1.6, "inside": 1.2, "centre": 0.6}
_LATER = 200
"""Added to the time of what is written in a pass of its own."""


class GraphDrawing:
    """Draws itself on a page. Times are in steps of one node or edge."""

    def __init__(self, page: Page, glyphs: Glyphs) -> None:
        self.page, self.glyphs, self.dice = page, glyphs, (dice := page.dice)
        self.notation = dice.weighted(NOTATIONS)
        self.automaton = self.notation == "automaton" or dice.chance(0.22 if self.notation == "bare" else 0.02)
        self.directed = self.automaton or dice.chance(0.6 if self.notation == "bare" else 0.36)
        self.radius = dice.scaled(*_RADII.get(self.notation, _RING_RADII))
        self.height = dice.scaled(0.08, 0.35)
        """Of the writing."""
        if self.notation == "bare":
            self.height = dice.scaled(0.09, 0.46) if dice.chance(0.7) else dice.uniform(0.25, 0.45)
            self.radius = 0.55 * self.height * dice.uniform(0.9, 1.4)
        elif self.notation in ("rings", "automaton", "boxes"):
            self.height = float(np.clip(self.radius * dice.scaled(0.55, 2.0), 0.07, 0.33))
        self.head = float(np.clip(self.height * dice.scaled(0.28, 1.4), 0.03, 0.26))
        self.centres = place_nodes(dice)
        self.nodes = [page.new_item() for _ in self.centres]
        oval = dice.choice((1, 1, 1, dice.scaled(0.75, 1.6))) if self.notation != "bare" else 1
        half = complex(min(self.radius * oval**0.5, 0.41), self.radius / oval**0.5)
        self.halves = [half * dice.lognormvariate(0, dice.amount("sizes", 0.02, 0.24)) for _ in self.nodes]
        twins = dice.choice((0, 0.15, 0.4) if self.directed else (0, 0, 0, 0, 0.1, 0.4))
        self.courses = lay_edges(dice, self.centres, self.radius, twins)
        self.order = dice.weighted(_ORDERS | {"edges first": 2} if self.notation == "dots" else _ORDERS)
        self.times = [self._time(index, is_node=True) for index in range(len(self.nodes))]
        self.lines: list[tuple[float, int, Path]] = []
        """Each edge's time, line and course."""
        self._marks: dict[int, list[Mark]] = {}

    def draw(self) -> None:
        dice, named = (
            self.dice,
            self.notation in ("bare", "corners") or self.dice.chance(0.55 if self.notation == "dots" else 0.75),
        )
        inside = self.notation in ("rings", "automaton", "boxes", "bare") and not dice.chance(0.1)
        inside = inside or self.notation == "bare"
        first, alphabet = (
            dice.choice((0, 0, 0, 1, 11, dice.randrange(16))),
            dice.choice((ascii_uppercase, ascii_lowercase)),
        )
        names = [node_name(dice, first + index, alphabet, self.automaton) for index in range(len(self.nodes))]
        distances = not inside and self.notation == "rings" and dice.chance(0.5)
        for index, name in enumerate(names):
            value = dice.choice(("∞", "∞", str(dice.randrange(20)))) if distances else ""
            self._node(index, name if named and inside else value)
        self._edges()
        for index in range(len(self.nodes)):
            if dice.chance(0.3 if self.automaton else 0.25 * (dice.amount("loops", 0, 1) < 0.16)):
                self._loop(index)
        if self.automaton and dice.chance(0.75):
            self._start_arrow(int(self.centres.real.argmin()) if dice.chance(0.8) else 0)
        for index, name in enumerate(names):
            if named and not inside:
                self._name_outside(index, name, Role.BARE if self.notation == "corners" else Role.NAME)
            elif named and self.notation == "rings" and dice.prone("annotates", 0.04, 0.7):
                self._name_outside(index, dice.choice(("∞", str(dice.randrange(20)))), Role.NOTE)
        if self.notation == "rings" and dice.chance(0.02):
            index = dice.randrange(len(self.nodes))
            at = self.centres[index] + self._free_side(index) * self.radius * dice.uniform(0.8, 1.3)
            ring = pen.ring(dice, self.halves[index], tidy=True)[0]
            self.page.add(2 * _LATER, [Mark(at + ring, Role.MARK, self.page.new_item())])
        if self.automaton or dice.chance(0.6):
            self._labels()

    def _time(self, index: int, is_node: bool) -> float:
        if self.order == "any":
            return self.dice.uniform(0, 40)
        if self.order == "growing":
            return 2 * index + (0 if is_node else self.dice.choice((-0.9, 0.9, 0.9)) + self.dice.uniform(0, 0.09))
        return index + (0 if is_node else self.dice.random()) + 40 * (is_node == (self.order == "edges first"))

    def _write(self, text: str, height: float) -> list[Path]:
        cursive = 0.5 * (self.dice.amount("cursive", 0, 1) < 0.12)
        tilt = self.dice.turn(self.dice.amount("tilt", 0.02, 0.16))
        paths = self.glyphs.write(text, height * self.dice.uniform(0.75, 1.3), self.dice, cursive)
        if self.dice.prone("retraces text", 0.1, 0.2):
            paths.append(pen.shaky(self.dice.choice(paths), self.dice, 5) + self.dice.offset(0.05 * height))
        return [path * tilt for path in paths]

    def _node(self, index: int, name: str) -> None:
        dice, node, centre, time = self.dice, self.nodes[index], self.centres[index], self.times[index]
        half, bare = self.halves[index], self.notation == "bare"
        if name and self.notation == "rings" and dice.prone("rings only some", 0.04, 0.35):
            bare = True
        if name:
            size = dice.amount("name size", 0.65, 1.5) * (1.2 if name.islower() else 1)
            paths = self._write(name, self.radius * (1.7 if self.notation == "bare" else size))
            span = half_span(paths)
            if bare:
                paths = [path * min(0.3 / (span.real or 1), 1) for path in paths]
                span = half_span(paths)
                half = span + 0.02 + 0.02j
            elif span.real > 0.85 * half.real and not dice.prone("overflows", 0.15):
                half = complex(min(span.real * dice.uniform(1.1, 1.4), 0.42), half.imag)
            shrink = (
                min(1.05 * half.real / (span.real or 1), 1) if dice.chance(0.8) else min(0.42 / (span.real or 1), 1)
            )
            at = centre + (0 if bare else dice.offset(0.14 * half.imag))
            item = node if bare else self.page.new_item()
            marks = [Mark(at + shrink * path, Role.BARE if bare else Role.NAME, item, node) for path in paths]
            when = dice.style("names when", {"after": 6, "before": 1.7, "later": 2.3}, 0.93)
            self.page.add(time + (0 if bare else {"after": 0.02, "before": -0.02, "later": 20}[when]), marks)
        self.halves[index] = half
        marks = [Mark(centre + path, Role.MARK, node) for path in ([] if bare else self._outline(half))]
        if self.notation == "automaton" and dice.chance(0.35):
            scale = dice.uniform(1.15, 1.5) if name or dice.chance(0.4) else dice.uniform(0.4, 0.82)
            shift = dice.offset(0.2 * abs(scale - 1) * half.imag)
            paths = pen.ring(dice, half * scale, tidy=True)
            marks = marks[:: dice.sign()] + [
                Mark(centre + shift + path, Role.MARK, node, second_ring=True) for path in paths
            ]
            self.halves[index] = half * max(scale, 1) if dice.chance(0.8) else half
            self.page.add(time + dice.choice((0.01, 0.03, -0.01, _LATER)), marks[-len(paths) :])
            self.page.add(time, marks[: -len(paths)])
        else:
            self.page.add(time, marks)
        self._marks[index] = marks

    def _outline(self, half: complex) -> list[Path]:
        dice, notation = self.dice, self.notation
        if notation in ("bare", "corners"):
            return []
        if notation == "dots" or (notation == "small rings" and dice.prone("fills some", 0.3, 0.3)):
            return pen.dot(dice, self.glyphs, half.real)
        if notation == "boxes" or (notation == "rings" and dice.prone("boxes some", 0.03, 0.4)):
            if dice.prone("real boxes", 0.3, 0.8):
                return pen.real_box(dice, self.glyphs, "□", half, 0)
            return pen.polygon(dice, [-half, half.conjugate(), half, -half.conjugate()])
        if dice.prone("real rings", 0.25, 0.8):
            return pen.real_ring(dice, self.glyphs, half)
        return pen.ring(dice, half, tidy=self.automaton)

    def _edges(self) -> None:
        dice, courses = self.dice, list(self.courses)
        runs_through = 0.22 if self.notation in ("rings", "boxes") else 0.3
        runs_through *= (self.notation != "bare") * (not self.directed)
        while courses:
            trail = [courses.pop()]
            often = 0.85 if dice.amount("long trails", 0, 1) < 0.3 else 0.5
            while runs_through and len(trail) < 7 and dice.prone("runs through", runs_through, often):
                if not (onward := self._onward(trail, courses)):
                    break
                trail.append(onward)
            self._trail(trail)

    def _onward(self, trail: list[Course], courses: list[Course]) -> Course | None:
        """Takes out of `courses` one that goes on from a trail, as straight as there is."""
        here, passed = trail[-1].target, {trail[-1].source}
        options = [
            (index, course if course.source == here else Course(here, course.source, course.path[::-1]))
            for index, course in enumerate(courses)
            if here in course[:2] and sum(course[:2]) - here not in passed
        ]
        if not options or (len(trail) > 2 and here == trail[0].source):
            return None
        options = [option for option in options if option[1].target == trail[0].source] or options
        way = pen.heading(trail[-1].path)
        index, course = min(options, key=lambda o: abs(unit(o[1].path[4] - o[1].path[0]) - way) + self.dice.random())
        del courses[index]
        return course

    def _trail(self, trail: list[Course]) -> None:
        dice, source, target = self.dice, trail[0].source, trail[-1].target
        stops = [source, *(course.target for course in trail)]
        aim = dice.amount("aim", 0.05, 0.42)
        astray = 0.025 + 0.12 * dice.amount("astray", 0, 1) ** 4 * (self.notation != "corners")
        misses = [dice.offset(aim * (self.radius + astray)) for _ in stops]
        paths = [
            course.path + np.linspace(misses[i], misses[i + 1], len(course.path)) for i, course in enumerate(trail)
        ]
        if not dice.prone("ruled lines", 0.16, 0.9):
            paths = [pen.shaky(path, dice, 0.8) for path in paths]
            if dice.prone("real lines", 0.3, 0.8):
                paths = [pen.real_line(dice, self.glyphs, path) for path in paths]
            for path, before in zip(paths[1:], paths, strict=False):
                path += (before[-1] - path[0]) * np.linspace(1, 0, len(path))
        if dice.style("turns at", {"centre": 3, "rim": 2}) == "rim":
            self._turn_at_rims(paths, stops[1:-1])
        elif len(paths) == 1 and dice.prone("elbows", 0.04, 0.5):
            paths = [elbowed(paths[0], dice)]
        paths[0] = self._trimmed(paths[0][::-1], source)[::-1]
        paths[-1] = self._trimmed(paths[-1], target)
        line = Mark(np.concatenate(paths), Role.LINE, self.page.new_item(), first=self.nodes[source])
        line.last, line.through = self.nodes[target], tuple(self.nodes[stop] for stop in stops[1:-1])
        if line.through:
            line.path = pen.rounded(line.path, dice.choice((0, 1, 4)))
        line.dashed = not line.through and dice.amount("dashes", 0, 1) < 0.12 and dice.chance(0.45)
        heads = (
            dice.choices((1, 2, 0), (40, 1 + 40 * (dice.amount("two heads", 0, 1) < 0.04), 0.6))[0]
            if self.directed
            else 0
        )
        time = self._time(max(stops), is_node=False)
        runs_on = not line.dashed and self._marks[source] and dice.prone("node runs on", 0.17, 0.4)
        if runs_on and self.order != "any" and not self.automaton:
            time = self.times[source] + 0.001 * dice.random()
        marks = draw_line(self.page, self.glyphs, time, line, heads, self.head)
        if runs_on and abs(time - self.times[source]) < 0.001 and marks[0].first == line.first:
            marks[0].joined = abs(self._marks[source][-1].path[-1] - marks[0].path[0]) < 2.5 * self.radius + 0.05
        if (
            not (heads or line.dashed)
            and self._marks[target]
            and ((marks[0].joined and dice.chance(0.3)) or dice.prone("runs into nodes", 0.16, 0.55))
        ):
            self._run_into(target, marks[-1], time)
        self.lines += [(time, line.item, path) for path in paths]

    def _turn_at_rims(self, paths: list[Path], stops: list[int]) -> None:
        """Has a line that runs through some nodes only touch those at which it turns sharply."""
        for place, index in enumerate(stops):
            before, after = paths[place : place + 2]
            inwards = pen.heading(before) + pen.heading(after[::-1])
            if abs(inwards) > 1:
                shift = -unit(inwards) * self.halves[index].imag * self.dice.uniform(0.7, 1.4)
                before += shift * np.linspace(0, 1, len(before))
                after += shift * np.linspace(1, 0, len(after))

    def _run_into(self, index: int, line: Mark, time: float) -> None:
        """Has a line go on into its node's outline without a lift."""
        marks = self._marks[index]
        if line.last == self.nodes[index] and not marks[0].joined:
            batches = self.page.batches
            batches[:] = [(time + 1e-9 if batch is marks else when, batch) for when, batch in batches]
            marks[0].joined, self.times[index] = True, time + 1e-9
            path, centre = marks[0].path - self.centres[index], self.centres[index]
            if self.notation != "boxes" and len(marks) == 1 and path[0]:
                turned = path * unit(line.path[-1] - centre) / unit(path[0]) * self.dice.turn(0.3)
                is_round = self.halves[index].real < 1.3 * self.halves[index].imag
                marks[0].path = centre + (turned if is_round else path)

    def _trimmed(self, path: Path, index: int) -> Path:
        """A course whose last end stops about at a node."""
        dice, half = self.dice, self.halves[index]
        style = dice.style("line ends", _ENDS, 0.6)
        spans = {
            "touch": (-0.15, 0.15),
            "near": (0, 0.5),
            "short": (0.3, 2.0),
            "inside": (-0.7, 0),
            "centre": (-1.5, -0.7),
        }
        gap = dice.uniform(*spans[style]) * max(half.imag, 0.05)
        if self.notation == "bare":
            gap = half.imag * dice.amount("bare gap", 0.15, 1.8) * dice.uniform(0.5, 1.5)
        elif self.notation == "corners":
            gap *= 0.35
        elif self.directed and style == "centre":
            gap = 0
        way = pen.heading(path)
        rim = abs(complex(way.real * half.real, way.imag * half.imag))
        along = np.append(0, np.abs(np.diff(path)).cumsum())
        stop = max(along[-1] - rim - min(gap, 0.3), 0.58 * along[-1])
        end = path[-1] + (stop - along[-1]) * way if stop > along[-1] else np.interp(stop, along, path)
        return np.append(path[along < stop], end)

    def _free_side(self, index: int) -> complex:
        sides = np.exp(2j * np.pi * np.arange(12) / 12) * self.dice.turn(0.2)
        spots = self.centres[index] + sides * (1.8 * self.halves[index].real + 0.15)
        clear = np.abs(spots[:, None] - self.page.cloud()).min(axis=1)
        return complex(sides[(clear * self.dice.arrays.uniform(0.7, 1, 12)).argmax()])

    def _loop(self, index: int) -> None:
        node, time = self.nodes[index], self._time(index, is_node=False) + 1
        path = lay_loop(self.dice, self.centres[index], abs(self.halves[index]) / 2**0.5, self._free_side(index))
        if self.notation == "bare" or self.dice.prone("loops detached", 0.15):
            outwards = unit(path.mean() - self.centres[index])
            path = path + outwards * self.radius * self.dice.uniform(0, 0.6 if self.notation == "bare" else 0.35)
            path = stretch(path, self.dice.uniform(0, 0.12), self.dice.uniform(0.85, 1))
        line = Mark(pen.shaky(path, self.dice, 2), Role.LINE, self.page.new_item(), first=node, last=node)
        self.lines.append((time, line.item, path))
        draw_line(self.page, self.glyphs, time, line, int(self.directed and self.dice.chance(0.96)), 0.8 * self.head)

    def _start_arrow(self, index: int) -> None:
        dice = self.dice
        side = -dice.turn(0.15) if index == self.centres.real.argmin() and dice.chance(0.8) else self._free_side(index)
        tip = self.centres[index] + side * self.halves[index].real * dice.uniform(0.95, 1.4 if dice.chance(0.7) else 2)
        path = pen.polyline([tip + side * self.radius * dice.scaled(0.9, 3.5), tip], 20)
        line = Mark(pen.shaky(path, dice, 2), Role.START, self.page.new_item(), last=self.nodes[index])
        draw_line(self.page, self.glyphs, self.times[index] + dice.choice((-0.5, 0.5, _LATER)), line, 1, self.head)
        if dice.chance(0.08):
            self.page.add(
                self.times[index] + 0.5, [replace(line, path=line.path[:-3] + 0.5j * side * self.head, joined=False)]
            )
        if dice.chance(0.08):
            paths = self._write("start", 0.6 * self.height)
            at = path[0] + side * (half_span(paths).real + 0.05)
            self.page.add(self.times[index] + 0.6, [Mark(at + each, Role.NOTE) for each in paths])

    def _name_outside(self, index: int, name: str, role: Role) -> None:
        dice, node = self.dice, self.nodes[index]
        paths = self._write(name, self.height * dice.amount("name size", 0.85, 1.35) * (1.2 if name.islower() else 1))
        at = beside_node(self.page, self.centres, index, self.halves[index].real, half_span(paths), self.height)
        item = node if role == Role.BARE else self.page.new_item()
        when = dice.style("names when", {"after": 6, "before": 1.7, "later": 2.3}, 0.93)
        time = (
            self.times[index] + {"after": 0.02, "before": -0.02, "later": dice.amount("names pass", 20, _LATER)}[when]
        )
        self.page.add(time, [Mark(at + path, role, item, node, outside=True) for path in paths])

    def _gap_in(self, line: int, reach: float) -> complex | None:
        """Breaks a line of one stroke in its middle, to make room for a label. Gives that place."""
        found = [(marks, mark) for _, marks in self.page.batches for mark in marks if mark.item == line]
        marks, mark = found[0]
        gap = reach * self.dice.uniform(1, 1.6) / length(mark.path)
        if len(found) > 1 or mark.through or gap > 0.3:
            return None
        at = [each is mark for each in marks].index(True)
        marks[at : at + 1] = mark.part(0, 0.5 - gap), mark.part(0.5 + gap, 1)
        return complex(stretch(mark.path, 0, 0.5)[-1])

    def _labels(self) -> None:
        dice = self.dice
        later, share = dice.chance(0.5), dice.choice((1, 1, 1, 1, 0.9, 0.6))
        courses = [path for _, _, path in self.lines]
        for index, (time, line, path) in enumerate(self.lines):
            if dice.chance(share):
                paths = self._write(edge_text(dice, self.automaton), self.height)
                if dice.prone("labels along", 0.08, 0.8):
                    way = unit(path[-1] - path[0])
                    paths = [each * way * np.sign(way.real + 1e-9) for each in paths]
                if 2 * half_span(paths).real > 0.8:
                    paths = [each * 0.4 / half_span(paths).real for each in paths]
                at, item = beside_line(self.page, courses, index, half_span(paths), self.height), self.page.new_item()
                if dice.prone("labels in gaps", 0.04, 0.9):
                    at = self._gap_in(line, abs(half_span(paths))) or at
                marks = [Mark(at + each, Role.LABEL, item, line) for each in paths]
                if dice.prone("marks labels", 0.05, 0.4):
                    half = half_span(paths)
                    circle = pen.ring(dice, (1 + 1j) * 1.25 * abs(half), tidy=True)[0]
                    under = pen.shaky(pen.polyline([-1.2 * half.conjugate(), 1.2 * half]), dice) + 0.15j * half.imag
                    marks.append(Mark(at + dice.choice((circle, under)), Role.NOTE))
                self.page.add(time + (_LATER + dice.uniform(0, 3) if later else 0.005), marks)
