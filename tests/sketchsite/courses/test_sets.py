"""The teacher's side: the library, sets and their files, copying and deleting."""

import io
import json
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from recognition.models import Sketch
from sketchsite.boards.models import Board
from sketchsite.classroom.exercises.registry import KINDS
from sketchsite.classroom.handouts import place_on
from sketchsite.classroom.models import Lesson
from sketchsite.courses.models import Course, HandIn, Problem, Student, Work
from tests.exercises import SPECS, TRIANGLE
from tests.sketchsite.courses.conftest import Learner, change, signed_in

RULES = {"title": "Week 1", "attempts": 2, "feedback": "due", "solutions": "held"}


def save(teacher, address, kind, **fields):
    return teacher.post(f"{address}save/", {"spec": json.dumps(SPECS[kind]), **fields})


def imported(teacher, data):
    return teacher.post("/courses/graphs/sets/import/", {"file": SimpleUploadedFile("set.json", data)}, follow=True)


def test_an_exercise_is_written_previewed_and_used_in_a_set_and_live(teacher, homework, ada):
    address = teacher.post("/library/").url
    config = teacher.get(address).context["config"]
    assert "no graph" in save(teacher, address, "tree").json()["message"]
    place_on(config["id"], TRIANGLE)
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    upload = SimpleUploadedFile("map.png", picture.getvalue())
    save(teacher, address, "tree", title="Cables", words="Spend <little>", picture=upload, set=homework.pk)
    options = teacher.get(f"{address}preview/").context["config"]["exercise"]["options"]
    offer = {"marks": [id for id, _ in options[1:]], "confirmed": True}
    assert teacher.post(f"{address}preview/hand-in/", offer, "application/json").json()["grade"]["correct"]
    assert not Work.objects.exists()
    teacher.post("/courses/graphs/classes/")
    lesson = Lesson.objects.get()
    teacher.post(f"{address}live/", {"class": lesson.pk})
    for page in (ada.visit(homework.problems.get()), ada.post(f"{ada.link}join/{lesson.pk}/", follow=True)):
        assert all(part in page.text for part in ("Cables", "Spend &lt;little&gt;", "data:image/png", "spanning tree"))


def test_an_edit_reaches_a_set_only_until_a_student_starts(teacher, pose, ada):
    problem = pose("tree")
    address = problem.source.get_absolute_url()
    save(teacher, address, "path")
    assert "shortest path" in ada.visit(problem).text
    save(teacher, address, "path", words="A typo mended")
    save(teacher, address, "cut", words="Other words")
    assert "students have started" in teacher.get("/library/").text
    teacher.post(f"{address}delete/")
    assert all(part in ada.visit(problem).text for part in ("shortest path", "A typo mended"))


def test_times_are_in_the_courses_zone_and_keep_their_place_on_the_clock(teacher, homework):
    times = {"opens": "2030-01-07T09:00", "due": "2030-01-14T23:59"}
    teacher.post(homework.get_absolute_url(), RULES | times | {"published": "0"})
    homework.refresh_from_db()
    assert homework.due == datetime(2030, 1, 14, 22, 59, tzinfo=UTC)
    teacher.post("/courses/graphs/copy/", {"title": "Summer", "first": "2030-07-01"})
    assert Course.objects.get(slug="summer").sets.get().due == datetime(2030, 7, 8, 21, 59, tzinfo=UTC)
    teacher.post("/courses/graphs/settings/", {"title": "Graphs", "zone": "UTC"})
    homework.refresh_from_db()
    assert homework.due == datetime(2030, 1, 14, 23, 59, tzinfo=UTC)
    skipped = teacher.post(homework.get_absolute_url(), RULES | times | {"due": "2030-01-01T00:00", "title": "TOTAL"})
    assert skipped.context["form"].errors.keys() == {"due", "title"}


