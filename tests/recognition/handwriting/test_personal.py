import numpy as np
import pytest

from recognition.handwriting.corrections import could_say
from recognition.handwriting.personal import MAX_SAMPLES, PROMPTED
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Sample
from tests.recognition.handwriting.pen import corners, write


def share(reader, ink, digit):
    return dict(reader.read(ink, "digits").candidates).get(digit, 0)


@pytest.fixture(scope="module")
def flat_one():
    """A 1 whose flag is so flat that it reads as a 7, though not surely."""
    inks = [[40 * corners((0, drop), (0.55, 0), (0.45, 1))] for drop in np.linspace(-0.1, 0.4, 40)]
    return min(inks, key=lambda ink: abs(share(Reader(), ink, "1") - 0.25))


def test_two_samples_teach_a_doubtful_style(flat_one):
    taught = Reader([Sample([flat_one[0] * (width, 1)], "1") for width in (0.9, 1.1)])
    assert share(Reader(), flat_one, "1") < 0.5 < 0.9 < share(taught, flat_one, "1")


def test_a_corrected_weight_teaches_its_digits(flat_one):
    taught = Reader([Sample(flat_one + write(",5", left=0.8), "1,5")])
    assert share(taught, flat_one, "1") > 0.8


def test_one_person_s_samples_leave_other_readers_alone(flat_one):
    before = Reader().read(flat_one, "digits")
    Reader([Sample(flat_one, "1")]).read(flat_one, "digits")
    assert Reader().read(flat_one, "digits") == before


@pytest.mark.parametrize("wrong", "012456789")
def test_one_mislabelled_sample_does_not_overturn_a_clear_digit(wrong):
    assert share(Reader([Sample(write("3"), wrong)]), write("3"), "3") > 0.8


def test_new_values_given_to_old_ink_teach_nothing():
    changed = [Sample(write("4"), "8"), Sample(write("42"), "86"), Sample(write("4"), "125")] * 5
    assert Reader(changed).read(write("42"), "number") == Reader().read(write("42"), "number")


@pytest.mark.parametrize("one", "1|")
def test_a_clear_one_that_is_often_changed_to_seven_stays_a_one(one):
    assert not could_say(write(one), "7")
    assert share(Reader([Sample(write(one), "7")] * 5), write(one), "1") > 0.9


def test_ink_that_leaves_doubt_could_say_either(flat_one):
    assert [could_say(flat_one, text) for text in ("1", "7", "4", "17", "")] == [True, True, False, False, False]


@pytest.mark.parametrize(("written", "typed"), [("2,5", "2.5"), ("3/7", "3/7"), ("a,b", "a, b"), ("S", "5")])
def test_ink_could_say_what_it_says(written, typed):
    assert could_say(write(written), typed)


def prompted(written, label):
    return Sample(write(written), label, extra={PROMPTED: True})


@pytest.mark.parametrize(("shape", "meant"), [("7", "1"), ("9", "4"), ("6", "0")])
def test_a_prompted_sample_teaches_a_shape_that_was_confidently_misread(shape, meant):
    again = [stroke * (1.1, 1) for stroke in write(shape)]
    taught = Reader([prompted(shape, meant)])
    assert share(Reader(), again, shape) > 0.9
    assert share(taught, again, meant) > 0.9
    assert share(taught, write("2"), "2") > 0.9


def test_a_slip_in_the_trainer_is_outvoted():
    assert share(Reader([prompted("3", "3"), prompted("3", "4")]), write("3"), "3") > 0.9


def test_corrections_do_not_crowd_out_prompted_samples():
    assert share(Reader([prompted("9", "4")] + [Sample(write("2"), "2")] * MAX_SAMPLES), write("9"), "4") > 0.9


def test_samples_without_a_usable_label_or_ink_are_passed_over():
    useless = [Sample(write("2"), label) for label in (None, "", "α", "-", "x y")] + [Sample([], "2")]
    assert Reader(useless).read(write("2"), "digits") == Reader().read(write("2"), "digits")


def test_only_the_latest_samples_count(flat_one):
    samples = [Sample(flat_one, "1")] + [Sample(write("8"), "8")] * MAX_SAMPLES
    assert share(Reader(samples), flat_one, "1") < 0.5
