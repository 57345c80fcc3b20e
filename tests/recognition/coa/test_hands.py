"""One symbol as different hands and devices make it."""

import numpy as np
import pytest

from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.plane import spaced, to_path, to_points
from tests.recognition.coa.sketches import CROSS, DIAMOND, FRAME, TRACK, axis_of_advance, unit, write
from tests.recognition.shapes.sketches import T, box, dashes, pen, ring, sides

BENT = [0, 180 + 60j, 330 - 20j, 520 + 40j]


def label(ink):
    return CoaRecognizer().recognize(ink)[0].label


def cross(centre, arm):
    return [pen(centre - each, centre + each) for each in (arm, arm.conjugate())]


@pytest.mark.parametrize("scale", [1e-6, 1e7])
def test_the_unit_of_length_changes_nothing(scale):
    assert label([scale * stroke for stroke in unit()]) == "057_F_X_P_X_infantry"


def test_corners_alone_are_enough_points():
    ink = [to_points(np.array(path, dtype=complex)) for path in (FRAME, *CROSS, [-75j, -105j])]
    assert label(ink) == "057_F_CO_P_X_infantry"


def test_a_small_dashed_area_in_whole_pixels_is_followed():
    ink = [*dashes(ring(0, 220, 150), 20), *write("EA", 0, 55)]
    pixels = [to_points(spaced(0.35 * to_path(stroke), 0.5)).round() for stroke in ink]
    assert label(pixels) == "226_F_X_A_X_maneuverGeneralEngagementArea"


def test_a_cross_made_in_one_stroke_is_no_dot():
    assert label([*unit(), pen(-12 - 100j, 12 - 72j, -12 - 72j, 12 - 100j)]) == "057_F_BDE_P_X_infantry"


def test_an_echelon_may_be_wider_than_the_frame():
    marks = [stroke for x in (-75, 0, 75) for stroke in cross(x - 100j, 28 + 28j)]
    assert label([*unit(), *marks]) == "057_F_CORPS_P_X_infantry"


def test_four_crosses_are_an_army():
    marks = [stroke for x in (-48, -16, 16, 48) for stroke in cross(x - 85j, 12 + 12j)]
    best = CoaRecognizer().recognize([*unit(), *marks])[0]
    assert (best.name, best.sidc) == ("Infantry (friendly army)", "SFGPUCI----K---")
    assert label([pen(-300 - 85j, -70 - 85j), pen(70 - 85j, 300 - 85j), *marks]).startswith("220_F_ARMY")


UNSUPPORTED_MARKS = {
    "army group": [stroke for x in range(-60, 61, 30) for stroke in cross(x - 85j, 12 + 12j)],
    "four bars": [pen(x - 72j, x - 100j) for x in (-27, -9, 9, 27)],
    "task force": [pen(-32 - 60j, -32 - 110j, 32 - 110j, 32 - 60j), *(pen(x - 70j, x - 98j) for x in (-9, 9))],
    "task force in three strokes": [*sides(-32 - 60j, -32 - 110j, 32 - 110j, 32 - 60j), pen(-70j, -98j)],
}


@pytest.mark.parametrize("name", UNSUPPORTED_MARKS)
def test_marks_that_are_no_known_echelon_get_low_confidence(name):
    assert CoaRecognizer().recognize([*unit(), *UNSUPPORTED_MARKS[name]])[0].confidence <= 0.4


def test_five_crosses_on_a_boundary_get_low_confidence():
    ink = [pen(-300 - 85j, -85 - 85j), pen(85 - 85j, 300 - 85j), *UNSUPPORTED_MARKS["army group"]]
    assert CoaRecognizer().recognize(ink)[0].confidence <= 0.4


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize(("letter", "task"), [("S", "Screen"), ("G", "Guard"), ("C", "Cover")])
def test_a_security_task_has_one_letter_or_one_for_each_arrow(letter, task, count):
    shaft, head = np.array([45, 150 - 14j, 130 + 14j, 250]), np.array([228 - 12j, 250, 230 + 16j])
    arrows = [pen(*path) for line in (shaft, head) for path in (line, -line.conj())]
    best = CoaRecognizer().recognize([*arrows, *write(" ".join(letter * count), 0, 26)])[0]
    assert (best.name, best.confidence > 0.8) == (f"{task} (friendly)", True)


