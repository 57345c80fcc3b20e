import pytest
from django.urls import reverse


def share(person, board):
    return person.post(reverse("boards:share", args=[board.pk]), {"shared": "1"})


def test_a_students_board_cannot_be_shared_while_the_class_is_open(ada):
    board = ada.student.board
    assert "while its class is open" in share(ada, board).json()["message"]
    for page in (ada.visit("work/"), ada.get(board.get_absolute_url())):
        assert (page.context["config"]["urls"]["share"], page.context["config"]["shareUrl"]) == (None, None)


def test_a_link_made_after_the_class_lasts_until_it_opens_again(lesson, teacher, ada):
    board = ada.student.board
    ada.tell("copy")
    lesson.close()
    link = share(ada, board).json()["shareUrl"]
    assert teacher.get(link).status_code == 200
    teacher.act("code")
    assert teacher.get(link).status_code == 404


@pytest.mark.parametrize("exercise", [None, {"kind": "matrix"}])
def test_an_earlier_board_of_the_class_cannot_be_shared_either(teacher, ada, exercise):
    earlier = ada.student.board
    teacher.tell("hand-out", exercise=exercise)
    assert ada.student.board != earlier
    assert share(ada, earlier).status_code == 422


def test_a_board_from_outside_the_class_can_be_shared(ada):
    assert ada.post(ada.get("/").context["config"]["urls"]["share"], {"shared": "1"}).json()["shareUrl"]


@pytest.mark.parametrize("address", ["run/?algorithm=kruskal", "export/?format=run-csv&algorithm=kruskal"])
def test_an_earlier_copy_runs_no_algorithm_during_an_exercise(teacher, ada, address):
    ada.tell("copy")
    address = ada.student.board.get_absolute_url() + address
    teacher.tell("hand-out", exercise={"kind": "tree"})
    assert "off during an exercise" in ada.get(address).json()["message"]
    teacher.act("end-exercise")
    assert ada.get(address).status_code == 200
