"""A class as it is taught once: its teacher's board, its students, what was handed out, and their answers."""

import re
import secrets
import unicodedata
import uuid
from typing import Any

import msgspec
from django.conf import settings
from django.contrib.auth.models import User
from django.db import models, transaction
from django.db.models import F, Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from recognition.graphs.items import Graph
from recognition.live.announce import access_changed, tell
from recognition.models import Sketch, StoredItem, check_format
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.models import keys_replaced
from sketchsite.boards.models import MAX_TITLE, Board
from sketchsite.classroom.exercises import AnyExercise, ExerciseError, Marking, Verdict

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ3479"
"""No vowels, so that no code is a word, and no two that look alike from the back of a room."""
CODE_LENGTH = 6
MAX_NICKNAME = 30
INVISIBLE = re.compile("[\u034f\u115f\u1160\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
"""Joiners, variation selectors and fillers. Persian spelling and emoji need some, but they make no name differ."""
MAX_STUDENTS = 500
MAX_ATTEMPTS = 50
FORMAT = 1
NICKNAME_TAKEN = "Someone in this class has that nickname. Choose another, even if it was you on another device."


class JoinError(Exception):
    """The message is for the student."""


def visible_part(nickname: str) -> str:
    return " ".join(INVISIBLE.sub("", nickname).split())


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not Lesson.objects.filter(code=code).exists():
            return code


class Lesson(models.Model):
    """What the pages call a class. It is open for as long as it has a code."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lessons")
    title = models.CharField(max_length=MAX_TITLE)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, null=True, blank=True)
    sketch = models.OneToOneField(Sketch, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    task = models.ForeignKey("Task", models.SET_NULL, null=True, blank=True, related_name="+")
    """What students are to work on now."""
    discussed = models.ForeignKey("Task", models.SET_NULL, null=True, blank=True, related_name="+")
    """The exercise that has just ended, for as long as the teacher looks at its answers."""
    projected = models.ForeignKey("Student", models.SET_NULL, null=True, blank=True, related_name="+")
    named = models.BooleanField(default=False)
    """Whether the projector says whose board it shows."""
    showing = models.JSONField(default=dict, blank=True)
    """The teacher's panel, and the step of the run in it."""
    version = models.PositiveIntegerField(default=0)
    """Counts every change that pages follow."""
    scene = models.PositiveIntegerField(default=0)
    """Counts those after which the projector shows something else."""

    class Meta:
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classroom:teach", args=[self.id])

    @classmethod
    @transaction.atomic
    def start(cls, teacher: User, title: str) -> "Lesson":
        return cls.objects.create(teacher=teacher, title=title, code=new_code(), sketch=Sketch.objects.create())

    @property
    def is_open(self) -> bool:
        return self.code is not None

    @property
    def group(self) -> str:
        return f"class.{self.id.hex}"

    @property
    def wall_group(self) -> str:
        return f"wall.{self.id.hex}"

    @property
    def exercise(self) -> "Task | None":
        """The exercise that is running."""
        return self.task if self.task and self.task.spec else None

    @property
    def answered(self) -> "Task | None":
        """The exercise whose answers the teacher sees in place of the students' boards."""
        return self.exercise or self.discussed

    def states(self) -> dict[str, dict[str, Any]]:
        """What pages are told; `Member` picks one. The students' holds nothing about any student."""
        students = {
            "type": "class",
            "version": self.version,
            "scene": self.scene,
            "task": self.task_id,
            "exercise": self.exercise is not None,
            "showing": {} if self.exercise else self.showing,
        }
        teacher: dict[str, Any] = students | {
            "showing": self.showing,
            "discussed": self.discussed_id,
            "projected": self.projected_id,
            "named": self.named,
            "projectedShowing": self.projected.showing if self.projected else {},
        }
        return {"students": students, "teacher": teacher}

    @transaction.atomic
    def show(self, showing: dict[str, Any], student: "Student | None" = None) -> None:
        """Notes the teacher's panel on their own board, or on a student's."""
        if student is None:
            self._change(showing=showing)
            return
        Student.objects.filter(id=student.id).update(showing=showing)
        if student.id == self.projected_id:
            self._change()

    def set_scene(self, **fields: Any) -> None:
        self._change(scene=F("scene") + 1, **fields)

    @transaction.atomic
    def _change(self, **fields: Any) -> None:
        Lesson.objects.filter(id=self.id).update(version=F("version") + 1, **fields)
        self.refresh_from_db()
        tell(self.group, {"type": "class.changed", "states": self.states()})

    def join(self, browser: Browser, nickname: str) -> "Student":
        """Joining again from the same browser only changes the nickname."""
        folded = unicodedata.normalize("NFKC", visible_part(nickname)).casefold()[: 2 * MAX_NICKNAME]
        with transaction.atomic():
            Lesson.objects.select_for_update().get(id=self.id)
            student = self.students.filter(digest=browser.digest).first()
            if student and student.removed:
                raise JoinError("The teacher has removed you from this class.")
            present = self.students.filter(removed=False).exclude(digest=browser.digest)
            if present.filter(folded=folded).exists():
                raise JoinError(NICKNAME_TAKEN)
            if present.count() >= MAX_STUDENTS:
                raise JoinError(f"This class is full: it has {MAX_STUDENTS} students.")
            names = {"nickname": nickname, "folded": folded}
            return self.students.update_or_create(digest=browser.digest, defaults=names)[0]

    def end_exercise(self) -> None:
        if self.exercise:
            self.set_task(None, discussed=self.exercise)

    def end_discussion(self) -> None:
        if self.discussed_id:
            self.set_task(None)

    @transaction.atomic
    def set_task(self, task: "Task | None", discussed: "Task | None" = None) -> None:
        self._check_sketches(self.students.all())
        self.set_scene(task=task, discussed=discussed, projected=None)

    def graph(self) -> Graph:
        graph = Graph.from_items(StoredItem.objects.interpretation(self.sketch_id))
        if not graph.nodes:
            raise ExerciseError("There is no graph on the teacher's board yet.")
        return graph

    @transaction.atomic
    def remove(self, student: "Student") -> None:
        Student.objects.filter(id=student.id).update(removed=True)
        if self.projected_id == student.id:
            self.set_scene(projected=None)
        self._check_access(self.students.filter(id=student.id))

    @transaction.atomic
    def close(self) -> None:
        self._check_access(self.students.all())
        self.set_scene(code=None, task=None, discussed=None, projected=None)

    def _check_access(self, students: "models.QuerySet[Student]") -> None:
        tell(self.group, {"type": "class.check"})
        self._check_sketches(students)

    def _check_sketches(self, students: "models.QuerySet[Student]") -> None:
        boards = {board for pair in students.values_list("board_id", "drawing_id") for board in pair if board}
        for sketch_id in [self.sketch_id, *([self.answered.sketch_id] if self.answered else []), *boards]:
            access_changed(sketch_id)


class Task(models.Model):
    """A copy of the teacher's graph as it was handed out. With a `spec` it is an exercise."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="tasks")
    sketch = models.OneToOneField(Sketch, models.CASCADE, related_name="+")
    question = models.TextField(blank=True)
    spec = models.JSONField(null=True, blank=True)
    format = models.PositiveSmallIntegerField(default=FORMAT, help_text="The version of the spec's JSON.")

    def __str__(self) -> str:
        return self.question or "Starting graph"

    @property
    def exercise(self) -> AnyExercise | None:
        check_format(self.format, FORMAT, "This exercise")
        return msgspec.convert(self.spec, AnyExercise) if self.spec else None

    @property
    def is_marking(self) -> bool:
        return isinstance(self.exercise, Marking)

    def graph(self) -> Graph:
        return Graph.from_items(StoredItem.objects.interpretation(self.sketch_id))


class Student(models.Model):
    """A browser in a class, under a nickname. Its boards are its own, and stay so when the class is over."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="students")
    digest = models.CharField(max_length=64, db_index=True)
    nickname = models.CharField(max_length=MAX_NICKNAME)
    folded = models.CharField(max_length=2 * MAX_NICKNAME)
    removed = models.BooleanField(default=False)
    board = models.ForeignKey(Board, models.SET_NULL, null=True, blank=True, related_name="+")
    """The board that they are working on."""
    boards = models.ManyToManyField(Board, related_name="students")
    """Every board that they have had in the class."""
    showing = models.JSONField(default=dict, blank=True)
    """The teacher's panel on their board, which the projector follows."""
    task = models.ForeignKey(Task, models.SET_NULL, null=True, blank=True, related_name="+")
    """The latest task that they have opened, which `drawing`, `marks` and `correct` are about."""
    drawing = models.ForeignKey(Board, models.SET_NULL, null=True, blank=True, related_name="+")
    marks = models.JSONField(default=list, blank=True)
    correct = models.BooleanField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lesson", "digest"], name="one_student_a_browser"),
            models.UniqueConstraint(fields=["lesson", "folded"], condition=Q(removed=False), name="one_student_a_name"),
        ]

    def __str__(self) -> str:
        return self.nickname

    def shown_board(self, lesson: Lesson) -> uuid.UUID | None:
        """The one sketch on which the teacher sees their work: their answer to an exercise, or else their board."""
        task = lesson.answered
        if task is None:
            return self.board_id
        if task.is_marking:
            return task.sketch_id
        return self.drawing_id if self.task_id == task.id else None

    @transaction.atomic
    def record(self, task: Task, verdict: Verdict) -> None:
        """The same answer twice in a row is one attempt."""
        Student.objects.filter(id=self.id).update(correct=verdict.correct)
        answers = list(self.attempts.filter(task=task).order_by("id").values_list("answer", flat=True))
        if answers[-1:] == [verdict.answer]:
            return
        if len(answers) >= MAX_ATTEMPTS:
            raise ExerciseError(f"You have had {MAX_ATTEMPTS} attempts at this exercise, which is the limit.")
        self.attempts.create(task=task, answer=verdict.answer, correct=verdict.correct)


class Attempt(models.Model):
    student = models.ForeignKey(Student, models.CASCADE, related_name="attempts")
    task = models.ForeignKey(Task, models.CASCADE, related_name="attempts")
    answer = models.TextField()
    correct = models.BooleanField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.answer


@receiver(keys_replaced)
def _follow_the_new_key(old: list[str], new: str, **kwargs: Any) -> None:
    """A browser has one seat in a class, so of several the first stays."""
    for student in Student.objects.filter(digest__in=old).order_by("id"):
        if not Student.objects.filter(lesson=student.lesson_id, digest=new).exists():
            Student.objects.filter(id=student.id).update(digest=new)


@receiver(post_delete, sender=Lesson)
@receiver(post_delete, sender=Task)
def _delete_sketch(instance: Lesson | Task, **kwargs: Any) -> None:
    Sketch.objects.filter(id=instance.sketch_id).delete()
    if isinstance(instance, Lesson):
        tell(instance.group, {"type": "class.check"})