def test_a_line_that_leaves_room_for_its_letter_is_not_dashed():
    bracket = [pen(y, 210 + y) for y in (-80j, 80j)] + [pen(0.3 * y, y) for y in (-80j, 80j)]
    heads = [pen(188 + y - 14j, 210 + y, 188 + y + 14j) for y in (-80j, 80j)]
    best = CoaRecognizer().recognize([*bracket, *heads, *write("B", 10, 30)])[0]
    assert (best.name, best.failures) == ("Bypass (friendly)", [])


def test_a_dashed_task_is_anticipated():
    heads = [pen(188 + y - 14j, 210 + y, 188 + y + 14j) for y in (-80j, 80j)]
    assert label([*dashes([210 - 80j, -80j, 80j, 210 + 80j], 14), *heads, *write("B", 25, 30)]).startswith("309_F_X_A")


def test_a_sign_beside_a_dashed_frame_is_not_taken_for_its_side():
    brackets = [pen(*(x + way * 10 * np.sin(np.pi * T) - 75j + 65j * T)) for x, way in ((118, -1), (178, 1))]
    sign = [*brackets, pen(130 - 42j, 166 - 42j), pen(148 - 60j, 148 - 24j)]
    assert label([*dashes(FRAME, 16), pen(*TRACK), *sign]) == "023_F_X_A_REI_armor"


def test_the_parts_of_a_small_icon_stand_nearer_to_its_middle():
    wheels = [pen(*ring(x + 26j, 6, 6)) for x in (-22, 0, 22)]
    assert label([pen(*DIAMOND), pen(*ring(0, 40, 18)), *wheels]) == "030_H_X_P_X_armorWheeled"


def test_crosses_do_not_lead_a_dashed_boundary_astray():
    marks = [*cross(235 + 30j, 16 + 18j), *cross(275 + 30j, 16 + 18j)]
    assert label([*dashes(BENT, 14), *marks]) == "220_F_DIV_A_X_maneuverGeneralBoundary"


def test_bars_may_stand_square_to_a_slanting_boundary():
    bars = [pen(spot - 15 + 15j, spot + 15 - 15j) for spot in (194 + 194j, 206 + 206j)]
    assert label([pen(0, 400 + 400j), *bars]) == "220_F_BN_P_X_maneuverGeneralBoundary"


def test_a_dashed_shaft_is_followed_round_its_corners():
    head = pen(490 + 5j, 520 + 40j, 475 + 50j)
    assert label([*dashes(BENT, 14), head]) == "000_F_X_A_X_maneuverOffenseDirectionOfAttackSupporting"


@pytest.mark.parametrize("half_width", [22, 40])
def test_a_dashed_axis_may_be_narrow_or_wide_for_its_head(half_width):
    side = np.array([1j * half_width, 380 + 1j * half_width, 380 + 60j, 450])
    ink = dashes([*side, *side.conj()[-2::-1]], 24)
    assert label(ink) == "241_F_X_A_X_maneuverOffenseAxisOfAdvanceGroundSupportAttack"


@pytest.mark.parametrize("half_width", [25, 55])
def test_a_wobbly_axis_in_one_stroke_is_no_area(half_width):
    side = np.array([*(300 * T + 1j * half_width), 300 + 1.7j * half_width, 300 + 1.6 * half_width])
    path = spaced(np.array([*side, *side.conj()[-2::-1]]), 3)
    ink = [pen(*(path + 7j * np.sin(path.real / 23 + path.imag / 30)))]
    assert label(ink) == "241_F_X_P_X_maneuverOffenseAxisOfAdvanceGroundSupportAttack"


def test_a_shaft_and_its_head_may_be_one_stroke():
    assert label([pen(0, 400, 360 - 30j, 400, 360 + 30j)]) == "000_F_X_P_X_maneuverOffenseDirectionOfAttackSupporting"


def test_an_icon_outside_the_vocabulary_gets_low_confidence():
    ink = [pen(*FRAME), pen(-75j, -105j), *write("ADM", 0, 38)]
    assert CoaRecognizer().recognize(ink)[0].confidence < 0.5


def test_a_picture_of_a_house_is_no_named_area():
    ink = [*sides(*box(-80, 80 + 130j)), pen(-80, -110j, 80), pen(-20 + 130j, -20 + 70j, 20 + 70j, 20 + 130j)]
    assert CoaRecognizer().recognize(ink)[0].confidence < 0.3


def test_a_main_attack_keeps_its_chevron():
    assert label(axis_of_advance(400 * T + 0j, main=True)).startswith("239_F_X_P")
