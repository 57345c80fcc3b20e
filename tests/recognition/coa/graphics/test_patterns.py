import numpy as np
import pytest

from recognition.coa.recognizer import CoaRecognizer
from tests.recognition.shapes.sketches import T, pen, ring

PLACES = range(30, 480, 60)
CROSSES = [pen(x - arm, x + arm) for x in PLACES for arm in (18 + 20j, 18 - 20j)]
COILS = [pen(*ring(x, 16, 20)) for x in PLACES]
BATTLEMENTS = np.concatenate([x + np.array([-30, -15, -15 - 30j, 15 - 30j, 15, 30]) for x in PLACES])
WAYS = np.exp(2j * np.pi * np.arange(14) / 14)
TICKED = [pen(*ring(0, 200, 200, 1.02)), *(pen(200 * way, 235 * way) for way in WAYS)]


def strands(*levels):
    return [pen(1j * level, 480 + 1j * level) for level in levels]


PATTERNS = {
    "Fortified line": [pen(*BATTLEMENTS)],
    "Wire obstacle, low fence": CROSSES + strands(20),
    "Wire obstacle, double apron fence": CROSSES + strands(0),
    "Wire obstacle, high fence": CROSSES + strands(-20, 20),
    "Single concertina": COILS + strands(20),
    "Double strand concertina": COILS + strands(0, 20),
    "Triple strand concertina": COILS + strands(-20, 20),
    "Strong point": TICKED,
}
STRANGERS = {
    "ladder": [*(pen(x - 20j, x + 20j) for x in PLACES), *strands(-20, 20)],
    "beads": COILS,
    "spring": [pen(*(420 * np.linspace(0, 1, 300) + 30 * np.exp(16j * np.pi * np.linspace(0, 1, 300))))],
    "bare line": [pen(*(500 * T + 20j * np.sin(2 * np.pi * T)))],
}


@pytest.mark.parametrize("title", PATTERNS)
def test_patterns_that_look_alike_are_told_apart(title):
    best = CoaRecognizer().recognize(PATTERNS[title])[0]
    assert (best.name, best.confidence > 0.6) == (f"{title} (friendly)", True)


@pytest.mark.parametrize("name", STRANGERS)
def test_a_pattern_outside_the_vocabulary_gets_low_confidence(name):
    assert CoaRecognizer().recognize(STRANGERS[name])[0].confidence < 0.5


def test_a_bare_line_is_given_no_echelon():
    assert "echelon" not in CoaRecognizer().recognize(STRANGERS["bare line"])[0].attributes


def ditch(passes, pitch=50, along=True):
    """Teeth on a line, each scribbled in along the line or from its left corner."""
    apex, left, right = 25 - 40j, 0, 50
    start, ends = (apex, [left, right]) if along else (left, [apex, right])
    fill = start + (np.resize(ends, passes) - start) * np.linspace(0.1, 1, passes)
    teeth = range(0, 360, pitch)
    outlines = [pen(x + left, x + apex, x + right) for x in teeth]
    return [pen(0, teeth[-1] + right), *outlines, *(pen(*(x + fill), shake=0.1) for x in teeth if passes)]


@pytest.mark.parametrize(("passes", "pitch", "along"), [(5, 50, True), (20, 50, True), (12, 75, True), (9, 50, False)])
def test_a_ditch_is_complete_however_its_teeth_are_scribbled_in(passes, pitch, along):
    best = CoaRecognizer().recognize(ditch(passes, pitch, along))[0]
    assert (best.name, best.confidence > 0.6) == ("Antitank ditch, complete (friendly)", True)


@pytest.mark.parametrize("pitch", [50, 75])
def test_a_ditch_with_empty_teeth_is_under_construction(pitch):
    assert CoaRecognizer().recognize(ditch(0, pitch))[0].name == "Antitank ditch, under construction (friendly)"


def test_ticks_that_start_just_inside_a_strong_point_are_no_company():
    ink = [TICKED[0], *(pen(193 * way, 235 * way) for way in WAYS)]
    assert CoaRecognizer().recognize(ink)[0].name == "Strong point (friendly)"


def test_one_tick_that_slips_further_inside_is_no_company():
    ink = [TICKED[0], pen(189, 229), *TICKED[2:]]
    assert CoaRecognizer().recognize(ink)[0].name == "Strong point (friendly)"


def test_one_bar_across_a_strong_point_is_a_company():
    assert CoaRecognizer().recognize([*TICKED, pen(178j, 222j)])[0].name == "Strong point (friendly company)"


def test_bars_across_a_strong_point_are_told_from_its_ticks():
    bars = [pen(x + 178j, x + 222j) for x in (-9, 9)]
    assert CoaRecognizer().recognize(TICKED + bars)[0].name == "Strong point (friendly battalion)"
