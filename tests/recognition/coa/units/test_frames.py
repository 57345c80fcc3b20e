import numpy as np
import pytest

from recognition.coa.catalogue import AFFILIATIONS, Modifiers, symbols
from recognition.coa.pictures import draw_symbol
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.plane import to_points
from tests.recognition.coa.sketches import SQUARE, TRACK, quatrefoil
from tests.recognition.shapes.sketches import box, dashes, pen, ring, sides

COMPANY = pen(-105j, -130j)


def crossed(half):
    return [pen(-half, half), pen(-half.conjugate(), half.conjugate())]


UNITS = {
    "square": ([pen(*SQUARE), *crossed(70 + 70j)], "Infantry (neutral)", "SNGPUCI--------"),
    "four sides": ([*sides(*SQUARE), pen(*TRACK), pen(-82j, -110j)], "Armor (neutral company)", "SNGPUCA----E---"),
    "army": (
        [
            pen(*SQUARE),
            pen(*TRACK),
            *(each + np.array([x, -98]) for x in (-63, -21, 21, 63) for each in crossed(15 + 15j)),
        ],
        "Armor (neutral army)",
        "SNGPUCA----K---",
    ),
    "dashed square": ([*dashes(SQUARE, 16), pen(*TRACK)], "Armor (neutral, anticipated)", "SNGAUCA--------"),
    "quatrefoil": ([pen(*quatrefoil()), *crossed(45 + 45j)], "Infantry (unknown)", "SUGPUCI--------"),
    "shallow lobes": ([pen(*quatrefoil(150)), pen(*TRACK), COMPANY], "Armor (unknown company)", "SUGPUCA----E---"),
    "deep lobes": ([pen(*quatrefoil(220)), pen(*TRACK)], "Armor (unknown)", "SUGPUCA--------"),
    "four lobes": ([pen(*lobe) for lobe in np.split(quatrefoil(), 4)], "Unit (unknown)", "SUGPU----------"),
    "dashed lobes": ([*dashes(quatrefoil(), 20), pen(*TRACK)], "Armor (unknown, anticipated)", "SUGAUCA--------"),
    "staff": (
        [pen(*quatrefoil()), pen(*TRACK), pen(-90, -90 + 190j)],
        "Armor (unknown headquarters)",
        "SUGPUCA---A----",
    ),
}


@pytest.mark.parametrize("case", UNITS)
def test_a_square_is_neutral_and_a_quatrefoil_unknown(case):
    ink, name, sidc = UNITS[case]
    best = CoaRecognizer().recognize(ink)[0]
    assert (best.name, best.sidc, best.confidence > 0.6) == (name, sidc, True)


def test_a_box_between_a_square_and_a_rectangle_is_offered_as_both():
    first, second, *_ = CoaRecognizer().recognize([pen(*box(-80.5 - 70j, 80.5 + 70j)), *crossed(80.5 + 70j)])
    assert {first.sidc[:2], second.sidc[:2]} == {"SF", "SN"}
    assert second.confidence > 0.25


def test_a_circle_is_no_quatrefoil():
    shapes = CoaRecognizer().recognize([pen(*ring(0, 90, 90)), pen(*TRACK)])
    assert sum(shape.confidence for shape in shapes if shape.sidc.startswith("SU")) < 0.1


@pytest.mark.parametrize("affiliation", AFFILIATIONS)
def test_the_picture_of_each_frame_reads_as_it(affiliation):
    entry, modifiers = symbols()["061_F_X_P_X_infantryMechanized"][0], Modifiers(affiliation, "BN")
    ink = [to_points(path) for path in draw_symbol(entry, modifiers)]
    assert CoaRecognizer().recognize(ink)[0].label == entry.label(modifiers)
