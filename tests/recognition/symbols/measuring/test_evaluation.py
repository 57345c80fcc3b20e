import numpy as np
import pytest

from recognition.ink.files import read_samples
from recognition.ink.sample import Candidate, Sample
from recognition.symbols.calibration import fit_weights
from recognition.symbols.dataset import Dataset
from recognition.symbols.measuring.evaluation import Outcome, Scores, describe_folds, describe_writers, outcomes, scores
from recognition.symbols.model import Answer, SymbolError, softmax
from recognition.symbols.prototypes.training import fit_prototypes
from tests.recognition.symbols.sketches import draw, samples
from tests.shared import SHARED, needs_shared


def test_folds_keep_writers_apart_and_test_each_sketch_once():
    data = Dataset.of(samples())
    folds = data.folds(3)
    writers = np.array(data.writers)
    assert all(set(writers[train]).isdisjoint(writers[test]) for train, test in folds.splits)
    assert sorted(np.concatenate([test for _, test in folds.splits])) == list(range(40))
    assert "each writer in one fold only" in describe_folds(data, folds)


@pytest.mark.parametrize(("writers", "cause"), [(0, "name none"), (1, "only one")])
def test_folds_say_when_writers_cannot_be_separated(writers, cause):
    data = Dataset.of(samples(writers=writers))
    assert "could not be separated" in describe_folds(data, data.folds(4))
    assert cause in describe_folds(data, data.folds(4))
    assert [np.bincount(data.classes[test]).tolist() for _, test in data.folds(4).splits] == [[2] * 5] * 4


def test_a_class_that_cannot_be_tested_is_counted():
    data = Dataset.of([*samples(), Sample(draw("star"), "star", "w0")])
    assert "their class: 1 of the sketches" in describe_folds(data, data.folds(4))


def test_shared_writers_are_pointed_out():
    assert "share 2" in describe_writers(Dataset.of(samples()), Dataset.of(samples(writers=2)))


def test_a_sketch_without_a_label_is_named():
    with pytest.raises(SymbolError, match="Sketch 2 has no label"):
        Dataset.of([Sample(draw("zed"), "zed"), Sample(draw("zed"))])


def test_scores_of_known_outcomes():
    ranked = [Candidate("a", 0.9), Candidate("b", 0.1)]
    found = [
        Outcome("a", Answer(ranked, False, "forest"), 0.001, True),
        Outcome("b", Answer(ranked, True, "templates"), 0.003, True),
        Outcome("c", Answer(ranked, True, "forest"), 1, False),
    ]
    assert scores(found) == pytest.approx(Scores(2, 0.5, 1, 0.4, 0.5, 0.5, 2, 1, 1))


def test_calibration_recovers_the_true_sharpness():
    random = np.random.default_rng(0)
    values = random.random((4000, 4))
    truths = random.multinomial(1, softmax(8 * values)).argmax(axis=1)
    assert fit_weights(values[..., None], truths, [25.0]) == pytest.approx([8], rel=0.1)


@needs_shared
def test_real_gestures_from_new_writers_are_read_with_their_direction():
    data = Dataset.of(list(read_samples([SHARED / "ink/symbols/sign.jsonl.gz"]))[::7])
    train, test = data.folds(2).splits[0]
    model = fit_prototypes(data.subset(train))
    assert scores(outcomes(model.recognize, model.labels, data.samples(test))).top1 > 0.96
