from itertools import islice

import numpy as np
import pytest

from recognition.coa import recognizer
from recognition.coa.reading.marks import read_echelon
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.files import read_samples
from recognition.verdicts import of_shapes
from tests.recognition.coa.sketches import FRAME, unit, write
from tests.recognition.shapes.sketches import pen, ring
from tests.shared import SHARED, needs_shared


@pytest.mark.parametrize(
    ("ink", "searched"), [(unit(), []), ([pen(*ring(0, 200, 140)), *write("EA RED", 0, 40)], [("Area", "Line")])]
)
def test_families_that_the_ink_is_nothing_like_are_not_searched(ink, searched, monkeypatch):
    asked = []
    for kin, read in recognizer.READERS.items():
        monkeypatch.setitem(recognizer.READERS, kin, lambda *args, kin=kin, read=read: asked.append(kin) or read(*args))
    assert CoaRecognizer().recognize(ink)[0].confidence > 0.8
    assert asked == searched


def test_a_bare_round_outline_is_a_general_area_though_it_looks_like_a_doodle():
    best = CoaRecognizer().recognize([pen(*ring(0, 200, 170, 1.03))])[0]
    assert (best.name, best.confidence > 0.8) == ("General area (friendly)", True)


def test_a_handle_on_a_box_is_no_brigade():
    best = CoaRecognizer().recognize([pen(*FRAME), pen(-25 - 60j, -22 - 90j, -100j, 22 - 90j, 25 - 60j)])[0]
    assert "_BDE_" not in best.label or best.confidence < 0.5


def test_a_vee_is_a_poor_cross():
    cross, vee = (np.array([[-0.1 - 0.2j, foot], [0.1 - 0.2j, -foot]]) for foot in (0.1, 0))
    assert read_echelon(list(vee), 0.56)["BDE"] > read_echelon(list(cross), 0.56)["BDE"] + 3


def test_an_outline_that_comes_to_a_point_is_a_picture():
    drop = [-230j, *(120 * np.exp(1j * np.radians(np.linspace(-30, 210, 30)))), -230j]
    assert of_shapes(CoaRecognizer().recognize([pen(*drop)])).unknown


@needs_shared
def test_doodles_of_the_kinds_kept_for_tuning_are_seldom_symbols():
    doodles = islice(read_samples([SHARED / "ink/symbols/quickdraw.jsonl.gz"]), 25, None, 100)
    verdicts = [of_shapes(CoaRecognizer().recognize(doodle.strokes)) for doodle in doodles]
    assert sum(not verdict.unknown for verdict in verdicts) < 0.05 * len(verdicts)
