"""The ink that is left once nodes and edges are known: what belongs together, and to which node or edge."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from recognition.graphs.reader.trace import Trace, box_around, crossings, in_order
from recognition.graphs.reading.lines import unit_at
from recognition.ink.box import Box

if TYPE_CHECKING:
    from recognition.graphs.reading.scene import Scene

TALLEST, TALLEST_BAR = 6.0, 1.6
"""The tallest character, and the tallest straight stroke in one, in units."""
SMALLEST = 0.08
MAX_STROKES = 20

_order = attrgetter("trace.order")


@dataclass(frozen=True, eq=False)
class Mark:
    """A leftover stroke. `owner` is the node that it lies in, or the node or edge that it is pinned to."""

    trace: Trace
    unit: float
    owner: str | None
    on_rim: bool = False

    @property
    def box(self) -> Box:
        return self.trace.box

    @property
    def order(self) -> int:
        return self.trace.order


@dataclass(frozen=True, eq=False)
class Word:
    """Strokes written side by side outside the nodes."""

    traces: tuple[Trace, ...]
    unit: float
    owner: str | None

    @cached_property
    def box(self) -> Box:
        return box_around(self.traces)

    @cached_property
    def characters(self) -> tuple[Trace, ...]:
        """The strokes without a ring round the others or a line under them."""
        last, others = self.traces[-1], self.traces[:-1]
        if not others:
            return self.traces
        inner, outer = box_around(others), last.box
        ringed = last.straightness < 0.3 and outer.union(inner) == outer and inner.height > 0.35 * outer.height
        flat = last.straightness > 0.9 and outer.height < 0.3 * outer.width and outer.width > 0.7 * inner.width
        underlined = flat and outer.top > inner.bottom + 0.03 * inner.height and inner.width > 0.3 * inner.height
        return others if (ringed and inner.width < 0.8 * outer.width) or underlined else self.traces

    @cached_property
    def is_legible(self) -> bool:
        return len(self.traces) <= MAX_STROKES and SMALLEST < self.box.height / self.unit < TALLEST


class Writing(NamedTuple):
    labels: dict[str, list[Trace]]
    overtraced: dict[str, list[Trace]]
    words: list[Word]


def sort_writing(scene: "Scene", rest: set[Trace], pinned: Mapping[Trace, str]) -> Writing:
    marks = scene.memo.each(_mark, rest), scene.memo.each(_pinned_mark, set(pinned.items()))
    return scene.memo.whole(_sort, *marks, {site.id for site in scene.sites.all})


def _sort(scene: "Scene", free: dict[Trace, Mark], pinned: dict[tuple[Trace, str], Mark], nodes: set[str]) -> Writing:
    labels: dict[str, list[Trace]] = {}
    overtraced: dict[str, list[Trace]] = {}
    outside = []
    for mark in (*sorted(pinned.values(), key=_order), *sorted(free.values(), key=_order)):
        if mark.owner is not None and mark.owner in nodes:
            (overtraced if mark.on_rim else labels).setdefault(mark.owner, []).append(mark.trace)
        else:
            outside.append(mark)
    scene.marks.become(outside)
    words, grouped = [], set[Trace]()
    for mark in outside:
        if mark.trace not in grouped:
            word = scene.memo(_word_from, mark)
            if not grouped.isdisjoint(word.traces):
                word = _word(scene, set(word.traces) - grouped, mark)
            words.append(word)
            grouped.update(word.traces)
    return Writing(labels, overtraced, words)


def _mark(scene: "Scene", trace: Trace) -> Mark:
    unit = scene.memo(unit_at, trace)
    for site in scene.sites.near(trace.box.grown(0.1 * unit)):
        outline = site.outline
        if outline.is_overtraced_by(trace):
            return scene.memo.shared((trace, site), Mark(trace, unit, site.id, on_rim=True))
        if outline.contact(trace).inside > 0.55 and trace.box.width < 1.3 * outline.box.width:
            return scene.memo.shared((trace, site), Mark(trace, unit, site.id))
    return scene.memo.shared((trace, unit, None), Mark(trace, unit, None))


def _pinned_mark(scene: "Scene", pin: tuple[Trace, str]) -> Mark:
    return Mark(pin[0], scene.memo(unit_at, pin[0]), pin[1])


def _word_from(scene: "Scene", first: Mark) -> Word:
    """Grows a word outwards from one stroke, for as long as ink lies on its line and close enough to continue it."""
    members, box = {first.trace}, first.box
    while _is_character(first) or first.owner:
        height = max(box.height, 0.28 * first.unit)
        joining = [
            mark
            for mark in scene.marks.near(box.grown(1.2 * height))
            if mark.trace not in members
            and (mark.owner == first.owner if mark.owner else _continues(scene, members, box, mark))
        ]
        if not joining:
            break
        members.update(mark.trace for mark in joining)
        box = box_around(members)
    return _word(scene, members, first)


def _word(scene: "Scene", traces: set[Trace], first: Mark) -> Word:
    word = in_order(traces), first.unit, first.owner
    return scene.memo.shared(word, Word(*word))


def _is_character(mark: Mark) -> bool:
    """Whether a stroke is small enough for a character, or curly enough for a joined-up word."""
    box = mark.box
    if mark.trace.straightness < 0.75:
        return box.height < TALLEST * mark.unit
    return box.height < TALLEST_BAR * mark.unit and box.width < mark.unit


def _continues(scene: "Scene", members: set[Trace], box: Box, mark: Mark) -> bool:
    across, down = box.gaps(mark.box)
    height = max(box.height, mark.box.height, 0.28 * mark.unit)
    in_turn = any(abs(trace.order - mark.order) == 1 for trace in members)
    slight = min(box.height, mark.box.height) < 0.45 * height
    overlap = -down / max(min(box.height, mark.box.height), 1e-9)
    on_line = down < (0.5 if in_turn else 0.2) * height if slight else overlap > (0.1 if in_turn else 0.55)
    on_line = on_line or (in_turn and across < 0 and down < 0.06 * mark.unit)
    if not (_is_character(mark) and on_line and across < (1.1 if in_turn else 0.45) * height):
        return False
    if across < 0:
        return True
    nearest = min(members, key=lambda trace: abs(trace.box.centre - mark.box.centre))
    bridge = np.array([nearest.box.centre, mark.box.centre])
    if in_turn and across < 0.5 * height:
        return True
    return not any(len(crossings(bridge, route.outline)) for route in scene.routes.near(box.union(mark.box)))
