import csv
import io

import pytest
from django.db import transaction

from recognition.models import Sketch
from recognition.sketch.events import Place, PlacedEdge, PlacedNode
from sketchsite.boards.models import Board
from sketchsite.boards.results import graph_of
from sketchsite.classroom.handouts import place_on
from sketchsite.classroom.models import Attempt, Lesson
from tests.client import SEVEN, TWO_NODES, circle, event, line, of_kind
from tests.graphs import weights_by_label

PATH = {"kind": "path", "source": "A", "target": "B"}


def hand_out(teacher, exercise=None):
    return teacher.tell("hand-out", exercise=exercise).json()["task"]


def answer(student, task, *names):
    options = {name[:3]: id for id, name in student.config("work/")["exercise"]["options"]}
    return student.tell("answer", task=task, marks=[options[name] for name in names]).json()


def test_a_copy_is_a_new_board_with_the_teachers_graph(tabs, lesson, ada):
    before = ada.student.board_id
    tabs.open(ada, ada.config("work/")).draw(*TWO_NODES)
    ada.tell("copy")
    assert weights_by_label(graph_of(ada.student.board_id)) == weights_by_label(lesson.graph())
    assert {entry.board.id for entry in ada.get("/boards/").context["entries"]} == {before, ada.student.board_id}


def test_a_class_board_that_was_never_drawn_on_is_not_among_my_boards(ada):
    ada.tell("copy")
    assert [(entry.board.id, entry.nodes) for entry in ada.get("/boards/").context["entries"]] == [
        (ada.student.board_id, 3)
    ]


@pytest.mark.parametrize("exercise", [None, PATH])
def test_a_doubtful_graph_is_put_to_the_teacher_before_it_is_handed_out(tabs, lesson, teacher, exercise):
    board = tabs.open(teacher, teacher.config())
    (stray,) = of_kind("unread", *board.draw(line((100, 600), (400, 620))))
    assert teacher.tell("hand-out", exercise=exercise).json()["doubts"] == [stray["id"]]
    assert not lesson.tasks.exists()
    board.submit(event("role", strokes=stray["strokes"], role="ink"))
    assert hand_out(teacher, exercise)


def test_a_starting_graph_may_lack_a_weight(tabs, lesson, teacher):
    edge = lesson.graph().edges[0]
    tabs.open(teacher, teacher.config()).submit(event("text", item=edge.id, text=""))
    assert teacher.tell("hand-out", exercise=PATH).json()["doubts"] == [edge.id]
    assert hand_out(teacher)


def test_a_handout_reaches_each_student_once_and_latecomers_too(lesson, teacher, ada, enrol):
    hand_out(teacher)
    boards = [ada.student.board_id, ada.student.board_id, enrol("Late").student.board_id]
    assert boards[0] == boards[1] != boards[2]
    assert all(weights_by_label(graph_of(board)) == weights_by_label(lesson.graph()) for board in boards)


def test_a_handout_can_be_edited_by_pen_and_the_teachers_graph_stays(tabs, lesson, teacher, ada):
    hand_out(teacher)
    tab = tabs.open(ada, ada.config("work/"))
    acks = tab.draw(line((200, 60), (200, 140)))
    assert sorted(edge["weight"] for edge in of_kind("edge", tab.opening, *acks)) == [2, 4]
    assert len(lesson.graph().edges) == 3


def test_a_student_who_deletes_their_board_gets_another(ada):
    before = ada.student.board_id
    ada.post(f"/boards/{before}/delete/")
    assert ada.student.board_id not in (before, None)


def test_an_empty_board_cannot_be_handed_out(lesson, teacher):
    lesson.sketch.items.all().delete()
    assert "no graph" in teacher.tell("hand-out").json()["message"]


@pytest.mark.parametrize("exercise", [{"kind": "essay"}, {"kind": "path"}, PATH | {"target": "Z"}])
def test_a_bad_exercise_is_refused(lesson, teacher, exercise):
    assert teacher.tell("hand-out", exercise=exercise).status_code == 422
    assert not lesson.tasks.exists()


