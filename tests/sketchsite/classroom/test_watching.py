import pytest

from sketchsite.classroom import presence, sockets, wall
from sketchsite.classroom.models import Lesson
from sketchsite.classroom.urls import in_a_class
from tests.client import TWO_NODES, circle, event, line, of_kind, stroke

LOOK = {"type": "look"}
STUDENTS_PAGES = {"follow", "work", "copy", "marks", "answer", "run", "export"}
TEACHERS_PAGES = [
    str(url.pattern) for url in in_a_class if url.name not in STUDENTS_PAGES and "<" not in str(url.pattern)
]


def socket(person, path=""):
    return {"socket": f"/ws{person.home}{path}"}


def is_shut_out(tab):
    return (tab.receive()["code"], tab.receive()["code"]) == ("forbidden", 4403)


def test_the_teachers_strokes_appear_on_a_students_tablet(tabs, teacher, ada):
    following = tabs.open(ada, ada.config("follow/"))
    tabs.open(teacher, teacher.config()).draw(circle(700, 700))
    assert len(of_kind("node", following.opening, following.receive())) == 4


def test_a_student_cannot_draw_on_the_teachers_board(tabs, ada):
    assert tabs.open(ada, ada.config("follow/")).submit(stroke(circle(0, 0)))["code"] == "read-only"


def test_the_teachers_run_reaches_students_and_those_who_come_later(tabs, teacher, ada):
    early = tabs.connect(ada, socket(ada))
    early.receive()
    teacher.tell("show", panel="kruskal", step=3)
    for tab in (early, tabs.connect(ada, socket(ada))):
        assert tab.receive()["showing"] == {"panel": "kruskal", "step": 3}
    assert ada.get(ada.config("follow/")["urls"]["run"], {"algorithm": "kruskal"}).json()["steps"][-1]["total"] == 6


def test_a_student_reaches_another_students_board_in_no_way(tabs, teacher, ada, enrol):
    bo, student = enrol("Bo"), ada.student
    teacher.act("project", student=student.id)
    board, watched = student.board.get_absolute_url(), f"{bo.home}sketches/{student.board_id}/"
    pages = [board, f"{board}export/?format=csv", f"{watched}export/?format=csv", f"{watched}run/?algorithm=kruskal"]
    assert [bo.get(page).status_code for page in pages] == [403] * 4
    assert all(is_shut_out(tabs.connect(bo, {"socket": f"/ws{path}"})) for path in (board, watched, f"{bo.home}wall/"))
    assert b"Ada" not in bo.visit("follow/").content


def test_the_teacher_watches_a_students_board_and_cannot_change_it(tabs, teacher, ada):
    tabs.open(ada, ada.config("work/")).draw(circle(0, 0))
    watching = tabs.open(teacher, teacher.config(f"student/?student={ada.student.id}"))
    assert len(of_kind("node", watching.opening)) == 1
    assert watching.submit(stroke(circle(200, 0)))["code"] == "read-only"


def test_the_teacher_does_not_see_a_students_other_boards(tabs, teacher, ada):
    earlier = ada.student.board_id
    ada.tell("copy")
    assert is_shut_out(tabs.connect(teacher, socket(teacher, f"sketches/{earlier}/")))


def test_a_teachers_pages_are_shut_to_students_and_to_other_teachers(lesson, ada, browser_for, make_teacher):
    other = browser_for()
    other.force_login(make_teacher("other"))
    for page in TEACHERS_PAGES:
        assert {other.visit(page).status_code, other.post(other.home + page).status_code} == {403, 405}
        assert {ada.visit(page).status_code, ada.post(ada.home + page).status_code} in ({302, 405}, {403, 405})
    assert Lesson.objects.get().version == lesson.version


def test_a_teacher_who_leaves_the_group_loses_the_class(lesson, teacher):
    lesson.teacher.groups.clear()
    assert teacher.visit("wall/").status_code == 403


def test_an_exercise_hides_the_teachers_board_and_the_algorithms_until_it_ends(tabs, teacher, ada):
    config = ada.config("follow/")
    following = tabs.open(ada, config)
    teacher.tell("hand-out", exercise={"kind": "tree"})
    assert is_shut_out(following)
    for urls in (config["urls"], ada.config("work/")["urls"]):
        assert ada.get(urls["run"], {"algorithm": "kruskal"}).status_code == 403
    assert ada.tell("copy").status_code == 422
    teacher.act("end-exercise")
    assert tabs.open(ada, config).opening["items"]


