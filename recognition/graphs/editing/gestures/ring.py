"""A ring round nodes selects them. A ring round writing is a node."""

from recognition.graphs.editing.gestures.view import View
from recognition.graphs.items import Selection
from recognition.graphs.reader.texts import LABEL_STYLES
from recognition.graphs.reader.trace import Trace, corners, in_order
from recognition.graphs.reading.nodes import Site
from recognition.graphs.reading.outlines import Outline
from recognition.graphs.reading.tidy import pair

WIDEST_GAP = 0.25


def selected(trace: Trace, view: View) -> Selection | None:
    if trace.straightness > WIDEST_GAP or not (nearby := view.scene.sites.near(trace.box)):
        return None
    ring = Outline((trace,))
    inside = [site for site in nearby if ring.size > 1.25 * site.outline.size and ring.share_inside(site.outline) > 0.7]
    if not inside or ring.gap > WIDEST_GAP or _is_label(ring, inside, view):
        return None
    path = tuple(pair(point, view.unit) for point in corners(trace.path, 0.02 * view.unit))
    return Selection("selection", tuple(site.id for site in inside), path)


def _is_label(ring: Outline, inside: list[Site], view: View) -> bool:
    """Whether the nodes in a ring are only round characters that were written before it."""
    first, settled = inside[0].outline, [site for site in inside if view.is_settled(site)]
    ink = [trace for trace in view.traces_in(ring.box, view.state.traces) if ring.contact(trace).inside > 0.9]
    apart = [trace for trace in ink if not any(_belongs(trace, site.outline) for site in settled)]
    as_tall = [trace for trace in apart if trace.straightness < 0.8 and trace.box.height > 0.7 * first.box.height]
    if not settled or len(as_tall) >= len(settled) + (len(settled) > 1):
        return True
    if max(abs(site.outline.centre - first.centre) for site in inside) > 1.5 * max(s.outline.size for s in inside):
        return False
    like_ring = sum(_alike(site.outline, ring) for site in view.scene.sites.all)
    like_first = sum(_alike(site.outline, first) for site in view.scene.sites.all) - 1
    if like_ring > like_first or (like_first == 0 and len(apart) > 1):
        return True
    ink = list(in_order({*ink, *first.traces}))
    letter = max((view.texts.read(ink, style) for style in LABEL_STYLES), key=lambda reading: reading.fit)
    bare_node = letter.candidates[0].label in "0Oo" and like_first > 0 and first.roundness > 0.93
    return letter.fit > 0.3 and not bare_node


def _belongs(trace: Trace, outline: Outline) -> bool:
    return trace in outline.traces or outline.contact(trace).inside > 0.5 or outline.contact(trace).on_rim > 0.5


def _alike(outline: Outline, other: Outline) -> bool:
    return 0.75 * other.size < outline.size < 1.33 * other.size
