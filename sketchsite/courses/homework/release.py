"""What a set allows one student at one moment: handing in, and seeing their grade and the solution."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sketchsite.courses.models import Extension, HomeworkSet, Student, Work

GRACE = timedelta(minutes=2)
"""What is due at 23:59 is on time all through that minute. One more lets a busy server get through the rush."""


@dataclass(frozen=True)
class Terms:
    """`due` is the student's own time, and `last_due` that of the longest extension."""

    homework: HomeworkSet
    due: datetime
    last_due: datetime
    now: datetime

    @classmethod
    def of_all(cls, student: Student, sets: list[HomeworkSet], now: datetime) -> list["Terms"]:
        rows = list(Extension.objects.filter(homework__in=sets).values_list("homework", "student", "due"))

        def due(homework: HomeworkSet, only: int | None = None) -> datetime:
            later = (due for id, whose, due in rows if id == homework.pk and only in (None, whose))
            return max([homework.due, *later])

        return [cls(homework, due(homework, student.pk), due(homework), now) for homework in sets]

    @classmethod
    def of(cls, student: Student, homework: HomeworkSet, now: datetime) -> "Terms":
        return cls.of_all(student, [homework], now)[0]

    @property
    def is_over(self) -> bool:
        return self.now > self.due + GRACE

    @property
    def shows_grades(self) -> bool:
        feedback = self.homework.feedback
        return feedback == HomeworkSet.Feedback.AT_ONCE or (feedback == HomeworkSet.Feedback.DUE and self.is_over)

    def why_closed(self, work: Work) -> str:
        """Empty while they may hand in."""
        if self.is_over:
            return "The due time has passed."
        return "You have no attempts left." if work.attempts >= self.homework.attempts else ""

    @property
    def shows_solutions(self) -> bool:
        """To everyone. After the due time means after everyone's, since a solution can be passed on."""
        return self.homework.solutions != HomeworkSet.Solutions.HELD and self.now > self.last_due + GRACE

    def shows_solution(self, work: Work) -> bool:
        finished = work.attempts >= self.homework.attempts or (self.shows_grades and work.credit == 1)
        return self.shows_solutions or (self.homework.solutions == HomeworkSet.Solutions.FINISHED and finished)
