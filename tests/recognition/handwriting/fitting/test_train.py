import numpy as np
import pytest

from recognition.handwriting.features import features
from recognition.handwriting.fitting.examples import Examples
from recognition.handwriting.fitting.glyphs import NEEDED, Glyphs, is_sound
from recognition.handwriting.fitting.lines import Lines
from recognition.handwriting.layout import Line
from recognition.handwriting.network import JUNK, Network
from recognition.handwriting.roles import ROLES, WRONG
from recognition.ink.sample import Sample
from tests.recognition.handwriting.pen import GLYPHS, write

SAMPLES = [Sample(write(label if label in GLYPHS else "v"), label) for label in NEEDED]


def glyphs(seed):
    return Glyphs(SAMPLES, np.random.default_rng(seed))


def test_a_batch_holds_finite_traces_of_characters_and_junk():
    traces, classes = Examples(glyphs(0)).batch(400)
    assert np.isfinite(traces).all()
    assert 0.1 < np.mean(classes == JUNK) < 0.3


def test_composed_labels_give_each_stroke_one_role_and_the_reader_proposes_their_groups():
    lines, seen, proposed = Lines(glyphs(0)), set(), []
    for ink, roles in (lines.compose() for _ in range(300)):
        assert sorted(i for group in roles for i in group) == list(range(len(ink)))
        seen.update(roles.values())
        proposed += [group in Line(ink).groups for group, role in roles.items() if role != WRONG]
    assert seen == set(ROLES)
    assert np.mean(proposed) > 0.98


def test_a_class_without_samples_is_named():
    with pytest.raises(ValueError, match="No samples of 0"):
        Glyphs(SAMPLES[1:], np.random.default_rng(0))


def test_badly_cut_digits_are_left_out():
    assert is_sound(Sample(write("1"), "1"))
    assert not is_sound(Sample(write("-"), "1"))


def test_numpy_gives_the_logits_that_torch_does():
    pytest.importorskip("torch")
    from recognition.handwriting.fitting.train import fit_network

    model = fit_network(glyphs(0), steps=20)
    traces, _ = Examples(glyphs(1)).batch(16)
    network = Network(model.export())
    expected = model(*features(traces)).detach().numpy()
    assert network.logits(network.embed(traces)) == pytest.approx(expected, abs=float(np.abs(expected).max()) / 100)
