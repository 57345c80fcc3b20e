"""How a canvas is read in the engine, which has no Django. Everything here can be pickled."""

from collections.abc import Callable

import numpy as np

from recognition.coa import warming
from recognition.ink.sample import Ink
from recognition.shapes.ink.strokes import TooMuchInkError
from recognition.shapes.matching import DescriptionRecognizer
from recognition.symbols.model import Model, SymbolError
from sketchsite.symbols import answers, gallery
from sketchsite.symbols.answers import CanvasAnswer, Memory

Read = Callable[[Ink, Memory], CanvasAnswer]

WARM_UP = [np.array([[0.0, 0.0], [90.0, 0.0], [90.0, 60.0], [0.0, 60.0], [0.0, 0.0]]), np.array([[0.0, 60], [90, 0]])]


class CanvasReading:
    """One canvas's reader, with its memory."""

    def __init__(self, read: Read) -> None:
        self._read, self._memory = read, Memory()

    def __call__(self, ink: Ink) -> CanvasAnswer:
        try:
            return self._read(ink, self._memory)
        except (TooMuchInkError, SymbolError) as error:
            return CanvasAnswer(message=f"{error} Erase some of it, or clear the canvas.")


def trained(model: Model, ink: Ink, memory: Memory) -> CanvasAnswer:
    return answers.read_trained(model, ink)


def described(recognizer: DescriptionRecognizer, ink: Ink, memory: Memory) -> CanvasAnswer:
    return answers.read_described(recognizer, ink)


def unable(message: str, ink: Ink, memory: Memory) -> CanvasAnswer:
    return CanvasAnswer(message=message)


def map_gallery() -> list[gallery.Group]:
    return gallery.map_symbols()


def warm_up() -> None:
    """Loads the built-in recognisers."""
    CanvasReading(answers.read_shapes)(WARM_UP)
    warming.warm_up()
