"""Live feedback on symbols: which recognisers a study may use, and what they say to a participant."""

from functools import cache
from typing import Any

from recognition import verdicts
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.sample import Ink
from recognition.shapes.answers import Shape
from recognition.shapes.ink.strokes import TooMuchInkError
from recognition.shapes.primitives import recognize_primitive
from recognition.symbols.model import SymbolError
from recognition.symbols.store import ModelFileError
from recognition.trained.models import Recogniser, Version

BUILT_IN = {"shapes": "Shapes (built in)", "coa": "Course-of-action symbols (built in)"}

_coa = cache(CoaRecognizer)


def recogniser_choices(user: Any) -> dict[str, str]:
    return BUILT_IN | {each.name: str(each) for each in Recogniser.objects.usable_by(user).order_by("name")}


def read_symbol(name: str, ink: Ink) -> str:
    """A few words, or none if the recogniser has no version at the moment."""
    try:
        if name in BUILT_IN:
            verdict = verdicts.of_shapes(recognize_primitive(ink) if name == "shapes" else _coa().recognize(ink))
        else:
            verdict = verdicts.of_model(Version.objects.get(recogniser__name=name, active=True).load(), ink)
    except (Version.DoesNotExist, ModelFileError):
        return ""
    except (TooMuchInkError, SymbolError):
        return "Not recognised"
    if verdict.unknown:
        return "Not recognised"
    best = verdict.candidates[0]
    return f"Read as: {best.name if isinstance(best, Shape) else best.label}"
