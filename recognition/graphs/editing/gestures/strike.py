"""A straight line through edges or nodes deletes them, until nodes at its ends show that it was an edge."""

import numpy as np

from recognition.graphs.editing.gestures.view import View
from recognition.graphs.items import Edge, Node, Unread
from recognition.graphs.reader.trace import Trace, crossings
from recognition.graphs.reading.lines import HEAD_REACH, reach_cost, unit_at
from recognition.graphs.reading.nodes import Site
from recognition.graphs.reading.outlines import Outline
from recognition.graphs.reading.routes import Route
from recognition.graphs.reading.scene import Scene
from recognition.graphs.reading.shafts import split_shaft
from recognition.ink.box import Box
from recognition.ink.plane import evenly

STRAIGHT = 0.85
SHORTEST = 0.7
"""In units: longer than a digit is tall."""
SHORTEST_ON_WEIGHTED = 0.5
ATTACHED = 0.45
"""A line whose end is this close to a node, by `reach_cost`, is an edge in the making and no strike."""
AIMED = 1.0
"""The same for a line with a node at both ends, or a long one."""
LONG = 2.5


def struck_out(trace: Trace, view: View) -> list[str]:
    """The strokes of what a line strikes out."""
    if trace.straightness < STRAIGHT or trace.size < SHORTEST_ON_WEIGHTED * view.unit:
        return []
    if trace.size < SHORTEST * view.unit:
        return _struck_briefly(trace, view)
    through = [site for site in view.scene.sites.near(trace.box) if _cuts(trace, site.outline)]
    if {*_nodes_at_ends(view.scene, trace)} - {None, *through} or _aimed_at(view.scene, trace):
        return []
    hit = {site.outline.traces[0].id for site in through if view.is_settled(site)}
    hit |= {route.traces[0].id for route in view.scene.routes.near(trace.box) if _crosses(trace, route)}
    parts = [item for item in view.items.values() if isinstance(item, Node | Edge | Unread)] if hit else []
    return [stroke for part in parts if not hit.isdisjoint(part.strokes) for stroke in part.strokes]


def _struck_briefly(trace: Trace, view: View) -> list[str]:
    """A stroke as short as a 1 strikes only an edge that it lies squarely on, and that has its weight elsewhere."""
    for route in view.scene.routes.near(trace.box):
        edge, middle = view.items.get(route.id), trace.box.centre
        square_on = _crosses(trace, route) and abs(crossings(trace.path, route.outline)[0] - middle) < 0.2 * trace.size
        if square_on and isinstance(edge, Edge) and edge.weight is not None:
            writing = view.scene.marks.near(trace.box.grown(0.6 * trace.size))
            if not writing and np.abs(route.path[[0, -1]] - middle).min() > HEAD_REACH * view.unit:
                return list(edge.strokes)
    return []


def completes_a_cross(trace: Trace, view: View) -> bool:
    """Whether a line is the second half of an X whose first half has already struck something out."""
    strikes = [strike for strike in view.state.strikes.values() if strike.order == trace.order - 1]
    return trace.straightness > STRAIGHT and any(
        0.5 < trace.size / strike.size < 2
        and len(crossings(trace.path, strike.path))
        and not any(_nodes_at_ends(view.scene, trace))
        for strike in strikes
    )


def was_an_edge(scene: Scene, strike: Trace, newest: Trace) -> bool:
    """Whether the newest stroke makes a node at the end of a strike, which then would not have been taken for one."""
    ends = _aimed_at(scene, strike)
    return any(newest in site.outline.traces for site in ends)


def _aimed_at(scene: Scene, trace: Trace) -> set[Site]:
    """The nodes at a line's ends, if there are enough of them to make it an edge: two, or one for a long line."""
    sites = {site for site in _nodes_at_ends(scene, trace, AIMED) if site and not _cuts(trace, site.outline)}
    return sites if len(sites) >= (1 if trace.size > LONG * unit_at(scene, trace) else 2) else set()


def _nodes_at_ends(scene: Scene, trace: Trace, reach: float = ATTACHED) -> list[Site | None]:
    unit, found = unit_at(scene, trace), []
    for end in split_shaft(trace.raw, HEAD_REACH * unit)[1:]:
        costs = {site: reach_cost(end, site.outline, unit) for site in scene.sites.near(Box.around(end.point, unit))}
        found.append(min((site for site in costs if costs[site] < reach), key=costs.__getitem__, default=None))
    return found


def _cuts(trace: Trace, outline: Outline) -> bool:
    """Whether a line goes in at one side of an outline, well through it, and out at the other."""
    gaps = outline.outside(evenly(trace.raw[[0, -1]], 48))
    return bool(min(gaps[0], gaps[-1]) > 0.05 * outline.radius and gaps.min() < -0.35 * outline.radius)


def _crosses(trace: Trace, route: Route) -> bool:
    """Whether a line goes clean across a route, and does not just end on it or graze its tip."""
    hits = crossings(trace.path, route.outline)[:, None]
    if not len(hits):
        return False
    overhang, from_tips = np.abs(hits - np.array(trace.ends)).min(), np.abs(hits - route.path[[0, -1]]).min()
    return bool(overhang > 0.12 * trace.size and from_tips > 0.1 * route.unit)
