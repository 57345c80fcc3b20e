import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.handwriting.layout import MAX_GROUPS, Line
from recognition.handwriting.reader import MAX_STROKES, Reader
from recognition.ink.files import read_samples
from tests.recognition.handwriting.pen import curve, joined, turned, write
from tests.shared import SHARED, needs_shared

ALPHABETS = {
    "digits": r"\d",
    "capitals": "[A-Z]",
    "lowercase": "[a-z]",
    "number": r"-?\d+(\.\d+)?",
    "any": "[A-Za-z0-9]+",
}


def best(ink, alphabet="number"):
    return Reader().read(ink, alphabet).candidates[0].label


@pytest.mark.parametrize("digit", "0123456789")
def test_reads_each_digit(digit):
    assert best(write(digit), "digits") == digit


@pytest.mark.parametrize("text", ["7", "11", "45", "-3", "2.5", "-17.04", "1234567890"])
def test_reads_a_number_with_confidence(text):
    reading = Reader().read(write(text), "number")
    assert reading.candidates[0].label == text
    assert reading.candidates[0].confidence > 0.9
    assert reading.fit > 0.5


@pytest.mark.parametrize(("written", "read"), [("3,5", "3.5"), (".5", "0.5"), ("8.", "8"), ("10,000", "10000")])
def test_a_number_comes_in_one_form(written, read):
    assert best(write(written)) == read


def test_digits_may_touch():
    assert best(write("23", gap=-0.03)) == "23"


@pytest.mark.parametrize("text", ["20", "23", "60"])
def test_digits_may_be_joined_in_one_stroke(text):
    assert best(joined(write(text, gap=0.15))) == text


@pytest.mark.parametrize("degrees", [-75, -45, -20, 20, 45])
def test_a_number_may_follow_a_sloping_edge(degrees):
    assert best(turned(write("23"), degrees)) == "23"


def test_bars_may_be_added_last():
    seven, bar, five, roof = write("75")
    assert best([seven, five, bar, roof]) == "75"


def test_a_minus_and_a_point_may_be_added_last():
    minus, two, point, six = write("-2.6")
    assert best([two, six, point, minus]) == "-2.6"


def test_a_stray_touch_on_a_digit_is_no_point():
    two, six = write("26")
    assert best([two, two[-1:], six]) == "26"


@pytest.mark.parametrize("text", ["3", "23"])
def test_a_speck_where_the_pen_skipped_is_no_point(text):
    *others, three = write(text, gap=0.4)
    assert best([*others, three[:-5], three[-1:]]) == text


@pytest.mark.parametrize("factor", [1e-4, 0.25, 4, 1e4])
def test_size_and_position_change_nothing(factor):
    ink = write("-47.5")
    moved = Reader().read([stroke * factor + 1000 for stroke in ink], "number").candidates[0]
    assert moved == ("-47.5", pytest.approx(Reader().read(ink, "number").candidates[0].confidence, abs=0.01))


def test_reads_every_third_point():
    assert best([stroke[::3] for stroke in write("38.6")]) == "38.6"


@pytest.mark.parametrize("text", ["A", "B", "12", "v1", "ne"])
def test_reads_a_label(text):
    assert best(write(text), "any").lower() == text.lower()


@pytest.mark.parametrize("word", ["no", "NO", "one", "A", "B", "e"])
def test_a_word_or_letter_does_not_fit_as_a_number(word):
    assert Reader().read(write(word), "number").fit < 0.2


@pytest.mark.parametrize(("character", "alphabet"), [("3", "digits"), ("A", "capitals"), ("e", "lowercase")])
def test_a_character_fits_its_own_alphabet_best(character, alphabet):
    fits = {name: Reader().read(write(character), name).fit for name in ("digits", "capitals", "lowercase")}
    assert max(fits, key=fits.get) == alphabet
    assert sum(fits.values()) <= 1


def test_a_tangle_is_no_number_and_costs_a_bounded_number_of_groups():
    rng = np.random.default_rng(0)
    tangle = [curve(*rng.random((4, 2))) for _ in range(MAX_STROKES)]
    assert len(Line(tangle).groups) == MAX_GROUPS
    assert Reader().read(tangle, "number").fit < 0.01
    assert Reader().read(tangle * 2, "number").fit == 0


@pytest.mark.parametrize(
    ("ink", "alphabet", "message"),
    [
        ([], "digits", "no ink"),
        ([np.empty((0, 2))], "number", "no ink"),
        ([np.array([[0, np.nan]])], "number", "finite"),
        (write("1"), "greek", "Unknown alphabet"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ink, alphabet, message):
    with pytest.raises(ValueError, match=message):
        Reader().read(ink, alphabet)


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="choose from default"):
        Reader(method="guess")


coordinates = st.floats(-1e6, 1e6) | st.sampled_from([0.0, 1.0])
inks = st.lists(
    st.lists(st.tuples(coordinates, coordinates), min_size=1, max_size=6).map(np.array), min_size=1, max_size=15
)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(derandomize=True, deadline=None, max_examples=150)
@given(inks, st.sampled_from(list(ALPHABETS)))
def test_any_ink_gives_ranked_candidates_of_the_alphabet(ink, alphabet):
    candidates, fit = Reader().read(ink, alphabet)
    confidences = [candidate.confidence for candidate in candidates]
    assert 1 <= len(candidates) <= 8
    assert all(re.fullmatch(ALPHABETS[alphabet], candidate.label) for candidate in candidates)
    assert confidences == sorted(confidences, reverse=True)
    assert 0 <= sum(confidences) <= 1 + 1e-9
    assert 0 <= fit <= 1


@needs_shared
@pytest.mark.parametrize(
    ("name", "alphabet", "floor"),
    [("digilets-digits", "digits", 0.99), ("digilets-capitals", "capitals", 0.97), ("crohme-numbers", "number", 0.92)],
)
def test_reads_real_ink(name, alphabet, floor):
    samples = list(read_samples([SHARED / f"ink/characters/{name}.jsonl.gz"]))[::7]
    assert np.mean([best(sample.strokes, alphabet) == sample.label for sample in samples]) >= floor