@pytest.mark.parametrize(
    ("exercise", "wrong", "right"),
    [
        (PATH, ["A–B"], ["A–C", "B–C"]),
        ({"kind": "tree"}, ["A–B", "B–C"], ["A–C", "B–C"]),
        ({"kind": "next-node", "source": "A", "step": 1}, ["B"], ["C"]),
        ({"kind": "next-edge", "step": 2}, ["A–B"], ["A–C"]),
    ],
)
def test_a_marking_exercise_checks_itself(teacher, ada, exercise, wrong, right):
    task = hand_out(teacher, exercise)
    assert [answer(ada, task, *names)["correct"] for names in (wrong, right)] == [False, True]


def test_an_answer_sent_twice_is_one_attempt(teacher, ada):
    task = hand_out(teacher, PATH)
    assert answer(ada, task, "A–B") == answer(ada, task, "A–B")
    assert Attempt.objects.count() == 1


def test_a_late_answer_does_not_count_towards_the_next_exercise(teacher, ada):
    first = hand_out(teacher, PATH)
    hand_out(teacher, {"kind": "tree"})
    assert answer(ada, first, "A–C", "B–C") == {"message": "That exercise is over."}


def test_marks_survive_a_reload_and_not_the_exercise(teacher, ada):
    task = hand_out(teacher, PATH)
    edge = ada.config("work/")["exercise"]["options"][0][0]
    ada.tell("marks", task=task, marks=[edge, "no such edge"])
    assert ada.config("work/")["exercise"]["marks"] == [edge]
    hand_out(teacher, PATH)
    assert ada.config("work/")["exercise"]["marks"] == []


def test_a_doubtful_drawing_is_put_to_the_student_before_it_is_graded(tabs, lesson, teacher, ada):
    board = tabs.open(teacher, teacher.config())
    board.submit(event("undo", targets=["p"]))
    board.draw(*TWO_NODES, SEVEN)
    board.submit(event("confirm", item=lesson.graph().edges[0].id))
    task = hand_out(teacher, {"kind": "matrix"})
    assert ada.visit("work/").context["matrix"] == [("A", ["", "7"]), ("B", ["7", ""])]
    tab = tabs.open(ada, ada.config("work/"))
    (stray,) = of_kind("unread", *tab.draw(*TWO_NODES, SEVEN, line((100, 500), (400, 520))))
    doubts = set(ada.tell("answer", task=task).json()["doubts"])
    assert stray["id"] in doubts
    assert not Attempt.objects.exists()
    tab.submit(event("erase", strokes=stray["strokes"]))
    for doubt in doubts - {stray["id"]}:
        tab.submit(event("confirm", item=doubt))
    assert ada.tell("answer", task=task).json()["correct"]


def test_a_pasted_matrix_is_no_answer(tabs, teacher, ada):
    task = hand_out(teacher, {"kind": "matrix"})
    tabs.open(ada, ada.config("work/")).submit(ada.post("/open/", {"text": "0 7 4\n7 0 2\n4 2 0"}).json()["events"][0])
    assert "Draw the graph yourself" in ada.tell("answer", task=task).json()["message"]


def test_results_count_attempts_up_to_the_first_right_one_and_keep_names_as_text(teacher, ada, enrol):
    enrol("=1+1")
    task = hand_out(teacher, PATH)
    for names in (["A–B"], ["A–C", "B–C"], ["B–C"]):
        answer(ada, task, *names)
    rows = list(csv.DictReader(io.StringIO(teacher.visit("results.csv").content.decode("utf-8-sig"))))
    assert [[row[name] for name in ("nickname", "result", "attempts", "first_attempt", "answer")] for row in rows] == [
        ["'=1+1", "unanswered", "0", "", ""],
        ["Ada", "correct", "2", "wrong", "A–C (4), B–C (2)"],
    ]


@pytest.mark.parametrize("whole_account", [False, True])
def test_deleting_a_class_leaves_only_the_students_own_boards(lesson, teacher, ada, whole_account):
    answer(ada, hand_out(teacher, PATH), "A–B")
    teacher.act("project", student=ada.student.id)
    with transaction.atomic():
        lesson.teacher.delete() if whole_account else teacher.act("delete")
    assert not Lesson.objects.exists()
    assert not Attempt.objects.exists()
    assert list(Sketch.objects.values_list("id", flat=True)) == [Board.objects.get().id]


