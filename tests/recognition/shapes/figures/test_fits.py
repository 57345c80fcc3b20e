import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.ink.plane import evenly
from recognition.shapes.figures import fits
from recognition.shapes.ink.corners import curvature_corners, find_corners, straw_corners

T = np.linspace(0, 1, 200)
TURN = np.exp(0.4j)
FIGURES = {
    "line": (fits.fit_line, 100 * T * TURN, 100, 0),
    "circle": (fits.fit_circle, 50 * fits.ROUND, 100, 100),
    "arc": (fits.fit_arc, 50 * np.exp(2j * T), 100, 100),
    "ellipse": (fits.fit_ellipse, TURN * (50 * fits.ROUND.real + 20j * fits.ROUND.imag), 100, 40),
    "rectangle": (fits.fit_rectangle, TURN * (50 * fits.SQUARE.real + 20j * fits.SQUARE.imag), 100, 40),
    "diamond": (fits.fit_diamond, 50 * fits.DIAMOND.real + 30j * fits.DIAMOND.imag, 100, 60),
    "spiral": (fits.fit_spiral, (10 + 40 * T) * np.exp(14j * T), 100, 20),
    "wave": (fits.fit_wave, 100 * T + 10j * np.cos(6 * np.pi * T), 100, 20),
}
paths = st.lists(st.builds(complex, st.integers(-500, 500), st.integers(-500, 500)), min_size=1, max_size=12)


@pytest.mark.parametrize("name", FIGURES)
def test_an_ideal_figure_fits_with_its_own_axes(name):
    fit, figure, major, minor = FIGURES[name]
    found = fit(evenly(figure + 300 - 70j, 96))
    assert found.error < 1
    assert (found.major, found.minor) == pytest.approx((major, minor), abs=3)


def test_a_square_is_no_circle():
    assert fits.fit_circle(evenly(50 * fits.SQUARE, 64)).error > 4


@settings(derandomize=True, max_examples=60, deadline=None)
@given(paths)
def test_every_fit_is_finite_on_any_ink(points):
    path = evenly(np.array(points), 48)
    for fit in [*(figure[0] for figure in FIGURES.values()), fits.fit_curve, fits.fit_helix]:
        found = fit(path)
        assert np.isfinite([*found.outline, found.error, found.major, found.minor]).all()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(paths)
def test_corners_run_in_order_from_end_to_end(points):
    corners = find_corners(evenly(np.array(points), 48))
    assert corners == sorted(set(corners))
    assert (corners[0], corners[-1]) == (0, 47)


@pytest.mark.parametrize("segmenter", [straw_corners, curvature_corners, lambda path: find_corners(path)[1:-1]])
def test_each_segmenter_finds_the_corners_of_a_square(segmenter):
    assert segmenter(evenly(fits.SQUARE, 81)) == [20, 40, 60]


def test_a_shaky_line_has_no_corners():
    assert find_corners(100 * T + 1j * np.random.default_rng(0).normal(0, 0.7, len(T))) == [0, len(T) - 1]
