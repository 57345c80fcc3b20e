import csv
import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sketchsite.courses.example import example_course
from sketchsite.courses.models import HandIn, Work
from tests.client import circle
from tests.sketchsite.courses.conftest import DAY, Learner, change

RIGHT, WRONG, WORSE = ("AC", "BC"), ("AB", "BC"), ("AB", "AC")


def rows(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def work_page(problem, learner):
    return f"/courses/graphs/answers/{problem.pk}/{learner.student.pk}/"


def form_of(teacher, problem, learner):
    return teacher.get(work_page(problem, learner)).context["form"].initial


def grade(teacher, problem, learner, points, comment=""):
    address = work_page(problem, learner)
    return teacher.post(address, form_of(teacher, problem, learner) | {"points": points, "comment": comment})


def test_the_page_the_download_and_the_command_agree(teacher, pose, ada, bo, tmp_path):
    change(bo.student, name="=Bö, B", canvas_id="77")
    ada.mark(pose("tree"), *RIGHT)
    ada.tell(pose("steps"), "hand-in", marks=["C", "4"], confirmed=True)
    download = teacher.get("/courses/graphs/gradebook.csv")
    assert rows(download) == [["id", "name", "Week 1", "total"], ["2", "'=Bö, B", "0", "0"], ["1", "Ada", "3", "3"]]
    assert [row.total for row in teacher.get("/courses/graphs/gradebook/").context["rows"]] == [0, 3]
    call_command("gradebook", "graphs", "--out", tmp_path / "grades.csv")
    assert (tmp_path / "grades.csv").read_bytes() == download.content
    assert rows(teacher.get("/courses/graphs/gradebook.csv?for=canvas"))[:3] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Points Possible", "", "", "", "", "4"],
        ["'=Bö, B", "77", "2", "", "", ""],
    ]
    with pytest.raises(CommandError, match="Its courses are: graphs"):
        call_command("gradebook", "trees", "--out", tmp_path / "grades.csv")


def test_canvas_gets_no_zero_for_work_that_may_still_earn_points(teacher, course, homework, pose, ada, bo):
    Work.objects.create(problem=pose("free"), student=ada.student, attempts=1, waiting=True)
    change(homework, due=homework.opens + DAY)
    homework.extensions.create(student=bo.student, due=homework.opens + 3 * DAY)
    homework.extensions.create(student=course.students.create(name="Cy"), due=homework.opens + 1.5 * DAY)
    assert [row[-1] for row in rows(teacher.get("/courses/graphs/gradebook.csv?for=canvas"))[2:]] == ["", "", "0"]


def test_an_answer_with_the_teachers_full_points_counts_as_right(teacher, pose, ada):
    problem = pose("tree")
    ada.mark(problem, *RIGHT)
    grade(teacher, problem, ada, "2", "Neat")
    assert "1 had it right" in teacher.get(f"/courses/graphs/answers/{problem.pk}/").text


def test_a_grade_is_overruled_either_way_with_a_comment_and_that_can_be_undone(teacher, pose, ada):
    problem = pose("tree")
    ada.mark(problem, *RIGHT)
    grade(teacher, problem, ada, "0.5", "Copied <b>")
    assert (ada.visit().context["earned"], "Copied &lt;b&gt;" in ada.visit(problem).text) == (0.5, True)
    grade(teacher, problem, ada, "")
    assert ada.work(problem).points == 2


def test_a_better_attempt_after_the_teachers_points_still_counts(teacher, pose, ada):
    problem = pose("tree")
    ada.mark(problem, *WRONG)
    grade(teacher, problem, ada, "1")
    ada.mark(problem, *RIGHT)
    assert ada.work(problem).points == 2
    teacher.post(work_page(problem, ada), form_of(teacher, problem, ada) | {"comment": "Well mended"})
    assert ada.work(problem).points == 2


def test_an_attempt_that_the_teacher_has_not_seen_is_not_overruled(teacher, pose, ada):
    problem = pose("tree")
    ada.mark(problem, *WRONG)
    form = form_of(teacher, problem, ada)
    ada.mark(problem, *RIGHT)
    teacher.post(work_page(problem, ada), form | {"points": "0.5"})
    assert ada.work(problem).points == 2


def test_the_teachers_points_keep_their_share_when_an_exercise_is_worth_more(teacher, homework, pose, ada):
    problem = pose("free")
    grade(teacher, problem, ada, "1.5")
    for points in (0, 10):
        teacher.post(f"{homework.get_absolute_url()}arrange/", {"problem": problem.pk, "points": points})
    assert rows(teacher.get("/courses/graphs/gradebook.csv"))[1] == ["1", "Ada", "7.5", "7.5"]


def test_free_drawings_wait_for_the_teacher_who_is_led_from_one_to_the_next(tabs, teacher, pose, ada, bo):
    problem = pose("free")
    for each in (ada, bo):
        tabs.open(each, each.visit(problem).context["config"]).draw(circle(100, 100))
        each.tell(problem, "hand-in", seq=1, confirmed=True)
    assert "2 to grade" in teacher.get("/courses/graphs/").text
    assert grade(teacher, problem, ada, "1.5").url.endswith(f"/{bo.student.pk}/")
    assert [row.cells for row in teacher.get("/courses/graphs/gradebook/").context["rows"]] == [[(1.5, 0)], [(0, 1)]]


def test_the_commonest_wrong_answer_comes_first_and_is_drawn(teacher, course, pose, ada, bo):
    problem = pose("tree")
    ada.mark(problem, *WORSE)
    for each in (bo, Learner(course.students.create(name="Cy"))):
        each.mark(problem, *WRONG)
    commonest = teacher.get(f"/courses/graphs/answers/{problem.pk}/").context["commonest"]
    assert [(count, shown["answer"]) for count, _, shown in commonest] == [
        (2, "A–B (7), B–C (2)"),
        (1, "A–B (7), A–C (4)"),
    ]
    assert commonest[0][2]["picture"] != commonest[1][2]["picture"]


def test_more_students_and_sets_take_no_more_queries(teacher, course, homework, pose, ada):
    def queries():
        pages = ["", "gradebook/", "gradebook.csv", "roster/", f"sets/{homework.pk}/grades/"]
        with CaptureQueriesContext(connection) as made:
            assert {teacher.get(f"/courses/graphs/{page}").status_code for page in pages} == {200}
            ada.visit()
        return len(made)

    ada.mark(pose("tree"), *RIGHT)
    teacher.get("/courses/")  # A browser without its cookie takes a query less.
    few, source = queries(), teacher.user.exercises.get()
    students = [course.students.create(name=f"Student {number}") for number in range(5)]
    for number in range(3):
        problem = course.sets.create(title=number, opens=homework.opens, due=homework.due, published=True).add(source)
        Work.objects.bulk_create(Work(problem=problem, student=each, attempts=1, credit=1) for each in students)
    assert queries() == few


def test_the_examples_grades_differ_and_were_earned(teacher):
    example_course(teacher.user)
    header, *students = rows(teacher.get("/courses/demo-course/gradebook.csv"))
    assert (len(header), len({row[-1] for row in students}) > 4) == (5, True)
    drawings = HandIn.objects.filter(work__problem__spec__kind="matrix")
    assert set(drawings.values_list("credit", flat=True)) == {0, 1}
