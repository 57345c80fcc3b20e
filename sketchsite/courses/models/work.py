"""What one student has done on one exercise."""

from decimal import ROUND_HALF_UP, Decimal

from django.db import models, transaction
from django.utils import timezone

from recognition.models import Sketch
from sketchsite.courses.models.people import Student
from sketchsite.courses.models.sets import Problem

HUNDREDTH = Decimal("0.01")


def points_earned(points: Decimal, credit: float | None, overruled: float | None) -> Decimal:
    """Every page and file goes by this. The last two are shares of the points: see `Work`.

    >>> points_earned(Decimal(2), 2 / 3, None), points_earned(Decimal(2), None, 0.75)
    (Decimal('1.33'), Decimal('1.50'))
    """
    return (points * Decimal(str(max(credit or 0, overruled or 0)))).quantize(HUNDREDTH, ROUND_HALF_UP)


def written_points(points: Decimal | int | None) -> str:
    """Without trailing zeros.

    >>> written_points(Decimal("10.00")), written_points(Decimal("2.40")), written_points(None)
    ('10', '2.4', '–')
    """
    return "–" if points is None else f"{Decimal(points).quantize(HUNDREDTH).normalize():f}"


class Work(models.Model):
    """`sketch` is their drawing, or the graph that they mark. `marks` are as they left them, handed in or not."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="works")
    student = models.ForeignKey(Student, models.CASCADE, related_name="works")
    sketch = models.OneToOneField(Sketch, models.SET_NULL, null=True, blank=True)
    varied = models.BooleanField(default=False, help_text="Whether variants were on when they first opened it.")
    marks = models.JSONField(default=list, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    credit = models.FloatField(null=True, blank=True, help_text="The best since the teacher last gave points.")
    overruled = models.FloatField(null=True, blank=True, help_text="The share of the points that the teacher gave.")
    comment = models.TextField(blank=True)
    waiting = models.BooleanField(default=False, help_text="Whether a drawing waits for the teacher's grade.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "problem"], name="one_work_a_student")]

    def __str__(self) -> str:
        return f"{self.student}: {self.problem}"

    @property
    def points(self) -> Decimal:
        return points_earned(self.problem.points, self.credit, self.overruled)

    @transaction.atomic
    def overrule(self, points: Decimal | None, comment: str, seen: int) -> None:
        """The teacher's points stand for the `seen` first attempts, and a better one still counts. None undoes that."""
        self.refresh_from_db(from_queryset=Work.objects.select_for_update(), fields=["attempts"])
        most = self.problem.points
        self.overruled = None if points is None else float(points / most) if most else 1.0
        standing = list(self.hand_ins.values_list("credit", flat=True)[0 if points is None else seen :])
        self.credit = max((credit for credit in standing if credit is not None), default=None)
        self.comment, self.waiting = comment, None in standing
        self.save(update_fields=["credit", "overruled", "comment", "waiting"])


class HandIn(models.Model):
    """One attempt, as the student saw it when they confirmed it."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="hand_ins")
    credit = models.FloatField(null=True, blank=True)
    answer = models.TextField()
    feedback = models.TextField()
    marks = models.JSONField(default=list, blank=True)
    seq = models.PositiveIntegerField(default=0, help_text="The last event of a drawing.")
    picture = models.TextField(blank=True, help_text="What was read of a drawing, as a data: address.")
    key = models.CharField(max_length=64, help_text="The same for the same answer, in any variant.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.answer
