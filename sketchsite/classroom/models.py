"""A class as it is taught once: its teacher's board, its students, what was handed out, and their answers."""

import secrets
import uuid
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models, transaction
from django.db.models import Count, F, Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from recognition.graphs.items import Graph
from recognition.live.announce import access_changed, tell
from recognition.models import Sketch, StoredItem, check_format
from sketchsite.boards.models import MAX_TITLE, Board
from sketchsite.classroom.exercises.exercise import Drawing, Exercise, Marking, Verdict
from sketchsite.classroom.exercises.registry import exercise_of
from sketchsite.classroom.exercises.terms import ExerciseError

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ3479"
"""No vowels, so that no code is a word, and no two that look alike from the back of a room."""
CODE_LENGTH = 6
MAX_NICKNAME = 30
MAX_ATTEMPTS = 50
FORMAT = 1


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not Lesson.objects.filter(code=code).exists():
            return code


class LessonQuerySet(models.QuerySet["Lesson"]):
    def taught_by(self, user: User) -> "LessonQuerySet":
        """Those that they started, and those of their courses."""
        return self.filter(Q(teacher=user) | Q(sitting__course__in=user.courses.all()))

    def listed(self) -> "LessonQuerySet":
        """Newest first, with the `size` of each."""
        return self.annotate(size=Count("students", filter=Q(students__removed=False))).order_by("-created")


class Lesson(models.Model):
    """What the pages call a class. It is open for as long as it has a code."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lessons")
    title = models.CharField(max_length=MAX_TITLE)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, null=True, blank=True)
    sketch = models.OneToOneField(Sketch, models.CASCADE, related_name="+")
    draft = models.OneToOneField(Sketch, models.SET_NULL, null=True, blank=True, related_name="+")
    """Where the teacher prepares what the class must not see yet."""
    created = models.DateTimeField(default=timezone.now)
    task = models.ForeignKey("Task", models.SET_NULL, null=True, blank=True, related_name="+")
    """What students are to work on now."""
    discussed = models.ForeignKey("Task", models.SET_NULL, null=True, blank=True, related_name="+")
    """The exercise that has just ended, for as long as the teacher looks at its answers."""
    projected = models.ForeignKey("Student", models.SET_NULL, null=True, blank=True, related_name="+")
    named = models.BooleanField(default=False)
    """Whether the projector says whose board it shows."""
    showing = models.JSONField(default=dict, blank=True)
    """The teacher's page and panel, and the step of the run in it."""
    furthest = models.JSONField(default=list, blank=True)
    """The last step that students were shown of each recent run. See spoilers.py."""
    version = models.PositiveIntegerField(default=0)
    """Counts every change that pages follow."""
    scene = models.PositiveIntegerField(default=0)
    """Counts those after which the projector shows something else."""

    objects = LessonQuerySet.as_manager()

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
    def page_id(self) -> uuid.UUID:
        """The page of the teacher's board that she last turned to, which is the only one that the class may see."""
        return uuid.UUID(self.showing["page"]) if "page" in self.showing else self.sketch_id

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
            self.refresh_from_db(from_queryset=Lesson.objects.select_for_update(), fields=["showing"])
            before = self.page_id
            self._change(showing={name: self.showing[name] for name in self.showing.keys() & {"page"}} | showing)
            if self.page_id != before:
                access_changed(before)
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

    @transaction.atomic
    def saved_draft(self) -> uuid.UUID:
        self.refresh_from_db(from_queryset=Lesson.objects.select_for_update(), fields=["draft"])
        if self.draft_id is None:
            self.draft = Sketch.objects.create()
            self.save(update_fields=["draft"])
        return cast(uuid.UUID, self.draft_id)

    def graph(self, sketch_id: uuid.UUID | None = None) -> Graph:
        """On the page that the class sees, or on another of the teacher's."""
        return Graph.from_items(StoredItem.objects.interpretation(sketch_id or self.page_id))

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
        for sketch_id in [self.page_id, *([self.answered.sketch_id] if self.answered else []), *boards]:
            access_changed(sketch_id)


