"""Lines, alone or in chains, that lead from one node to another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from recognition.graphs.reader.trace import Trace, box_of, corners, turn
from recognition.graphs.reading.evidence import is_ring_on
from recognition.graphs.reading.lines import HEAD_REACH, Line, reach_cost
from recognition.graphs.reading.nodes import Site
from recognition.graphs.reading.outlines import CLEAN, Outline
from recognition.graphs.reading.shafts import End, end_of
from recognition.ink import plane
from recognition.ink.box import Box
from recognition.ink.plane import Path, distances, evenly

if TYPE_CHECKING:
    from recognition.graphs.reading.scene import Scene

PORT_REACH = 0.8
"""How far short of a node a line may stop, in units."""
JOINT_REACH = 0.45
JOINT_COST = 0.1
JUNCTION_REACH = 0.35
MAX_PIECES = 5
MAX_BRANCHES = 3
SMALLEST_LOOP = 0.25
DOUBT = 0.2


class Port(NamedTuple):
    site: Site
    cost: float


class Step(NamedTuple):
    """A line, followed towards its end number `exit`."""

    line: Line
    exit: int


@dataclass(frozen=True, eq=False)
class Route:
    """A way between two nodes, named by id, in the direction in which it was drawn. A node is None at a loose end."""

    id: str
    traces: tuple[Trace, ...]
    path: Path
    ends: tuple[End, End]
    nodes: tuple[str | None, str | None]
    unit: float
    length: float
    cost: float = 0.0
    doubtful: bool = False
    junction: int | None = None
    """The end that lies on another route and not at a node."""

    @cached_property
    def box(self) -> Box:
        return box_of(self.path)

    @cached_property
    def order(self) -> int:
        return min(trace.order for trace in self.traces)

    @cached_property
    def outline(self) -> Path:
        """The path in few points, for measuring against."""
        return corners(self.path, 0.02 * self.unit)

    @cached_property
    def rank(self) -> tuple[float, int]:
        return self.cost - 0.3 * min(self.length, 1) - 0.05 * min(self.length, 6), self.order


def choose_routes(scene: "Scene", found: list[Route], barred: set[Trace]) -> list[Route]:
    """Of the routes `found`, best first, those from node to node that share no ink."""
    used = set(barred)
    chosen: dict[frozenset[str | None], list[Route]] = {}
    for route in found:
        if route.nodes[1] is not None and used.isdisjoint(route.traces):
            twins = chosen.setdefault(frozenset(route.nodes), [])
            if not twins or not any(scene.memo(_is_part_of, route, twin) for twin in twins):
                twins.append(route)
                used.update(route.traces)
    return [route for twins in chosen.values() for route in twins]


def choose_branches(scene: "Scene", loose: list[Route]) -> list[tuple[Route, Route]]:
    """The loose routes that end on another route, as arrows do in a flowchart, each with that trunk."""
    found = [branch for route in loose if (branch := scene.memo(_as_branch, route))]
    used: set[Trace] = set()
    chosen = []
    for route, trunk in sorted(found, key=lambda branch: branch[0].rank):
        if used.isdisjoint(route.traces):
            chosen.append((route, trunk))
            used.update(route.traces)
    return chosen


def port_of(scene: "Scene", line: Line, end: int) -> Port | None:
    """The node that one end of a line leads to."""
    tip = line.ends[end]
    sites = scene.sites.near(Box.around(tip.point, PORT_REACH * line.unit))
    ports = [Port(site, reach_cost(tip, site.outline, line.unit)) for site in sites]
    return min((port for port in ports if port.cost < 2 * PORT_REACH), key=lambda port: port.cost, default=None)


def routes_from(scene: "Scene", line: Line) -> list[Route]:
    routes = []
    if line.trace.straightness < 0.15 and (loop := _ring_loop(scene, line)):
        return [scene.memo.shared((line, loop.nodes), loop)]
    for start in (0, 1):
        if port := scene.memo(port_of, line, start):
            for steps, joints in _chains(scene, (Step(line, 1 - start),), 0.0):
                finish = scene.memo(port_of, *steps[-1])
                # Each way is found from both of its ends: keep the one that follows the pen.
                if finish and _follows_pen(steps) and (route := _route(steps, port, finish, joints)):
                    routes.append(scene.memo.shared((steps, route.nodes, route.cost), route))
                if (finish is None or finish.cost > 0.15) and (route := _route(steps, port, None, joints)):
                    routes.append(scene.memo.shared((steps, route.nodes, route.cost), route))
    return routes


def _ring_loop(scene: "Scene", line: Line) -> Route | None:
    """A closed ring against a node, as a loop from where it leaves the node to where it comes back."""
    trace, unit = line.trace, line.unit
    if trace.size < 0.5 * unit or not (sites := scene.sites.near(trace.box.grown(0.05 * unit))):
        return None
    ring = Outline((trace,))
    for site in sites:
        if ring.flaw < CLEAN and is_ring_on(ring, site.outline) and site.outline.contact(trace).inside < 0.5:
            rim = evenly(ring.hull, 49)[:-1]
            rim = np.roll(rim, -int(site.outline.outside(rim).argmin()))
            path = rim[site.outline.outside(rim) > 0.03 * unit]
            ends = end_of(path[::-1], HEAD_REACH * unit), end_of(path, HEAD_REACH * unit)
            return Route(f"e:{trace.id}", (trace,), path, ends, (site.id, site.id), unit, plane.length(path) / unit)
    return None


def _follows_pen(steps: tuple[Step, ...]) -> bool:
    return min(steps, key=lambda step: step.line.order).exit == 1


def _chains(scene: "Scene", steps: tuple[Step, ...], cost: float) -> Iterator[tuple[tuple[Step, ...], float]]:
    yield steps, cost
    port = scene.memo(port_of, *steps[-1])
    if len(steps) < MAX_PIECES and (port is None or port.cost > 0.03):
        for step, joint in scene.memo(_continuations, *steps[-1]):
            small = step.line.trace.size < HEAD_REACH * step.line.unit
            is_head = small and port is not None and (port.cost < 0.35 or _has_head(scene, *steps[-1]))
            if cost + joint < 1 and not is_head and all(step.line is not taken.line for taken in steps):
                yield from _chains(scene, (*steps, step), cost + joint)


def _continuations(scene: "Scene", line: Line, end: int) -> list[tuple[Step, float]]:
    """The lines that go on from one end of a line, with the cost of each joint."""
    tip, found = line.ends[end], []
    for other in scene.lines.near(Box.around(tip.point, JOINT_REACH * line.unit)):
        for entry, start in enumerate(other.ends):
            gap, bend = abs(start.point - tip.point) / line.unit, turn(tip.heading, -start.heading)
            shorter = min(line.trace.size, other.trace.size) / line.unit
            if other is not line and gap < min(JOINT_REACH, 0.1 + 0.5 * shorter) and bend < 120:
                apart = abs(other.order - line.order) > 1
                cost = JOINT_COST * (1 + apart) + gap
                heads = _has_head(scene, line, end) + _has_head(scene, other, entry)
                found.append((Step(other, 1 - entry), cost + (0, 0.2, 1)[heads]))
    return sorted(found, key=lambda joint: joint[1])[:MAX_BRANCHES]


def _has_head(scene: "Scene", line: Line, end: int) -> bool:
    """Whether the pen finished a line with a head, which makes a joint there unlikely."""
    tip, reach = line.ends[end], HEAD_REACH * line.unit
    return (end == 1 and plane.length(tip.tail) > 0.2 * reach) or any(
        trace.order == line.order + 1 and trace.size < reach and trace.straightness < 0.85
        for trace in scene.traces.near(Box.around(tip.point, 0.1 * line.unit))
    )


def _route(steps: tuple[Step, ...], start: Port, finish: Port | None, joints: float) -> Route | None:
    (first, first_exit), (last, last_exit) = steps[0], steps[-1]
    length = sum(step.line.length for step in steps)
    cost = start.cost + (finish.cost if finish else 0) + joints
    if finish is None or finish.site != start.site:
        cost += 1.5 * sum(step.line.wiggle for step in steps)
    margin = 0.2 + 1.1 * min(length, 1.2) + 0.1 * min(length, 6) - cost
    if margin < 0 or (finish is None and length < 0.25):
        return None
    path = np.concatenate([line.path[:: 1 if exit else -1] for line, exit in steps])
    if finish and finish.site == start.site:
        outside = start.site.outline.outside(path)
        bulge = (outside.max() - max(outside[0], outside[-1], 0)) / first.unit
        if bulge < SMALLEST_LOOP or length < 0.85 or start.cost + finish.cost > 0.9 or joints > 0.3:
            return None
    traces = tuple(step.line.trace for step in steps)
    return Route(
        f"e:{min(traces, key=lambda trace: trace.order).id}",
        traces,
        path,
        (first.ends[1 - first_exit], last.ends[last_exit]),
        (start.site.id, finish and finish.site.id),
        first.unit,
        length,
        cost,
        margin < DOUBT,
    )


def _is_part_of(scene: "Scene", route: Route, twin: Route) -> bool:
    """Whether a route is only a barb of its twin, or a digit beside it, or the same line drawn over."""
    if route.length < (1.5 if route.cost > 0.4 else HEAD_REACH) and route.length < 1.2 * twin.length:
        return True
    return _lies_along(route, twin)


def retraced(scene: "Scene", route: Route) -> Route | None:
    """The edge that a route only goes over again."""
    return next(
        (trunk for trunk in scene.trunks.near(route.box.grown(0.12 * route.unit)) if _lies_along(route, trunk)), None
    )


def _lies_along(route: Route, twin: Route) -> bool:
    return bool(distances(route.outline, twin.outline).max() < 0.12 * route.unit)


def junction_of(scene: "Scene", route: Route, end: int) -> Route | None:
    """The route that an end runs into, when that is far likelier than the node which it points past."""
    tip = route.ends[end]
    near = scene.sites.near(Box.around(tip.point, PORT_REACH * route.unit))
    for site in (site for site in near if site.id == route.nodes[end]):
        gap = site.outline.gap_to(tip.point)
        if gap > 0.05 * route.unit and reach_cost(tip, site.outline, route.unit) > 2 * gap / route.unit:
            found = _trunk_at(scene, route, tip)
            if found and found[0] < gap / route.unit:
                return found[1]
    return None


def _as_branch(scene: "Scene", route: Route) -> tuple[Route, Route] | None:
    found = _trunk_at(scene, route, route.ends[1])
    if found is None or route.length < 0.45 or found[0] > 0.4 * route.length:
        return None
    return scene.memo.shared((route, found), replace(route, cost=route.cost + 2 * found[0], junction=1)), found[1]


def _trunk_at(scene: "Scene", route: Route, tip: End) -> tuple[float, Route] | None:
    ahead = np.array([tip.point, tip.point + 0.1 * route.unit * tip.heading])
    trunks = scene.trunks.near(Box.around(tip.point, JUNCTION_REACH * route.unit))
    gaps = [
        (float(distances(ahead, trunk.outline).min()) / route.unit, trunk) for trunk in trunks if trunk is not route
    ]
    return min((pair for pair in gaps if pair[0] < JUNCTION_REACH), key=lambda pair: pair[0], default=None)
