"""Classes as the first release stored them."""

import uuid

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from sketchsite.boards.models import Board
from sketchsite.classroom.bars import bar_in_class
from sketchsite.classroom.models import Student

RELEASED = [("classroom", "0001_initial")]


def upgrade():
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


@pytest.fixture
def released(transactional_db):
    """Makes a row of the old schema."""
    executor = MigrationExecutor(connection)
    executor.migrate(RELEASED)
    apps = executor.loader.project_state([*RELEASED, ("auth", "0012_alter_user_first_name_max_length")]).apps
    yield lambda model, **fields: apps.get_model(model).objects.create(**fields)
    upgrade()


def test_a_students_earlier_boards_are_found_and_unshared_in_open_classes(released):
    teacher, owner = released("auth.User", username="teacher"), released("boards.Owner")
    released("boards.Key", digest="ada", owner=owner)

    def board(title, first_event=None):
        sketch = released("recognition.Sketch")
        if first_event:
            released("recognition.StoredEvent", sketch=sketch, seq=1, key=first_event, type="place")
        return released("boards.Board", sketch=sketch, owner=owner, title=title, share_token=uuid.uuid4().hex)

    def lesson(title, code):
        sketch = released("recognition.Sketch")
        return released("classroom.Lesson", teacher=teacher, title=title, code=code, sketch=sketch)

    closed = lesson("Graphs", None)
    released("classroom.Student", lesson=closed, digest="ada", board=board("Graphs: copy"))
    running = lesson("Graphs", "BCDFGH")
    task = released("classroom.Task", lesson=running, sketch=released("recognition.Sketch"), spec={"kind": "matrix"})
    board("Graphs")
    board("Renamed", first_event="handout")
    board("Homework")
    current = board("Graphs: exercise")
    released("classroom.Student", lesson=running, digest="ada", board=current, task=task)

    upgrade()

    boards = Board.objects.order_by("sketch__created")
    assert [(each.title, bool(each.share_token), bool(bar_in_class(each, "be shared"))) for each in boards] == [
        ("Graphs: copy", True, False),
        ("Graphs", False, True),
        ("Renamed", False, True),
        ("Homework", True, False),
        ("Graphs: exercise", False, True),
    ]
    students = Student.objects.order_by("id")
    assert [(each.boards.count(), each.drawing_id) for each in students] == [(1, None), (3, current.pk)]
