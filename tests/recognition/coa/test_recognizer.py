import json

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.coa.catalogue import symbols
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.files import read_samples
from recognition.ink.plane import middle, to_path
from tests.recognition.coa.sketches import CROSS, DIAMOND, FRAME, TRACK, axis_of_advance, unit, write
from tests.recognition.shapes.sketches import T, box, dashes, pen, ring, scribble, shuffled, sides, star
from tests.shared import SHARED, needs_shared

BLOB = ring(0, 200, 140) * (1 + 0.08 * np.sin(6 * np.pi * T))
WINDING = 500 * T + 40j * np.sin(2 * np.pi * T)
U_TURN = np.concatenate(
    (
        np.linspace(300, 0, 40) + 120j,
        ring(0, -120, -120, 1)[120:],
        ring(0, -120, -120, 0.25),
        np.linspace(0, 200, 30) - 120j,
    )
)
SKETCHES = {
    "057_F_X_P_X_infantry": unit(),
    "057_F_CO_P_X_infantry": [*unit(), pen(-75j, -105j)],
    "023_H_BN_P_X_armor": [pen(*DIAMOND), pen(*TRACK), pen(-10 - 105j, -10 - 130j), pen(10 - 105j, 10 - 130j)],
    "023_F_PLT_A_X_armor": [*dashes(FRAME, 14), pen(*TRACK), *(pen(x - 80j, x + 1 - 80j) for x in (-25, 0, 25))],
    "061_F_BDE_P_REI_infantryMechanized": [
        *unit(),
        pen(*TRACK),
        pen(-12 - 75j, 12 - 105j),
        pen(12 - 75j, -12 - 105j),
        pen(110 - 50j, 140 - 50j),
        pen(125 - 65j, 125 - 35j),
    ],
    "072_F_X_P_RED_fieldArtillery": [*sides(*FRAME), scribble(0, 18), pen(110 - 50j, 140 - 50j)],
    "109_F_X_P_X_combatSupportLawEnforcementMilitaryPolice": [pen(*FRAME), *write("MP", 0, 45)],
    "136_F_X_P_X_combatServiceSupportHqTAC": [pen(*FRAME), pen(-90 + 60j, -90 + 170j), *write("TAC", 0, 40)],
    "216_F_X_P_X_maneuverGeneralDecisionPoint": sides(*star(0, 100)),
    "200_F_X_P_X_taskBlock": [pen(0, 200j), pen(-80 + 200j, 80 + 200j), *write("B", 100j, 30)],
    "223_F_X_P_X_maneuverGeneralPhaseLine": [pen(*WINDING), *write("PL RED", 40 - 50j, 28)],
    "220_F_BN_P_X_maneuverGeneralBoundary": [
        pen(0, 220),
        pen(280, 500),
        pen(242 - 18j, 242 + 18j),
        pen(258 - 18j, 258 + 18j),
    ],
    "225_F_X_A_X_maneuverGeneralAssemblyArea": [*dashes(BLOB, 20), *write("AA", 0, 45)],
    "225_H_X_P_X_maneuverGeneralAssemblyArea": [pen(*BLOB), *write("AA", 0, 45), *write("ENY", 190j, 30)],
    "233_F_CO_P_X_maneuverDefenseBattlePosition": [pen(*BLOB), pen(110j, 150j)],
    "221_F_X_P_X_maneuverGeneralForwardLineOfTroops": [
        pen(*np.concatenate([ring(60 * i, -30, -30, 0.5) for i in range(8)]))
    ],
    "241_F_X_P_X_maneuverOffenseAxisOfAdvanceGroundSupportAttack": axis_of_advance(WINDING),
    "239_F_X_P_X_maneuverOffenseAxisOfAdvanceGroundMainAttack": axis_of_advance(U_TURN, main=True),
}


@pytest.fixture(scope="module")
def recognizer():
    return CoaRecognizer()


@pytest.mark.parametrize("first_stage", ["shipped", None])
@pytest.mark.parametrize("label", SKETCHES)
def test_every_family_is_recognised(label, first_stage):
    assert CoaRecognizer(first_stage=first_stage).recognize(SKETCHES[label])[0].label == label


