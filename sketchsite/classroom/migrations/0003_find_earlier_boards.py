"""A student used to have only a current board. This finds their earlier ones, and revokes links in open classes."""

from typing import Any

from django.db import migrations
from django.db.models import Q

MAX_TITLE = 120


def find_boards(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    students, boards, events = (
        apps.get_model(name).objects.using(database)
        for name in ("classroom.Student", "boards.Board", "recognition.StoredEvent")
    )
    # A handout or a copy is known by its first event even if it was renamed. Other boards have only their titles.
    given = events.filter(seq=1, type="place", key__in=("handout", "copy")).values("sketch_id")
    for student in students.select_related("lesson", "task"):
        title = student.lesson.title
        titles = [title, *(f"{title[: MAX_TITLE - len(kind) - 2]}: {kind}" for kind in ("copy", "exercise", "handout"))]
        since = boards.filter(owner__keys=student.digest, sketch__created__gte=student.lesson.created)
        if student.board_id:
            since = since.filter(sketch__created__lte=boards.get(pk=student.board_id).sketch.created)
            student.boards.add(student.board_id)
        student.boards.add(*since.filter(Q(title__in=titles) | Q(pk__in=given)))
        if student.task and student.task.spec == {"kind": "matrix"}:
            students.filter(id=student.id).update(drawing=student.board_id)
    boards.filter(students__lesson__code__isnull=False).update(share_token=None)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0002_answers_and_boards")]

    operations = [migrations.RunPython(find_boards, migrations.RunPython.noop)]
