import numpy as np
import pytest

from recognition.ink.plane import spaced, to_points
from recognition.shapes.descriptions.constraints import RULES
from recognition.shapes.drawing import layout
from recognition.shapes.drawing.layout import draw_description
from recognition.shapes.language import BASE_TYPES, load_vocabulary
from recognition.shapes.matching import DescriptionRecognizer
from tests.recognition.shapes.describing import describe, rule

ENCLOSING = ("Contains", "Inside", "CenteredIn", "Concentric", "Closed", "Wide", "Tall", "EqualArea")


def drawn_and_read(xml):
    vocabulary = load_vocabulary([("test.xml", xml)])
    strokes = draw_description(vocabulary, vocabulary.descriptions[-1])
    ink = [to_points(spaced(300 * path + 500 + 500j, 3, 2000)) for path in strokes]
    return DescriptionRecognizer(vocabulary).recognize(ink)[0]


@pytest.mark.parametrize("kind", BASE_TYPES)
def test_the_drawing_of_every_type_matches_it(kind):
    best = drawn_and_read(describe(kind, "Circle", constraints=rule("Above", 0, 1) + rule("NotTouches", 0, 1)))
    assert (best.failures, best.confidence > 0.5) == ([], True)


@pytest.mark.parametrize("each", [each for each in RULES.values() if not each.negated], ids=lambda each: each.name)
def test_the_drawing_of_every_constraint_matches_it(each):
    types = ["Rectangle", "Ellipse"] if each.name in ENCLOSING else ["Line", "Line"]
    best = drawn_and_read(describe(*types[: each.arity], constraints=rule(each.name, *range(each.arity))))
    assert (best.failures, best.confidence > 0.5) == ([], True)


def test_a_hopeless_description_costs_a_bounded_number_of_measurements(monkeypatch):
    calls, overlap = [], layout._overlap
    monkeypatch.setattr(layout, "_overlap", lambda *pieces: calls.append(1) or overlap(*pieces))
    circular = "".join(rule("LeftOf", i, j) for i, j in enumerate(np.roll(range(32), 1)))
    vocabulary = load_vocabulary([("test.xml", describe(*["Square"] * 32, constraints=circular))])
    assert draw_description(vocabulary, vocabulary.descriptions[0]) is None
    assert 0 < len(calls) < 1.5 * layout.MOST_MEASUREMENTS


def test_descriptions_nested_very_deeply_match_but_have_no_picture():
    types = ["Circle", *(f"n{depth}" for depth in range(999))]
    files = [(f"{depth}.xml", describe(kind).replace(b"figure", b"n%d" % depth)) for depth, kind in enumerate(types)]
    vocabulary = load_vocabulary(files)
    shallow, deep = (draw_description(vocabulary, vocabulary.descriptions[depth]) for depth in (5, -1))
    assert deep is None
    assert DescriptionRecognizer(vocabulary).recognize([to_points(100 * shallow[0])])[0].confidence > 0.9
