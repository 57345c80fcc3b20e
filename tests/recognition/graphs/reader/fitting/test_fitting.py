import io
from string import ascii_letters, digits, punctuation

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from recognition.graphs.reader.fitting import examples
from recognition.graphs.reader.fitting.examples import BATCH, IGNORED, batches, strokes_to_cut
from recognition.graphs.reader.fitting.marks import Mark
from recognition.graphs.reader.fitting.pages import simulate
from recognition.graphs.reader.fitting.writing import NAMED, Glyphs
from recognition.graphs.reader.scoring.network import WEIGHTS, Link, Role, shipped_network
from recognition.graphs.reader.scoring.scores import Scores
from recognition.graphs.reader.trace import Trace
from recognition.ink.files import write_samples
from recognition.ink.plane import to_points
from recognition.ink.sample import Sample
from recognition.management.commands.fit_graphs import SHIP_SETS
from tests.sheet import arc, between, head, text

LABELS = [*ascii_letters, *digits, *punctuation, *(f"latex2e:{name}" for name in NAMED), "latex2e:other", "doodle"]
SAMPLES = [Sample([np.random.default_rng(index).random((9, 2))], label) for index, label in enumerate(LABELS)]
SHAFT = between(0j, 300 + 0j, 0.1)
ARROW = [
    [Mark(arc(0), Role.MARK, 0)],
    [Mark(arc(300, 35), Role.MARK, 1)],
    [Mark(SHAFT, Role.LINE, 2, first=0, last=1, forward=3)],
    [Mark(head(SHAFT), Role.HEAD, 3, owner=2)],
    [Mark(text("2", 150 - 35j)[0], Role.LABEL, 4, owner=2)],
]
CUTTER = shipped_network().cutter


def example(strokes):
    return examples.example(strokes, CUTTER)


def test_a_seed_gives_one_page():
    first, again, other = (example(simulate(Glyphs(SAMPLES), seed)).shapes for seed in (5, 5, 6))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_batches_are_finite_and_have_every_role_and_one_answer_at_least_for_each_pick():
    some = [batch for _, batch in zip(range(6), batches(Glyphs(SAMPLES), CUTTER, 0), strict=False)]
    assert {role for batch in some for role in batch.roles.tolist()} - {IGNORED} == set(Role)
    for batch in some:
        assert len(batch.roles) == BATCH
        assert np.isfinite(batch.shapes).all()
        assert np.isfinite(batch.pairs).all()
        assert batch.links[..., : Link.SAME].any(axis=1).all()


def test_an_unfinished_page_means_only_what_is_drawn():
    whole, early = example(ARROW), example([ARROW[0], ARROW[2]])
    assert [page.traits[row, 0] for page, row in ((whole, 2), (early, 1))] == [True, False]
    assert set(whole.neighbours[2, whole.links[2, :, Link.LAST]]) == {1}
    assert set(early.neighbours[1, early.links[1, :, Link.LAST]]) == {1}
    assert example([ARROW[0], ARROW[4]]).roles.tolist() == [Role.MARK, Role.NOTE]


def test_a_character_without_samples_is_named():
    with pytest.raises(ValueError, match="No samples of a"):
        Glyphs(SAMPLES[1:])


def test_the_board_scores_as_training_does():
    torch = pytest.importorskip("torch")
    from recognition.graphs.reader.fitting.train import Model

    model, page, scores = Model(), example(ARROW), Scores()
    with np.load(WEIGHTS) as weights:
        model.load_state_dict({name: torch.from_numpy(weights[name]) for name in model.state_dict()})
    with torch.no_grad():
        kinds, _ = model(
            torch.tensor(page.shapes).float(), torch.tensor(page.pairs).float(), torch.tensor(page.neighbours)
        )
    scores.change({Trace(str(order), order, to_points(stroke[0].path)) for order, stroke in enumerate(ARROW)}, set())
    assert scores.roles[:5] == pytest.approx(kinds[:, : len(Role)].softmax(1).numpy(), rel=0.1, abs=1e-6)


def test_the_cutter_is_shown_strokes_of_both_kinds_and_where_their_outlines_are():
    points, mixed, outline = strokes_to_cut(Glyphs(SAMPLES), 0, 60)
    assert np.isfinite(points).all()
    assert 0 < mixed.mean() < 0.5
    assert 0.1 < outline[mixed].mean() < 0.9


def test_the_command_writes_weights_shaped_like_the_shipped_ones(tmp_path):
    pytest.importorskip("torch")
    with pytest.raises(CommandError, match="unipen"):
        call_command("fit_graphs", tmp_path, out=tmp_path / "out.npz")
    for name in SHIP_SETS:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        write_samples(SAMPLES, "jsonl", tmp_path / f"{name}.jsonl.gz")
    call_command("fit_graphs", tmp_path, steps=8, out=tmp_path / "out.npz", stdout=io.StringIO())
    with np.load(WEIGHTS) as shipped, np.load(tmp_path / "out.npz") as fitted:
        assert {key: fitted[key].shape for key in fitted} == {key: shipped[key].shape for key in shipped}
        assert not np.array_equal(fitted["kinds.weight"], shipped["kinds.weight"])
