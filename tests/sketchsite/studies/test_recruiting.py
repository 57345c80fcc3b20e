import pytest
from django.test import Client

from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.exchange.tables import RESULTS, Results
from sketchsite.studies.models import Participant, Recruit, Study
from tests.sketchsite.studies.people import Person, make_study

FORM = {"title": "Shapes", "slug": "shapes", "consent_text": "Yes?", "entry": "shared"}


@pytest.fixture
def link(db):
    finish = "https://example.org/done?who={PROLIFIC_PID}&cc={code}"
    return make_study(["dot"], parameters="PROLIFIC_PID, STUDY_ID", finish_url=finish).link()


def test_only_named_parameters_are_kept_and_they_are_exported_only_when_asked_for(link, tabs):
    Person(f"{link}?prolific_pid=5f3a&STUDY_ID=77&email=x", tabs).start().answer()
    study = Study.objects.get()
    assert Recruit.objects.get().values == {"PROLIFIC_PID": "5f3a", "STUDY_ID": "77"}
    unasked = [b"".join(Results(study, name).table()) for name in RESULTS] + list(
        Export(study, "jsonl").notes().values()
    )
    assert b"5f3a" not in b"".join(unasked) + str([each.extra for each in Export(study, "jsonl").samples()]).encode()
    assert b"".join(Results(study, "trials", parameters=True).table()).endswith(b",5f3a,77\r\n")


@pytest.mark.parametrize("query", ["", "?PROLIFIC_PID=", "?PROLIFIC_PID={{%PROLIFIC_PID%}}", "?STUDY_ID=1"])
def test_a_link_without_the_id_lets_nobody_in(link, client, query):
    assert "lacks your PROLIFIC_PID" in client.get(link + query).text


def test_each_id_takes_part_once_and_only_its_own_browser_is_led_back(link):
    first, twin = Person(f"{link}?PROLIFIC_PID=a1"), Person(f"{link}?PROLIFIC_PID=A1%20")
    assert [person.consent().status_code for person in (first, first, twin)] == [302, 302, 403]
    assert first.page in first.client.get(first.link).text
    assert first.page not in Client().get(first.link).text + first.client.get(f"{link}?PROLIFIC_PID=b2").text
    first.withdraw()
    assert (twin.consent().status_code, Recruit.objects.count()) == (403, 0)


def test_the_finishing_url_is_filled_in_and_shown_only_at_the_end(link):
    person = Person(f"{link}?PROLIFIC_PID=a%26b").start()
    assert "example.org" not in person.client.get(person.page).text
    person.step("skip")
    assert f"done?who=a%26b&amp;cc={person.row.completion_code}" in person.client.get(person.page).text


def test_a_cap_holds_at_consent_and_a_drop_out_makes_room(db, client):
    link = make_study(cap=1).link()
    first, second = Person(link), Person(link)
    assert [person.consent().status_code for person in (first, second)] == [302, 403]
    assert "is full" in client.get(link).text
    Participant.objects.update(dropped=True)
    assert second.consent().status_code == 302


@pytest.mark.parametrize(
    ("pointer", "screen", "joins"),
    [("pen", "820x1180@2", True), ("touch", "1180x820@2", False), ("pen", "390x844@3", False)],
)
def test_a_device_that_will_not_do_cannot_consent(db, pointer, screen, joins):
    Person(make_study(needs_pen=True, least_screen="1024 x 768").link()).consent(pointer=pointer, screen=screen)
    assert Participant.objects.exists() == joins


def test_settings_are_taken_as_people_paste_them(researcher, study):
    sona = "https://x.sona-systems.com/webstudy_credit.aspx?experiment_id=1&credit_token=ab&survey_code="
    typed = {"parameters": " id; ID ", "finish_url": f"{sona}XXXX", "least_screen": "768×1024", "owner": study.owner_id}
    researcher.post(f"/admin/studies/study/{study.id}/change/", FORM | typed)
    study.refresh_from_db()
    assert (study.parameters, study.finish_url, study.least_screen) == ("id", sona + "{id}", "1024 x 768")
    assert "/?id=%SURVEY_CODE%" in researcher.get(f"/admin/studies/study/{study.id}/links/").text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"finish_url": "javascript:alert(1)"}, "Give a whole address"),
        ({"finish_url": "https://example.org/{who}"}, "not among the URL parameters"),
        ({"parameters": "id={{x}}"}, "Give the names alone"),
        ({"least_screen": "large"}, "a width and a height"),
    ],
)
def test_bad_settings_are_explained(researcher, study, typed, message):
    assert message in researcher.post(f"/admin/studies/study/{study.id}/change/", FORM | typed).text
