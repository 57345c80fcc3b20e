import numpy as np
import pytest

from recognition.coa.catalogue import entries
from recognition.ink.geometry import resample
from sketchsite.symbols import answers, choices, gallery
from tests.recognition.shapes.describing import describe, rule


def read(choice, picture):
    ink = [resample(3.0 * np.array(stroke), 4 * len(stroke) + 40) + 100 for stroke in picture]
    symbols = choice.reader()(ink, answers.Memory()).symbols
    return [each.candidates[each.reading] for each in symbols if each.reading is not None]


def pictures(groups):
    return {each.name: each.picture for group in groups for each in group.classes}


SHAPES, COA, HOUSES = choices.BUILT_IN


def test_the_picture_of_every_shape_is_read_as_that_shape():
    for name, picture in pictures(gallery.shapes()).items():
        assert [each["name"] for each in read(SHAPES, picture)] == [name]


def test_every_icon_and_graphic_has_a_picture():
    assert sum(len(group.classes) for group in gallery.map_symbols()[1:]) == len(entries())
    assert all(pictures(gallery.map_symbols()).values())


def test_the_pictures_of_frames_and_marks_are_read_as_their_names():
    for name, picture in pictures(gallery.map_symbols()[:1]).items():
        (reading,) = read(COA, picture)
        assert name.lower() in reading["name"].partition("(")[2]


def test_the_near_misses_have_one_failure_each():
    for picture in pictures([choices.HOUSE_MISSES]).values():
        assert [(each["label"], len(each["failures"])) for each in read(HOUSES, picture)] == [("house", 1)]


def test_a_guide_has_a_picture_and_the_rules_in_words(client, db):
    guide = client.get("/symbols/houses/guide/", {"label": "hotel"}).json()
    assert (guide["parts"], guide["rules"]) == (
        "house, sign (the text H)",
        ["The walls of the house should contain the sign."],
    )
    assert [each["label"] for each in read(HOUSES, guide["picture"])] == ["hotel"]


def test_a_description_that_cannot_be_drawn_has_only_words(client, upload):
    page = upload({"odd.xml": describe("Line", constraints=rule("Horizontal", 0) + rule("Vertical", 0))}, "described")
    guide = client.get(f"/symbols/{page.context['vocabulary'].slug}/guide/", {"label": "figure"}).json()
    assert (guide["picture"], len(guide["rules"])) == (None, 2)


@pytest.mark.parametrize("slug", ["houses", "shapes"])
def test_there_is_no_guide_to_what_is_not_described(slug, client, db):
    assert client.get(f"/symbols/{slug}/guide/", {"label": "barn"}).status_code == 422
