"""A right ends with what granted it, on open sockets too."""

import pytest

from recognition.live import base, store
from tests.client import circle, stroke


def change_password(person):
    person.lesson.teacher.set_password("another")
    person.lesson.teacher.save()


def deactivate(person):
    person.lesson.teacher.is_active = False
    person.lesson.teacher.save()


ENDINGS = {
    "signing out": lambda person: person.post("/sign-out/"),
    "leaving the group": lambda person: person.lesson.teacher.groups.clear(),
    "a new password": change_password,
    "deactivation": deactivate,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_teacher_who_is_also_a_student_stops_drawing_at_once(tabs, teacher, lesson, ending, monkeypatch):
    monkeypatch.setattr(base.LiveConsumer, "check_soon", lambda self: None)
    teacher.join("Myself")
    tab = tabs.open(teacher, teacher.config())
    drawn = tab.draw(circle(700, 100))[0]["seq"]
    ENDINGS[ending](teacher)
    assert tab.receive()["code"] == "forbidden"
    tab.send({"type": "event", "event": stroke(circle(900, 100))})
    assert tab.receive() == {"type": "close", "code": 4403}
    assert store.latest(lesson.sketch_id) == drawn


def test_a_page_gets_the_state_of_its_member(teacher, ada):
    teacher.join("Myself")
    assert "projected" in teacher.config()["lesson"]["state"]
    for person in (teacher, ada):
        for page in ("follow/", "work/"):
            assert "projected" not in person.config(page)["lesson"]["state"]


def test_a_seat_follows_a_reset_of_the_secret(ada, browser_for):
    before, overheard = ada.student, browser_for()
    overheard.cookies.load({name: morsel.value for name, morsel in ada.cookies.items()})
    ada.post("/reset/", follow=True)
    assert (ada.student, ada.student.board_id) == (before, before.board_id)
    assert overheard.visit("work/").status_code == 403