@pytest.mark.parametrize("action", ["remove", "close", "delete"])
def test_open_sockets_end_with_a_students_place_in_the_class(tabs, teacher, ada, action):
    student, told = ada.student, tabs.connect(ada, socket(ada))
    told.receive()
    following = tabs.open(ada, ada.config("follow/"))
    watching = tabs.open(teacher, teacher.config(f"student/?student={student.id}"))
    own = tabs.open(ada, ada.config("work/"))
    teacher.act(action, student=student.id)
    assert all(map(is_shut_out, (told, following, watching)))
    own.draw(circle(0, 0))


@pytest.mark.parametrize(("named", "shown"), [("1", True), ("", False)])
def test_the_projector_has_the_name_only_when_asked(teacher, ada, named, shown):
    teacher.act("project", student=ada.student.id, named=named)
    page = teacher.visit("projector/")
    assert page.context["config"]["id"] == ada.student.board_id
    assert (b"Ada" in page.content) == shown


def test_the_projector_goes_back_to_the_teachers_board_when_its_student_is_removed(lesson, teacher, ada):
    student = ada.student
    teacher.act("project", student=student.id)
    teacher.act("remove", student=student.id)
    assert teacher.config("projector/")["id"] == lesson.sketch_id


def test_the_wall_is_told_only_what_changed(tabs, teacher, ada, monkeypatch):
    monkeypatch.setattr(presence, "monotonic", lambda: 0)
    board, tab = str(ada.student.board_id), tabs.open(ada, ada.config("work/"))
    tab.draw(*TWO_NODES[:2])
    watching = tabs.connect(teacher, socket(teacher, "wall/"))
    first = watching.receive()
    assert [(seat["nickname"], seat["board"]) for seat in first["seats"]] == [("Ada", board)]
    assert watching.ask(LOOK) == {"type": "wall", "state": None, "seats": None, "boards": {}}
    (ack,) = tab.draw(TWO_NODES[2])
    second = watching.ask(LOOK)["boards"][board]
    assert (len(of_kind("node", first["boards"][board])), len(of_kind("node", second))) == (2, 0)
    tab.submit(event("undo", targets=[ack["id"]]))
    assert watching.ask(LOOK)["boards"][board]["drop"] == [of_kind("edge", second)[0]["id"]]


def test_the_wall_gets_unread_ink_thinned(tabs, teacher, ada):
    (ack,) = tabs.open(ada, ada.config("work/")).draw(line((0, 0), (300, 0), steps=500))
    (change,) = tabs.connect(teacher, socket(teacher, "wall/")).receive()["boards"].values()
    points = change["ink"][ack["id"]]
    assert (points[0], points[-1], len(points)) == ([0, 0], [300, 0], wall.STROKE_POINTS)


def test_the_wall_gets_each_note_once_and_thinned(tabs, teacher, ada):
    tab, watching = tabs.open(ada, ada.config("work/")), tabs.connect(teacher, socket(teacher, "wall/"))
    watching.receive()
    for _ in range(2):
        ack = tab.submit(event("note", points=line((0, 0), (300, 0), steps=500), pen={"colour": "#d92b2b", "width": 3}))
        [note] = watching.ask(LOOK)["boards"][str(ada.student.board_id)]["notes"]
        assert (note["id"], len(note["points"])) == (ack["id"], wall.STROKE_POINTS)


def test_busy_boards_take_turns_on_the_wall(tabs, teacher, ada, enrol, monkeypatch):
    monkeypatch.setattr(wall, "BOARDS_AN_ANSWER", 1)
    students = [ada, enrol("Bo")]
    pens = [tabs.open(student, student.config("work/")) for student in students]
    watching, told = tabs.connect(teacher, socket(teacher, "wall/")), []
    watching.receive()
    for turn in range(2):
        for pen in pens:
            pen.draw(circle(200 * turn, 0))
        told += watching.ask(LOOK)["boards"]
    assert told == [str(student.student.board_id) for student in students]


def test_the_wall_shows_marks_and_verdicts(tabs, teacher, ada):
    task = teacher.tell("hand-out", exercise={"kind": "tree"}).json()["task"]
    edge = ada.config("work/")["exercise"]["options"][0][0]
    ada.tell("answer", task=task, marks=[edge])
    change = tabs.connect(teacher, socket(teacher, "wall/")).receive()
    (seat,) = change["seats"]
    assert (seat["marks"], seat["correct"]) == ([edge], False)
    assert edge in [item["id"] for item in change["boards"][seat["board"]]["put"]]


