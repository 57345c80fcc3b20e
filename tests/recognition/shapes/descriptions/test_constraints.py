import pickle

import numpy as np
import pytest

from recognition.shapes.descriptions.constraints import RULES
from recognition.shapes.descriptions.pieces import Piece, plain
from tests.recognition.shapes.sketches import box

LEVEL, UPRIGHT, RISING, FALLING = [0, 10], [0, 10j], [10j, 10], [0, 10 + 10j]
BIG, SMALL, AWAY = box(0j, 10 + 10j), box(4 + 4j, 6 + 6j), box(30 + 30j, 40 + 40j)
# For each constraint, figures that meet it and figures that do not.
CASES = {
    "Horizontal": ([LEVEL], [RISING]),
    "Vertical": ([UPRIGHT], [RISING]),
    "PositiveSlope": ([RISING], [LEVEL]),
    "NegativeSlope": ([FALLING], [RISING]),
    "Closed": ([BIG], [LEVEL]),
    "Wide": ([box(0j, 10 + 5j)], [BIG]),
    "Tall": ([box(0j, 5 + 10j)], [BIG]),
    "Parallel": ([LEVEL, [9 + 5j, 5j]], [LEVEL, RISING]),
    "Perpendicular": ([RISING, FALLING], [LEVEL, RISING]),
    "Collinear": ([LEVEL, [15, 25]], [LEVEL, [5j, 10 + 5j]]),
    "AcuteMeet": ([LEVEL, FALLING], [LEVEL, [0, -9 + 9j]]),
    "ObtuseMeet": ([LEVEL, [0, -9 + 9j]], [LEVEL, FALLING]),
    "Coincident": ([RISING, FALLING], [LEVEL, UPRIGHT]),
    "Concentric": ([BIG, SMALL], [BIG, AWAY]),
    "Connected": ([LEVEL, UPRIGHT], [RISING, FALLING]),
    "Meets": ([[3, 3 + 9j], LEVEL], [RISING, FALLING]),
    "Bisects": ([[5, 5 + 9j], LEVEL], [UPRIGHT, LEVEL]),
    "Touches": ([LEVEL, UPRIGHT], [BIG, SMALL]),
    "Intersects": ([RISING, FALLING], [LEVEL, [5 + 2j, 5 + 9j]]),
    "Near": ([LEVEL, [1j, 10 + 1j]], [BIG, AWAY]),
    "Far": ([BIG, AWAY], [LEVEL, UPRIGHT]),
    "Contains": ([BIG, SMALL], [SMALL, BIG]),
    "LeftOf": ([BIG, AWAY], [BIG, SMALL]),
    "RightOf": ([AWAY, BIG], [BIG, AWAY]),
    "Above": ([BIG, AWAY], [LEVEL, LEVEL]),
    "Below": ([AWAY, BIG], [BIG, AWAY]),
    "SameX": ([LEVEL, SMALL], [UPRIGHT, SMALL]),
    "SameY": ([UPRIGHT, SMALL], [LEVEL, SMALL]),
    "EqualLength": ([LEVEL, UPRIGHT], [LEVEL, [0, 5]]),
    "EqualSize": ([BIG, AWAY], [BIG, SMALL]),
    "SameWidth": ([BIG, LEVEL], [BIG, UPRIGHT]),
    "SameHeight": ([BIG, UPRIGHT], [BIG, LEVEL]),
    "Longer": ([RISING, LEVEL], [LEVEL, UPRIGHT]),
    "Larger": ([BIG, SMALL], [BIG, AWAY]),
    "Smaller": ([SMALL, BIG], [BIG, SMALL]),
    "Shorter": ([LEVEL, RISING], [LEVEL, UPRIGHT]),
    "Diagonal": ([FALLING], [UPRIGHT]),
    "Acute": ([LEVEL, [2 + 4j, 9 + 11j]], [LEVEL, UPRIGHT]),
    "Obtuse": ([LEVEL, [-3 + 3j, -9 + 9j]], [LEVEL, UPRIGHT]),
    "Inside": ([SMALL, BIG], [BIG, SMALL]),
    "CenteredIn": ([SMALL, BIG], [box(1 + 1j, 3 + 3j), BIG]),
    "OnOneSide": ([SMALL, LEVEL], [SMALL, FALLING]),
    "CenteredLeft": ([UPRIGHT, SMALL], [BIG, AWAY]),
    "CenteredRight": ([SMALL, UPRIGHT], [AWAY, BIG]),
    "CenteredAbove": ([LEVEL, SMALL], [BIG, AWAY]),
    "CenteredBelow": ([SMALL, LEVEL], [AWAY, BIG]),
    "AboveLeft": ([BIG, AWAY], [LEVEL, SMALL]),
    "AboveRight": ([[50, 60], AWAY], [BIG, AWAY]),
    "BelowLeft": ([AWAY, [50, 60]], [AWAY, BIG]),
    "BelowRight": ([AWAY, BIG], [SMALL, LEVEL]),
    "EqualArea": ([BIG, box(0j, 20 + 5j)], [BIG, SMALL]),
}
CASES |= {"PosSlope": CASES["PositiveSlope"], "NegSlope": CASES["NegativeSlope"]}
CASES |= {"Slanted": CASES["Diagonal"], "SameSize": CASES["EqualSize"]}


def confidence(name, figures):
    return RULES[plain(name)].confidence([Piece([np.array(figure, dtype=complex)]) for figure in figures])


@pytest.mark.parametrize("name", [rule.name for rule in RULES.values() if not rule.negated])
def test_a_constraint_and_its_negation_tell_figures_apart(name):
    meeting, failing = CASES[name]
    assert confidence(name, meeting) > 0.9 > 0.5 > confidence(name, failing)
    assert confidence(f"Not{name}", failing) > 0.5 > confidence(f"Not{name}", meeting)


def test_a_closed_figure_points_along_its_long_axis():
    wide = box(0j, 10 + 5j)
    assert confidence("Horizontal", [wide]) > 0.9 > 0.5 > confidence("Vertical", [wide])


def test_confidence_falls_steadily_to_a_half_at_the_threshold():
    confidences = [confidence("Horizontal", [[0, np.exp(1j * np.radians(angle))]]) for angle in (0, 9, 18, 36)]
    assert confidences == pytest.approx([1, 0.84, 0.5, 0.06], abs=0.01)


def test_every_rule_can_be_sent_to_the_engine():
    assert pickle.loads(pickle.dumps(RULES)) == RULES
