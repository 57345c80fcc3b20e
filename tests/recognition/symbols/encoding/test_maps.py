import numpy as np
import pytest

from recognition.symbols.encoding.maps import Marks
from recognition.symbols.encoding.traces import MAX_STEPS, Traces
from tests.recognition.symbols.sketches import draw


def maps(traces):
    return Marks.of(traces).maps(8)


@pytest.mark.parametrize(("end", "plane"), [((9, 0), 0), ((9, 9), 1), ((0, 9), 2), ((9, -9), 3)])
def test_a_line_fills_the_plane_of_its_orientation(end, plane):
    energy = (maps(Traces.of([np.array([(0.0, 0.0), end])]))[..., :4] ** 2).sum(axis=(0, 1, 2))
    assert energy / energy.sum() == pytest.approx(np.eye(4)[plane], abs=1e-4)


def test_a_dot_shows_among_the_stroke_ends():
    cells = maps(Traces.of([np.array([(5.0, 5.0)])]))[0]
    assert cells[..., :4].max() == 0
    assert cells[3, 3, 4] == cells.max() > 1


def test_padding_leaves_no_mark():
    short, long = Traces.of(draw("plus")), Traces.of(draw("star"))
    assert maps(Traces.stack([short, long]))[0] == pytest.approx(maps(short)[0], abs=1e-4)


def test_a_scribble_costs_a_bounded_number_of_points():
    assert Traces.of([np.random.default_rng(0).random((5000, 2))]).points.size == MAX_STEPS + 1


def test_distortion_moves_points_a_little():
    traces = Traces.stack([Traces.of(draw("star"))] * 50)
    assert 0.02 < np.abs(traces.distorted(np.random.default_rng(0)).points - traces.points).mean() < 0.15
