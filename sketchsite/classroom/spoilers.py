"""Which steps of a run the class has been shown, so that it is not asked to predict one of them."""

import hashlib

from recognition.graphs.items import Graph
from recognition.models import StoredItem
from sketchsite.classroom.exercises.exercise import Exercise
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.models import Lesson

REMEMBERED_RUNS = 50
SHOWN = "The class has been shown that step already. Go on to a later one, or ask about another graph in Prepare."


def note_shown(lesson: Lesson) -> None:
    """Call it when the teacher's run has moved."""
    showing = lesson.showing
    if lesson.exercise or not showing.get("step") or not lesson.students.filter(removed=False).exists():
        return
    graph = Graph.from_items(StoredItem.objects.interpretation(lesson.page_id))
    furthest, run = dict(lesson.furthest), _name(graph, showing["panel"], showing.get("source"))
    if showing["step"] > furthest.pop(run, 0):
        lesson.furthest = [*furthest.items(), (run, showing["step"])][-REMEMBERED_RUNS:]
        lesson.save(update_fields=["furthest"])


def check_unseen(lesson: Lesson, graph: Graph, exercise: Exercise | None) -> None:
    """For an exercise that can be asked about the graph. Raises ExerciseError if its answer has been on the tablets."""
    if exercise and (revealed := exercise.revealed_at(graph)):
        source, step = revealed
        if dict(lesson.furthest).get(_name(graph, exercise.follows, source), -1) >= step:
            raise ExerciseError(SHOWN)


def _name(graph: Graph, algorithm: str, source: str | None) -> str:
    """The same for the same run, on whichever board and however it was drawn."""
    labels = {node.id: node.label for node in graph.nodes}
    edges = []
    for edge in graph.edges:
        ends = [labels[edge.source], labels[edge.target]]
        edges.append(repr([ends if edge.directed else sorted(ends), edge.directed, edge.weight]))
    return hashlib.sha256(repr([algorithm, labels.get(source or ""), sorted(edges)]).encode()).hexdigest()
