from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.graphs.reading.locality import Layer, Memo
from recognition.ink.box import Box


class Spot(NamedTuple):
    order: int

    @property
    def box(self):
        return Box.around(complex(self.order, self.order % 3), 0.4)


class World:
    def __init__(self):
        self.memo, self.calls = Memo(self), []
        self.spots = Layer(self.memo)


def neighbours(world, spot):
    world.calls.append(spot)
    return [other for other in world.spots.near(spot.box.grown(2)) if other != spot]


def second_neighbours(world, spot):
    return {far for near in world.memo(neighbours, spot) for far in world.memo(neighbours, near)}


def total(world, spots):
    return sum(len(world.memo(second_neighbours, spot)) for spot in spots)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.sets(st.integers(0, 40).map(Spot)), max_size=6))
def test_remembered_results_equal_fresh_ones_after_any_changes(states):
    world, probes = World(), [Spot(5), Spot(20)]
    for spots in states:
        fresh = World()
        for each in (world, fresh):
            each.spots.become(spots)
        assert world.memo.each(second_neighbours, spots) == fresh.memo.each(second_neighbours, spots)
        assert world.memo.whole(total, probes) == total(fresh, probes)


def test_a_change_costs_work_only_near_it():
    world = World()
    world.spots.become(map(Spot, range(100)))
    world.memo.each(neighbours, world.spots.all)
    world.calls.clear()
    world.spots.remove(Spot(50))
    world.memo.each(neighbours, world.spots.all)
    assert sorted(spot.order for spot in world.calls) == [48, 49, 51, 52]