def test_a_zigzag_in_several_strokes_is_followed_from_its_head(recognizer):
    teeth = np.linspace(40, 400, 19) + 40j * (-1) ** np.arange(19)
    pieces = [pen(*(teeth[i : i + 3] + 3j * (-1) ** (i // 2))) for i in range(0, 18, 2)]
    ink = [*pieces, pen(teeth[-1], 410, 470), pen(440 - 25j, 470, 440 + 25j)]
    assert recognizer.recognize(ink)[0].label == "202_F_X_P_X_taskFix"


def test_a_shaft_stops_at_a_tail_drawn_in_one_stroke(recognizer):
    tail = pen(0, -35 - 30j, -120 - 30j, -120 + 30j, -35 + 30j, 0)
    head = pen(400, 365 - 35j, 335 - 35j, 368, 335 + 35j, 365 + 35j, 400)
    best = recognizer.recognize([tail, head, *dashes([5, 375], 9)])[0]
    assert best.label == "203_F_X_P_X_taskFollowAndAssume"
    assert 0 in next(role.strokes for role in best.components if role.name == "tail")


def test_a_word_at_a_dashed_head_is_not_taken_for_its_dashes(recognizer):
    rails = [dash for side in (-35j, 35j) for dash in dashes([side, 400 + side], 9)]
    head = dashes([400 - 35j, 400 - 70j, 470, 400 + 70j, 400 + 35j], 8)
    best = recognizer.recognize([*rails, *head, *write("CATK", 385, 24)])[0]
    assert best.label == "298_F_X_P_X_taskCounterattack"


def test_close_crosses_are_wire(recognizer):
    ink = [pen(x - arm, x + arm) for x in range(0, 400, 50) for arm in (20 + 22j, 20 - 22j)]
    assert recognizer.recognize(ink)[0].label == "000_F_X_P_X_mobilitySurvivabilityObstacleWire"


def test_a_plain_zigzag_is_not_wire(recognizer):
    shapes = recognizer.recognize([pen(*(25 * np.arange(17) - 35j * (np.arange(17) % 2)))])
    assert sum(shape.confidence for shape in shapes if shape.label.endswith("Wire")) < 0.1


def test_an_answer_has_a_name_a_code_and_the_strokes_of_each_part(recognizer):
    best = recognizer.recognize(SKETCHES["061_F_BDE_P_REI_infantryMechanized"])[0]
    assert (best.name, best.sidc) == ("Infantry, mechanized (friendly brigade, reinforced)", "SFGPUCIZ---H---")
    assert {role.name: role.strokes for role in best.components} == {
        "frame": [0], "falling": [1], "rising": [2], "track": [3], "echelon": [4, 5], "strength": [6, 7],
    }  # fmt: skip
    assert [caption.text for caption in best.captions] == ["(+)"]


def test_the_clean_frame_lies_on_the_ink_and_is_dashed_when_anticipated(recognizer):
    frame = recognizer.recognize(SKETCHES["023_F_PLT_A_X_armor"])[0].lines[0]
    assert frame.style == "dashed"
    assert np.ravel(frame.points[:3]) == pytest.approx([110, 140, 290, 140, 290, 260], abs=4)


def test_a_decision_graphic_tells_what_it_holds(recognizer):
    rise, zigzag = np.linspace(0, 1, 12), np.resize([0, 1], 12)
    filled = [pen(*box(-70 - 15j, -35 + 15j)), pen(*(-70 - 15j + 35 * rise + 30j * zigzag))]
    marks = [*filled, pen(*box(-20 - 15j, 15 + 15j)), *sides(30 + 15j, 50 - 18j, 70 + 15j, 30 + 15j)]
    best = recognizer.recognize([pen(*FRAME), pen(-75j, -105j), *marks])[0]
    assert best.label == "000_F_CO_P_X_decisionGraphic"
    assert best.attributes["composition"] == "1 filled rectangle, 1 rectangle, 1 triangle"


def test_a_line_keeps_its_name(recognizer):
    best = recognizer.recognize(SKETCHES["223_F_X_P_X_maneuverGeneralPhaseLine"])[0]
    assert (best.name, best.attributes["designation"]) == ("Phase line RED (friendly)", "RED")


def test_a_staff_makes_any_unit_a_headquarters(recognizer):
    best = recognizer.recognize([*unit(), pen(-90 + 60j, -90 + 170j)])[0]
    assert (best.name, best.sidc) == ("Infantry (friendly headquarters)", "SFGPUCI---A----")


def test_a_runner_up_says_what_it_lacks():
    shapes = CoaRecognizer(first_stage=None).recognize([pen(*FRAME), pen(*CROSS[1])])
    assert (shapes[0].label, shapes[0].failures) == ("089_F_X_P_X_reconnaissance", [])
    assert any(failure.constraint == "Drawn" for shape in shapes[1:] for failure in shape.failures)


@pytest.mark.parametrize("label", ["023_F_PLT_A_X_armor", "223_F_X_P_X_maneuverGeneralPhaseLine"])
def test_stroke_order_and_direction_change_nothing(recognizer, label):
    plain, mixed = (recognizer.recognize(ink) for ink in (SKETCHES[label], shuffled(SKETCHES[label])[0]))
    assert [(each.label, each.confidence) for each in plain] == [(each.label, each.confidence) for each in mixed]


def test_the_first_stage_answers_when_sure_and_passes_on_when_not(recognizer):
    stages = [recognizer.recognize(ink)[0].attributes["stage"] for ink in (unit(), axis_of_advance(U_TURN))]
    assert stages == ["statistical", "geometric"]


def test_the_letters_decide_between_points_that_the_first_stage_confuses(recognizer, monkeypatch):
    release, _ = symbols()["218_F_X_P_X_maneuverGeneralReleasePoint"]
    monkeypatch.setattr("recognition.coa.recognizer.leading_entries", lambda *_: {release: 1.0})
    ink = [pen(*box(-40 - 80j, 40 + 25j)), pen(-40 + 25j, 80j, 40 + 25j), *write("SP", -50j, 24)]
    assert recognizer.recognize(ink)[0].name == "Start point (friendly)"


def test_each_clean_letter_lies_on_its_handwriting(recognizer):
    letters = [write(letter, x, 40) for letter, x in zip("ATK", (-60, 10, 55), strict=True)]
    captions = recognizer.recognize([pen(*BLOB), *(stroke for letter in letters for stroke in letter)])[0].captions
    assert [caption.text for caption in captions] == ["A", "T", "K"]
    for caption, letter in zip(captions, letters, strict=True):
        assert complex(caption.x, caption.y) == pytest.approx(middle(to_path(np.concatenate(letter))), abs=2)


def test_the_clean_strength_lies_on_its_sign(recognizer):
    sign = [pen(135 - 70j, 165 - 70j), pen(150 - 85j, 150 - 55j)]
    (caption,) = recognizer.recognize([*unit(), *sign])[0].captions
    assert complex(caption.x, caption.y) == pytest.approx(middle(to_path(np.concatenate(sign))), abs=2)


def test_a_tangle_is_no_symbol(recognizer):
    shapes = recognizer.recognize(list(np.random.default_rng(0).uniform(0, 300, (6, 7, 2))))
    assert sum(shape.confidence for shape in shapes) < 0.2


@pytest.mark.parametrize("ink", [[], [np.empty((0, 2))], [np.array([[3.0, 4.0]])]])
def test_no_ink_or_a_tap_has_no_answer(recognizer, ink):
    assert recognizer.recognize(ink) == []


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.lists(st.tuples(*[st.integers(0, 300)] * 2), min_size=1, max_size=6), min_size=1, max_size=8))
def test_any_ink_gets_finite_answers(recognizer, strokes):
    shapes = recognizer.recognize([np.array(stroke, dtype=float) for stroke in strokes])
    assert sum(shape.confidence for shape in shapes) <= 1 + 1e-9
    json.dumps(msgspec.to_builtins(shapes), allow_nan=False)


@needs_shared
def test_the_real_sketch_is_a_targeted_area_of_interest_named_cav(recognizer):
    best = recognizer.recognize(next(read_samples([SHARED / "files/srl-area-of-interest.xml"])).strokes)[0]
    assert (best.name, best.sidc) == ("Targeted area of interest CAV (friendly)", "GFGPSAT-------X")
