"""How far a student is with each set, as they may see it, or as their teacher does."""

from decimal import Decimal
from typing import NamedTuple

from django.db.models import Manager, Prefetch, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from sketchsite.courses.homework.release import Terms
from sketchsite.courses.models import HomeworkSet, Problem, Student, Work
from sketchsite.courses.models.sets import BULKY


class Entry(NamedTuple):
    """`state` is new, started, handed-in, wrong, partial or correct. `points` are None until they may be seen."""

    problem: Problem
    state: str
    points: Decimal | None = None
    comment: str = ""

    @classmethod
    def of(cls, problem: Problem, work: Work | None, shows_grades: bool) -> "Entry":
        if work is None:
            return cls(problem, "new")
        work.problem, comment = problem, work.comment if shows_grades else ""
        if not work.attempts and (work.overruled is None or not shows_grades):
            return cls(problem, "started" if work.marks or getattr(work, "seq", 0) > 1 else "new", comment=comment)
        if not shows_grades or (work.waiting and work.overruled is None):
            return cls(problem, "handed-in", comment=comment)
        is_full = work.points >= problem.points if problem.points else bool(work.overruled or work.credit == 1)
        return cls(problem, "correct" if is_full else "partial" if work.points else "wrong", work.points, comment)


class Progress(NamedTuple):
    terms: Terms
    entries: list[Entry]

    @property
    def possible(self) -> Decimal:
        return sum((entry.problem.points for entry in self.entries), Decimal())

    @property
    def earned(self) -> Decimal:
        return sum((entry.points for entry in self.entries if entry.points), Decimal())

    @property
    def done(self) -> int:
        return sum(entry.state not in ("new", "started") for entry in self.entries)


def with_seq(works: Manager[Work]) -> QuerySet[Work]:
    """With the number of each sketch's last event, by which an `Entry` knows a drawing that was started."""
    return works.annotate(seq=Coalesce("sketch__seq", 0))


def progress(student: Student, sets: QuerySet[HomeworkSet], for_teacher: bool = False) -> list[Progress]:
    listed = list(sets.prefetch_related(Prefetch("problems", Problem.objects.defer(*BULKY))))
    works = {work.problem_id: work for work in with_seq(student.works).filter(problem__homework__in=listed)}
    return [
        Progress(
            terms,
            [Entry.of(p, works.get(p.pk), for_teacher or terms.shows_grades) for p in terms.homework.problems.all()],
        )
        for terms in Terms.of_all(student, listed, timezone.now())
    ]
