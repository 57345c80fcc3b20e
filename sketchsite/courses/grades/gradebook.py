"""Students against sets. It takes the same four queries for a course of any size."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

from django.db.models import Q
from django.utils import timezone

from recognition.graphs.exports.text import csv_bytes
from recognition.graphs.items import ACCENT, DIGITS
from sketchsite.courses.models import Course, Extension, HomeworkSet, Problem, Student, Work
from sketchsite.courses.models.people import MAX_NAME
from sketchsite.courses.models.work import points_earned

CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


class Cell(NamedTuple):
    """`points` are None where nothing was handed in or graded. `waiting` counts drawings to grade."""

    points: Decimal | None
    waiting: int


class Row(NamedTuple):
    student: Student
    cells: list[Cell]

    @property
    def total(self) -> Decimal:
        return sum((cell.points for cell in self.cells if cell.points), Decimal())


class Gradebook:
    """`possible` has the points of each of `sets`, and each of `rows` a cell for each."""

    def __init__(self, course: Course) -> None:
        self.sets: list[HomeworkSet] = list(course.sets.all())
        listed = Problem.objects.filter(homework__course=course).values_list("pk", "homework", "points")
        problems = {pk: (homework, points) for pk, homework, points in listed}
        self.possible = [sum((p for id, p in problems.values() if id == each.pk), Decimal()) for each in self.sets]
        earned, waiting = defaultdict[tuple[int, int], Decimal](Decimal), Counter[tuple[int, int]]()
        works = Work.objects.filter(Q(attempts__gt=0) | Q(overruled__isnull=False), problem__in=problems)
        for student, problem, credit, overruled, waits in works.values_list(
            "student", "problem", "credit", "overruled", "waiting"
        ):
            homework, points = problems[problem]
            earned[student, homework] += points_earned(points, credit, overruled)
            waiting[student, homework] += waits
        self.rows = [
            Row(student, [Cell(earned.get(key := (student.pk, s.pk)), waiting[key]) for s in self.sets])
            for student in by_name(course)
        ]

    def csv(self) -> bytes:
        """The columns id, name, one for each set, and total."""
        lines: list[list[str | float | None]] = [
            [row.student.identifier, row.student.name, *(float(c.points or 0) for c in row.cells), float(row.total)]
            for row in self.rows
        ]
        return csv_bytes([["id", "name", *(each.title for each in self.sets), "total"], *lines])

    def canvas_csv(self) -> bytes:
        """With the headings that Canvas's import asks for, and no total, which it would take for an assignment.

        Canvas tells a student of each grade, so there is none while a drawing waits for the teacher, and missing work
        has none until that student's due time.
        """
        running = Extension.objects.filter(homework__in=self.sets, due__gte=timezone.now())
        extended = set(running.values_list("student", "homework"))

        def grade(student: Student, homework: HomeworkSet, cell: Cell) -> float | None:
            may_come = homework.stage != "closed" or (student.pk, homework.pk) in extended
            return None if cell.waiting or (cell.points is None and may_come) else float(cell.points or 0)

        lines: list[list[str | float | None]] = [
            [*CANVAS_COLUMNS, *(each.title for each in self.sets)],
            ["Points Possible", *[None] * (len(CANVAS_COLUMNS) - 1), *map(float, self.possible)],
        ]
        for row in self.rows:
            each = row.student
            number = "" if each.number == each.canvas_id else each.number
            grades = [grade(each, homework, cell) for homework, cell in zip(self.sets, row.cells, strict=True)]
            lines.append([each.name, each.canvas_id, number, each.email, None, *grades])
        return csv_bytes(lines)


def by_name(course: Course) -> list[Student]:
    """Whatever the accents and the case, and with numbers by their value."""

    def plain(student: Student) -> str:
        return DIGITS.sub(
            lambda number: number[0].zfill(MAX_NAME), ACCENT.sub("", normalize("NFD", student.name)).casefold()
        )

    return sorted(course.students.order_by("id"), key=plain)
