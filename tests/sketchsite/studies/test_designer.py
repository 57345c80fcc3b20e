import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from sketchsite.studies.design.editing import add_block
from sketchsite.studies.design.experiment import example_experiment
from sketchsite.studies.design.file import DesignError, read_design, write_design
from sketchsite.studies.models import Prompt, Study
from tests.sketchsite.studies.people import Person

EMPTY = {"sketchsite_design": 1, "study": {"title": "T"}}


@pytest.fixture
def post(researcher, study):
    return lambda page, **form: researcher.post(f"/admin/studies/study/{study.id}/{page}/", form, follow=True)


def questions(*items):
    fields = {f"items-{index}-{name}": value for index, item in enumerate(items) for name, value in item.items()}
    return {"items-TOTAL_FORMS": len(items), "items-INITIAL_FORMS": 0, **fields}


def test_a_questionnaire_keeps_what_each_kind_needs_and_names_its_items(post, study):
    typed = [
        {
            "text": "How easy was it, all in all?",
            "kind": "likert",
            "points": 7,
            "choices": "left over",
            "required": "on",
        },
        {"text": "Hand?", "kind": "choice", "choices": "Left\r\n\r\n Right "},
        {"text": "Hand?", "kind": "slider"},
    ]
    post("blocks/new/questionnaire", title="After", **questions(*typed))
    assert study.blocks.last().items == [
        {"name": "how_easy_was_it", "kind": "likert", "text": typed[0]["text"], "required": True, "points": 7},
        {"name": "hand", "kind": "choice", "text": "Hand?", "choices": ["Left", "Right"]},
        {"name": "hand_2", "kind": "slider", "text": "Hand?", "least": 0, "most": 100},
    ]


def test_a_faulty_block_is_not_saved_and_keeps_what_was_typed(post, study):
    page = post("blocks/new/questionnaire", title="drawing", **questions({"text": "Which?", "kind": "choice"})).text
    assert [words for words in ("Another is called", "Give the choices", "Which?") if words not in page] == []
    assert study.blocks.count() == 1


def test_of_a_standard_scale_only_the_wording_can_change(post, study):
    reworded = [{"text": f"Frage {number}", "kind": "text", "points": 3, "low": "nein"} for number in range(10)]
    post("blocks/new/sus", title="SUS", confirmed="on", **questions(*reworded))
    block = study.blocks.get(scale="sus", confirmed=True)
    assert block.items[9] == {"name": "sus_10", "kind": "likert", "text": "Frage 9", "required": True, "low": "nein"}


def test_a_double_tap_moves_a_block_once_and_adds_two_conditions(post, study):
    page = [add_block(study, "page") for _ in range(2)][-1]
    study.prompts.update(graph="A - B")
    for _ in range(2):
        post("design/arrange", move=f"{page.id}:1")
        post("design/arrange", compare="")
    assert list(study.blocks.all()).index(page) == 1
    assert list(study.conditions.values_list("feedback", flat=True)) == [True, False]
    assert ["tap it" in each.text for each in study.conditions.all()] == [True, False]


def test_conditions_are_fixed_once_someone_has_them_but_not_by_a_preview(post, study, researcher):
    first, second, _ = [study.conditions.create(name=name) for name in "abc"]
    Person(f"/study/{study.id}/preview/?place=2", client=researcher).consent()
    post(f"conditions/{first.id}", delete="")
    Person(study.link()).consent()
    post(f"conditions/{second.id}", delete="")
    post("conditions/new", name="d", all_prompts="on")
    post("design/arrange", assignment="between")
    assert ([each.name for each in study.conditions.all()], Study.objects.get().assignment) == (["b", "c"], "within")


def test_a_design_comes_back_the_same_as_a_draft_of_its_importers(researcher):
    study = example_experiment(None)
    study.conditions.filter(keep_prompt=False).update(all_prompts=False, time_limit=30)
    for condition in study.conditions.all():
        condition.prompts.set([study.prompts.last()])
    Study.objects.update(parameters="id", cap=8, least_screen="1024 x 768")
    design = write_design(Study.objects.get(id=study.id))
    upload = SimpleUploadedFile("design.json", design.decode().encode("utf-16"))
    researcher.post("/admin/studies/study/from-design/", {"design": upload, "slug": "copy"})
    copy = Study.objects.get(slug="copy", owner=researcher.user, state="draft")
    assert write_design(copy) == design
    assert [bytes(each.picture) for each in copy.prompts.all()] == [bytes(each.picture) for each in study.prompts.all()]


def test_the_commands_export_and_import_a_design_and_overwrite_nothing(study, tmp_path, transactional_db):
    def run(*arguments):
        call_command("study", *arguments, stderr=(said := io.StringIO()))
        return said.getvalue()

    study.blocks.update(recogniser="someone-elses")
    run("export", "shapes", "--to", "design", "--out", tmp_path / "design.json")
    assert "“someone-elses” is not available" in run("import", "copy", tmp_path / "design.json")
    assert Study.objects.get(slug="copy").blocks.get().recogniser == ""
    with pytest.raises(CommandError, match="already called"):
        run("import", "shapes", tmp_path / "design.json")


def test_a_design_may_be_pasted_and_typed_in_any_letter_case(db):
    typed = json.dumps(EMPTY | {"Blocks": [{"Kind": " Trials", "title": "A", "order": "LATIN", "quota": "3"}]})
    read_design(f"```json\n{typed}\n```".encode(), study := Study(slug="new"), {})
    assert study.blocks.values_list("kind", "title", "order", "quota").get() == ("trials", "A", "latin", 3)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sketchsite_design": 2}, "newer release"),
        ({"study": {"title": "T", "finish_url": "javascript:x"}}, "study: finish_url"),
        ({"study": {"title": "T", "needs_pen": "no way"}}, "needs_pen"),
        ({"blocks": [{"kind": "trials", "title": "A", "repetitons": 2}]}, "block 1: “repetitons”"),
        ({"blocks": [{"kind": "trials", "title": "A", "prompts": [3]}]}, "no prompt 3"),
        ({"blocks": [{"kind": "questionnaire", "title": "A", "scale": "iq"}]}, "sus, tlx"),
        ({"conditions": [{"name": "a"}, {"name": "A"}]}, "condition 2: name"),
        ({"prompts": [{"label": "a", "picture": "PHN2Zy8+"}]}, "prompt 1: This is not a whole PNG"),
    ],
)
def test_a_bad_design_is_named_and_leaves_nothing(db, changes, message):
    with pytest.raises(DesignError, match=message):
        read_design(json.dumps(EMPTY | changes).encode(), Study(slug="new"), {})
    assert (Study.objects.count(), Prompt.objects.count()) == (0, 0)
