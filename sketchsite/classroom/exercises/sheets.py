"""What a page is told in order to ask an exercise. None of it gives the answer away."""

from collections.abc import Sequence
from typing import Any

import msgspec

from recognition.graphs.algorithms.weights import labels_of
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Drawing, Exercise, Marking
from sketchsite.classroom.exercises.terms import described


def sheet_config(exercise: Marking, graph: Graph) -> dict[str, Any]:
    """For static/js/exercises/sheet.js."""
    table = exercise.table(graph)
    return {
        "single": exercise.single,
        "steps": msgspec.to_builtins(exercise.steps(graph)),
        "options": list(exercise.options(graph).items()),
        "table": table and {"start": table.start, "takes": table.takes, "names": labels_of(graph) | described(graph)},
    }


def sheet_context(exercise: Exercise, graph: Graph, marks: Sequence[str] = ()) -> dict[str, Any]:
    """For the templates in exercises/."""
    context: dict[str, Any] = {"advice": exercise.advice(graph)}
    if isinstance(exercise, Drawing):
        return context | {"matrix": exercise.matrix(graph), "is_read": exercise.is_read}
    if isinstance(exercise, Marking) and (table := exercise.table(graph)):
        names = {"node": list(labels_of(graph).values()), "edge": list(described(graph).values())}
        return context | {"grids": table.laid_out(marks), "names": names}
    return context
