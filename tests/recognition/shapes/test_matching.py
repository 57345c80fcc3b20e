import json
import re
from importlib.resources import files

import msgspec
import numpy as np
import pytest

from recognition.shapes import matching
from recognition.shapes.answers import Caption, Failure, Role, Shape
from recognition.shapes.language import load_vocabulary
from recognition.shapes.matching import DescriptionRecognizer
from tests.recognition.shapes.describing import describe, rule
from tests.recognition.shapes.sketches import box, dashes, pen, ring, shuffled, sides
from tests.shared import SHARED, needs_shared

HOUSES = (files("recognition.shapes") / "examples/houses.xml").read_bytes()
WALLS = box(0j, 160 + 120j)
GABLE = [0, 80 - 70j, 160]
LETTER_H = [pen(65 + 35j, 65 + 85j), pen(65 + 60j, 95 + 60j), pen(95 + 35j, 95 + 85j)]


def recognize(ink, xml=HOUSES):
    return DescriptionRecognizer(load_vocabulary([("test.xml", xml)])).recognize(ink)


def cast(shape):
    return {role.name: role.strokes for role in shape.components}


def reasons(shape):
    return [failure.message for failure in shape.failures]


def test_an_answer_is_json_even_where_numpy_worked_out_its_numbers():
    half = np.float64(0.5)
    parts = {"captions": [Caption("A", half, half, half)], "components": [Role("box", "Rectangle", [0], half)]}
    failures = [Failure("Type", ["box"], half, "")]
    shape = Shape(label="a", confidence=half, name="A", strokes=[0], lines=[], failures=failures, **parts)
    assert msgspec.json.decode(msgspec.json.encode(shape), type=Shape) == shape


FLAG = describe("Line", "Rectangle", constraints=rule("Coincident", (0, "TopMostEnd"), (1, "TopLeft")))
HUT = describe("Rectangle", "Triangle", constraints=rule("Above", 1, 0))
TEE = describe("Line", "Line", constraints=rule("Horizontal", 0) + rule("Coincident", (0, "Center"), (1, "TopMostEnd")))
T_INK = [pen(0, 200), pen(100, 100 + 200j)]
DOMINO = [pen(*box(0j, 240 + 110j)), pen(120, 120 + 110j)]


def test_the_answer_tells_which_strokes_played_which_component():
    best = recognize([pen(*WALLS), *sides(*GABLE)])[0]
    assert (best.label, best.name, best.failures, best.attributes) == ("house", "House", [], {"use": "dwelling"})
    assert cast(best) == {"walls": [0], "roof": [1, 2]}
    assert best.points["door"] == pytest.approx([280, 320], abs=2)
    assert best.confidence > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_stroke_order_changes_nothing(seed):
    ink = [*sides(*WALLS), pen(*GABLE)]
    mixed, order = shuffled(ink, seed)
    best = recognize(mixed)[0]
    assert best.confidence == recognize(ink)[0].confidence
    assert [order[i] for i in cast(best)["roof"]] == [4]


def test_one_stroke_can_play_several_components():
    best = recognize([pen(*WALLS, *GABLE[1:])])[0]
    assert (best.label, cast(best)) == ("house", {"walls": [0], "roof": [0]})


def test_any_description_that_is_a_roof_will_do():
    assert recognize([pen(*WALLS), pen(*ring(80, 80, -80, 0.5))])[0].label == "house"


def test_text_and_parts_of_a_component_take_part():
    best = recognize([pen(*WALLS), pen(*GABLE), *LETTER_H])[0]
    assert (best.label, cast(best)["sign"], best.captions[0].text) == ("hotel", [2, 3, 4], "H")


def test_a_near_miss_names_the_constraint_that_failed():
    shapes = recognize([pen(*WALLS), pen(*(np.array(GABLE) + 70 - 30j))])
    house = next(shape for shape in shapes if shape.label == "house")
    assert reasons(house) == ["The bottom centre of the roof should be at the top centre of the walls."]
    assert house.confidence < 0.5


def test_a_near_miss_names_the_component_that_is_missing():
    best = recognize([pen(*WALLS)])[0]
    assert (best.label, reasons(best)) == ("house", ["Missing: the roof."])


@pytest.mark.parametrize(
    ("ink", "label", "reason"),
    [
        ([*dashes(WALLS, 12), pen(*GABLE)], "house", "The walls should not be dashed."),
        ([pen(*ring(80 + 70j, 70, 70)), pen(*GABLE)], "house", "The walls should be a rectangle, not a circle."),
        (
            [pen(*WALLS), pen(0, 55 - 60j), pen(105 - 60j, 160)],
            "house",
            "In the roof, the top end of the left line should be at the top end of the right line.",
        ),
        ([pen(*WALLS), pen(*GABLE), pen(65 + 35j, 65 + 85j, 98 + 85j)], "hotel", "The sign should read H, not L."),
    ],
)
def test_a_near_miss_names_its_real_cause(ink, label, reason):
    assert reasons(next(shape for shape in recognize(ink) if shape.label == label)) == [reason]


def test_a_dash_is_not_taken_out_of_its_row():
    best = recognize([pen(0, 200), *dashes([100, 100 + 200j], 4)], TEE)[0]
    assert reasons(best) == ["Line c1 should not be dashed."]