def test_the_wall_misses_a_student_who_falls_silent_until_their_page_pings_again(tabs, teacher, ada, monkeypatch):
    now = [0]
    for module in (presence, sockets):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    watching, page = tabs.connect(teacher, socket(teacher, "wall/")), tabs.connect(ada, socket(ada))
    page.receive()
    assert watching.receive()["seats"][0]["online"]
    assert watching.ask(LOOK)["seats"] is None
    now[0] += presence.SILENCE_SECONDS
    assert not watching.ask(LOOK)["seats"][0]["online"]
    page.ask({"type": "ping", "n": 1})
    seats = watching.ask(LOOK)["seats"] or watching.ask(LOOK)["seats"]
    assert seats[0]["online"]


def test_the_teachers_run_on_a_students_board_reaches_the_projector_alone(tabs, lesson, teacher, ada):
    student = str(ada.student.id)
    teacher.tell("show", panel="matrix")
    teacher.act("project", student=student)
    projector, tablet = (tabs.connect(person, socket(person)) for person in (teacher, ada))
    assert projector.receive()["projectedShowing"] == {}
    before = tablet.receive()
    teacher.tell("show", panel="kruskal", step=2, student=student)
    assert projector.receive()["projectedShowing"] == {"panel": "kruskal", "step": 2}
    assert tablet.receive() == before | {"version": before["version"] + 1}
    assert "projected" not in before | ada.config("follow/")["lesson"]["state"]


def seats_on_the_wall(tabs, teacher):
    return tabs.connect(teacher, socket(teacher, "wall/")).receive()["seats"]


def test_marks_stay_on_the_wall_after_the_exercise_until_the_teacher_moves_on(tabs, lesson, teacher, ada):
    task = teacher.tell("hand-out", exercise={"kind": "tree"}).json()["task"]
    edge = ada.config("work/")["exercise"]["options"][0][0]
    ada.tell("answer", task=task, marks=[edge])
    teacher.act("end-exercise")
    ada.tell("copy")
    (seat,) = seats_on_the_wall(tabs, teacher)
    assert (seat["marks"], seat["correct"]) == ([edge], False)
    assert ada.tell("marks", task=task, marks=[]).status_code == 422
    assert teacher.config("projector/")["id"] == lesson.sketch_id
    teacher.act("project", student=seat["id"])
    assert tabs.open(teacher, teacher.config("projector/")).opening["items"]
    assert teacher.config("projector/")["exercise"]["student"] == seat["id"]
    teacher.act("end-discussion")
    (seat,) = seats_on_the_wall(tabs, teacher)
    assert (seat["board"], seat["marks"], seat["correct"]) == (str(ada.student.board_id), [], None)


def test_a_drawn_answer_can_be_discussed_after_the_student_has_gone_on_to_a_copy(tabs, teacher, ada, enrol):
    enrol("Absent")
    teacher.tell("hand-out", exercise={"kind": "matrix"})
    student = ada.student
    teacher.act("end-exercise")
    ada.tell("copy")
    assert [seat["board"] for seat in seats_on_the_wall(tabs, teacher)] == [None, str(student.board_id)]
    config = teacher.config(f"student/?student={student.id}")
    watching = tabs.open(teacher, config)
    assert config["id"] == student.board_id
    teacher.act("end-discussion")
    assert is_shut_out(watching)


def test_during_an_exercise_only_the_teacher_is_told_their_run(tabs, teacher, ada):
    teacher.tell("show", panel="kruskal", step=2)
    teacher.tell("hand-out", exercise={"kind": "next-edge", "step": 2})
    for person, page, showing in ((teacher, "", {"panel": "kruskal", "step": 2}), (ada, "work/", {})):
        assert person.config(page)["lesson"]["state"]["showing"] == showing
        assert tabs.connect(person, socket(person)).receive()["showing"] == showing


def test_a_waiting_student_is_told_only_that_the_class_is_open_again(tabs, teacher, ada):
    teacher.act("close")
    waiting = tabs.connect(ada, ada.config("work/"))
    teacher.tell("show", panel="kruskal", step=2)
    waiting.send({"type": "ping", "n": 1})
    assert waiting.receive()["type"] == "pong"
    teacher.act("code")
    assert waiting.receive() == {"type": "open"}


def test_a_removed_student_cannot_wait_for_the_class(tabs, teacher, ada):
    teacher.act("remove", student=ada.student.id)
    teacher.act("close")
    assert ada.config("follow/") is None
    assert is_shut_out(tabs.connect(ada, socket(ada, "waiting/")))
