"""Rings well under the usual size, which are nodes only if an edge has nowhere else to end."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from recognition.graphs.reading.lines import Line, as_line, reach_cost
from recognition.graphs.reading.nodes import Site, pick_apart
from recognition.ink.box import Box

if TYPE_CHECKING:
    from recognition.graphs.reading.scene import Scene

CLEARANCE = 0.1
"""A ring closer than this to a node, in units, is a closed arrowhead."""


def choose_small_nodes(scene: "Scene", small: Iterable[Site]) -> list[Site]:
    needed = pick_apart(scene, [site for site in small if scene.memo(_is_needed, site)], set())
    return [site for site in needed if not any(_is_head_on(site, other) for other in needed)]


def _is_head_on(site: Site, node: Site) -> bool:
    clearance = CLEARANCE * site.unit
    if node.outline.size <= site.outline.size or max(site.box.gaps(node.box)) > clearance:
        return False
    return bool(node.outline.outside(site.outline.hull).min() < clearance)


def _is_needed(scene: "Scene", site: Site) -> bool:
    outline, unit = site.outline, site.unit
    if any(_is_head_on(site, major) for major in scene.majors.near(outline.box.grown(CLEARANCE * unit))):
        return False
    for trace in scene.traces.near(outline.box.grown(0.3 * unit)):
        line = None if trace in outline.traces else scene.memo(as_line, trace)
        if line and outline.contact(trace).inside < 0.5:
            for end in (0, 1):
                cost = reach_cost(line.ends[end], outline, unit)
                if cost < min(0.4, 0.1 + line.length) and _cost_to_major(scene, line, end) > 0.5 + cost:
                    straight = abs(line.ends[0].point - line.ends[1].point) > 0.85 * line.length * unit
                    if trace.size > 1.1 * unit or (
                        straight and _cost_to_major(scene, line, 1 - end) + cost < 0.1 + 1.2 * line.length
                    ):
                        return True
    return False


def _cost_to_major(scene: "Scene", line: Line, end: int) -> float:
    tip = line.ends[end]
    majors = scene.majors.near(Box.around(tip.point, line.unit))
    return min((reach_cost(tip, major.outline, line.unit) for major in majors), default=9.0)
