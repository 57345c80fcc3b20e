"""Turns simulated pages into the network's inputs and the answers that it should give."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recognition.graphs.reader.fitting.marks import NOTHING, Mark
from recognition.graphs.reader.fitting.pages import Stroke, simulate
from recognition.graphs.reader.fitting.writing import Glyphs
from recognition.graphs.reader.scoring.cutting import PIECE_ORDER, STEPS, STRAIGHT, Cutter, describe_points
from recognition.graphs.reader.scoring.features import FRAME, SHAPE_FEATURES, describe, relate
from recognition.graphs.reader.scoring.neighbours import NEIGHBOURS, insert
from recognition.graphs.reader.scoring.network import LINES, Link, Role
from recognition.ink.plane import extent, length, stretch, walked

BATCH = 768
"""Pieces, out of as many whole pages as fit."""
MOST_PIECES = 180
IGNORED = -100
"""The role of the rows that fill a batch up."""
PLAIN_KEPT = 0.12
"""The share of the strokes that need no cut which the cutter is shown. It leans to cutting by as much."""


class Example(NamedTuple):
    """Arrays with one row a piece. `links` has shape (n, NEIGHBOURS, 5), true where the link holds."""

    shapes: NDArray[np.float16]
    pairs: NDArray[np.float16]
    neighbours: NDArray[np.intp]
    roles: NDArray[np.intp]
    traits: NDArray[np.bool_]
    links: NDArray[np.bool_]


def strokes_to_cut(glyphs: Glyphs, seed: int, pages: int) -> tuple[NDArray[np.float16], NDArray, NDArray]:
    """For n strokes: their points' features, whether each has outline and line, and which of its points are outline."""
    found, rng = [], np.random.default_rng(seed)
    for stroke in (stroke for page in range(pages) for stroke in simulate(glyphs, (seed << 32) + page)):
        is_mixed = any(mark.role == Role.MARK for mark in stroke) and any(mark.role in LINES for mark in stroke)
        if is_mixed or rng.random() < PLAIN_KEPT:
            path = np.concatenate([mark.path for mark in stroke])
            if length(path) > STRAIGHT * extent(path):
                outlines = [mark.role == Role.MARK for mark in stroke]
                outlines[-1] = outlines[-2] if is_mixed and stroke[-1].role == Role.NOTE else outlines[-1]
                along, points = walked(path), np.repeat(outlines, [len(mark.path) for mark in stroke])
                is_outline = np.interp(np.linspace(0, along[-1], STEPS), along, points) > 0.5
                found.append((describe_points(path).astype(np.float16), is_mixed, is_outline))
    features, mixed, outline = map(np.array, zip(*found, strict=True))
    return features, mixed, outline


def batches(glyphs: Glyphs, cutter: Cutter, seed: int) -> Iterator[Example]:
    """An endless supply, each of BATCH rows."""
    waiting: list[Example] = []
    rows = 0
    for page in _examples(glyphs, cutter, seed):
        if rows + len(page.roles) > BATCH:
            filler = Example._make(np.zeros((BATCH - rows, *array.shape[1:]), array.dtype) for array in page)
            filler.roles[:], filler.links[:] = IGNORED, True
            yield Example(*map(np.concatenate, zip(*waiting, filler, strict=True)))
            waiting, rows = [], 0
        waiting.append(page._replace(neighbours=page.neighbours + rows))
        rows += len(page.roles)


