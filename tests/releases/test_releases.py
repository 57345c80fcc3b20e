"""What each release's own code stored opens whole. `record.py` made the folders beside this file."""

import csv
import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from recognition.symbols.store import load_model
from tests.client import Visitor, circle, interpretation, of_kind
from tests.daphne import Daphne
from tests.releases.record import ACCOUNT, KEY, METHODS, PROBES, config_of, state_of

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/seen.json.gz"))
BOOKKEEPING = ("django_", "sqlite_", "auth_permission", "auth_group_permissions", "sketchsite_tally")
"""Tables that hold nothing of the users'."""
CONVERTED = ("studies_question",)
"""Tables whose rows have moved elsewhere. `check_study` finds them."""

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def unpack(dump, path):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA synchronous=OFF;" + gzip.decompress(dump.read_bytes()).decode())
    return path


def seen_in(release):
    return json.loads(gzip.decompress((release / "seen.json.gz").read_bytes()))


def holds(now, then):
    """Whether JSON still has all that it had. A later release may add keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then, abs=0.01) if isinstance(then, float) else then)


def check_rows(server, old):
    """Every row is there, with its values in each column that its table still has."""
    with closing(sqlite3.connect(old)) as before:
        for (table,) in before.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if not table.startswith(BOOKKEEPING + CONVERTED):
                names = "SELECT name FROM pragma_table_info(?)"
                columns = set(before.execute(names, [table])) & set(server.query(names, table))
                rows = f"SELECT {', '.join(f'[{name}]' for (name,) in columns)} FROM {table}"
                assert set(before.execute(rows)) <= set(server.query(rows)), table


def check_site(server, seen):
    people = {who: Visitor.with_cookies(server.url, cookies) for who, cookies in seen["cookies"].items()}
    people["teacher"] = Visitor(server.url)
    people["teacher"].sign_in(*ACCOUNT)
    for who, path, words in seen["pages"]:
        assert words in people[who].get(path), path
    for who, path, text in seen["files"]:
        assert people[who].get(path) == text
    for who, path, then in seen["sketches"]:
        now = state_of(people[who], config_of(people[who], path))
        assert holds(now["events"], then["events"]), path
        assert interpretation(now).keys() == interpretation(then).keys()
        assert holds(interpretation(now), interpretation(then)), path
    owner, (_, board, then) = people["owner"], seen["sketches"][0]
    with owner.connect(owner.board(board)) as socket:
        drawn = of_kind("node", socket.state(), *socket.draw(circle(700, 200)))
    assert len(drawn) == len(of_kind("node", then)) + 1


def check_study(server, seen):
    """It is one block of trials behind its background question, and the trial that was handed in has its row."""
    about, trials = server.query("SELECT items, practice_trials FROM studies_block ORDER BY position")[:2]
    assert (json.loads(about[0])[0]["choices"], trials[1]) == (["Left", "Right", "Both"], 1)
    table = server.manage("study", "export", seen["study"], "--to", "trials", "--practice", "--out", "/dev/stdout")
    assert [(row["outcome"], row["strokes"]) for row in csv.DictReader(table.splitlines())] == [("done", "1")]


@pytest.mark.faults
def test_its_database_and_its_backup_open_whole(release, tmp_path):
    seen, probes = seen_in(release), tmp_path / "probes.jsonl"
    probes.write_text("\n".join(json.dumps({"strokes": strokes}) for strokes in PROBES))
    unpack(release / "database.sql.gz", tmp_path / "data/sketchsite.sqlite3")
    with Daphne(tmp_path, env=KEY) as server:
        check_rows(server, unpack(release / "database.sql.gz", tmp_path / "database"))
        check_site(server, seen)
        server.manage("restore", unpack(release / "backup.sql.gz", tmp_path / "backup"), "--yes")
        server.restart()
        check_rows(server, tmp_path / "backup")
        check_site(server, seen)
        check_study(server, seen)
        answers = server.manage("recognize", "symbol", "--model", seen["study"], probes)
    assert holds(list(map(json.loads, answers.splitlines())), seen["answers"]["stored"])


@pytest.mark.parametrize("method", METHODS)
def test_its_model_files_answer_as_they_did(release, method):
    model = load_model(release / f"{method}.npz")
    for strokes, then in zip(PROBES, seen_in(release)["answers"][method], strict=True):
        now = model.recognize([np.array(stroke) for stroke in strokes])
        confidences = {candidate["label"]: candidate["confidence"] for candidate in then["candidates"]}
        assert dict(now.candidates) == pytest.approx(confidences, rel=0.005)
        in_order = [confidences[label] for label, _ in now.candidates]
        assert in_order == pytest.approx(list(confidences.values()), rel=0.001)  # only a tie may change places
        assert now.unknown == then["unknown"]
