"""The standard questionnaires. Their items and scoring are fixed; the researcher confirms or replaces the wording."""

from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from msgspec.structs import replace

from sketchsite.studies.questionnaires.items import Item


class Scale(NamedTuple):
    """`heading` is what participants see. `formula` takes the answers in the order of `items`, and gives 0 to 100."""

    title: str
    heading: str
    source: str
    scoring: str
    items: list[Item]
    formula: Callable[[list[float]], float]

    def score(self, answers: Mapping[str, Any]) -> float | None:
        """None unless every item is answered.

        >>> SCALES["sus"].score({f"sus_{number}": 3 for number in range(1, 11)})
        50.0
        """
        if any(item.name not in answers for item in self.items):
            return None
        return round(self.formula([answers[item.name] for item in self.items]), 2)

    def worded(self, items: list[Item]) -> list[Item]:
        """Its own items, in the words of as many others."""
        pairs = zip(self.items, items, strict=True)
        return [replace(own, text=other.text, low=other.low, high=other.high) for own, other in pairs]


SUS_STATEMENTS = [
    "I think that I would like to use this system frequently.",
    "I found the system unnecessarily complex.",
    "I thought the system was easy to use.",
    "I think that I would need the support of a technical person to be able to use this system.",
    "I found the various functions in this system were well integrated.",
    "I thought there was too much inconsistency in this system.",
    "I would imagine that most people would learn to use this system very quickly.",
    "I found the system very cumbersome to use.",
    "I felt very confident using the system.",
    "I needed to learn a lot of things before I could get going with this system.",
]
AMOUNT = ("Very low", "Very high")
TLX_QUESTIONS = {
    "mental": ("How mentally demanding was the task?", AMOUNT),
    "physical": ("How physically demanding was the task?", AMOUNT),
    "temporal": ("How hurried or rushed was the pace of the task?", AMOUNT),
    "performance": ("How successful were you in accomplishing what you were asked to do?", ("Perfect", "Failure")),
    "effort": ("How hard did you have to work to accomplish your level of performance?", AMOUNT),
    "frustration": ("How insecure, discouraged, irritated, stressed, and annoyed were you?", AMOUNT),
}

SCALES = {
    "sus": Scale(
        "System Usability Scale",
        "Ease of use",
        "Brooke (1996)",
        "Odd items count their answer less 1, even items 5 less their answer, and the sum is multiplied by 2.5."
        " Higher is more usable.",
        [
            Item(f"sus_{number}", "likert", text, required=True, low="Strongly disagree", high="Strongly agree")
            for number, text in enumerate(SUS_STATEMENTS, 1)
        ],
        lambda answers: 2.5 * (sum(odd - 1 for odd in answers[::2]) + sum(5 - even for even in answers[1::2])),
    ),
    "tlx": Scale(
        "Raw NASA-TLX",
        "Workload",
        "Hart and Staveland (1988)",
        "The unweighted mean of the six ratings. Higher is more workload, so performance runs from perfect to failure.",
        [
            Item(f"tlx_{name}", "slider", text, required=True, low=low, high=high, least=0, most=100, step=5)
            for name, (text, (low, high)) in TLX_QUESTIONS.items()
        ],
        fmean,
    ),
}
