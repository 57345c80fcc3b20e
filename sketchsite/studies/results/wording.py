"""What a symbol recogniser says to a participant. It runs in the engine, without Django."""

from recognition import verdicts
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.shapes.ink.strokes import TooMuchInkError
from recognition.shapes.primitives import recognize_primitive
from recognition.symbols.model import Model, SymbolError

READ_AS = "Read as: "
UNKNOWN = "Not recognised"


class Wording:
    """Reads with a trained model, or the built-in recogniser of this name. With neither it says nothing."""

    def __init__(self, recogniser: Model | str | None) -> None:
        self.recogniser = recogniser

    def __call__(self, ink: Ink) -> str:
        if self.recogniser is None:
            return ""
        try:
            if isinstance(self.recogniser, str):
                read = recognize_primitive if self.recogniser == "shapes" else CoaRecognizer().recognize
                verdict = verdicts.of_shapes(read(ink))
            else:
                verdict = verdicts.of_model(self.recogniser, ink)
        except (TooMuchInkError, SymbolError):
            return UNKNOWN
        if verdict.unknown:
            return UNKNOWN
        best = verdict.candidates[0]
        return f"{READ_AS}{best.name if isinstance(best, Shape) else best.label}"
