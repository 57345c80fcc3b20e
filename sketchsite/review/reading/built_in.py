"""The recognisers that need no training. Nothing here uses Django, so the engine's process can run it."""

from functools import cache
from typing import Any

from recognition import verdicts
from recognition.coa.recognizer import CoaRecognizer
from recognition.graphs.answer import as_answer
from recognition.graphs.board import read_graph
from recognition.ink.sample import Ink
from recognition.shapes.primitives import recognize_primitive

coa = cache(CoaRecognizer)


def graph(ink: Ink) -> dict[str, Any]:
    return as_answer(read_graph(ink).items.values())


def shape(ink: Ink) -> verdicts.Verdict:
    return verdicts.of_shapes(recognize_primitive(ink))


def map_symbol(ink: Ink) -> verdicts.Verdict:
    return verdicts.of_shapes(coa().recognize(ink))
