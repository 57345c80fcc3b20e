"""Cutting strokes, and describing the pieces."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.graphs.reader.scoring import features
from recognition.graphs.reader.scoring.neighbours import NEIGHBOURS, insert
from recognition.graphs.reader.scoring.network import shipped_network
from recognition.ink.plane import extent, length, stretch
from tests.sheet import arc, between, head, line, text

PATHS = st.lists(st.builds(complex, st.integers(-300, 300), st.integers(-300, 300)), min_size=1, max_size=30).map(
    np.array
)
cut = shipped_network().cutter.cut
SEEDED = settings(derandomize=True, max_examples=60, deadline=None)


@SEEDED
@given(PATHS)
def test_the_pieces_make_up_the_stroke(path):
    spans = cut(path)
    assert [start for start, _ in spans] == [0, *(stop for _, stop in spans[:-1])]
    assert sum(length(stretch(path, *span)) for span in spans) == pytest.approx(length(path))


def test_a_line_is_cut_from_the_dots_that_it_runs_on_into():
    path = np.concatenate((arc(0, 8, 0, 1080), line(8, 300), arc(308, 8, 180, 1260)))
    assert [extent(stretch(path, *span)) > 250 for span in cut(path)] == [False, True, False]


@pytest.mark.parametrize("path", [arc(0), line(0, 300, 300j, 0), between(0j, 300 + 0j, 0.4), *text("23", 0)])
def test_rings_corners_curves_and_digits_stay_whole(path):
    assert cut(path) == [(0, 1)]


def described(paths):
    rows, alive, boxes = np.arange(len(paths)), np.zeros(len(paths), bool), np.zeros((len(paths), 2), complex)
    frames, shapes = (
        np.zeros((len(rows), features.FRAME), complex),
        np.zeros((len(rows), features.SHAPE_FEATURES), "f4"),
    )
    neighbours, remote, unrelated = (np.zeros((len(rows), NEIGHBOURS), kind) for kind in (np.intp, float, bool))
    for row, path in enumerate(paths):
        features.describe(path, float(row), frames[row], shapes[row])
        insert(row, frames, boxes, alive, neighbours, remote, unrelated)
    return shapes, features.relate(frames, rows, rows[::-1].copy()), remote.argsort(axis=1, kind="stable")


@SEEDED
@given(st.floats(0.01, 100), st.complex_numbers(max_magnitude=1e5))
def test_features_do_not_depend_on_size_or_place(scale, shift):
    shaft = between(0j, 300 + 70j, 0.1)
    paths = [arc(3 + 1j, stop=340), shaft, head(shaft), text("2", 150 - 13j)[0]]
    for before, after in zip(described(paths), described([path * scale + shift for path in paths]), strict=True):
        assert after == pytest.approx(before, abs=0.02)


@pytest.mark.filterwarnings("error")
@SEEDED
@given(st.lists(PATHS, min_size=1, max_size=4))
def test_any_ink_has_bounded_features(paths):
    shapes, pairs, _ = described(paths)
    assert (shapes.shape[1], pairs.shape[1]) == (features.SHAPE_FEATURES, features.PAIR_FEATURES)
    assert max(np.abs(shapes).max(), np.abs(pairs).max()) < 20
