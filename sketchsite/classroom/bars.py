"""What students cannot do with the boards that they have had in a class, while it goes on."""

from django.db.models import Q

from sketchsite.boards.models import Board
from sketchsite.classroom.exercises.registry import KINDS
from sketchsite.classroom.models import Lesson, Student

ALGORITHMS_OFF = "The algorithms are off during an exercise."
COPIES_IN_EXERCISE = Q(
    students__removed=False,
    students__lesson__task__spec__kind__in=[name for name, kind in KINDS.items() if kind.exercise.hides_copies],
    sketch__events__key__in=("copy", "handout"),
)
"""Any of the teacher's graphs that a student has may be, or show the matrix of, the answer."""


def bar_in_class(board: Board, what: str) -> str | None:
    in_class = Student.objects.filter(boards=board.pk).exclude(lesson__code=None).exists()
    return f"This board cannot {what} while its class is open." if in_class else None


def bar_in_exercise(board: Board) -> str | None:
    """An earlier copy of the teacher's graph would work out the answer."""
    students = Student.objects.filter(boards=board.pk, removed=False).select_related("lesson__task")
    return ALGORITHMS_OFF if any(student.lesson.exercise for student in students) else None


def revoke_links(lesson: Lesson) -> None:
    """For those that were made while the class was closed."""
    for board in Board.objects.filter(students__lesson=lesson).exclude(share_token=None):
        board.share(False)
