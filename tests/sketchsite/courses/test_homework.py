"""A student's side of a set."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.graphs.algorithms.weights import labels_of
from sketchsite.classroom.exercises.exercise import Marking
from sketchsite.classroom.exercises.kinds.shortest_path import ShortestPath
from sketchsite.classroom.exercises.kinds.step_by_step import StepByStep
from sketchsite.classroom.exercises.registry import KINDS
from sketchsite.classroom.handouts import place_on
from sketchsite.courses.homework.variants import as_shown, variant
from tests.client import circle, event, line, of_kind
from tests.exercises import TRIANGLE, leaks
from tests.graphs import make_graph
from tests.sketchsite.courses.conftest import DAY, Learner, change

RIGHT, WRONG, WORSE = ("AC", "BC"), ("AB", "BC"), ("AB", "AC")


def end(homework):
    change(homework, due=timezone.now() - timedelta(minutes=3))


@pytest.mark.parametrize("kind", KINDS)
def test_no_page_or_socket_gives_the_answer_before_it_is_released(tabs, homework, pose, ada, kind):
    problem = pose(kind)
    _, exercise, graph = ada.posed(problem)
    page = ada.visit(problem)
    assert leaks(page, exercise, graph) == []
    items = tabs.open(ada, page.context["config"]).opening["items"]
    assert any(item["kind"] == "node" for item in items) == isinstance(exercise, Marking)
    for address in (page.context["config"]["urls"][name] for name in ("run", "export")):
        assert ada.get(address + "?algorithm=kruskal&format=svg").status_code == 404
    assert "data:image/svg" not in ada.visit().text
    end(homework)
    assert "a picture" in leaks(ada.visit(problem), exercise, graph)


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if issubclass(kind.exercise, Marking)])
def test_the_solution_of_a_variant_earns_the_points(homework, pose, ada, kind):
    change(homework, variants=True)
    problem = pose(kind)
    _, exercise, graph = ada.posed(problem)
    ada.tell(problem, "hand-in", marks=exercise.solution(graph), confirmed=True)
    assert ada.work(problem).points == 2


def test_a_set_is_out_of_reach_until_it_is_published_and_open(homework, pose, ada):
    problem = pose("tree")
    for fields in ({"published": False}, {"published": True, "opens": timezone.now() + DAY}):
        change(homework, **fields)
        assert (ada.visit(problem).status_code, ada.tell(problem, "hand-in").status_code) == (403, 403)
        assert "tree" not in ada.visit().text


def test_the_best_attempt_counts_and_a_repeat_is_none(pose, ada):
    problem = pose("tree")
    assert [ada.mark(problem, *RIGHT).json()["summary"] for _ in range(2)] == ["2 of 2 points · 1 attempt left"] * 2
    assert ada.mark(problem, *WRONG).json()["closed"]
    assert "no attempts left" in ada.mark(problem, *WORSE).json()["message"]
    assert (ada.work(problem).points, ada.work(problem).attempts) == (2, 2)


def test_right_steps_earn_their_share(pose, ada):
    problem = pose("steps")
    ada.tell(problem, "hand-in", marks=["C", "4", "B", "7"], confirmed=True)
    assert ada.work(problem).points == Decimal(1)


def test_until_feedback_is_released_right_and_wrong_look_alike(homework, pose, ada, bo):
    change(homework, feedback="due", solutions="finished")
    problem = pose("tree")
    assert ada.mark(problem, *RIGHT).json() == bo.mark(problem, *WRONG).json()
    assert ada.visit().context["current"][0].entries[0][1:] == ("handed-in", None, "")
    assert ada.visit(problem).context["solution"] is None
    end(homework)
    assert [each.visit().context["earned"] for each in (ada, bo)] == [2, 0]
    change(homework, feedback="held", solutions="held")
    assert (ada.visit().context["possible"], ada.visit(problem).context["solution"]) == (0, None)


def test_an_extension_is_for_one_student_and_holds_back_the_solution(teacher, homework, pose, ada, bo):
    problem = pose("tree")
    end(homework)
    teacher.post(f"{homework.get_absolute_url()}extend/", {"student": ada.student.pk, "due": "2150-01-01T12:00"})
    assert ada.mark(problem, *RIGHT).status_code == 200
    assert "due time has passed" in bo.mark(problem, *RIGHT).json()["message"]
    assert bo.visit(problem).context["solution"] is None


def test_marks_so_far_follow_the_student_to_another_device(pose, ada):
    problem = pose("fill-matrix")
    ada.tell(problem, "marks", marks=["", "7"])
    assert Learner(ada.student).visit(problem).context["config"]["exercise"]["marks"][:3] == ["", "7", ""]


def test_a_verdict_is_not_shown_beside_another_answer(pose, ada):
    problem = pose("tree")
    assert ada.mark(problem, *RIGHT).json()["grade"]["correct"]
    ada.tell(problem, "marks", marks=[])
    assert ada.visit(problem).context["config"]["homework"]["standing"]["grade"]["heading"] == "Changed."


def test_what_is_read_is_shown_first_and_is_what_is_graded(tabs, teacher, course, pose, ada):
    problem = pose("matrix")
    tab = tabs.open(ada, ada.visit(problem).context["config"])
    tab.draw(circle(100, 100), circle(400, 100), circle(250, 350), line((140, 100), (360, 100)))
    read = ada.tell(problem, "hand-in").json()
    assert (read["answer"], read.keys(), ada.work(problem).attempts) == ("A–B", {"picture", "answer", "seq"}, 0)
    tab.draw(line((120, 135), (230, 315)))
    assert "has changed" in ada.tell(problem, "hand-in", seq=read["seq"], confirmed=True).json()["message"]
    assert "cells differ" in ada.tell(problem, "hand-in", seq=read["seq"] + 1, confirmed=True).text
    tab.draw(circle(700, 700))
    page = teacher.get(f"{course.get_absolute_url()}answers/{problem.pk}/{ada.student.pk}/")
    assert (len(page.context["config"]["strokes"]), page.context["shown"]["answer"]) == (5, "A–B, A–C")


def test_an_automaton_is_answered_with_a_word_on_which_it_is_wrong(tabs, pose, ada):
    problem = pose("automaton")
    tab = tabs.open(ada, ada.visit(problem).context["config"])
    (state,) = of_kind("node", *tab.draw(circle(100, 100)))
    assert "no start state" in ada.tell(problem, "hand-in").json()["message"]
    tab.submit(event("traits", item=state["id"], start=True, accepting=True))
    grade = ada.tell(problem, "hand-in", seq=2, confirmed=True).json()["grade"]
    assert grade["feedback"] == "Your automaton rejects the word aa, which is in the language."


def test_a_pasted_graph_is_no_drawing(pose, ada):
    problem = pose("matrix")
    place_on(ada.posed(problem).sketch_id, TRIANGLE)
    assert "yourself" in ada.tell(problem, "hand-in", seq=1, confirmed=True).json()["message"]


def test_a_replaced_link_ends_at_once_and_the_work_stays(tabs, teacher, course, pose, ada):
    problem = pose("free")
    tab = tabs.open(ada, ada.visit(problem).context["config"])
    tab.submit(event("note", points=[[0, 0], [9, 9]], pen={"colour": "#000000", "width": 2}))
    teacher.post(f"{course.get_absolute_url()}roster/{ada.student.pk}/relink/")
    assert (tab.receive()["code"], ada.visit().status_code) == ("forbidden", 403)
    ada.student.refresh_from_db()
    assert Learner(ada.student).tell(problem, "hand-in", seq=1, confirmed=True).json()["state"] == "handed-in"


def test_a_student_sees_nothing_of_another(pose, ada, bo):
    problem = pose("tree")
    bo.mark(problem, *RIGHT)
    assert ada.visit().context["earned"] == 0
    assert not any(bo.student.token in page.text or ">Bo<" in page.text for page in (ada.visit(), ada.visit(problem)))
    assert Client().get("/learn/guess/").status_code == 403


def test_variants_differ_between_students_and_stay_as_they_were(homework, pose, ada, bo):
    change(homework, variants=True)
    problem = pose("matrix")
    first, other = (each.visit(problem).context["matrix"] for each in (ada, bo))
    change(homework, variants=False)
    assert other != first == Learner(ada.student).visit(problem).context["matrix"]


@settings(max_examples=20)
@given(st.text(max_size=5))
def test_a_variant_keeps_the_graph_and_can_be_asked_about(seed):
    plain = make_graph([(*ends, None) for ends in ("AB", "BC", "CD", "DE")], weighted=False)
    renamed = variant(ShortestPath("A", "E"), plain, seed)
    assert (renamed.edges, sorted(labels_of(renamed).values())) == (plain.edges, list("ABCDE"))
    assert (labels_of(renamed)["n:A"], labels_of(renamed)["n:E"]) == ("A", "E")
    weighted = make_graph([("A", "B", 1), ("B", "C", 2)])
    assert variant(StepByStep("bfs", "A"), weighted, seed).edges == weighted.edges
    risky, exercise = (
        make_graph([("A", "B", 2.5), ("B", "A", -2.5), ("B", "C", 1)], directed=True),
        StepByStep("floyd-warshall"),
    )
    assert exercise.question(as_shown(variant(exercise, risky, seed)))


def test_the_minute_in_which_a_set_is_due_is_on_time_and_so_is_a_wait_for_the_server(homework, pose, ada):
    change(homework, due=timezone.now() - timedelta(seconds=80))
    assert ada.mark(pose("tree"), *RIGHT).status_code == 200


def test_a_page_that_missed_the_reply_to_the_last_attempt_is_told_that_it_is_in(homework, pose, ada):
    change(homework, attempts=1)
    problem = pose("steps")
    missed = ada.tell(problem, "hand-in", marks=["C", "4"], confirmed=True).json()
    assert ada.tell(problem, "hand-in", marks=["C", "4"]).json() == missed
    for other in (["B", "6"], ["B", "six"]):
        assert ada.tell(problem, "hand-in", marks=other).json() == {"message": "You have no attempts left."}
    assert ada.work(problem).hand_ins.count() == 1


def test_a_drawing_that_is_tidied_and_handed_in_again_is_the_same_attempt(tabs, pose, ada):
    problem = pose("matrix")
    tab = tabs.open(ada, ada.visit(problem).context["config"])
    tab.draw(circle(100, 100), circle(400, 100), circle(250, 350))
    first = ada.tell(problem, "hand-in", seq=3, confirmed=True).json()
    tab.submit(event("note", points=[[0, 0], [9, 9]], pen={"colour": "#000000", "width": 2}))
    assert ada.tell(problem, "hand-in", seq=4, confirmed=True).json() == first


def test_after_the_due_time_the_page_shows_the_answer_that_was_graded(homework, pose, ada):
    problem = pose("steps")
    ada.tell(problem, "hand-in", marks=["C", "4"], confirmed=True)
    ada.tell(problem, "marks", marks=["B", "7"])
    end(homework)
    assert ada.visit(problem).context["config"]["exercise"]["marks"] == ["C", "4", "", ""]


def test_an_extension_after_the_solutions_came_out_says_so(teacher, homework, ada, bo):
    end(homework)
    for each, is_told in ((ada, True), (bo, False)):
        form = {"student": each.student.pk, "due": "2150-01-01T12:00"}
        page = teacher.post(f"{homework.get_absolute_url()}extend/", form, follow=True)
        assert ("have been on show" in page.text) == is_told


def test_a_replaced_link_takes_its_seat_in_a_live_class_along(teacher, course, ada):
    address = teacher.post("/courses/graphs/classes/").url
    joining = f"join/{course.sittings.get().lesson_id}/"
    ada.post(ada.link + joining)
    ada.student.replace_link()
    again = Learner(ada.student)
    again.post(again.link + joining)
    assert (ada.student.seats.count(), again.get(f"{address}work/").status_code) == (1, 200)
    ada.student.replace_link()
    assert again.get(f"{address}work/").status_code == 403
