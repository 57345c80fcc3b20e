import io
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from websockets.exceptions import ConnectionClosed

from sketchsite.backup import LEFT_OUT
from sketchsite.studies.models import Drawing, Participant, Study
from sketchsite.studies.taking.withdrawal import withdraw
from tests.client import TWO_NODES
from tests.outbox import Outbox


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := io.StringIO()))
    return output.getvalue()


def everything():
    models = [model for model in apps.get_models(include_auto_created=True) if model not in LEFT_OUT]
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.fixture
def file(tmp_path, tab, client, admin_user):
    """A backup with a board, an account that is signed in, and a study with two participants."""
    tab.draw(*TWO_NODES)
    client.force_login(admin_user)
    study = Study.objects.create(title="Ünï ☃", slug="s", owner=admin_user)
    study.reviewers.add(admin_user)
    for code in "ab":
        person = study.participants.create(code=code)
        person.stages.create(number=1, kind="questionnaire", answers={"hand": "left"})
        study.drawings.create(participant=person, prompted_label="x", digest=code, ink=bytes(range(256)))
    run("backup", tmp_path / "backup")
    return tmp_path / "backup"


def test_a_round_trip_gives_back_every_row(file):
    before = everything()
    Drawing.objects.update(reviewed_label="changed")
    Study.objects.create(title="Later", slug="later")
    run("restore", file, "--yes")
    assert everything() == before
    assert Study.objects.create(title="Next", slug="next").pk > before[Study][0]["id"]


def test_restoring_applies_later_withdrawals_again(file):
    withdraw(Participant.objects.get(code="a"))
    for _ in range(2):
        assert "deleted again: 1" in run("restore", file, "--yes")
        assert [drawing.participant.code for drawing in Drawing.objects.all()] == ["b"]


def test_a_backup_is_private_and_signs_nobody_in(file):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert Session.objects.get().session_key.encode() not in file.read_bytes()
    assert [path.name for path in file.parent.iterdir()] == [file.name]


def test_a_backup_overwrites_no_file(file):
    with pytest.raises(CommandError, match="exists already"):
        run("backup", file)


def test_restoring_asks_first(file):
    with pytest.raises(CommandError, match="--yes"):
        run("restore", file)


def execute(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute(sql)


DAMAGE = {
    "damaged": lambda file: file.write_bytes(file.read_bytes()[:50_000]),
    "is no backup": lambda file: file.write_text("a letter " * 100),
    "no backup of Sketchsite": lambda file: file.write_bytes(b""),
    "No such file": lambda file: file.unlink(),
    "later release": lambda file: execute(
        file, "INSERT INTO django_migrations VALUES (999, 'boards', 'x', '2030-01-01')"
    ),
    "(?i)foreign key": lambda file: execute(file, "DELETE FROM recognition_sketch"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_backup_is_refused_and_changes_nothing(file, cause):
    Study.objects.create(title="Later", slug="later")
    before = everything()
    DAMAGE[cause](file)
    with pytest.raises(CommandError, match=cause):
        run("restore", file, "--yes")
    assert everything() == before


def test_a_backup_of_an_earlier_release_is_upgraded(file):
    before = everything()
    execute(file, "DELETE FROM django_migrations WHERE app = 'sketchsite'")
    execute(file, "DROP TABLE sketchsite_tally")
    execute(file, "DROP TABLE sketchsite_erasure")
    execute(file, "DROP TABLE sketchsite_restoration")
    run("restore", file, "--yes")
    assert everything() == before


@pytest.mark.faults
def test_a_backup_made_while_drawing_is_whole_and_open_pages_follow_its_restoring(own_daphne, tmp_path):
    outbox = Outbox(own_daphne)
    outbox.draw(3)
    outbox.flush()
    with outbox.connect() as socket, ThreadPoolExecutor() as pool:
        assert outbox.open(socket)
        backing_up = pool.submit(own_daphne.manage, "backup", tmp_path / "backup")
        while not backing_up.done() and len(outbox.drawn) < 150:
            outbox.draw()
            outbox.send(socket)
        backing_up.result()
        outbox.draw()
        outbox.send(socket)
        assert outbox.errors == []
        own_daphne.manage("restore", tmp_path / "backup", "--yes")
        with pytest.raises(ConnectionClosed):
            socket.receive()
    kept = own_daphne.events(outbox.config["id"])
    assert 3 <= len(kept) < len(outbox.drawn)
    outbox.acknowledged = {event["id"]: outbox.acknowledged[event["id"]] for event in kept}
    outbox.flush()
    outbox.check(own_daphne)


def test_data_moves_from_postgresql_to_sqlite_and_back(cluster, own_daphne, tmp_path):
    outbox = Outbox(cluster[0])
    outbox.draw(3)
    outbox.flush()
    for name, source, target in [("out", cluster[0], own_daphne), ("back", own_daphne, cluster[1])]:
        source.manage("backup", tmp_path / name)
        with Outbox(cluster[0]).connect() as first, Outbox(target).connect() as second:
            first.state(), second.state()
            target.manage("restore", tmp_path / name, "--yes")
            # Each process of the target drops its sockets once, and later tests must not meet that.
            for socket in (second,) if target is own_daphne else (first, second):
                with pytest.raises(ConnectionClosed):
                    socket.receive()
        outbox.visitor = outbox.visitor.at(target.url)
        outbox.draw(3)
        outbox.flush()
        outbox.check(target)
