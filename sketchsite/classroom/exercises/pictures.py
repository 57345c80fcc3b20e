"""Answers as pictures. They are data: addresses inside a page, so none can be fetched by anyone else."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Any, Protocol

from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.svg import to_svg
from recognition.graphs.items import Graph
from recognition.sketch.notes import Notes
from sketchsite.classroom.exercises.exercise import Exercise, Marking

MARKED, RIGHT, WRONG = "#1a7ff0", "#00a173", "#e8430c"

Shown = dict[str, Any]
"""For exercises/answer.html: a `picture`, and either `grids` or the `answer` in words."""


class Given(Protocol):
    """A stored answer, in a class or to homework."""

    @property
    def answer(self) -> str: ...
    @property
    def marks(self) -> Any: ...
    @property
    def picture(self) -> str: ...


def graph_picture(graph: Graph, marks: Iterable[str] = (), colour: str = MARKED) -> str:
    """With the nodes and edges of these ids standing out."""
    return page_picture(Drawing(graph, notes=Notes(colours=dict.fromkeys(marks, colour))))


def page_picture(page: Drawing) -> str:
    """Empty for a blank page."""
    return "" if page.is_blank else f"data:image/svg+xml;base64,{b64encode(to_svg(page)).decode()}"


def shown_answer(exercise: Exercise, graph: Graph, given: Given, colour: str) -> Shown:
    """One that release 0.2.0 stored has only its words."""
    if isinstance(exercise, Marking) and (given.marks or not given.answer):
        return _shown_marks(exercise, graph, given.marks, colour)
    return {"picture": given.picture, "answer": given.answer}


def shown_solution(exercise: Exercise, graph: Graph) -> Shown | None:
    """A free drawing may have none."""
    if isinstance(exercise, Marking):
        return _shown_marks(exercise, graph, exercise.solution(graph), RIGHT)
    return {"picture": graph_picture(graph)} if graph.nodes else None


def _shown_marks(exercise: Marking, graph: Graph, marks: list[str], colour: str) -> Shown:
    if table := exercise.table(graph):
        return {"picture": graph_picture(graph), "grids": table.laid_out(marks)}
    names = (name for id, name in exercise.options(graph).items() if id in marks)
    return {"picture": graph_picture(graph, marks, colour), "answer": ", ".join(names)}
