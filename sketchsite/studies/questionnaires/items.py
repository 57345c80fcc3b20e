"""The items of a questionnaire, and the answers that each takes."""

import math
from typing import Any, Literal

import msgspec

Kind = Literal["likert", "choice", "slider", "number", "text"]
KINDS: dict[Kind, str] = {
    "likert": "Likert scale",
    "choice": "Choice",
    "slider": "Slider",
    "number": "Number",
    "text": "Text",
}
MAX_ANSWER = 5_000
MAX_NUMBER = 1e12
NARROW_RANGE = 2
STEP_TOLERANCE = 1e-6

Answer = str | float


class Item(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One question. `name` stands for it in exports, and `low` and `high` label the ends of a scale or a slider."""

    name: str
    kind: Kind
    text: str
    required: bool = False
    choices: list[str] = []
    points: int = 5
    low: str = ""
    high: str = ""
    least: float | None = None
    most: float | None = None
    step: float | None = None

    def options(self) -> list[str]:
        """What a scale or a choice offers. A scale counts from 1."""
        return [str(point + 1) for point in range(self.points)] if self.kind == "likert" else self.choices

    def slider_step(self) -> float:
        """Without a step of its own, a slider moves by whole numbers, or by hundredths of a narrow range."""
        span = (self.most or 0) - (self.least or 0)
        return self.step or (1 if span > NARROW_RANGE else span / 100)

    def answer(self, given: str) -> Answer | None:
        """What is stored for a form's value, or None for no answer. Raises ValueError with words for the participant.

        >>> Item("age", "number", "Age?", least=18).answer("21")
        21.0
        """
        given = given.replace("\r\n", "\n").replace("\0", "").strip()
        if not given:
            if self.required:
                raise ValueError("needs an answer")
            return None
        if self.kind == "text":
            if len(given) > MAX_ANSWER:
                raise ValueError(f"takes at most {MAX_ANSWER:,} characters")
            return given
        if self.kind in ("slider", "number"):
            return self._number(given)
        if given not in self.options():
            raise ValueError("needs one of the answers that it offers")
        return int(given) if self.kind == "likert" else given

    def _number(self, given: str) -> float:
        try:
            value = float(given)
        except ValueError:
            value = math.nan
        least = -MAX_NUMBER if self.least is None else self.least
        if not least <= value <= (MAX_NUMBER if self.most is None else self.most):
            raise ValueError("needs a number within its range")
        if self.step and abs(math.remainder((value - (self.least or 0)) / self.step, 1)) > STEP_TOLERANCE:
            raise ValueError(f"needs a number in steps of {self.step:g}")
        return value


def items_of(stored: list[dict[str, Any]]) -> list[Item]:
    return msgspec.convert(stored, list[Item])


def checked_answers(items: list[Item], given: dict[str, str]) -> dict[str, Answer]:
    """By the items' names, without those that were left out. Raises ValueError for the first that is wrong."""
    answers = {}
    for item in items:
        try:
            answer = item.answer(given.get(item.name, ""))
        except ValueError as error:
            raise ValueError(f"“{item.text}” {error}.") from None
        if answer is not None:
            answers[item.name] = answer
    return answers
