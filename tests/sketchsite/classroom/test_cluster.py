"""A class whose teacher and students are on different processes, with PostgreSQL and Redis."""

import csv
import io
import json
import time

from tests.classes import create_teacher, join, start_class
from tests.client import TWO_NODES, Visitor, circle, of_kind


def until(socket, condition):
    while not condition(message := socket.receive()):
        pass
    return message


def test_a_class_runs_across_two_processes(cluster):
    teacher, ada, bo = create_teacher(cluster[0]), Visitor(cluster[1].url), Visitor(cluster[0].url)
    home, code = start_class(teacher)
    following = join(ada, code, "Ada")
    join(bo, code, "Bo")

    with teacher.connect(teacher.board(home)) as pen, ada.connect(following) as tablet:
        pen.state()
        tablet.state()
        pen.draw(*TWO_NODES)
        assert len(of_kind("edge", *(tablet.receive() for _ in TWO_NODES))) == 1

    with ada.connect(following["lesson"]) as told:
        told.receive()
        teacher.post(f"{home}show/", body={"panel": "kruskal", "step": 2})
        assert told.receive()["showing"] == {"panel": "kruskal", "step": 2}

        teacher.post(f"{home}hand-out/", body={})
        assert told.receive()["task"]
        for student in (ada, bo):
            with student.connect(student.board(f"{home}work/")) as pen:
                pen.state()
                pen.draw(circle(250, 500))
        with teacher.connect({"socket": f"/ws{home}wall/"}) as watching:
            wall = watching.receive()
        shown = {seat["nickname"]: len(of_kind("node", wall["boards"][seat["board"]])) for seat in wall["seats"]}
        assert shown == {"Ada": 3, "Bo": 3}

        task = json.loads(teacher.post(f"{home}hand-out/", body={"exercise": {"kind": "tree"}}))["task"]
        ((edge, _),) = ada.board(f"{home}work/")["exercise"]["options"]
        assert json.loads(ada.post(f"{home}answer/", body={"task": task, "marks": [edge]}))["correct"]
        results = csv.DictReader(io.StringIO(teacher.get(f"{home}results.csv")))
        assert [(row["nickname"], row["result"]) for row in results] == [("Ada", "correct"), ("Bo", "unanswered")]

        with teacher.connect({"socket": f"/ws{home}wall/"}) as watching:
            seats = watching.receive()["seats"]
            for _ in range(300):
                if seats[0]["online"] != seats[1]["online"]:
                    break
                time.sleep(0.2)
                told.ask({"type": "ping", "n": 1})
                seats = watching.ask({"type": "look"})["seats"] or seats
        assert [(seat["nickname"], seat["online"]) for seat in seats] == [("Ada", True), ("Bo", False)]

        teacher.post(f"{home}remove/", {"student": wall["seats"][0]["id"]})
        assert "removed you" in until(told, lambda message: message["type"] == "error")["message"]
