"""Arrowheads: drawn in the same stroke as the shaft, or added at any time in strokes of their own."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from recognition.graphs.reader.trace import Trace, turn
from recognition.graphs.reading.lines import HEAD_REACH
from recognition.graphs.reading.routes import Route
from recognition.ink import plane
from recognition.ink.box import Box
from recognition.ink.plane import Path, distances, evenly

if TYPE_CHECKING:
    from recognition.graphs.reading.scene import Scene

WORST_FIT = 0.22
CLEAR, FAINT = 1.0, 0.3
"""Strengths: a head that makes the graph directed, and one that counts only among other arrows."""


class Head(NamedTuple):
    traces: tuple[Trace, ...]
    strength: float


def find_heads(scene: "Scene", routes: Iterable[Route], taken: Collection[Trace]) -> dict[Route, tuple[Head, Head]]:
    """The head at each end of each route. A stroke near several ends goes to the one that it fits best."""
    best: dict[Trace, tuple[float, int, Route, int]] = {}
    for route in routes:
        for trace, end, misfit in scene.memo(_barbs, route):
            if trace not in taken and (trace not in best or (misfit, route.order) < best[trace][:2]):
                best[trace] = misfit, route.order, route, end
    barbs: dict[Route, list[tuple[int, int, Trace]]] = {route: [] for route in routes}
    for trace, (_, _, route, end) in best.items():
        barbs[route].append((trace.order, end, trace))
    return {route: scene.memo(_heads, route, *sorted(found)) for route, found in barbs.items()}


def sure_barbs(scene: "Scene", routes: Iterable[Route]) -> set[Trace]:
    """The strokes that fit as a head so well that they can be no part of another edge."""
    return {
        trace
        for route in routes
        for trace, _, misfit in scene.memo(_barbs, route)
        if misfit < WORST_FIT / 2.5 and (route.order < trace.order or route.length > 1)
    }


def _barbs(scene: "Scene", route: Route) -> list[tuple[Trace, int, float]]:
    """The strokes that could belong to a head of a route, each with the end and its misfit there."""
    found = [(trace, end, misfit) for end in (0, 1) for trace, misfit in scene.memo(_barbs_at, route, end).items()]
    at_ends = {trace for trace, _, _ in found}
    for trace in scene.traces.near(route.box.grown(0.1 * route.unit)):
        if trace not in at_ends and (end := scene.memo(_chevron_towards, trace, route)) is not None:
            found.append((trace, end, 0.0))
    return found


def _chevron_towards(scene: "Scene", trace: Trace, route: Route) -> int | None:
    """The end that a V points to, if it sits astride the shaft: in the middle, or too large to pass for a barb."""
    if trace.order < route.order or not 0.15 < trace.size / route.unit < 1.3 or not 0.15 < trace.straightness < 0.85:
        return None
    first, last = trace.ends
    apex = trace.path[(np.abs(trace.path - first) + np.abs(trace.path - last)).argmax()]
    shorter, longer = sorted((abs(first - apex), abs(last - apex)))
    if shorter + longer < 0.88 * trace.length or shorter < 0.5 * longer:
        return None
    path = evenly(route.path, 65)
    at = int(np.abs(path - apex).argmin())
    onwards = plane.unit(path[min(at + 2, 64)] - path[max(at - 2, 0)])
    arms = (np.array(trace.ends) - path[at]) / onwards
    if distances(np.array([apex]), route.outline)[0] > 0.25 * longer or arms.imag.prod() > 0:
        return None
    if any(
        abs(t.order - trace.order) == 1 and t.size < 2 * trace.size
        for t in scene.traces.near(trace.box)
        if t not in route.traces
    ):
        return None  # Part of a digit written on the line.
    aim = turn(onwards, -plane.unit(first - apex) - plane.unit(last - apex))
    return 1 if aim < 25 else 0 if aim > 155 else None


def _barbs_at(scene: "Scene", route: Route, end: int) -> dict[Trace, float]:
    tip, reach = route.ends[end], HEAD_REACH * route.unit
    nearby = [
        t for t in scene.traces.near(Box.around(tip.point, reach)) if t.size < 1.8 * reach and t not in route.traces
    ]
    barbs = {trace: misfit for trace in nearby if (misfit := _misfit(scene, trace, route, end)) < WORST_FIT}
    head = [*barbs, route.traces[-1]] if end and plane.length(tip.tail) > 0.1 * route.unit else list(barbs)
    later = [trace for trace in nearby if trace.order > route.order and trace not in barbs]
    return barbs | {trace: WORST_FIT for trace in later if _is_part_of_head(trace, head, tip.point, route.unit)}


def _is_part_of_head(trace: Trace, others: Collection[Trace], tip: complex, unit: float) -> bool:
    """Whether a stroke that fits badly on its own was drawn with a head: a detached barb, a base, or a speck."""
    if not any(abs(trace.order - other.order) == 1 for other in others):
        return False
    ends = np.array(trace.ends)
    touching = sum(np.min([distances(ends, other.path) for other in others], axis=0) < 0.08 * unit)
    from_tip = np.abs(ends - tip) / unit
    if trace.size < 0.17 * unit:
        return bool(touching) or from_tip.max() < 0.4
    return trace.straightness > 0.75 and from_tip.max() < HEAD_REACH and (touching == 2 or from_tip.min() < 0.25)


def _misfit(scene: "Scene", trace: Trace, route: Route, end: int) -> float:
    """How badly a stroke sits as a head, or a part of one, at one end of a route; roughly a distance in units."""
    tip = route.ends[end]
    ink = (trace.path - tip.point) / route.unit
    since = trace.order - max(piece.order for piece in route.traces)
    if np.abs(ink).max() > (1.5 if since == 1 and route.length > 2 else 1.2) * HEAD_REACH:
        return np.inf
    misfit = min(_off_axis(ink / tip.heading), _off_axis(ink / tip.course) + 0.02)
    if route.length > 1.5:
        # The shaft may end in a sideways flick that is the first barb.
        path = route.path[:: 1 if end else -1]
        before = path[(np.abs(path - tip.point) > 0.25 * route.unit).nonzero()[0][-1:].sum() :]
        corner = before[np.abs(((before - tip.point) / tip.course).imag).argmax()] if len(before) else tip.point
        foot = corner + ((tip.point - corner) / tip.course).real * tip.course
        misfit = min(misfit, _off_axis((trace.path - foot) / (tip.course * route.unit)) + 0.04)
    if 0 < since <= 2 and end:
        misfit -= 0.04
    else:
        misfit *= max(1.0, 0.3 * route.unit / max(trace.size, 0.15 * route.unit))
        misfit += 0.05 * (trace.order < route.order)
    if end == 0:
        misfit += 0.03
    for site in scene.sites.near(trace.box):
        outline = site.outline
        if outline.order - 2 <= trace.order <= outline.traces[-1].order + 2 and outline.contact(trace).on_rim > 0.9:
            misfit += 0.2 * (since < 0 or since > 2)
        depth = -float(site.outline.outside(trace.path).mean()) / site.outline.radius
        if outline.contact(trace).inside > 0.9 and not _opens_backwards(trace, route, end):
            misfit += 0.25 * depth + 0.1 * (trace.order < route.order)
    return misfit


def _off_axis(ink: Path) -> float:
    """How far ink is from sitting squarely on a tip at the origin that points along the real axis."""
    # The pen overshoots or falls short twice as far as it strays sideways.
    distance = np.hypot(ink.real / 2, ink.imag).min()
    return float(distance + 0.35 * abs(ink[ink.real.argmax()].imag) + 0.05 * abs(ink.imag.min() + ink.imag.max()))


def _opens_backwards(trace: Trace, route: Route, end: int) -> bool:
    """Whether a stroke is a V with its point at the tip and an arm on each side of the shaft."""
    tip = route.ends[end]
    ink = (trace.path - tip.point) / tip.heading
    apex = ink[ink.real.argmax()]
    first, last = ink[0] - apex, ink[-1] - apex
    return bool(
        trace.order > route.order
        and abs(apex) < 0.5 * trace.size
        and first.imag * last.imag < 0
        and max(first.real, last.real) < -0.2 * trace.size
        and distances(ink, np.array([ink[0], apex, ink[-1]])).max() < 0.15 * trace.size
    )


def _heads(scene: "Scene", route: Route, *barbs: tuple[int, int, Trace]) -> tuple[Head, Head]:
    start, finish = (_head(scene, route, end, tuple(trace for _, at, trace in barbs if at == end)) for end in (0, 1))
    return start, finish


def _head(scene: "Scene", route: Route, end: int, traces: tuple[Trace, ...]) -> Head:
    """A head is strong when it spreads to both sides of the shaft; a hook goes to one side only."""
    if any(trace not in scene.memo(_barbs_at, route, end) for trace in traces):
        return Head(traces, 2 * CLEAR)
    tip = route.ends[end]
    own = (np.append(tip.point, tip.tail) - tip.point) / (tip.heading * route.unit)
    ink = np.concatenate([own, *((trace.path - tip.point) / (tip.heading * route.unit) for trace in traces)])
    narrow, wide = sorted((float(-ink.imag.min()), float(ink.imag.max())))
    added = sum(trace.length for trace in traces) / route.unit
    strength = min(narrow / 0.03, 1.5) * min(plane.length(own) / 0.2 + added / 0.1, 1)
    worst = min((_misfit(scene, trace, route, end) for trace in traces), default=0.0)
    strength += min(added / 0.2, 1) + 0.8 * min(plane.length(own) / 0.25, 1) * min(wide / 0.04, 1)
    if len(tip.tail) and 15 < turn(-1, complex(own[-1])) < 65 and abs(own[-1]) > max(0.18, 0.85 * plane.length(own)):
        strength = max(strength, CLEAR)  # One straight barb, too long for a hook.
    strength *= (1 if end else 0.7 if traces else 0.35) * min(1.0, 1.25 - worst / WORST_FIT)
    return Head(traces, max(strength, FAINT) if traces and end else strength)
