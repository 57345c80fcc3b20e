import pytest
from django.contrib.auth.models import Group, User

from sketchsite import lan, throttle
from sketchsite.classroom import joining, seats
from sketchsite.classroom.example import example_class
from sketchsite.classroom.models import Lesson


def errors(response):
    return " ".join(error for errors in response.context["form"].errors.values() for error in errors)


def test_the_group_of_teachers_exists_from_the_start(db):
    assert Group.objects.filter(name="Teachers").exists()


def test_a_teacher_starts_a_class_and_is_shown_its_code(client, make_teacher):
    client.force_login(make_teacher("t"))
    page = client.post("/classes/", {"title": "  Week  3 "}, follow=True)
    lesson = Lesson.objects.get()
    assert (lesson.title, page.context["invitation"]["link"]) == ("Week 3", f"http://testserver/join/{lesson.code}/")


def test_only_a_teacher_starts_a_class(client, db):
    assert client.post("/classes/").url.startswith("/sign-in/")
    client.force_login(User.objects.create_user("other", is_staff=True))
    assert client.post("/classes/").status_code == 403
    assert not Lesson.objects.exists()


def test_the_invitation_names_the_network_address_when_the_teacher_is_on_localhost(teacher, settings, monkeypatch):
    monkeypatch.setattr(lan, "lan_addresses", lambda: ["192.168.1.20"])
    assert teacher.get(teacher.home, HTTP_HOST="localhost:8000").context["invitation"]["local"]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "192.168.1.20"]
    invitation = teacher.get(teacher.home, HTTP_HOST="localhost:8000").context["invitation"]
    assert (invitation["address"], invitation["local"]) == ("192.168.1.20:8000/join", False)


def test_a_code_may_be_typed_in_any_case_and_with_spaces(lesson, browser_for):
    response = browser_for().join("Ada", f" {lesson.code[:3].lower()} - {lesson.code[3:]}")
    assert response.url == f"{lesson.get_absolute_url()}follow/"


def test_the_qr_codes_link_fills_in_the_code_and_later_asks_who_it_is(lesson, browser_for, ada):
    assert browser_for().get(f"/join/{lesson.code}/").context["form"]["code"].value() == lesson.code
    assert "Go on as Ada" in ada.get(f"/join/{lesson.code}/").text


def test_joining_twice_makes_one_student_with_one_board(lesson, ada):
    board = ada.student.board_id
    ada.join("ada")
    ada.join("Ada L", person="same")
    assert list(lesson.students.values_list("nickname", "board_id")) == [("Ada L", board)]


@pytest.mark.parametrize(
    ("nickname", "cause"),
    [
        ("ADA", "has that nickname"),
        ("Ada \u200d", "has that nickname"),
        ("a\u202eb", "printable"),
        ("\u3164", "printable"),
        (" ", "required"),
    ],
)
def test_a_nickname_must_be_readable_and_free(ada, browser_for, nickname, cause):
    assert cause in errors(browser_for().join(nickname))


def test_a_full_class_says_so(ada, browser_for, monkeypatch):
    monkeypatch.setattr(seats, "MAX_STUDENTS", 1)
    assert "full" in errors(browser_for().join("Bo"))


def test_wrong_codes_are_throttled_and_right_ones_are_not_counted(enrol, browser_for, monkeypatch):
    monkeypatch.setattr(throttle, "time", lambda: 4e9)
    monkeypatch.setattr(joining, "WRONG_CODES", throttle.Throttle("join", limit=2, seconds=600))
    for nickname in "abc":
        enrol(nickname)
    assert [browser_for().join("x", "AAAAAA").status_code for _ in range(3)] == [200, 200, 429]
    assert browser_for().join("x").status_code == 429


def test_a_new_code_shuts_out_only_those_not_yet_in(teacher, ada, browser_for):
    teacher.act("code")
    assert "No open class" in errors(browser_for().join("Bo"))
    assert ada.visit("follow/").status_code == 200


def test_a_removed_student_stays_out_and_keeps_their_board(teacher, ada):
    student = ada.student
    teacher.act("remove", student=student.id)
    assert ada.visit("follow/").status_code == 403
    assert "removed you" in errors(ada.join("Someone else"))
    assert ada.get(student.board.get_absolute_url()).status_code == 200


def test_a_closed_class_admits_nobody_until_it_is_opened_again(teacher, ada, browser_for):
    teacher.act("close")
    assert "No open class" in errors(browser_for().join("Bo"))
    assert b"This class is closed" in ada.visit("work/").content
    teacher.act("code")
    assert ada.visit("work/").status_code == 200


def test_the_example_class_has_boards_and_results(client, db):
    user = User.objects.create_user("demo")
    lesson = example_class(user)
    client.force_login(user)
    page = client.get(f"{lesson.get_absolute_url()}results/")
    outcomes = [results[0].outcome for _, results in page.context["rows"]]
    assert outcomes == ["correct", "correct", "correct", "wrong", "correct", "unanswered"]
    assert all(student.board.sketch.seq for student in lesson.students.all())


@pytest.mark.parametrize(
    ("flags", "home"),
    [({}, "/classes/"), ({"is_staff": True}, "/classes/"), ({"is_staff": True, "is_superuser": True}, "/admin/")],
)
def test_signing_in_leads_to_what_the_account_is_for(client, db, flags, home):
    User.objects.create_user("ada", password="right", **flags).groups.add(Group.objects.get(name="Teachers"))
    assert client.post("/sign-in/", {"username": "ada", "password": "right"}).url == home
    assert 'href="/classes/">Classes' in client.get("/boards/").text


def test_a_teacher_changes_their_own_password(client, make_teacher):
    user, new = make_teacher("t"), "circles and arrows"
    user.set_password("given")
    user.save()
    client.force_login(user)
    page = client.post("/password/", {"old_password": "given", "new_password1": new, "new_password2": new}, follow=True)
    assert "Your password is changed." in page.text
    assert User.objects.get().check_password(new)
