"""Grading what is on a board. A misreading never costs a point, so a drawing in doubt is not graded."""

from uuid import UUID

from recognition.graphs.items import Edge, Graph, Item, Node, Unread
from recognition.models import StoredEvent, StoredItem
from recognition.pages.drawings import drawing_of
from sketchsite.classroom.exercises.exercise import Drawing, Exercise, Verdict
from sketchsite.classroom.exercises.pictures import graph_picture, page_picture
from sketchsite.classroom.exercises.terms import ExerciseError


class DoubtError(ExerciseError):
    """`doubts` has the ids of the items to look at."""

    def __init__(self, doubts: list[str], outcome: str = "") -> None:
        super().__init__(f"{outcome} First check what is marked with a question mark.".strip())
        self.doubts = doubts


def doubts(items: list[Item], needs_weights: bool = True) -> list[str]:
    """The ids of what must be confirmed or corrected before a drawing is graded or handed out."""
    weighted = Graph.from_items(items).weighted

    def is_doubtful(item: Item) -> bool:
        if isinstance(item, Edge) and weighted and item.weight is None and not item.text:
            return needs_weights or bool(item.hint)
        return not item.note if isinstance(item, Unread) else isinstance(item, Node | Edge) and item.uncertain

    return [item.id for item in items if is_doubtful(item)]


def question_about(exercise: Exercise | None, graph: Graph) -> str:
    """Empty for a starting graph, which has no exercise. Raises one of UNANSWERABLE."""
    if not graph.nodes and not (isinstance(exercise, Drawing) and not exercise.is_read):
        raise ExerciseError("There is no graph on the teacher's board yet.")
    return exercise.question(graph) if exercise else ""


def checked_graph(sketch_id: UUID, exercise: Exercise | None, outcome: str) -> Graph:
    """A teacher's graph, or a DoubtError that starts with `outcome`. A starting graph may leave weights to fill in."""
    items = StoredItem.objects.interpretation(sketch_id)
    is_read = not isinstance(exercise, Drawing) or exercise.is_read
    if is_read and (unsure := doubts(items, needs_weights=exercise is not None)):
        raise DoubtError(unsure, outcome)
    return Graph.from_items(items)


def grade_drawing(exercise: Drawing, graph: Graph, sketch_id: UUID) -> tuple[Verdict, str]:
    """The verdict on a sketch, and a picture of what was graded. Raises one of UNANSWERABLE."""
    items = StoredItem.objects.interpretation(sketch_id)
    if exercise.is_read:
        _check_drawn(sketch_id, items)
        if unsure := doubts(items):
            raise DoubtError(unsure)
    drawn = Graph.from_items(items)
    if not drawn.nodes and (exercise.is_read or drawing_of(sketch_id).is_blank):
        raise ExerciseError("Draw your answer on the board first.")
    verdict = exercise.grade(graph, drawn)
    return verdict, graph_picture(drawn) if exercise.is_read else page_picture(drawing_of(sketch_id, as_drawn=True))


def _check_drawn(sketch_id: UUID, items: list[Item]) -> None:
    """Open would turn the pasted matrix into the answer."""
    placed = StoredEvent.objects.filter(sketch=sketch_id, type="place").values_list("key", flat=True)
    starts = tuple(f"{key}-" for key in placed)
    if any(stroke.startswith(starts) for item in items if isinstance(item, Node) for stroke in item.strokes):
        raise ExerciseError("Draw the graph yourself. One that was opened from a file or pasted does not count.")
