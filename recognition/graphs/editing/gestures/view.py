"""The board as a new stroke finds it."""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import dist
from statistics import median
from typing import cast

import numpy as np

from recognition.graphs import figures
from recognition.graphs.editing.edits import text_of
from recognition.graphs.editing.ledger import Held, Items, Part, PinnedText, State
from recognition.graphs.editing.nearby import Nearby
from recognition.graphs.editing.typesetting import type_unit, typeset_box
from recognition.graphs.items import Edge, Node, Unread
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace, box_around, in_order
from recognition.ink.box import Box
from recognition.ink.plane import evenly, inside, length

NEIGHBOURS = 16
PAUSE_MS = 1200
AT_A_NODE, LARGEST_CHARACTER, LARGE_DOT = 0.3, 2.0, 1.8
"""In heights of writing."""
LETTER_IN_RING, LETTER_ON_EDGE = 0.4, 0.15
"""Where nothing is written yet, a letter would be this share of a ring's diameter or of an edge's length."""


class View:
    """The interpretation just before `trace`, with the yardsticks where it lies, worked out when needed."""

    def __init__(
        self, trace: Trace, items: Items, nearby: Nearby, state: State, texts: Texts, chance: Callable[[], float]
    ) -> None:
        self._chance = chance
        self.trace, self.items, self.state, self.texts = trace, items, state, texts
        self._nearby = nearby

    def near(self, margin: float = 0) -> list[Held]:
        """The items whose boxes come within `margin` of the stroke's."""
        return self._nearby.within(self.trace.box.grown(margin))

    def written_near(self, margin: float) -> list[Part]:
        """The nodes and edges whose handwriting comes within `margin` of the stroke's box."""
        return cast(list[Part], self._nearby.written_within(self.trace.box.grown(margin)))

    def ink(self, strokes: Iterable[str]) -> tuple[Trace, ...]:
        return in_order(self.state.traces[id] for id in strokes)

    def edges_at(self, node: Node) -> list[Edge]:
        around = self._nearby.within(Box.around(figures.centre(node), max(node.rx, node.ry) + self.letter))
        return [edge for edge in around if isinstance(edge, Edge) and node.id in (edge.source, edge.target)]

    def loose_ink(self, margin: float) -> list[Trace]:
        """The unread strokes whose boxes come within `margin` of the stroke's."""
        ink = self.ink(id for item in self.near(margin) if isinstance(item, Unread) for id in item.strokes)
        return [trace for trace in ink if max(trace.box.gaps(self.trace.box)) <= margin]

    def pin(self, part: Part) -> PinnedText | None:
        """The part's pinned text, if it still stands."""
        pin = self.state.texts.get(part.id)
        return pin if pin and all(trace.order <= pin.order for trace in self.ink(part.text_strokes)) else None

    def is_typeset(self, part: Part) -> bool:
        """Whether a part shows a text that was typed, at least in part, and that its ink therefore does not spell."""
        pin = self.pin(part)
        return bool(pin and pin.typed and text_of(part))

    def text_box(self, part: Part) -> Box | None:
        """Where a part's own name or weight stands, in type or in ink."""
        if self.is_typeset(part):
            return typeset_box(part, text_of(part), self.unit)
        return box_around(self.ink(part.text_strokes)) if part.text_strokes else None

    def meets_a_node(self, besides: Part) -> bool:
        """Whether the stroke starts or ends at some other node, or runs round one, as writing does not."""
        trace, ends = self.trace, np.array(self.trace.ends)
        nodes = [n for n in self.near(AT_A_NODE * self.letter) if isinstance(n, Node) and n.id != besides.id]
        if trace.size > LARGEST_CHARACTER * self.letter and any(
            figures.gaps_to(n, ends).min() < AT_A_NODE * self.letter for n in nodes
        ):
            return True
        return bool(inside(np.array([figures.centre(node) for node in nodes], complex), trace.path).any())

    def is_large(self, node: Node) -> bool:
        """Whether a node is an outline or a blot with room for a name, and no mere mark."""
        least = self.letter * (LARGE_DOT if node.shape == "dot" else 1)
        return node.shape not in ("bare", "corner") and figures.diameter(node) >= least > 0

    @cached_property
    def gesture_chance(self) -> float:
        """The network's word on the stroke. It is costly: ask only once the stroke has something to act on."""
        return self._chance()

    @cached_property
    def neighbours(self) -> list[Held]:
        return self._nearby.nearest(self.trace.box, NEIGHBOURS)

    @cached_property
    def nodes(self) -> list[Node]:
        return [node for node in self.neighbours if isinstance(node, Node)]

    @cached_property
    def edges(self) -> list[Edge]:
        return [edge for edge in self.neighbours if isinstance(edge, Edge)]

    @cached_property
    def span(self) -> float:
        """The usual length of an edge; 0 if there is none."""
        return median([sum(map(dist, edge.path, edge.path[1:])) for edge in self.edges] or [0])

    @cached_property
    def letter(self) -> float:
        """The usual height of writing; 0 if there is no graph to tell by."""
        written = [part.text_strokes for part in self.neighbours if isinstance(part, Part) and part.text_strokes]
        rings = [2 * min(node.rx, node.ry) for node in self.nodes]
        guess = max(LETTER_IN_RING * median(rings or [0]), LETTER_ON_EDGE * self.span)
        guess = min(guess, 2 * LETTER_ON_EDGE * self.span or guess)
        return median([guess, *(max([self.state.traces[id].box.height for id in ink]) for ink in written)])

    @cached_property
    def unit(self) -> float:
        return type_unit(self.items)

    @cached_property
    def straightness(self) -> float:
        """The stroke's, without the jitter that depends on how it was sampled."""
        path = evenly(self.trace.path, 16)
        return abs(path[-1] - path[0]) / (length(path) or 1)

    @cached_property
    def previous(self) -> Trace | None:
        """The stroke before, if it is there and the pen has not rested since."""
        last = next(reversed(self.state.traces.values()), None)
        return last if last and follows(last, self.trace) and last.id not in self.state.moved else None


def follows(before: Trace, after: Trace) -> bool:
    """Whether one stroke came straight after another. Without times, their order alone tells."""
    pause = after.further[0, 0] - before.further[-1, 0] if before.further.size and after.further.size else 0
    return after.order == before.order + 1 and not abs(pause) > PAUSE_MS
