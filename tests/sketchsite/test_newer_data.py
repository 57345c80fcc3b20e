"""Data of an older release is read, and that of a newer one is refused in words."""

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from recognition.models import FORMAT, NewerDataError, Sketch, StoredEvent
from sketchsite.classroom.models import Task
from sketchsite.database import migrate
from sketchsite.studies.packing import unpack_ink
from tests.client import circle, of_kind, stroke


def test_an_old_sketch_opens_and_takes_todays_format_with_its_next_event(tabs, client, config, tab):
    tab.draw(circle(100, 100))
    assert Sketch.objects.get().format == FORMAT == 2
    Sketch.objects.update(format=1)
    assert len(of_kind("node", tabs.open(client, config).opening)) == 1
    assert Sketch.objects.get().format == 1
    tab.draw(circle(300, 100))
    assert Sketch.objects.get().format == FORMAT


def test_a_newer_sketch_is_neither_read_nor_changed(tabs, client, config, tab):
    tab.draw(circle(100, 100))
    Sketch.objects.update(format=FORMAT + 1)
    for path in ("", "export/?format=csv", "run/?algorithm=kruskal"):
        response = client.get(config["urls"]["board"] + path)
        assert (response.status_code, "newer release" in response.text) == (409, True)
    assert tabs.connect(client, config).receive()["code"] == "newer"
    assert tab.submit(stroke(circle(300, 100)))["code"] == "newer"
    assert Sketch.objects.values_list("seq", "format").get() == (1, FORMAT + 1)
    with pytest.raises(NewerDataError):
        StoredEvent.objects.visible_ink(config["id"])


def test_newer_exercises_and_study_ink_are_refused():
    with pytest.raises(NewerDataError, match="exercise"):
        _ = Task(format=99, spec={"kind": "matrix"}).exercise
    with pytest.raises(NewerDataError):
        unpack_ink(b"\x02")


def test_a_database_that_a_newer_release_migrated_is_not_served(db):
    MigrationRecorder(connection).record_applied("recognition", "9999_future")
    with pytest.raises(NewerDataError, match="Upgrade Sketchsite"):
        migrate()