class Wording(models.Model):
    """What a teacher adds to an exercise's question."""

    title = models.CharField(max_length=MAX_TITLE, blank=True, db_default="")
    words = models.TextField(blank=True, db_default="")
    picture = models.TextField(blank=True, db_default="", help_text="A data: address.")

    class Meta:
        abstract = True

    def wording(self) -> dict[str, str]:
        return {"title": self.title, "words": self.words, "picture": self.picture}


class Task(Wording):
    """A copy of the teacher's graph as it was handed out. With a `spec` it is an exercise."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="tasks")
    sketch = models.OneToOneField(Sketch, models.CASCADE, related_name="+")
    question = models.TextField(blank=True)
    spec = models.JSONField(null=True, blank=True)
    format = models.PositiveSmallIntegerField(default=FORMAT, help_text="The version of the spec's JSON.")

    def __str__(self) -> str:
        return self.question or "Starting graph"

    @property
    def exercise(self) -> Exercise | None:
        check_format(self.format, FORMAT, "This exercise")
        return exercise_of(self.spec) if self.spec else None

    @property
    def is_marking(self) -> bool:
        return isinstance(self.exercise, Marking)

    @property
    def needs_teacher(self) -> bool:
        return isinstance(exercise := self.exercise, Drawing) and not exercise.is_read

    def outcomes(self) -> dict[int, bool | None]:
        """By student, whether any attempt was right, or None while a drawing waits. Every page goes by this."""
        counts = self.attempts.values_list("student").annotate(
            right=Count("id", filter=Q(correct=True)), waiting=Count("id", filter=Q(correct=None))
        )
        return {student: None if waiting and not right else right > 0 for student, right, waiting in counts}

    def graph(self) -> Graph:
        return Graph.from_items(StoredItem.objects.interpretation(self.sketch_id))


class Student(models.Model):
    """A seat in a class, which one browser holds at a time. Its boards are that browser's, after the class too."""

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
    """The latest task that they have opened, which `drawing` and `marks` are about."""
    drawing = models.ForeignKey(Board, models.SET_NULL, null=True, blank=True, related_name="+")
    """Their board for that task: the answer to an exercise, or their copy of a handout."""
    marks = models.JSONField(default=list, blank=True)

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
    def grade(self, task: Task, correct: bool) -> None:
        """The teacher's own verdict on a free drawing."""
        earlier = self.attempts.filter(task=task)
        picture = earlier.order_by("id").values_list("picture", flat=True).last() or ""
        earlier.delete()
        self.attempts.create(task=task, answer="A drawing", correct=correct, picture=picture)

    @transaction.atomic
    def record(self, task: Task, verdict: Verdict, marks: list[str], picture: str = "") -> None:
        """The same answer twice in a row is one attempt."""
        answers = list(self.attempts.filter(task=task).order_by("id").values_list("answer", flat=True))
        if answers[-1:] == [verdict.answer] and verdict.credit is not None:
            return
        self.attempts.filter(task=task, correct=None).delete()
        if len(answers) >= MAX_ATTEMPTS:
            raise ExerciseError(f"You have had {MAX_ATTEMPTS} attempts at this exercise, which is the limit.")
        self.attempts.create(task=task, answer=verdict.answer, correct=verdict.correct, marks=marks, picture=picture)


class Attempt(models.Model):
    student = models.ForeignKey(Student, models.CASCADE, related_name="attempts")
    task = models.ForeignKey(Task, models.CASCADE, related_name="attempts")
    answer = models.TextField()
    marks = models.JSONField(default=list, blank=True)
    picture = models.TextField(blank=True, db_default="", help_text="What was graded of a drawing, as a data: address.")
    correct = models.BooleanField(null=True, help_text="Null until the teacher has graded a free drawing.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.answer


@receiver(post_delete, sender=Lesson)
@receiver(post_delete, sender=Task)
def _delete_sketch(instance: Lesson | Task, **kwargs: Any) -> None:
    Sketch.objects.filter(id=instance.sketch_id).delete()
    if isinstance(instance, Lesson):
        if instance.draft_id:
            Sketch.objects.filter(id=instance.draft_id).delete()
        tell(instance.group, {"type": "class.check"})
