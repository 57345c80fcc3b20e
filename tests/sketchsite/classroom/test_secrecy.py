"""No page, socket, thumbnail or export gives a student an exercise's answer."""

import pytest

from recognition.graphs.algorithms import dijkstra, kruskal
from recognition.graphs.algorithms.run import run_algorithm
from recognition.models import Sketch
from sketchsite.classroom.exercises.registry import KINDS
from sketchsite.classroom.handouts import place_on
from tests.client import circle
from tests.exercises import SPECS, graph_for, leaks


def reaches(tabs, person, address):
    """Which of a sketch's socket, picture and run the person gets."""
    found = {
        "socket": tabs.connect(person, {"socket": f"/ws{address}"}).receive()["type"] == "state",
        "picture": person.get(f"{address}export/?format=svg").status_code == 200,
        "run": person.get(f"{address}run/?algorithm=kruskal").status_code == 200,
        "run's export": person.get(f"{address}export/?format=run-json&algorithm=kruskal").status_code == 200,
    }
    return {name for name, reached in found.items() if reached}


@pytest.mark.parametrize("kind", KINDS)
def test_an_exercise_is_prepared_out_of_sight_and_its_answer_stays_there(tabs, lesson, teacher, ada, kind):
    ada.tell("copy")
    copy = ada.student.board.get_absolute_url()
    draft = teacher.config("prepare/")
    place_on(draft["id"], graph_for(kind))
    assert reaches(tabs, ada, draft["socket"][3:]) == set()
    assert teacher.config("projector/")["id"] == lesson.sketch_id
    assert teacher.tell("hand-out", exercise=SPECS[kind], draft=True).status_code == 200
    task = lesson.tasks.get()
    assert leaks(ada.visit("work/"), task.exercise, task.graph()) == []
    # To mark a graph they must see it. To draw one they must not.
    graph = set() if kind in ("matrix", "fill-matrix", "automaton", "free") else {"socket", "picture"}
    assert reaches(tabs, ada, copy) == graph
    assert (ada.get(copy).status_code == 200) == (f"{copy}export/" in ada.get("/boards/").text) == bool(graph)
    assert reaches(tabs, ada, f"{ada.home}sketches/{task.sketch_id}/") == ({"socket"} if task.is_marking else set())
    for sketch in (draft["id"], lesson.sketch_id):
        assert reaches(tabs, ada, f"{ada.home}sketches/{sketch}/") == set()
    teacher.act("end-exercise")
    assert reaches(tabs, ada, copy) == {"socket", "picture", "run", "run's export"}


def test_the_draft_takes_the_teachers_pen_and_goes_with_the_class(tabs, lesson, teacher):
    tabs.open(teacher, teacher.config("prepare/")).draw(circle(100, 100))
    teacher.tell("hand-out", draft=True)
    assert len(lesson.tasks.get().graph().nodes) == 1
    teacher.act("delete")
    assert not Sketch.objects.exists()


@pytest.mark.parametrize(("panel", "exercise"), [("dijkstra", SPECS["next-node"]), ("kruskal", SPECS["next-edge"])])
def test_a_step_that_the_class_was_shown_is_not_asked_for(lesson, teacher, ada, panel, exercise):
    source = {"source": lesson.graph().nodes[0].id} if panel == "dijkstra" else {}
    steps = run_algorithm(lesson.graph(), panel, **source).steps
    line = dijkstra.SETTLE if source else kruskal.LOOK
    reveals = [index for index, step in enumerate(steps) if step.line == line][1]
    teacher.tell("show", panel=panel, step=reveals - 1, **source)
    assert teacher.tell("hand-out", exercise=exercise).status_code == 200
    teacher.act("end-exercise")
    for step in (reveals, exercise["step"]):
        teacher.tell("show", panel=panel, step=step, **source)
    assert "shown that step" in teacher.tell("hand-out", exercise=exercise).json()["message"]