def test_a_copy_has_the_exercises_as_drafts_and_nothing_of_the_students(teacher, pose, ada):
    ada.mark(pose("tree"), "AC", "BC")
    teacher.post("/courses/graphs/copy/", {"title": "Graphs"})
    copy = Course.objects.get(slug="graphs-2")
    problem = Problem.objects.get(homework__course=copy)
    assert (problem.points, problem.graph()) == (2, Problem.objects.first().graph())
    assert (problem.homework.published, copy.students.count(), problem.works.count()) == (False, 0, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_set_of_every_kind_comes_back_from_its_file(teacher, homework, pose, encoding):
    change(homework, variants=True, feedback="due")
    for kind in KINDS:
        change(pose(kind), words="Köln")
    file = teacher.get(f"{homework.get_absolute_url()}export/").text
    again = imported(teacher, file.encode(encoding)).context["homework"]
    assert json.loads(teacher.get(f"{again.get_absolute_url()}export/").text) == json.loads(file) | {
        "title": "Week 1 (2)"
    }
    assert teacher.get(again.problems.first().source.get_absolute_url()).context["config"]["spec"] == SPECS["matrix"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer release"),
        ('"kind": "path"', '"kind": "maze"', "Exercise 2: Invalid value"),
        ('"target": "B"', '"target": "Z"', "Exercise 2: The graph has no node"),
        ('"target": 2', '"target": 9', "Exercise 1: An edge ends"),
        ('"picture": ""', '"picture": "data:image/svg+xml;base64,PHN2Zy8+"', "not a whole PNG"),
        ('"attempts": 2', '"attempts": 0', "attempts"),
        ('"exercises"', "", "not a set"),
    ],
)
def test_a_bad_file_names_its_fault_and_adds_nothing(teacher, course, homework, pose, old, new, cause):
    pose("tree"), pose("path")
    file = teacher.get(f"{homework.get_absolute_url()}export/").text
    assert cause in imported(teacher, file.replace(old, new).encode()).text
    assert (course.sets.count(), teacher.user.exercises.count()) == (1, 2)


def test_another_teacher_shares_the_course_and_its_classes_until_removed(teacher, course):
    other, lesson = signed_in("other"), teacher.post("/courses/graphs/classes/").url
    for form, status in (({"add": "other"}, 200), ({"remove": "other"}, 403)):
        teacher.post("/courses/graphs/teachers/", form)
        assert {other.get(page).status_code for page in (course.get_absolute_url(), lesson)} == {status}
    assert "needs a teacher" in teacher.post("/courses/graphs/teachers/", {"remove": "teacher"}, follow=True).text


def test_a_seat_in_a_live_class_follows_its_student_and_not_a_namesake(teacher, course, ada, bo):
    change(bo.student, name="Ada")
    teacher.post("/courses/graphs/classes/")
    join = f"join/{Lesson.objects.get().pk}/"
    first = ada.post(ada.link + join, follow=True).context["student"]
    assert ada.post(bo.link + join, follow=True).context["student"] != first
    assert Learner(ada.student).post(ada.link + join, follow=True).context["student"] == first


def test_deleting_a_student_or_the_course_deletes_their_data(teacher, pose, ada, bo):
    problem = pose("tree")
    teacher.post("/courses/graphs/classes/")
    for each in (ada, bo):
        each.mark(problem, "AB")
        each.post(f"{each.link}join/{Lesson.objects.get().pk}/")
    teacher.post(f"/courses/graphs/roster/{ada.student.pk}/delete/")
    assert [model.objects.count() for model in (Student, Work, HandIn, Board, Sketch)] == [1, 1, 1, 1, 3]
    assert (Lesson.objects.get().students.get().nickname, ada.visit().status_code) == ("Bo", 403)
    teacher.post("/courses/graphs/delete/")
    assert not any(model.objects.exists() for model in (Student, Work, HandIn, Problem, Board, Sketch, Lesson))
    assert teacher.user.exercises.exists()


def test_an_exercise_without_a_title_is_called_after_what_it_asks_now(teacher, homework, pose):
    address = pose("tree").source.get_absolute_url()
    for kind, title in (("cut", "Mark a minimum cut"), ("steps", "Dijkstra's algorithm, step by step")):
        save(teacher, address, kind)
        assert str(homework.problems.get()) == title
