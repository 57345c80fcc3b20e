"""An exercise as one person has it, and reading their answer to it."""

import hashlib
from typing import Any, NamedTuple
from uuid import UUID

from msgspec import Struct

from recognition.graphs.items import Graph
from recognition.models import Sketch, StoredItem
from sketchsite.classroom.exercises.exercise import Drawing, Exercise, Filling, Marking, Marks
from sketchsite.classroom.exercises.grading import grade_drawing
from sketchsite.classroom.exercises.pictures import MARKED, Shown, shown_answer
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.handouts import new_sketch
from sketchsite.courses.homework.variants import as_shown
from sketchsite.courses.models import HandIn

CHANGED = "Your drawing has changed since it was read. Look at it again before you hand it in."


class Offer(Struct):
    """A page first asks what is read, and then sends the `seq` that it was told, `confirmed`."""

    marks: Marks = []
    seq: int | None = None
    confirmed: bool = False


class Posed(NamedTuple):
    """`sketch_id` is the board to draw on, or the one with the graph to mark."""

    sketch_id: UUID
    exercise: Exercise
    graph: Graph

    @staticmethod
    def sketch_for(exercise: Exercise, graph: Graph) -> UUID:
        return new_sketch("given", None if isinstance(exercise, Drawing) else graph)

    @classmethod
    def on(cls, sketch_id: UUID, exercise: Exercise, graph: Graph | None = None) -> "Posed":
        """A drawing needs the `graph`. Any other exercise is about the one that is on its sketch."""
        if isinstance(exercise, Drawing):
            assert graph
            return cls(sketch_id, exercise, as_shown(graph))
        return cls(sketch_id, exercise, Graph.from_items(StoredItem.objects.interpretation(sketch_id)))

    def read(self, offer: Offer) -> HandIn:
        """Graded, and not saved. Raises one of UNANSWERABLE."""
        exercise, marks, picture, seq = self.exercise, [], "", 0
        if isinstance(exercise, Marking):
            marks = exercise.kept(self.graph, offer.marks)
            verdict = exercise.grade(self.graph, marks)
            identity = repr(marks)
        else:
            assert isinstance(exercise, Drawing)
            seq = self._latest()
            verdict, picture = grade_drawing(exercise, self.graph, self.sketch_id)
            if self._latest() != seq or (offer.confirmed and offer.seq != seq):
                raise ExerciseError(CHANGED)
            identity = verdict.answer if exercise.is_read else f"{self.sketch_id} {seq}"
        key = hashlib.sha256(identity.encode()).hexdigest()
        return HandIn(**verdict._asdict(), marks=marks, seq=seq, picture=picture, key=key)

    def as_read(self, attempt: HandIn) -> dict[str, Any]:
        """What the student is shown before they confirm. It says nothing of whether they are right."""
        picture = "" if isinstance(self.exercise, Filling) else self.shown(attempt)["picture"]
        return {"picture": picture, "answer": attempt.answer, "seq": attempt.seq}

    def shown(self, attempt: HandIn, colour: str = MARKED) -> Shown:
        return shown_answer(self.exercise, self.graph, attempt, colour)

    def _latest(self) -> int:
        return Sketch.objects.values_list("seq", flat=True).get(id=self.sketch_id)
