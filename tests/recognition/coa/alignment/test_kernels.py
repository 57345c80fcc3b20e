"""The compiled loops, against plain NumPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.coa.alignment.nearest import FAR, FILL_COST, TURN_COST, columns_of, match, partner, square
from recognition.coa.alignment.target import affine_through, apply
from recognition.coa.grouping.clumps import Clumps
from recognition.ink.plane import closed, inside
from recognition.shapes.ink.cloud import furthest_pair, gaps_to

quickly = settings(derandomize=True, max_examples=25, deadline=None)
generators, counts = st.integers(0, 2**32).map(np.random.default_rng), st.integers(1, 70)


def cloud(rng, count):
    return rng.uniform(-0.7, 0.7, (count, 2)) @ [1, 1j]


@quickly
@given(generators, counts, counts)
def test_each_point_is_matched_with_its_nearest_in_place_direction_and_fill(rng, own, others):
    points, ink, filled = cloud(rng, own), cloud(rng, others), rng.random(others) < 0.3
    tangents, grain = (np.exp(7j * rng.random(count)) * (rng.random(count) < 0.8) for count in (own, others))
    squares = np.abs(points[:, None] - ink) ** 2 + np.abs(TURN_COST * (tangents[:, None] ** 2 - grain)) ** 2
    squares = np.minimum(squares + FILL_COST**2 * ((tangents == 0)[:, None] != filled), FAR)
    for found, table in zip(match(points, tangents, columns_of(ink, grain, filled)), (squares, squares.T), strict=True):
        for each, row in zip(found, table, strict=False):
            assert [square(each), row[partner(each)]] == pytest.approx([row.min()] * 2, rel=2e-4, abs=1e-6)


@quickly
@given(generators)
def test_an_affine_map_goes_through_its_three_points(rng):
    own, places = cloud(rng, 3), cloud(rng, 3)
    assert apply(affine_through(own, *places.tolist()), own) == pytest.approx(places)


@quickly
@given(generators, counts, counts)
def test_gaps_furthest_points_and_insides(rng, own, others):
    first, second = cloud(rng, own), cloud(rng, others)
    assert gaps_to(first, second) == pytest.approx(np.abs(first[:, None] - second).min(axis=1))
    one, other = first[list(furthest_pair(first))]
    assert abs(one - other) == pytest.approx(np.abs(first[:, None] - first).max())
    rays = closed(second) - first[:, None]
    assert (inside(first, second) == (np.abs(np.angle(rays[:, 1:] / rays[:, :-1]).sum(axis=1)) > np.pi)).all()


@quickly
@given(generators)
def test_the_gaps_between_clumps_are_exact_where_they_are_near_and_never_too_wide(rng):
    clumps = Clumps({stroke: 9 * spot + cloud(rng, 4) for stroke, spot in enumerate(cloud(rng, 12))})
    exact = np.array([[np.abs(one[:, None] - other).min() for other in clumps.points] for one in clumps.points])
    near = exact < 1.5 * np.maximum.outer(clumps.sizes, clumps.sizes)
    assert clumps.gaps[near] == pytest.approx(exact[near])
    assert (clumps.gaps <= exact + 1e-9).all()