def _examples(glyphs: Glyphs, cutter: Cutter, seed: int) -> Iterator[Example]:
    """Every board starts with a few strokes, so every third page is also given as it was then."""
    for number in count(seed << 32):
        strokes = simulate(glyphs, number)
        yield example(strokes, cutter)
        if number % 3 == 0:
            yield example(strokes[: 1 + number // 3 % 10], cutter)


def example(strokes: list[Stroke], cutter: Cutter) -> Example:
    """A page as the reader would cut and describe it."""
    pieces = [
        (order + PIECE_ORDER * i, piece)
        for order, stroke in enumerate(strokes)
        for i, piece in enumerate(_pieces(stroke, cutter))
    ]
    orders, marks = zip(*pieces[:MOST_PIECES], strict=True)
    rows = len(marks)
    frames, shapes = np.zeros((rows, FRAME), complex), np.empty((rows, SHAPE_FEATURES), np.float32)
    neighbours, remote = np.zeros((rows, NEIGHBOURS), np.intp), np.zeros((rows, NEIGHBOURS))
    boxes, alive, unrelated = np.zeros((rows, 2), complex), np.zeros(rows, bool), np.zeros((rows, NEIGHBOURS), bool)
    for row, (order, mark) in enumerate(zip(orders, marks, strict=True)):
        describe(mark.path, order, frames[row], shapes[row])
        insert(row, frames, boxes, alive, neighbours, remote, unrelated)
    related = relate(frames, np.arange(rows).repeat(NEIGHBOURS), neighbours.ravel())
    pairs = related.astype(np.float16).reshape(rows, NEIGHBOURS, -1)
    drawn = [mark for stroke in strokes[: int(orders[-1]) + 1] for mark in stroke]
    return Example(shapes.astype(np.float16), pairs, neighbours, *_answers(_as_drawn(marks), drawn, neighbours))


def _pieces(stroke: Stroke, cutter: Cutter) -> list[Mark]:
    """Each piece means what most of its ink does, tails aside."""
    path = np.concatenate([mark.path for mark in stroke])
    spans = cutter.cut(path)
    if len(spans) == len(stroke) == 1:
        return stroke
    along = walked(path) + 1e-9 * np.arange(1, len(path) + 1)
    stops = along[np.cumsum([len(mark.path) for mark in stroke]) - 1] / along[-1]
    starts = np.append(0, stops[:-1])
    say = [{Role.NOTE: 0.3, Role.HEAD: 0.15}.get(mark.role, 1) for mark in stroke]
    chosen = [int(((np.minimum(stops, stop) - np.maximum(starts, start)) * say).argmax()) for start, stop in spans]
    return [
        replace(
            mark := stroke[index],
            path=stretch(path, *span),
            first=mark.item if index in chosen[:place] else mark.first,
            last=mark.item if index in chosen[place + 1 :] else mark.last,
        )
        for place, (index, span) in enumerate(zip(chosen, spans, strict=True))
    ]


def _as_drawn(marks: tuple[Mark, ...]) -> list[Mark]:
    """What the ink means while the rest is missing: a name is its node until the ring comes, or just a note."""
    present = {mark.item for mark in marks}
    reached = {end for mark in marks if mark.role == Role.LINE for end in (mark.first, mark.last, *mark.through)}
    meant = []
    for mark in marks:
        if mark.role == Role.NAME and mark.owner not in present and mark.owner in reached:
            mark = replace(mark, role=Role.BARE, item=mark.owner)
        elif (mark.role == Role.BARE and mark.item not in reached) or (
            mark.role in (Role.NAME, Role.LABEL, Role.HEAD) and mark.owner not in present
        ):
            mark = Mark(mark.path, Role.NOTE)
        meant.append(mark)
    return meant


def _answers(marks: list[Mark], drawn: list[Mark], neighbours: NDArray[np.intp]) -> tuple[NDArray, NDArray, NDArray]:
    heads = {mark.item for mark in drawn if mark.role == Role.HEAD}
    rings = [
        {mark.item for mark in marks if mark.role == Role.MARK and mark.second_ring == second} for second in (0, 1)
    ]
    doubled = rings[0] & rings[1]
    traits = [(m.forward in heads, m.backward in heads, m.dashed, m.item in doubled, m.outside) for m in marks]
    wanted = np.array([(mark.first, mark.last, mark.owner, mark.item) for mark in marks])
    items = wanted[:, Link.SAME][neighbours]
    is_self = neighbours == neighbours[:, :1]
    links = np.zeros((*neighbours.shape, len(Link)), bool)
    links[..., : Link.THROUGH] = (items[..., None] == wanted[:, None]) & ((items != NOTHING) & ~is_self)[..., None]
    links[..., : Link.SAME] |= is_self[..., None] & ~links[..., : Link.SAME].any(axis=1, keepdims=True)
    for column, mark in enumerate(marks):
        if mark.through:
            links[..., Link.THROUGH] |= np.isin(wanted[:, Link.SAME], mark.through)[:, None] & (neighbours == column)
    return np.array([mark.role for mark in marks], np.intp), np.array(traits), links
