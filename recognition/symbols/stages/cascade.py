"""Two stages in a row: what the first is unsure of goes to the second."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from recognition.ink.sample import Candidate, Ink
from recognition.symbols.model import CANDIDATES, Answer, Model, checked

SURE = 0.65


class SecondStage(Protocol):
    """What a cascade asks when its first stage is unsure."""

    @property
    def name(self) -> str:
        """What `Answer.stage` says when this stage answers."""

    def rank(self, ink: Ink, leading: Sequence[Candidate]) -> list[Candidate]:
        """Candidates, best first, given the first stage's. An empty list leaves the sketch to the next in line."""


@dataclass(frozen=True, eq=False)
class Cascade(Model):
    """A `first` model, and `stages` that are asked in turn when its confidence is under SURE."""

    first: Model
    stages: tuple[SecondStage, ...]

    @classmethod
    def of(cls, first: Model, *stages: SecondStage) -> Self:
        """If `first` is a cascade itself, the new stages are asked before its own."""
        if isinstance(first, Cascade):
            return cls.of(first.first, *stages, *first.stages)
        return cls(first.labels, first.pictures, first, stages)

    def recognize(self, ink: Ink, count: int = CANDIDATES) -> Answer:
        """As `Model.recognize`. The answer names the stage that gave it."""
        ink = checked(ink)
        answer = self.first.recognize(ink, max(count, CANDIDATES))
        if answer.candidates[0].confidence < SURE:
            for stage in self.stages:
                if ranked := stage.rank(ink, answer.candidates[:CANDIDATES]):
                    placed = {candidate.label for candidate in ranked}
                    rest = [
                        Candidate(label, min(confidence, ranked[-1].confidence))
                        for label, confidence in answer.candidates
                        if label not in placed
                    ]
                    unknown = answer.unknown and ranked[0].confidence < SURE
                    return Answer([*ranked, *rest][:count], unknown, stage.name)
        return answer._replace(candidates=answer.candidates[:count])
