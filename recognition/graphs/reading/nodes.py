"""Chooses the nodes among the candidate outlines, and finds the drawing's scale from them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from recognition.graphs.reading.evidence import Evidence, overlaps
from recognition.graphs.reading.outlines import CLEAN, Outline
from recognition.ink.box import Box

if TYPE_CHECKING:
    from recognition.graphs.reading.scene import Scene

INFLUENCE = 8
"""The distance, in its own sizes, over which a node sets the scale."""
DOUBT = 0.05
TINY = 0.12
SMALL = 0.6
"""Below this share of the usual size, an outline is a digit or a head unless edges say otherwise."""


class Site(NamedTuple):
    """A node. `unit` is the usual size of the nodes around it, against which all nearby ink is measured."""

    id: str
    outline: Outline
    unit: float
    doubtful: bool = False

    @property
    def box(self) -> Box:
        return self.outline.box

    @property
    def order(self) -> int:
        return self.outline.order


def _id(outline: Outline) -> str:
    return f"n:{outline.traces[0].id}"


def choose_nodes(
    scene: "Scene", evidence: dict[Outline, Evidence], held: dict[str, Outline]
) -> tuple[list[Site], list[Site]]:
    """The `held` outlines with the best of the others; and the outlines that only their small size rules out."""
    outlines = sorted([*evidence, *held.values()], key=lambda outline: (outline.size, outline.order))
    if not outlines:
        return [], []
    units = dict(zip(outlines, _units(outlines, evidence), strict=True))
    likely, small = [], []
    for outline, facts in evidence.items():
        unit = units[outline]
        margin = _margin(outline, facts, unit)
        if margin > 0:
            likely.append(Site(_id(outline), outline, unit, margin < DOUBT))
        elif TINY < outline.size / unit < SMALL and outline.flaw < 0.2 and outline.roundness > 0.8:
            small.append(Site(_id(outline), outline, unit))
    blocked = {other for outline in held.values() for other in scene.memo(overlaps, outline)}
    return [Site(id, outline, units[outline]) for id, outline in held.items()] + pick_apart(
        scene, likely, blocked
    ), small


def pick_apart(scene: "Scene", sites: list[Site], blocked: set[Outline]) -> list[Site]:
    """Among rivals for the same ink or the same ground, the cleanest."""
    picked = []
    for site in sorted(sites, key=lambda site: site.outline.rank):
        if site.outline not in blocked:
            picked.append(site)
            blocked.update(scene.memo(overlaps, site.outline))
    return picked


def _margin(outline: Outline, facts: Evidence, unit: float) -> float:
    """Positive for a node: the more support it has, the smaller and the more flawed it may be."""
    size = outline.size / unit
    flaw_allowed = facts.flaw_allowed
    if size > 1.4 or size < SMALL or len(outline.traces) > 1:
        flaw_allowed -= 0.15
    if size > 2 and len(outline.traces) > 1:
        flaw_allowed = min(flaw_allowed, 0.12 if outline.in_one_go else 0)
    if facts.written >= size:
        return -1.0
    labelled = facts.filled and outline.flaw < 0.1 and (len(outline.traces) < 3 or facts.spokes > 0)
    return min(flaw_allowed - outline.flaw, size - (0.42 if labelled and facts.spokes else SMALL))


def _units(outlines: Sequence[Outline], evidence: dict[Outline, Evidence]) -> list[float]:
    """At each outline, smallest first, the median size of those around, weighted by how much they look like nodes."""
    sizes = np.array([outline.size for outline in outlines])
    centres = np.array([outline.centre for outline in outlines])
    trust = np.array([_trust(outline, evidence.get(outline)) for outline in outlines])
    offsets = (centres[:, None] - centres).astype(np.complex64) / (INFLUENCE * sizes).astype(np.float32)
    weights = (sizes * trust).astype(np.float32) / np.square(1 + np.square(offsets.real) + np.square(offsets.imag))
    running = weights.cumsum(axis=1)
    medians = sizes[(running < running[:, -1:] / 2).sum(axis=1)]
    # Steps, counted from the first outline, keep the scale still while a drawing grows.
    base = min(outlines, key=lambda outline: outline.order).size
    return (base * 2 ** (np.round(6 * np.log2(medians / base)) / 6)).tolist()


def _trust(outline: Outline, facts: Evidence | None) -> float:
    if facts is None:
        return 8.0
    return (1.0 if outline.flaw < CLEAN else 0.1) * (4 if facts.linked or facts.filled else 1) * (1 + facts.peers)
