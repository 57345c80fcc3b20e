import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from recognition.ink.sample import Candidate, Sample
from recognition.symbols.dataset import Dataset
from recognition.symbols.forest.selection import best_round, elimination, grow_trees, uncorrelated
from recognition.symbols.forest.templates import Templates, measures
from recognition.symbols.methods import train
from recognition.symbols.model import Answer, Model, SymbolError
from recognition.symbols.stages.cascade import Cascade
from tests.recognition.symbols.sketches import PLAIN, best, draw, samples, trained

RANDOM = np.random.default_rng(0)
NOISE = RANDOM.normal(size=(300, 6)).astype(np.float32)


def test_the_forest_method_recognises_new_sketches():
    assert tuple(best(trained("forest"), draw(name)) for name in PLAIN) == PLAIN


def test_the_forest_method_learns_from_one_sketch_a_class():
    assert best(trained("forest", each=1), samples(each=1)[2].strokes) == PLAIN[2]


def test_the_forest_method_copes_with_a_class_that_one_writer_drew():
    model = train(Dataset.of([Sample(draw("star", 1), "a star", "w0"), *samples(each=4, writers=2)]), "forest")
    assert best(model, draw("zed")) == "zed"


def test_identical_sketches_are_refused():
    with pytest.raises(SymbolError, match="same features"):
        train(Dataset.of([Sample(draw("zed"), label) for label in "ab"]), "forest")


def test_a_flattened_tree_answers_as_scikit_learn_does(monkeypatch):
    grown, fit = [], DecisionTreeClassifier.fit
    monkeypatch.setattr(DecisionTreeClassifier, "fit", lambda *args: grown.append(fit(*args)) or grown[-1])
    trees, _ = grow_trees(NOISE[:200], np.arange(200) % 70, 3)
    expected = sum(np.eye(70, dtype=int)[tree.predict(NOISE[200:])] for tree in grown)
    assert (trees.votes(NOISE[200:], 70) == expected).all()


def test_the_filter_drops_constants_and_one_of_each_correlated_pair():
    a, b, c, d = NOISE.T[:4]
    kept = uncorrelated(np.stack((a, -a + 0.5 * b, 0 * a, c, c + 1.5 * d), axis=1)).tolist()
    assert kept in ([0, 3, 4], [1, 3, 4])


def test_elimination_keeps_the_feature_that_matters_to_the_last():
    rounds = list(elimination(NOISE, (NOISE[:, 4] > 0) * 1, np.arange(6), [(np.arange(200), np.arange(200, 300))]))
    assert rounds[-1].columns.tolist() == [4]
    assert best_round(rounds).accuracy > 0.95


def test_the_template_measures_on_known_clouds():
    cloud = np.array([(0, 0), (10, 0)], np.float32)
    tanimoto, hausdorff, modified = measures(cloud, np.array([cloud, [(0, 3), (10, 5)]], np.float32))
    assert (tanimoto.tolist(), hausdorff.tolist(), modified.tolist()) == ([1, 0.5], [0, 5], [0, 4])


def test_templates_alone_recognise_new_sketches():
    templates = Templates.of(Dataset.of(samples()))
    assert tuple(best(templates, draw(name)) for name in PLAIN) == PLAIN


def first_stage(confidence):
    class Fixed(Model):
        def recognize(self, ink, count=10):
            return Answer([Candidate("circle", confidence), Candidate("zed", 0.3)], False, "first")

    return Fixed(["circle", "zed"], [])


class Descriptions:
    name = "descriptions"

    def __init__(self, *candidates):
        self.candidates = list(candidates)

    def rank(self, ink, leading):
        return self.candidates


@pytest.mark.parametrize(("confidence", "label", "stage"), [(0.65, "circle", "first"), (0.64, "zed", "templates")])
def test_only_doubtful_sketches_reach_the_second_stage(confidence, label, stage):
    answer = Cascade.of(first_stage(confidence), Templates.of(Dataset.of(samples()))).recognize(draw("zed"))
    assert (answer.candidates[0].label, answer.stage) == (label, stage)


def test_descriptions_are_asked_before_templates_and_other_candidates_follow():
    cascade = Cascade.of(first_stage(0.5), Templates.of(Dataset.of(samples())))
    answer = Cascade.of(cascade, Descriptions(Candidate("zed", 0.4))).recognize(draw("circle"))
    assert answer == Answer([Candidate("zed", 0.4), Candidate("circle", 0.4)], False, "descriptions")


def test_templates_answer_when_no_description_does():
    cascade = Cascade.of(first_stage(0.5), Descriptions(), Templates.of(Dataset.of(samples())))
    assert cascade.recognize(draw("zed")).stage == "templates"
