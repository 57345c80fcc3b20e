"""How the teacher's graph gets to the students: as a handout, as an exercise, or as a copy that one of them takes."""

from uuid import UUID, uuid4

import msgspec
from django.db import transaction

from recognition.graphs.imports.placing import place_graph
from recognition.graphs.items import Graph
from recognition.live.access import Access
from recognition.live.announce import access_changed
from recognition.live.sketch import append
from recognition.models import Sketch
from recognition.pages.book import copy_sketch
from recognition.sketch.events import Event
from sketchsite.accounts.browser import Browser
from sketchsite.boards.models import MAX_TITLE, Board
from sketchsite.boards.ownership import new_board_id, saved_board
from sketchsite.classroom.exercises.exercise import Exercise
from sketchsite.classroom.exercises.grading import question_about
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.classroom.models import Lesson, Student, Task
from sketchsite.classroom.spoilers import check_unseen

MAX_TASKS = 200


def hand_out(lesson: Lesson, graph: Graph, exercise: Exercise | None = None, **wording: str) -> Task:
    """Gives out a graph, to work on or to answer a question about. `wording` has the fields of `Wording`."""
    if lesson.tasks.count() >= MAX_TASKS:
        raise ExerciseError(f"A class has at most {MAX_TASKS} handouts and exercises. Start a new one.")
    question = question_about(exercise, graph)
    check_unseen(lesson, graph, exercise)
    sketch_id, spec = new_sketch("handout", graph), msgspec.to_builtins(exercise)
    with transaction.atomic():
        task = lesson.tasks.create(sketch_id=sketch_id, question=question, spec=spec, **wording)
        lesson.set_task(task)
    return task


def new_sketch(key: str, graph: Graph | None = None) -> UUID:
    """With a clean copy of the graph on it. The ids of its items follow from `key` and their order in the graph."""
    if not (graph and graph.nodes):
        return Sketch.objects.create().id
    place_on(sketch_id := uuid4(), place_graph(key, graph))
    return sketch_id


@transaction.atomic
def catch_up(student: Student, browser: Browser) -> None:
    """Takes up the class's task, once, and makes sure of a board. Latecomers get a handout this way too."""
    student.refresh_from_db(from_queryset=Student.objects.select_for_update())
    task = student.lesson.task
    is_new = task is not None and task.id != student.task_id
    if is_new:
        student.task, student.drawing, student.marks = task, None, []
        student.save(update_fields=["task", "drawing", "marks"])
    if (task and task.is_marking) or (student.board_id and not is_new):
        return
    board_id = _start_board(student, browser, "" if task is None else "exercise" if task.spec else "handout")
    if task and not task.spec:
        copy_sketch(task.sketch_id, board_id)


def take_copy(student: Student, browser: Browser) -> None:
    """Their earlier board stays among their boards."""
    if not (graph := student.lesson.graph()).nodes:
        raise ExerciseError("There is no graph on the teacher's board yet.")
    event = place_graph("copy", graph)
    if (handout := student.lesson.task) and handout.id != student.task_id:
        student.task, student.drawing = handout, None
        student.save(update_fields=["task", "drawing"])
    place_on(_start_board(student, browser, "copy"), event)


@transaction.atomic
def return_to_handout(student: Student, browser: Browser) -> None:
    """To their copy as they left it, or to a new one if they have none. Their other board stays among their boards."""
    catch_up(student, browser)
    if (handout := student.lesson.task) is None or handout.spec:
        return
    if student.drawing:
        _work_on(student, student.drawing)
    else:
        copy_sketch(handout.sketch_id, _start_board(student, browser, "handout"))


def place_on(sketch_id: UUID, *events: Event) -> None:
    """Goes through the recogniser, as if a socket had sent it. Raises ProtocolError if the board refuses it."""
    append(Access(sketch_id, may_draw=True), *events)
    access_changed(sketch_id)


@transaction.atomic
def _start_board(student: Student, browser: Browser, kind: str) -> UUID:
    board, title = saved_board(browser, new_board_id(browser)), student.lesson.title
    board.title = f"{title[: MAX_TITLE - len(kind) - 2]}: {kind}" if kind else title
    board.save(update_fields=["title"])
    student.boards.add(board)
    if kind in ("exercise", "handout"):
        student.drawing = board
    _work_on(student, board)
    return board.pk


def _work_on(student: Student, board: Board) -> None:
    before, student.board, student.showing = student.board_id, board, {}
    student.save(update_fields=["board", "showing", "drawing"])
    if before:
        access_changed(before)
    if student.lesson.projected_id == student.id:
        student.lesson.set_scene()
