import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from recognition.ink.formats import jsonl
from sketchsite.classroom.models import Lesson
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Prompt, Study
from sketchsite.studies.questionnaires.items import Item
from tests.sketchsite.studies.people import Person, ask_first, downloaded, make_study, sample, signed_in

STUDIES, PROMPTS = "/admin/studies/study/", "/admin/studies/prompt/"
FORM = {
    "title": "Arrows",
    "slug": "arrows",
    "consent_text": "First line\r\nSecond line",
    "entry": "shared",
    "_save": "Save",
}
PAGES = ["open", "close", "links", "relink", "invitations", "prompts", "import", "export", "delete"]


def photo(name="ring.jpg"):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretCamera"
    Image.new("RGB", (2000, 1000), "white").save(file := io.BytesIO(), "JPEG", exif=exif)
    return SimpleUploadedFile(name, file.getvalue())


def add_prompt(client, study, **fields):
    return client.post(f"{PROMPTS}add/", {"study": study.id, "label": "new", "position": 0, **fields})


def test_a_study_belongs_to_its_maker_and_versions_only_a_changed_consent(researcher):
    page = researcher.post(f"{STUDIES}add/", FORM).url
    study = Study.objects.get(slug="arrows", owner=researcher.user, state="draft")
    for text in (FORM["consent_text"], "Another text"):
        assert researcher.post(page, FORM | {"consent_text": text, "owner": researcher.user.id}).status_code == 302
    assert [each.text for each in study.consents.order_by("version")] == ["First line\nSecond line", "Another text"]


def test_a_study_opens_only_when_it_has_prompts(researcher):
    study = make_study((), "empty", state="draft", owner=researcher.user)
    assert "It has no prompts" in researcher.post(f"{STUDIES}{study.id}/open/", follow=True).text
    researcher.post(f"{STUDIES}{study.id}/prompts/", {"pasted": "ring"})
    assert study.link() in researcher.post(f"{STUDIES}{study.id}/open/", follow=True).text
    assert Person(study.link()).start().row


def test_a_replaced_link_stops_working(researcher, study, client):
    researcher.post(f"{STUDIES}{study.id}/relink/")
    assert client.get(study.link()).status_code == 404


def test_single_use_links_download_until_they_are_used(researcher, study):
    researcher.post(f"{STUDIES}{study.id}/links/", {"count": 3})
    _, first, *others = researcher.get(f"{STUDIES}{study.id}/invitations/").text.split()
    Person(first).consent()
    assert researcher.get(f"{STUDIES}{study.id}/invitations/").text.split()[1:] == others


def test_prompts_in_bulk_keep_their_order_and_are_not_doubled(researcher, study):
    for _ in range(2):
        table = SimpleUploadedFile("prompts.csv", b'label,text,graph\nz,Zed,\npair,,"A - B 3\nB - C 4"')
        researcher.post(f"{STUDIES}{study.id}/prompts/", {"table": table, "images": [photo("z.jpg"), photo("y.jpg")]})
    assert list(study.prompts.values_list("label", "picture_type"))[3:] == [
        ("z", "image/jpeg"),
        ("pair", "image/svg+xml"),
        ("y", "image/jpeg"),
    ]


def test_one_bad_row_adds_nothing_and_keeps_what_was_pasted(researcher, study):
    page = researcher.post(f"{STUDIES}{study.id}/prompts/", {"pasted": "label,graph\nfine,\nbad,{"}).text
    assert "Line 3: The graph cannot be read" in page
    assert "fine," in page
    assert study.prompts.count() == 3


def test_an_uploaded_photo_is_upright_small_and_without_its_metadata(researcher, study):
    add_prompt(researcher, study, upload=photo())
    served = researcher.get(f"{PROMPTS}{study.prompts.last().id}/picture/").content
    assert Image.open(io.BytesIO(served)).size == (450, 900)
    assert b"SecretCamera" not in served


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"upload": SimpleUploadedFile("a.png", b"<svg><script/></svg>")}, "not a whole PNG"),
        ({"example": "[[]]"}, "a list of strokes"),
        ({"example": "[[[1,2]]]", "graph": "A - B"}, "Choose one"),
    ],
)
def test_a_bad_picture_is_refused(researcher, study, fields, message):
    assert message in add_prompt(researcher, study, **fields).text


def test_a_drawn_example_survives_an_edit_of_the_text(researcher, study):
    add_prompt(researcher, study, example="[[[1,2],[30.5,40]]]")
    page = f"{PROMPTS}{study.prompts.last().id}/change/"
    researcher.post(page, {"label": "new", "text": "Copy it", "position": 9, "example": "[[[1, 2], [30.5, 40]]]"})
    prompt = study.prompts.last()
    assert (prompt.text, prompt.picture_type) == ("Copy it", "image/svg+xml")


