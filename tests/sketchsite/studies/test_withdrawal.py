from django.contrib.admin.models import LogEntry

from recognition.models import Sketch, StoredEvent
from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Drawing, Participant, Trial, Withdrawal
from sketchsite.studies.taking.withdrawal import withdraw_again, withdrawn_keys
from tests.client import stroke
from tests.sketchsite.studies.people import PEN_STROKE, Person, sample


def test_withdrawing_deletes_all_of_theirs_and_nothing_of_anothers(person, study, tabs):
    other = Person(study.link(), tabs).start().answer()
    person.answer().socket().draw(PEN_STROKE)
    assert "You have withdrawn" in person.withdraw().text
    assert [model.objects.count() for model in (Participant, Trial, Drawing, Sketch, StoredEvent)] == [1, 3, 1, 1, 1]
    assert Drawing.objects.get().participant == other.row
    assert person.withdraw().status_code == 404


def test_looking_at_the_page_withdraws_nobody(person):
    assert person.client.get(f"{person.page}withdraw/").status_code == 200
    assert person.row


def test_an_open_tab_stores_nothing_after_a_withdrawal(person):
    tab = person.socket()
    person.withdraw()
    assert tab.submit(stroke(PEN_STROKE))["code"] == "deleted"
    assert not Sketch.objects.exists()


def test_a_withdrawal_is_applied_again_to_restored_rows(person):
    keys = [str(person.answer().row.key)]
    assert (withdraw_again(keys), withdraw_again(keys)) == (1, 0)
    assert [str(key) for key in withdrawn_keys()] == keys
    assert not StoredEvent.objects.exists()


def test_an_old_export_does_not_bring_a_participant_back(person, study):
    person.answer()
    exported = list(Export(study, "jsonl").samples())
    assert import_samples(study, exported).known == 1
    person.withdraw()
    assert import_samples(study, exported).withdrawn == 1
    assert not Participant.objects.exists()


def test_deleting_a_writer_in_the_admin_is_a_withdrawal(study, researcher):
    import_samples(study, [sample(writer="ada"), sample(writer="bo")])
    researcher.post(f"/admin/studies/participant/{study.participants.get(code='ada').id}/delete/", {"post": "yes"})
    assert (Withdrawal.objects.count(), Drawing.objects.get().participant.code) == (1, "bo")
    assert [(entry.object_repr, entry.user) for entry in LogEntry.objects.all()] == [("Shapes", researcher.user)]


def test_deleting_a_study_deletes_its_ink(person, study, researcher):
    person.answer().socket().draw(PEN_STROKE)
    researcher.post(f"/admin/studies/study/{study.id}/delete/", {"post": "yes"})
    assert [model.objects.count() for model in (Participant, Drawing, Sketch)] == [0, 0, 0]
