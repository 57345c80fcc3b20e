"""Nothing of a participant's stays behind, and nothing that they or a researcher did is dropped."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from recognition.ink.files import read_upload
from sketchsite import scrubbing
from sketchsite.review.verdicts.deciding import decide
from sketchsite.studies.exchange import downloads
from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import DownloadPart, Drawing, Study
from sketchsite.studies.questionnaires.items import Item
from tests.client import stroke
from tests.sketchsite.studies.people import PEN_STROKE, Person, ask_first, make_study, sample

MARKED = [[4321.125, 8765.25], [4331.125, 8775.25]]
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite's files are in the data folder")


def files_with(*needles):
    database = Path(connection.settings_dict["NAME"])
    # A process that closes a file loses its locks on it, so another one reads them.
    contents = {path.name: subprocess.check_output(["cat", path]) for path in database.parent.glob(f"{database.name}*")}
    return [name for name, data in contents.items() if any(needle in data for needle in needles)]


@pytest.fixture
def rested(monkeypatch):
    monkeypatch.setattr(scrubbing, "_rested_at", 0)
    monkeypatch.setattr(scrubbing, "REST_A_SECOND_OF_WORK", 0)
    monkeypatch.setattr(scrubbing, "READER_PATIENCE_MS", 0)


@on_sqlite
def test_after_a_withdrawal_no_file_holds_the_ink(person, rested):
    needles = b"4321.125", bytes(person.answer(MARKED).row.drawings.get().ink)
    assert files_with(*needles)
    person.withdraw()
    assert files_with(*needles) == []


@on_sqlite
def test_after_a_withdrawal_no_file_holds_their_id_answers_times_or_prepared_table(study, tabs, rested):
    Study.objects.update(parameters="id")
    ask_first(study, Item("say", "text", "Say?"))
    person = Person(f"{study.link()}?id=recruit-5f3a", tabs).start(say="a typed secret")
    person.step("next")
    person.answer(log=[{"at": 1798718412345.5, "what": "shown"}])
    downloads.request_download(study, {"format": "csv"})
    downloads.prepare_next()
    table = bytes(DownloadPart.objects.get().data)[-600:-550]
    needles = b"recruit-5f3a", b"a typed secret", b"1798718412345", person.row.code.encode(), table
    assert all(map(files_with, needles))
    person.withdraw()
    assert files_with(*needles) == []


@on_sqlite
def test_ink_that_a_long_read_held_on_to_is_cleared_afterwards(person, rested):
    person.answer(MARKED)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM recognition_storedevent").fetchall()
        assert "You have withdrawn" in person.withdraw().text
        assert files_with(b"4321.125")
    scrubbing.scrub()
    assert files_with(b"4321.125") == []


@pytest.mark.parametrize("entry", ["shared", "single"])
def test_a_device_that_is_handed_over_opens_only_the_link_that_was_kept(person, study, entry):
    Study.objects.update(entry=entry)
    kept = person.client.get(f"{person.page}withdraw/").context["link"]
    start = person.client.post(f"{person.page}leave/").url
    assert start == (study.link() if entry == "shared" else "/take/")
    answers = [person.client.get(person.page), person.client.get(f"{person.page}withdraw/"), person.withdraw()]
    assert [answer.url for answer in answers] == [start] * 3
    assert person.client.get(kept, follow=True).context["secret"] == person.secret


def test_an_old_tab_is_not_told_that_its_ink_is_saved(person):
    config = person.config
    old = person.socket()
    old.draw(PEN_STROKE)
    person.step("next")
    assert old.submit(stroke(MARKED))["code"] == "forbidden"
    assert person.tabs.connect(person.client, config).receive()["code"] == "forbidden"
    person.step("back")
    assert len(person.socket().opening["events"]) == 1


@pytest.mark.parametrize("form", ["jsonl", "inkml", "sketchml"])
def test_a_studys_own_export_adds_nothing_after_relabelling(person, study, form):
    person.answer(PEN_STROKE)
    import_samples(study, [sample(), sample(), sample(label=None)])
    decide(study.drawings.all(), "relabel", "loop", None)
    exported = list(read_upload("export.zip", b"".join(Export(study, form).archive())))
    outcome = import_samples(study, exported)
    assert (outcome.added, outcome.known) == (0, 4)
    other = make_study(slug="other")
    assert import_samples(other, exported).added == 4
    assert set(other.drawings.values_list("label", flat=True)) == {"loop"}
    assert import_samples(other, Export(other, "jsonl").samples()).added == 0


def test_a_sketch_that_came_under_its_new_label_alone_is_known_too(study):
    import_samples(study, [sample("loop")])
    again = sample("loop", sketchsite={"prompted_label": "ring", "reviewed_label": "loop"})
    assert import_samples(study, [again]).known == Drawing.objects.count() == 1


def test_live_feedback_needs_a_recogniser(researcher, study):
    form = {
        "title": "New",
        "repetitions": 1,
        "order": "fixed",
        "practice_trials": 0,
        "all_prompts": "on",
        "feedback": "on",
    }
    assert "Choose the recogniser" in researcher.post(f"/admin/studies/study/{study.id}/blocks/new/trials/", form).text
    study.blocks.update(feedback=True)
    Study.objects.update(state="draft")
    assert "has no recogniser" in researcher.post(f"/admin/studies/study/{study.id}/open/", follow=True).text
    assert Study.objects.get().state == "draft"
