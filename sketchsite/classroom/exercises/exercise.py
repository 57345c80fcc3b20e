"""What a kind of exercise declares, and the three ways of answering one: drawing, marking and filling in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta, Struct

from recognition.graphs.algorithms.steps import AlgorithmError, Step
from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.items import Graph
from recognition.registry import Entry
from sketchsite.classroom.exercises.tables import MAX_CELLS, Table
from sketchsite.classroom.exercises.terms import ExerciseError, described

UNANSWERABLE = (ExerciseError, AlgorithmError, ExportError)

Text = Annotated[str, Meta(max_length=500, pattern=r"^[^\x00]*\Z")]
Marks = Annotated[list[Text], Meta(max_length=MAX_CELLS)]
"""An answer that is not drawn: the ids of what is marked, or the text of each cell of a table."""


class Verdict(NamedTuple):
    """On one answer.

    `credit` is the share of the points, or None where the teacher grades. `answer` is what the student gave, in words.
    `feedback` says what is wrong without giving the answer away.
    """

    credit: float | None
    answer: str
    feedback: str

    @property
    def correct(self) -> bool | None:
        return None if self.credit is None else self.credit == 1


class Exercise(Struct, tag_field="kind", frozen=True):
    """A kind's fields are what the teacher chooses. Nodes go by their labels, which a copy of the graph keeps."""

    follows: ClassVar[str] = ""
    """The algorithm whose step on show it asks about, in a live class."""
    hides_copies: ClassVar[bool] = False
    """Whether a board with the graph on it would show the answer."""
    varies: ClassVar[bool] = True
    """Whether other weights or names make another exercise of it."""

    def question(self, graph: Graph) -> str:
        """Raises one of UNANSWERABLE if it cannot be asked about this graph."""
        raise NotImplementedError

    def heading(self) -> str:
        """For an exercise without a title, where that of its kind says too little."""
        return ""

    def advice(self, graph: Graph) -> str:
        """How to give the answer."""
        return ""

    def reads_weights(self) -> bool:
        """Whether other weights give another answer."""
        return True

    def revealed_at(self, graph: Graph) -> tuple[str | None, int] | None:
        """The source of the run that it `follows`, and the first step of that run which shows the answer."""
        return None


@dataclass(frozen=True)
class Kind(Entry):
    """What a kind's file declares. `about` is a sentence for the teacher who chooses one."""

    about: str
    exercise: type[Exercise]

    @classmethod
    def of(cls, exercise: type[Exercise], title: str, about: str, rank: int) -> "Kind":
        return cls(str(exercise.__struct_config__.tag), title, about, exercise, rank=rank)


class Drawing(Exercise, frozen=True):
    """Answered on a blank board. The teacher's graph is the solution, which students do not see."""

    hides_copies: ClassVar[bool] = True
    is_read: ClassVar[bool] = True
    """Whether it is the graph that counts, and not the ink."""

    def matrix(self, graph: Graph) -> list[tuple[str, list[str]]] | None:
        """The matrix to show with the question, as each label with its row."""
        return None

    def grade(self, graph: Graph, drawn: Graph) -> Verdict:
        """Raises ExerciseError for a drawing that cannot be graded yet."""
        raise NotImplementedError


class Marking(Exercise, frozen=True):
    """Answered by marking edges or nodes of the graph."""

    single: ClassVar[bool] = False
    """Whether a new mark takes the place of the last."""

    def advice(self, graph: Graph) -> str:
        return "Tap edges, or trace along them. Tap one again to unmark it."

    def options(self, graph: Graph) -> dict[str, str]:
        """The ids of what may be marked, with their names."""
        return described(graph)

    def steps(self, graph: Graph) -> list[Step]:
        """What is shown on the graph, as the start of a run."""
        return [Step(0, "")]

    def table(self, graph: Graph) -> Table | None:
        return None

    def solution(self, graph: Graph) -> list[str]:
        """The marks of one right answer."""
        raise NotImplementedError

    def kept(self, graph: Graph, marks: Iterable[str]) -> list[str]:
        """What a page sent, as it is stored."""
        return sorted(self.options(graph).keys() & set(marks))

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        """Whether the marks are right, and the feedback."""
        raise NotImplementedError

    def grade(self, graph: Graph, marks: Iterable[str]) -> Verdict:
        """Raises ExerciseError for an answer that cannot be graded yet."""
        marked = set(marks)
        chosen = {id: name for id, name in self.options(graph).items() if id in marked}
        if not chosen:
            raise ExerciseError("Mark your answer on the graph first.")
        correct, feedback = self.judge(graph, set(chosen))
        return Verdict(float(correct), ", ".join(chosen.values()), feedback)


class Filling(Marking, frozen=True):
    """Answered in a table beside the graph. Its marks are the cells, row by row."""

    def options(self, graph: Graph) -> dict[str, str]:
        return {}

    def table(self, graph: Graph) -> Table:
        raise NotImplementedError

    def kept(self, graph: Graph, marks: Iterable[str]) -> list[str]:
        size = self.table(graph).size
        return [*(" ".join(cell.split()) for cell in marks), *[""] * size][:size]

    def score(self, graph: Graph, cells: Sequence[str]) -> tuple[float, str]:
        """The credit and the feedback."""
        raise NotImplementedError

    def grade(self, graph: Graph, marks: Iterable[str]) -> Verdict:
        cells = self.kept(graph, marks)
        if not any(cells):
            raise ExerciseError("Fill in the table first.")
        credit, feedback = self.score(graph, cells)
        return Verdict(credit, self.table(graph).in_words(cells), feedback)
