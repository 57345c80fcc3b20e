"""InkML's trace groups and trace views: which strokes, or parts of strokes, each stands for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recognition.ink.formats.common import FormatError
from recognition.ink.formats.inkml_contexts import MAX_REFERENCE_DEPTH, Contexts
from recognition.ink.formats.markup import Element, attributes, children, tag

MAX_VISITS = 1_000_000
MAX_NESTING = 256
PATH = re.compile(r"[1-9][0-9]{0,8}(:[1-9][0-9]{0,8}){0,255}")
PARTS = ("trace", "tracegroup", "traceview")


class Span(NamedTuple):
    """Points of a trace, counted from 0. A `stop` of None is its end."""

    trace: Element
    start: int = 0
    stop: int | None = None


Tree = Span | list["Tree"]


class Views:
    """Follows references, within a limit on the work that they make."""

    def __init__(self, contexts: Contexts) -> None:
        self._contexts = contexts
        self._visits = 0

    def spans(self, element: Element) -> Iterator[Span]:
        """All the ink in a group or a view, that of the groups and views inside it included."""
        pending = [self._tree(element, 0)]
        while pending:
            if isinstance(tree := pending.pop(), Span):
                yield tree
            else:
                pending += reversed(tree)

    def _tree(self, element: Element, depth: int, nesting: int = 0) -> Tree:
        self._visits += 1
        if depth > MAX_REFERENCE_DEPTH or nesting > MAX_NESTING or self._visits > MAX_VISITS:
            raise FormatError("the trace views refer to each other in a circle, or too often", element.sourceline)
        if tag(element) == "trace":
            return Span(element)
        given = attributes(element)
        if not (reference := given.get("tracedataref")):
            return [self._tree(child, depth, nesting + 1) for child in children(element, *PARTS)]
        tree = self._tree(self._contexts.find(reference, element), depth + 1, nesting + 1)
        return _cut(tree, _path(element, given.get("from")), _path(element, given.get("to")))


def _path(view: Element, text: str | None) -> list[int]:
    if text and not PATH.fullmatch(text):
        raise FormatError(f"a trace view's range is like 2 or 4:1, counted from 1, not {text[:40]!r}", view.sourceline)
    return [int(part) for part in text.split(":")] if text else []


def _cut(tree: Tree, first: list[int], last: list[int]) -> Tree:
    """From one place to another, both included. Each number of a place picks a child, and the last may pick a point."""
    if not first and not last:
        return tree
    start = first[0] - 1 if first else 0
    if isinstance(tree, Span):
        stops = [stop for stop in (tree.stop, tree.start + last[0] if last else None) if stop is not None]
        return Span(tree.trace, tree.start + start, min(stops, default=None))
    stop = last[0] if last else len(tree)
    return [
        _cut(child, first[1:] if index == start else [], last[1:] if index == stop - 1 else [])
        for index, child in enumerate(tree[start:stop], start)
    ]
