"""Uses a released commit's site as people would, and keeps what it stored and showed, for `test_releases.py`.

After each release: python -m tests.releases.record VERSION COMMIT. All the ink is simulated.
"""

import gzip
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.classes import join
from tests.client import SEVEN, TWO_NODES, Visitor, circle, event, line, of_kind, page_config
from tests.daphne import ROOT, Daphne

HERE = Path(__file__).parent
KEY = {"SKETCHSITE_SECRET_KEY": "only for the recorded releases of the tests, and no secret at all"}
ACCOUNT = "teacher", "a teacher's password"
METHODS = ("default", "forest")
PROBES = [[circle(50, 50)], [line((0, 0), (40, 70), (80, 0), (0, 0))]]
TRIANGLE = {
    "nodes": [{"label": label, "x": x, "y": y} for label, x, y in (("A", 99, 99), ("B", 400, 99), ("C", 250, 350))],
    "edges": [{"source": a, "target": b, "weight": weight} for a, b, weight in ((0, 1, 7), (0, 2, 4), (1, 2, 2))],
}


def state_of(visitor, config):
    with visitor.connect(config) as socket:
        return socket.state()


def use_a_board(owner):
    """Drawn, corrected, undone, named and shared, by someone who has options, handwriting and a vocabulary."""
    config = owner.board()
    with owner.connect(config) as socket:
        socket.state()
        acks = socket.draw(*TWO_NODES, SEVEN, circle(250, 450), line((600, 500), (700, 560), (620, 600)))
        nodes = [node["id"] for node in of_kind("node", *acks)]
        undone = event("text", item=of_kind("edge", *acks)[0]["id"], text="1")
        edits = [event("text", item=nodes[0], text="Köln"), event("move", nodes=nodes[1:2], dx=30, dy=-40), undone]
        for edit in (*edits, event("undo", targets=[undone["id"]])):
            assert socket.submit(edit)["type"] == "ack"
    board = config["urls"]["board"]
    owner.post(f"{board}rename/", {"title": "Roads"})
    shared = urlsplit(json.loads(owner.post(f"{board}share/", {"shared": "1"}))["shareUrl"]).path
    owner.post("/options/", body={"nodeSize": "fixed"})
    owner.post("/handwriting/add/", body={"label": "7", "strokes": [SEVEN]})
    taught = json.loads(
        owner.post("/vocabularies/teach/", body={"title": "Mine", "label": "loop", "strokes": PROBES[0]})
    )
    return {
        "sketches": [("owner", board), ("stranger", shared)],
        "pages": [("owner", "/boards/", "Roads"), ("owner", board, '"fixed"'), ("owner", taught["url"], "loop")],
        "files": [("owner", f"{board}export/?format=adjacency")],
    }


def hold_a_class(teacher, student):
    page = teacher.post("/classes/", {"title": "Graphs"})
    config = page_config(page)
    home = re.search(r"/classes/[\w-]{36}/", config["socket"])[0]
    with teacher.connect(config) as socket:
        socket.state()
        assert socket.submit(event("place", **TRIANGLE))["type"] == "ack"
    join(student, re.search(r"/join/(\w+)/", page)[1], "Ada")
    task = json.loads(teacher.post(f"{home}hand-out/", body={"exercise": {"kind": "tree"}}))["task"]
    edges = [id for id, _ in student.board(f"{home}work/")["exercise"]["options"]]
    for marks in (edges[:2], edges[1:]):
        student.post(f"{home}answer/", body={"task": task, "marks": marks})
    return {
        "sketches": [("teacher", home)],
        "pages": [("teacher", f"{home}results/", "Ada"), ("student", f"{home}work/", "spanning tree")],
        "files": [("teacher", f"{home}results.csv")],
    }


def config_of(visitor, path):
    """A participant's page has a socket for each trial, and this names the current one."""
    config = visitor.board(path)
    return config if "socket" in config else {"socket": f"{config['urls']['sockets']}{config['position']}/"}


def take_part(participant, link):
    """One trial handed in, and the next begun."""
    secret = re.search(r'name="secret" value="(.*?)"', participant.get(link))[1]
    participant.post(link, {"agreed": "on", "version": 1, "secret": secret})
    page = f"/take/{secret}/"
    for passed in (0, 1):
        participant.post(f"{page}step/", body={"passed": passed, "position": 1, "step": "next"})
    for hands_in in (True, False):
        with participant.connect(config_of(participant, page)) as socket:
            socket.state()
            socket.draw(circle(200, 200))
        if hands_in:
            participant.post(f"{page}step/", body={"passed": 2, "position": 1, "step": "next"})
    return {"sketches": [("participant", page)]}


def dump(database, path):
    with closing(sqlite3.connect(database)) as source:
        path.write_bytes(gzip.compress("\n".join(source.iterdump()).encode(), mtime=0))


def record(server, out):
    people = {name: Visitor(server.url) for name in ("owner", "stranger", "teacher", "student", "participant")}
    server.manage("shell", "-c", f"User.objects.create_superuser({ACCOUNT[0]!r}, password={ACCOUNT[1]!r})")
    link = re.search(r"/study/[\w-]+/", server.manage("demo"))[0]
    people["teacher"].sign_in(*ACCOUNT)
    parts = [
        use_a_board(people["owner"]),
        hold_a_class(people["teacher"], people["student"]),
        take_part(people["participant"], link),
    ]
    server.manage("shell", "-c", "Job.objects.update(method='forest')")  # the smaller model
    server.manage("worker", "--once")
    people["teacher"].post("/admin/studies/drawing/study/1/queue/decide/", {"drawing": 1, "verdict": "reject"})
    sketches, pages, files = (
        [row for part in parts for row in part.get(key, [])] for key in ("sketches", "pages", "files")
    )
    (study,), probes = server.query("SELECT slug FROM studies_study")[0], server.folder / "probes.jsonl"
    probes.write_text("\n".join(json.dumps({"strokes": strokes}) for strokes in PROBES))
    server.manage("study", "export", study, "--to", "jsonl", "--out", "study.jsonl")
    models = {"stored": study} | {method: out / f"{method}.npz" for method in METHODS}
    for method in METHODS:
        server.manage("train", "study.jsonl", "--method", method, "--out", models[method])
    seen = {
        "cookies": {name: {each.name: each.value for each in person.jar} for name, person in people.items()},
        "pages": pages,
        "sketches": [(who, path, state_of(people[who], config_of(people[who], path))) for who, path in sketches],
        "files": [(who, path, people[who].get(path)) for who, path in files],
        "study": study,
        "answers": {
            name: list(map(json.loads, server.manage("recognize", "symbol", "--model", model, probes).splitlines()))
            for name, model in models.items()
        },
    }
    server.manage("backup", "backup")
    dump(server.folder / "backup", out / "backup.sql.gz")
    dump(server.data / "sketchsite.sqlite3", out / "database.sql.gz")
    (out / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen).encode(), mtime=0))


if __name__ == "__main__":
    version, commit = sys.argv[1:]
    (HERE / version).mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        code = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "x"], input=code, cwd=folder, check=True)
        with Daphne(folder, env=KEY | {"PYTHONPATH": folder}, command=(sys.executable, f"{folder}/manage.py")) as old:
            record(old, HERE.resolve() / version)
