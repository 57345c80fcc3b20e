"""Scores a geometric recogniser on labelled sketches, as a trained model is scored."""

from collections.abc import Iterable
from dataclasses import replace

from tqdm import tqdm

from recognition.ink.sample import Candidate, Ink, Sample
from recognition.management.commands._recognizers import Geometric
from recognition.shapes.answers import Shape
from recognition.shapes.descriptions.pieces import plain
from recognition.shapes.ink.strokes import TooMuchInkError
from recognition.symbols.measuring.evaluation import Outcome, outcomes
from recognition.symbols.model import Answer
from recognition.symbols.prototypes import model as prototypes

NOTHING = Candidate("nothing", 0.0)
NEAR_TWINS = (("rectangle", "square"), ("ellipse", "circle"), ("curve", "arc"))
"""Sketches that are labelled with only one of a pair do not tell the two apart, so either answer is right."""


def geometric_outcomes(model: Geometric, samples: Iterable[Sample], progress: bool) -> list[Outcome]:
    """The sketches' labels match the model's whatever their case and punctuation."""

    def recognize(ink: Ink) -> Answer:
        try:
            verdict = model.read(ink)
        except TooMuchInkError:
            return Answer([NOTHING], True, prototypes.STAGE)
        shapes = [each for each in verdict.candidates if isinstance(each, Shape)]
        is_passed_on = bool(shapes) and shapes[0].attributes.get("stage") == "geometric"
        candidates = [Candidate(shape.label, shape.confidence) for shape in shapes] or [NOTHING]
        return Answer(candidates, verdict.unknown, "geometric" if is_passed_on else prototypes.STAGE)

    labels = {plain(label): label for label in model.labels()}
    spelled = [replace(each, label=labels.get(plain(str(each.label)), each.label)) for each in samples]
    used = {each.label for each in spelled}
    pairs = (*NEAR_TWINS, *(pair[::-1] for pair in NEAR_TWINS))
    counts_as = {other: one for one, other in pairs if one in used and other not in used}
    found = outcomes(recognize, labels.values(), tqdm(spelled, "Testing", disable=not progress))
    return [outcome._replace(answer=_merged(outcome.answer, counts_as)) for outcome in found]


def _merged(answer: Answer, counts_as: dict[str, str]) -> Answer:
    confidences: dict[str, float] = {}
    for label, confidence in answer.candidates:
        name = counts_as.get(label, label)
        confidences[name] = min(confidences.get(name, 0) + confidence, 1)
    return answer._replace(candidates=[Candidate(*each) for each in confidences.items()])
