import pytest

from recognition.pages.book import Book
from recognition.sketch.events import Place, PlacedNode
from sketchsite.classroom.handouts import place_on
from sketchsite.classroom.models import Lesson
from tests.client import TWO_NODES

SOLUTION = Place("s", [PlacedNode("Solution", 100, 100)], [])


@pytest.fixture
def later(lesson):
    page = Book(lesson.sketch_id).add(lesson.sketch_id)
    place_on(page, SOLUTION)
    return page


def reaches(person, tabs, page):
    address = f"sketches/{page}/"
    ways = [person.visit(address + way).status_code == 200 for way in ("export/?format=svg", "run/?algorithm=scc")]
    return {*ways, tabs.connect(person, {"socket": f"/ws{person.home}{address}"}).receive()["type"] == "state"}


def test_the_class_sees_a_page_only_while_the_teacher_is_on_it(lesson, teacher, ada, tabs, later):
    following = tabs.open(ada, ada.config("follow/"))
    for page in (ada.visit("follow/"), teacher.visit("projector/")):
        assert str(later) not in page.text
    assert reaches(ada, tabs, later) == {False}
    assert ada.visit(f"sketches/{lesson.sketch_id}/pages/").status_code in (302, 403)

    teacher.tell("show", panel="matrix", page=str(later))
    assert following.receive()["code"] == "forbidden"
    assert (reaches(ada, tabs, later), reaches(ada, tabs, lesson.sketch_id)) == ({True}, {False})
    teacher.tell("show", panel="kruskal")
    assert ada.config("follow/")["id"] == teacher.config("projector/")["id"] == teacher.config()["id"] == later


def test_a_copy_and_a_handout_are_of_the_page_on_show(lesson, teacher, ada, later):
    teacher.tell("show", panel="matrix", page=str(later))
    ada.tell("copy")
    assert b"Solution" in ada.get(f"/boards/{ada.student.board_id}/export/?format=csv").content
    teacher.tell("hand-out")
    assert [node.label for node in Lesson.objects.get().task.graph().nodes] == ["Solution"]


def test_no_other_sketch_can_be_shown_or_handed_out_as_a_page(lesson, teacher, ada):
    for page in (ada.student.board_id, lesson.saved_draft()):
        assert teacher.tell("show", panel="matrix", page=str(page)).status_code == 422
    assert teacher.tell("hand-out", page=str(ada.student.board_id)).status_code == 422


def test_a_class_starts_as_a_copy_of_a_prepared_board(teacher, tabs, ada):
    config = teacher.get("/").context["config"]
    tabs.open(teacher, config).draw(*TWO_NODES)
    Book(config["id"]).add(config["id"])
    started = teacher.post("/classes/", {"board": config["id"]}, follow=True).context["config"]
    assert [page["seq"] for page in started["book"]["pages"]] == [3, 0]
    assert started["lesson"]["state"]["showing"] == {"panel": "matrix"}
    assert teacher.post("/classes/", {"board": ada.student.board_id}).status_code == 403


def test_a_students_board_stays_one_page_and_uncopied_while_the_class_is_open(ada):
    board = ada.student.board_id
    assert ada.config("work/")["book"] is None
    assert ada.post(f"/boards/{board}/duplicate/").status_code == 403
    change = {"action": "add", "page": str(board)}
    assert ada.post(f"/boards/{board}/pages/", change, "application/json").status_code == 422


def test_a_students_pdf_has_only_the_page_on_show(lesson, teacher, ada, later):
    address = f"sketches/{lesson.sketch_id}/export/?format=pdf"
    assert b"/Count 2" in teacher.visit(address).content
    assert b"/Count 1" in ada.visit(address).content
