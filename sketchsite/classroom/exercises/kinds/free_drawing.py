"""A drawing that the teacher grades."""

from typing import ClassVar

from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Drawing, Kind, Text, Verdict
from sketchsite.classroom.exercises.terms import ExerciseError


class FreeDrawing(Drawing, tag="free", frozen=True):
    is_read: ClassVar = False
    varies: ClassVar = False

    task: Text

    def question(self, graph: Graph) -> str:
        if not self.task.strip():
            raise ExerciseError("Say what they are to draw.")
        return self.task.strip()

    def advice(self, graph: Graph) -> str:
        return "Your teacher grades it, and sees your ink as you drew it. The first pen tidies a graph."

    def grade(self, graph: Graph, drawn: Graph) -> Verdict:
        return Verdict(None, "A drawing", "Your teacher will grade it.")


KIND = Kind.of(
    FreeDrawing,
    "A free drawing",
    "You grade it. Your board may be blank, or hold a graph as the solution.",
    rank=100,
)
