"""A stroke reaches the engine with every value as it was sent."""

import pickle

from hypothesis import given
from hypothesis import strategies as st

from recognition.sketch.events import MAX_COORDINATE, Stroke
from recognition.sketch.packing import pack, points_of, unpack

values = st.floats(-MAX_COORDINATE, MAX_COORDINATE) | st.integers(-1_000, 1_000)
inks = st.integers(2, 6).flatmap(lambda width: st.lists(st.lists(values, min_size=width, max_size=width), min_size=1))


@given(inks, st.sampled_from(["pen", "touch", "mouse", "file"]))
def test_packing_loses_nothing(points, pointer):
    stroke = Stroke("s", points, pointer)
    arrived = unpack(pickle.loads(pickle.dumps(pack(stroke))))
    assert (arrived.id, arrived.pointer) == ("s", pointer)
    assert points_of(arrived).tolist() == points_of(stroke).tolist() == points
