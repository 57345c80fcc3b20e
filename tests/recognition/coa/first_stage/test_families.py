from itertools import islice

import pytest

from recognition.coa import recognizer
from recognition.coa.recognizer import CoaRecognizer
from recognition.ink.files import read_samples
from recognition.verdicts import of_shapes
from tests.recognition.coa.sketches import unit, write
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


@needs_shared
def test_doodles_of_the_kinds_kept_for_tuning_are_seldom_symbols():
    doodles = islice(read_samples([SHARED / "ink/symbols/quickdraw.jsonl.gz"]), 25, None, 100)
    verdicts = [of_shapes(CoaRecognizer().recognize(doodle.strokes)) for doodle in doodles]
    assert sum(not verdict.unknown for verdict in verdicts) < 0.05 * len(verdicts)