@pytest.mark.parametrize(
    ("exercise", "wrong", "words"),
    [
        ({"kind": "next-node", "source": "A", "step": 1}, "A", "A is settled already."),
        ({"kind": "next-node", "source": "A", "step": 1}, "B", "nearer than B"),
        ({"kind": "next-edge", "step": 2}, "B–C", "taken already"),
        ({"kind": "next-edge", "step": 2}, "A–B", "a lighter one"),
    ],
)
def test_a_wrong_prediction_is_told_what_is_wrong_with_it(teacher, ada, exercise, wrong, words):
    assert words in answer(ada, hand_out(teacher, exercise), wrong)["feedback"]


def test_the_wall_the_student_and_the_results_agree_on_an_outcome(tabs, teacher, ada):
    def outcomes():
        (seat,) = tabs.connect(teacher, {"socket": f"/ws{teacher.home}wall/"}).receive()["seats"]
        ((_, (result,)),) = teacher.visit("results/").context["rows"]
        return seat["correct"], result.outcome, ada.config("work/")["solved"]

    task = hand_out(teacher, PATH)
    for names, expected in [(["A–B"], (False, "wrong", False)), (["A–C", "B–C"], (True, "correct", True))]:
        answer(ada, task, *names)
        ada.tell("marks", task=task, marks=[])
        assert outcomes() == expected
    answer(ada, task, "B–C")
    assert outcomes() == (True, "correct", True)
    assert f'href="{task}/{ada.student.id}/"' in teacher.visit("results/").text
    shown = [each for _, each in teacher.visit(f"results/{task}/{ada.student.id}/").context["attempts"]]
    assert [each["answer"] for each in shown] == ["A–B (7)", "A–C (4), B–C (2)", "B–C (2)"]
    assert len({each["picture"] for each in shown}) == 3


def test_a_student_goes_back_to_the_handout_as_they_left_it(teacher, ada, enrol):
    late = enrol("Late")
    hand_out(teacher)
    handout = ada.student.board_id
    for student in (ada, late):
        student.tell("copy")
        assert "Back to the handout" in student.visit("work/").text
        assert "Back to the handout" not in student.get(student.act("handout").url).text
    assert ada.student.board_id == handout
    assert late.student.board.title == "Graphs: handout"


def test_a_handout_keeps_states_text_dashes_and_parallel_edges(lesson, teacher, ada):
    states = [PlacedNode("p", 100, 600, start=True), PlacedNode("q", 400, 600, accepting=True)]
    edges = [PlacedEdge(0, 1, True, text="0,1"), PlacedEdge(0, 1, True, text="ε", dashed=True)]
    place_on(lesson.sketch_id, Place("automaton", states, edges))
    hand_out(teacher)
    copy = graph_of(ada.student.board_id)
    assert [(node.start, node.accepting) for node in copy.nodes[3:]] == [(True, False), (False, True)]
    assert sorted((edge.text, edge.dashed) for edge in copy.edges[3:]) == [("0,1", False), ("ε", True)]


def test_a_free_drawing_waits_for_the_teachers_verdict(tabs, lesson, teacher, ada):
    task = hand_out(teacher, {"kind": "free", "task": "Draw a cat."})
    tabs.open(ada, ada.config("work/")).draw(circle(100, 100))
    assert ada.tell("answer", task=task).json()["correct"] is None
    (tile,) = tabs.connect(teacher, {"socket": f"/ws{teacher.home}wall/"}).receive()["seats"]
    assert (tile["answered"], tile["correct"], ",ungraded," in teacher.visit("results.csv").text) == (True, None, True)
    teacher.act("grade", student=ada.student.id, correct="1")
    seat = ada.student.id
    assert lesson.tasks.get().outcomes() == {seat: True}
    teacher.act("close")
    teacher.act(f"results/{task}/{seat}", correct="0")
    ((attempt, shown),) = teacher.visit(f"results/{task}/{seat}/").context["attempts"]
    assert (attempt.correct, shown["picture"][:14]) == (False, "data:image/svg")
