import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import example, given, settings

from recognition.ink.geometry import resample
from recognition.ink.sample import Sample
from recognition.symbols.dataset import Dataset
from recognition.symbols.encoding.encoder import WEIGHTS
from recognition.symbols.model import MAX_STROKES, SymbolError
from recognition.symbols.prototypes.training import fit_prototypes
from tests.recognition.symbols.sketches import PLAIN, any_ink, backwards, best, draw, exact, samples, trained

SWIPES = (*PLAIN, "left", "right")


def confidences(model, ink):
    return dict(model.recognize(ink).candidates)


@pytest.mark.parametrize("each", [1, 8])
def test_new_sketches_are_recognised(each):
    answers = [trained(each=each).recognize(draw(name)) for name in PLAIN]
    assert [(answer.candidates[0].label, answer.unknown) for answer in answers] == [(name, False) for name in PLAIN]


def test_stroke_order_and_direction_change_nothing():
    ink = draw("ladder")
    assert confidences(trained(), backwards(ink)) == pytest.approx(confidences(trained(), ink), rel=1e-2)


def test_size_place_and_sampling_rate_hardly_count():
    ink = [resample(stroke, 900) * 40 - 1e5 for stroke in draw("zed")]
    assert confidences(trained(), ink) == pytest.approx(confidences(trained(), draw("zed")), abs=1e-3)


@pytest.mark.parametrize("each", [1, 8])
def test_direction_tells_swipes_apart(each):
    model = trained(names=SWIPES, each=each)
    assert [best(model, draw("left")), best(model, backwards(draw("left")))] == ["left", "right"]


def test_direction_counts_only_between_the_classes_that_need_it():
    model = trained(names=SWIPES)
    assert {model.labels[number] for number in model.twins.flat} == {"left", "right"}


def test_order_tells_classes_apart_when_nothing_else_does():
    names = ("plus", "plus, upright first")
    assert tuple(best(trained(names=names), draw(name)) for name in names) == names


def test_a_class_may_be_drawn_in_two_ways():
    ways = [Sample(each.strokes, "either") for each in samples(("circle", "ladder"), each=14)]
    model = fit_prototypes(Dataset.of(ways + samples(("square", "zed"))))
    assert [best(model, draw(name)) for name in ("circle", "ladder")] == ["either", "either"]


def test_ink_like_no_class_is_unknown_and_still_ranked():
    answer = trained().recognize(draw("ladder"))
    assert answer.unknown
    assert sorted(dict(answer.candidates)) == sorted(PLAIN)
    assert answer.candidates[0].confidence < 0.5


def test_classes_that_cannot_be_told_apart_share_the_confidence():
    circles = [Sample(draw("circle", seed), "ab"[seed % 2]) for seed in range(120)]
    model = fit_prototypes(Dataset.of(circles))
    assert np.mean([model.recognize(draw("circle", seed)).candidates[0].confidence for seed in range(500, 520)]) < 0.7


def test_a_vocabulary_grows_from_one_sketch():
    model = trained(names=("circle",), each=1)
    assert model.recognize(draw("zed")).unknown
    for name in SWIPES[1:]:
        model = model.taught(draw(name, 7), name)
    assert tuple(best(model, draw(name)) for name in SWIPES) == SWIPES


def test_teaching_adds_another_look_to_a_class():
    model = trained().taught(draw("star", 7), "circle")
    assert [best(model, draw(name)) for name in ("star", "circle")] == ["circle", "circle"]
    assert not model.recognize(draw("star")).unknown


def test_teaching_leaves_the_old_model_as_it_was():
    before = trained().recognize(draw("star")), trained().sums.counts.tolist()
    trained().taught(draw("star"), "star").taught(draw("star"), "zed")
    trained().taught(draw("star"), "zed")
    assert (trained().recognize(draw("star")), trained().sums.counts.tolist()) == before


def test_a_class_has_a_small_picture():
    model = trained().taught(exact("right"), "dash")
    assert json.dumps(model.picture("dash")) == "[[[0, 50], [100, 50]]]"
    assert len(model.picture("plus")) == 2


@pytest.mark.parametrize(
    ("ink", "message"),
    [
        ([], "no ink"),
        ([[]], "no ink"),
        ([[(1,), (2,)]], "an x and a y"),
        ([[(1, 2), (3,)]], "list of strokes"),
        ([[(1, np.nan)]], "finite"),
        ([[(0, 0)]] * (MAX_STROKES + 1), "at most 2,000 strokes"),
    ],
)
def test_bad_ink_is_refused_with_its_cause(ink, message):
    with pytest.raises(SymbolError, match=message):
        trained().recognize(ink)


@settings(max_examples=60)
@given(any_ink)
@example([np.array([(0, 1e-310), (0, 0)])])
def test_any_ink_gets_confidences_in_order(ink):
    values = list(confidences(trained(names=SWIPES), ink).values())
    assert values == sorted(values, reverse=True)
    assert 0 < sum(values) < 1.0001


def test_the_encoder_is_small_enough_to_ship():
    assert WEIGHTS.stat().st_size <= 5e6


def test_training_and_loading_need_no_django_torch_or_scikit_learn():
    code = "import sys, recognition.symbols.store, recognition.symbols.methods; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"django", "torch", "sklearn"} & set(loaded)