def test_a_prompt_that_was_given_keeps_its_label_and_cannot_be_deleted(researcher, study):
    Person(study.link()).consent()
    page = f"{PROMPTS}{study.prompts.first().id}"
    researcher.post(f"{page}/change/", {"label": "other", "position": 0})
    assert "participants were given it" in researcher.post(f"{page}/delete/", {"post": "yes"}).text
    assert study.prompts.first().label == "circle"


def test_a_preview_does_not_hold_a_prompt_back(researcher, study):
    Person(f"/study/{study.id}/preview/", client=researcher).consent()
    researcher.post(f"{PROMPTS}{study.prompts.first().id}/delete/", {"post": "yes"})
    assert study.prompts.count() == 2


def test_an_upload_takes_the_good_lines_and_names_the_bad(researcher, study):
    file = SimpleUploadedFile("ink.jsonl", jsonl.write(sample()) + b"nonsense\n")
    page = researcher.post(f"{STUDIES}{study.id}/import/", {"ink_files": [file]}, follow=True).text
    assert "Added 1 sketch." in page
    assert "ink.jsonl, line 2" in page


def test_the_download_is_streamed_with_a_data_sheet_and_the_answers(researcher, study):
    ask_first(study, Item("job", "text", "Job?"))
    Person(study.link()).start(job="=1+1")
    import_samples(study, [sample(), sample("star")])
    response = researcher.post(f"{STUDIES}{study.id}/export/", {"format": "inkml"})
    assert response.is_async
    archive = downloaded(response)
    assert archive.namelist() == ["datasheet.txt", "participants.csv", "sketches/000001.inkml", "sketches/000002.inkml"]
    assert "Sketches: 2," in archive.read("datasheet.txt").decode()
    assert archive.read("participants.csv").decode().endswith("Version 1,no,'=1+1\r\n")


def test_another_researcher_finds_nothing_of_the_study(researcher, study):
    import_samples(study, [sample()])
    add_prompt(researcher, study, example="[[[1,2]]]")
    stranger, prompt = signed_in("other", "Researchers"), study.prompts.last()
    for model in ("study", "prompt", "participant"):
        page = stranger.get(f"/admin/studies/{model}/")
        assert (page.context["cl"].result_count, "Shapes" in page.text) == (0, False)
    for page in PAGES[:-1]:
        assert stranger.post(f"{STUDIES}{study.id}/{page}/").status_code == 404
    for page in (f"{PROMPTS}{prompt.id}/picture/", f"/study/{study.id}/preview/"):
        assert stranger.get(page).status_code == 404
    assert "valid choice" in add_prompt(stranger, study).text
    study.researchers.add(stranger.user)
    assert stranger.get(f"{STUDIES}{study.id}/export/").status_code == 200


@pytest.mark.parametrize("group", ["Reviewers", "Researchers"])
def test_one_who_only_reviews_a_study_can_look_but_not_change_delete_or_export(study, group):
    import_samples(study, [sample()])
    reviewer, prompt = signed_in("reviewer", group), study.prompts.first()
    study.reviewers.add(reviewer.user)
    assert study.token not in reviewer.get(f"{STUDIES}{study.id}/change/").text
    assert reviewer.get(f"{STUDIES}?token__startswith=a").status_code == 400
    assert reviewer.get(f"{PROMPTS}{prompt.id}/change/").status_code == 200
    assert {reviewer.post(f"{STUDIES}{study.id}/{page}/").status_code for page in [*PAGES, "change"]} == {403}
    for page, id in [(STUDIES, study.id), (PROMPTS, prompt.id)]:
        for action in ("delete_selected", "set_aside"):
            reviewer.post(page, {"action": action, "_selected_action": id, "post": "yes"})
    assert Prompt.objects.filter(in_use=True).count() == 3
    assert ">ada<" not in reviewer.get("/admin/studies/participant/").text


@pytest.mark.parametrize("model", ["study", "prompt", "participant"])
def test_a_list_takes_as_many_queries_however_long_it_is(researcher, model):
    counts = []
    for number in range(2):
        study = make_study(slug=f"more-{number}", owner=researcher.user)
        import_samples(study, [sample(writer=str(writer)) for writer in range(3)])
        with CaptureQueriesContext(connection) as queries:
            assert researcher.get(f"/admin/studies/{model}/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.django_db(transaction=True)
def test_the_demo_makes_its_open_studies_and_its_class_once(client):
    for _ in range(2):
        call_command("demo", stdout=io.StringIO())
    study = Study.objects.get(is_example=True, slug="example")
    assert (study.drawings.count(), Lesson.objects.count(), Study.objects.count()) == (108, 1, 2)
    assert "Example" in client.get(study.link()).text