@pytest.mark.parametrize(
    ("xml", "ink", "strokes"),
    [
        (FLAG, [pen(0, 250j), pen(0, 120, 120 + 80j, 80j)], [[0], [0, 1]]),
        (FLAG, [pen(250j, 0, 120, 120 + 80j, 80j)], [[0], [0]]),
        (HUT, [pen(*WALLS), pen(*GABLE)], [[0], [0, 1]]),
        (HUT, [pen(-50, 80 - 90j, 210, -50), pen(0, 120j, 160 + 120j, 160)], [[0, 1], [0]]),
        (describe("Rectangle", "Rectangle", constraints=rule("LeftOf", 0, 1)), DOMINO, [[0, 1], [0, 1]]),
        (describe(*["Line"] * 3, constraints=rule("Collinear", 0, 1) + rule("Vertical", 2)), T_INK, [[0], [0], [1]]),
    ],
    ids=["flag", "flag in one stroke", "roof on walls", "walls under eaves", "two boxes", "one line as two"],
)
def test_components_can_share_or_divide_a_line(xml, ink, strokes):
    best = recognize(ink, xml)[0]
    assert (best.failures, list(cast(best).values())) == ([], strokes)
    assert best.confidence > 0.8


@pytest.mark.parametrize(
    "ink",
    [[pen(0, 100, 100 + 200j, 100, 200)], [pen(0, 200, 100, 100 + 200j)], [*T_INK, pen(102, 102 + 200j)]],
)
def test_going_over_a_line_again_is_no_stray_ink(ink):
    best = recognize(ink, TEE)[0]
    assert (best.failures, best.strokes) == ([], list(range(len(ink))))
    assert best.confidence > 0.8


@pytest.mark.parametrize("types", [("Rectangle", "Line"), ("Rectangle", "Rectangle")])
def test_every_component_needs_some_ink_of_its_own(types):
    assert [each.constraint for each in recognize([pen(*WALLS)], describe(*types))[0].failures] == ["Drawn"]


def test_half_of_a_line_does_not_make_a_cross_a_tee():
    best = recognize([pen(-100, 100), pen(-100j, 100j)], TEE)[0]
    assert reasons(best) == ["Line c1 should stop at the other line, not run past it."]


def test_a_threshold_multiplier_loosens_a_constraint():
    level = '<constraint name="Horizontal" thresholdMultiplier="{}"><param component="c0"/></constraint>'
    strict, loose = (recognize([pen(0, 100 + 45j)], describe("Line", constraints=level.format(m)))[0] for m in (1, 2))
    assert (len(strict.failures), len(loose.failures)) == (1, 0)


def test_a_box_of_four_strokes_is_found_under_its_diagonals():
    ink = [*sides(*WALLS), pen(0, 160 + 120j), pen(160, 120j)]
    assert cast(recognize(ink, describe("Rectangle", "Line", "Line"))[0])["c0"] == [0, 1, 2, 3]


def test_an_arrow_of_two_strokes_is_one_component():
    ink = [pen(*ring(0, 40, 40)), pen(45, 200), pen(175 - 18j, 200, 175 + 18j)]
    assert cast(recognize(ink, describe("Circle", "Arrow"))[0]) == {"c0": [0], "c1": [1, 2]}


def test_stray_ink_lowers_the_confidence():
    house = [pen(*WALLS), pen(*GABLE)]
    assert recognize([*house, pen(*ring(300, 50, 50))])[0].confidence < 0.7 * recognize(house)[0].confidence


def test_messy_ink_costs_a_bounded_number_of_checks(monkeypatch):
    calls, check = [], matching.check
    monkeypatch.setattr(matching, "check", lambda *args: calls.append(1) or check(*args))
    pair = '<constraint name="Connected"><param component="c{}"/><param component="c{}"/></constraint>'
    xml = describe(*["Line"] * 12, constraints="".join(pair.format(i, i + 1) for i in range(11)))
    shapes = recognize(list(np.random.default_rng(0).uniform(0, 500, (300, 6, 2))), xml)
    assert 0 < len(calls) < matching.MOST_STEPS
    assert all(shape.confidence < 0.1 for shape in shapes)
    json.dumps(msgspec.to_builtins(shapes), allow_nan=False)


@needs_shared
def test_figure_4_1_loads_unchanged_and_matches():
    thesis = next((SHARED / "papers").glob("000_*.txt")).read_text()
    xml = re.search(r"<\?xml[^>]*>\s*<shapeDefinition.*?</shapeDefinition>", thesis, re.DOTALL)[0].encode()
    assert load_vocabulary([("armor.xml", xml)]).warnings == ["armor.xml, line 8: the SIDC has 16 characters, not 15"]
    best = recognize([*dashes(box(0j, 240 + 160j), 14), pen(*ring(120 + 80j, 70, 35))], xml)[0]
    assert (best.label, best.failures, cast(best)["ellipse"]) == ("023_F_X_A_X_armor", [], [14])
    assert best.points["PT.1"] == pytest.approx([320, 280], abs=4)


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        ([pen(*box(-120 - 80j, 120 + 80j))], "Dashed rectangle c0 should be dashed."),
        (dashes([-140j, 150, 140j, -150, -140j], 12), "should be a dashed rectangle, not a dashed diamond."),
    ],
)
def test_the_wrong_frame_is_named_and_not_called_missing(frame, reason):
    xml = describe("Dash_Rectangle", "Ellipse", constraints=rule("Contains", 0, 1))
    (message,) = reasons(recognize([*frame, pen(*ring(0, 70, 35))], xml)[0])
    assert message.endswith(reason)
