"""Shared tablets, changing device, and removal."""

import pytest

from recognition.models import Sketch
from sketchsite import throttle
from sketchsite.classroom import joining
from sketchsite.classroom.seats import seat_code
from tests.client import circle


def boards(person):
    return [entry.board.pk for entry in person.get("/boards/").context["entries"]]


@pytest.fixture
def seat(tabs, ada):
    """Ada's, with a ring on her board and its socket open."""
    seat = ada.student
    seat.tab = tabs.open(ada, ada.config("work/"))
    seat.tab.draw(circle(100, 100))
    return seat


def test_a_second_student_on_a_tablet_is_asked_and_takes_nothing_over(lesson, ada, seat):
    assert "Are you Ada?" in ada.join("Bo").text
    assert ada.student == seat
    ada.join("Bo", person="other")
    assert sorted(lesson.students.values_list("nickname", flat=True)) == ["Ada", "Bo"]
    assert (ada.student.nickname, boards(ada)) == ("Bo", [])
    assert ada.get(f"/boards/{seat.board_id}/").status_code == 403
    assert seat.tab.receive()["code"] == "forbidden"
    ada.join("Ada", seat=seat_code(seat))
    assert (ada.student, boards(ada)) == (seat, [seat.board_id])


def test_a_seat_moves_with_its_boards_to_the_browser_that_has_its_code(tabs, teacher, ada, seat, browser_for):
    code, phone = seat_code(seat), browser_for()
    assert code in ada.visit("work/").text
    assert code in teacher.visit("results/").text
    following = tabs.open(ada, ada.config("follow/"))
    assert "Seat code" in phone.join("Ada").text
    assert "not the seat code" in phone.join("Ada", seat="AAAAAA").text
    phone.join("ada", seat=code.lower())
    assert (phone.student, phone.student.board_id, boards(phone)) == (seat, seat.board_id, [seat.board_id])
    assert (ada.visit("work/").status_code, boards(ada)) == (403, [])
    assert following.receive()["code"] == seat.tab.receive()["code"] == "forbidden"


def test_wrong_seat_codes_are_throttled(ada, browser_for, monkeypatch):
    monkeypatch.setattr(throttle, "time", lambda: 4e9)
    monkeypatch.setattr(joining, "WRONG_CODES", throttle.Throttle("join", limit=2, seconds=600))
    assert [browser_for().join("Ada", seat="AAAAAA").status_code for _ in range(3)] == [200, 200, 429]


def test_the_boards_of_a_seat_that_was_left_wait_until_the_class_is_deleted(teacher, ada, seat):
    ada.act("leave")
    assert (ada.visit("work/").status_code, boards(ada)) == (403, [])
    assert Sketch.objects.filter(id=seat.board_id).exists()
    teacher.act("delete")
    assert not Sketch.objects.exists()


def test_a_student_is_removed_from_a_closed_class_and_readmitted(teacher, ada, seat, enrol, lesson):
    teacher.act("close")
    teacher.act("remove", student=seat.id)
    teacher.act("code")
    assert "removed you" in ada.visit("work/").text
    lesson.refresh_from_db()
    namesake = enrol("Ada").student
    assert "Someone else" in teacher.act("readmit", student=seat.id).json()["message"]
    teacher.act("remove", student=namesake.id)
    teacher.act("readmit", student=seat.id)
    assert ada.student.board_id == seat.board_id
