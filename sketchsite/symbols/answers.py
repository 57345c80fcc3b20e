"""What the page is told about its ink: the symbols in it, each with its candidates. Strokes go by their index."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from recognition import verdicts
from recognition.coa.canvas import CanvasReader
from recognition.coa.grouping.memory import Remembered
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.geometry import bounds
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.shapes.descriptions.wording import capitalised, part_name, spoken
from recognition.shapes.ink.joining import clusters
from recognition.shapes.ink.strokes import MAX_STROKES, TooMuchInkError
from recognition.shapes.matching import DescriptionRecognizer
from recognition.shapes.primitives import DASHED, recognize_primitive
from recognition.symbols.model import Model
from recognition.verdicts import Verdict

SHOWN = 5
REMEMBERED = 600
SHAPE_GAP = 30.0
"""Strokes whose boxes are further apart than this, in the page's pixels, are different shapes."""
DASH_LIKE = ("line", "arc", "curve", "polyline", "dashed_line")
"""What the parts of one shape with widely spaced dashes are taken for."""
NEAR = 0.02
"""The least confidence of a description that is called a near miss."""
DRAWN_TYPES = ("Path", "Course")
"""The types of a map symbol's components that say nothing about their look."""


class Symbol(Struct):
    """`reading` is the rank of the candidate to show: the best, or for unknown ink a near miss if there is one."""

    strokes: list[int]
    unknown: bool
    candidates: list[dict[str, Any]]
    reading: int | None


class CanvasAnswer(Struct):
    """`message` says why there are no symbols."""

    symbols: list[Symbol] = []
    message: str | None = None


class Memory:
    """One canvas's readings of groups of strokes, so that a new stroke costs nothing for the symbols it leaves be."""

    def __init__(self) -> None:
        self.shapes = Remembered(recognize_primitive, REMEMBERED)
        self._shown: dict[int, tuple[list[Shape], Symbol]] = {}

    @cached_property
    def coa(self) -> CanvasReader:
        return CanvasReader(_coa())

    def map_symbols(self, ink: Ink) -> list[Symbol]:
        """The reader gives the very same list for a symbol that stays, and that is not put into words again."""
        self._shown = {
            id(shapes): self._shown.get(id(shapes)) or (shapes, _symbol(shapes[0].strokes, verdicts.of_shapes(shapes)))
            for shapes in self.coa.read(ink)
        }
        return [symbol for _, symbol in self._shown.values()]


@cache
def _coa() -> CoaRecognizer:
    return CoaRecognizer()


def read_shapes(ink: Ink, memory: Memory) -> CanvasAnswer:
    if len(ink) > MAX_STROKES:
        raise TooMuchInkError(f"The sketch has {len(ink)} strokes, and the limit is {MAX_STROKES}.")
    boxes = np.array([bounds([stroke]) for stroke in ink])
    gaps = (boxes[:, None, :2] - boxes[None, :, 2:]).max(axis=2)
    groups = clusters(np.maximum(gaps, gaps.T) <= SHAPE_GAP)
    readings = [memory.shapes([ink[index] for index in group]) for group in groups]
    if len(groups) > 1 and all(shapes and shapes[0].label in DASH_LIKE for shapes in readings):
        whole = recognize_primitive(ink)
        if whole and whole[0].label in DASHED.values():
            groups, readings = [list(range(len(ink)))], [whole]
    return CanvasAnswer(
        [_symbol(group, verdicts.of_shapes(shapes)) for group, shapes in zip(groups, readings, strict=True)]
    )


def read_coa(ink: Ink, memory: Memory) -> CanvasAnswer:
    symbols = memory.map_symbols(ink)
    unread = sorted(set(range(len(ink))).difference(*(symbol.strokes for symbol in symbols)))
    if unread:
        nearest = [] if symbols else memory.coa.recognize(ink)
        symbols.append(_symbol(unread, Verdict(nearest, unknown=True)))
    return CanvasAnswer(symbols)


def read_described(recognizer: DescriptionRecognizer, ink: Ink) -> CanvasAnswer:
    shapes = recognizer.recognize(ink)[:SHOWN]
    symbol = _symbol(range(len(ink)), verdicts.of_descriptions(shapes))
    if symbol.unknown:
        # The user was more likely drawing the whole that nearly fits than a part that fits well.
        misses = [rank for rank, shape in enumerate(shapes) if shape.confidence >= NEAR]
        symbol.reading = max(misses, key=lambda rank: len(shapes[rank].strokes), default=None)
    return CanvasAnswer([symbol])


def read_trained(model: Model, ink: Ink) -> CanvasAnswer:
    verdict = verdicts.of_model(model, ink)
    candidates = [
        {"label": each.label, "name": each.label, "confidence": each.confidence, "picture": model.picture(each.label)}
        for each in verdict.candidates[:SHOWN]
    ]
    return CanvasAnswer([Symbol(list(range(len(ink))), verdict.unknown, candidates, None if verdict.unknown else 0)])


def _symbol(strokes: Sequence[int], verdict: Verdict) -> Symbol:
    shapes = [each for each in verdict.candidates[:SHOWN] if isinstance(each, Shape)]
    return Symbol(
        list(strokes), verdict.unknown, [_candidate(shape) for shape in shapes], None if verdict.unknown else 0
    )


def _candidate(shape: Shape) -> dict[str, Any]:
    components = [msgspec.structs.asdict(role) | _in_words(role.name, role.type) for role in shape.components]
    fields = msgspec.structs.asdict(shape) | {"components": components}
    del fields["strokes"]  # the symbol has them
    return fields


@lru_cache(REMEMBERED)
def _in_words(name: str, type: str) -> dict[str, str]:
    """The component's name for people, and its type if that adds anything."""
    kind = "line" if type in DRAWN_TYPES else spoken(type)
    title = part_name(name, kind)
    return {"title": capitalised(title), "kind": "" if kind in title or type in DRAWN_TYPES else kind}
