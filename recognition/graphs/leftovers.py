"""Says why ink is no part of the graph."""

from recognition.graphs import hints
from recognition.graphs.items import Unread
from recognition.graphs.parts import as_unread
from recognition.graphs.reader.texts import LEAST_FIT, SURE_FIT, Texts
from recognition.graphs.reader.trace import Trace
from recognition.graphs.reading.nodes import SMALL, Site
from recognition.graphs.reading.outlines import GOOD, Outline
from recognition.graphs.reading.scene import Scene
from recognition.graphs.reading.weights import places
from recognition.graphs.reading.writing import Word

PHRASE = 4
"""More strokes than this in a row, away from any edge, are a note."""


def unread(scene: Scene, word: Word, texts: Texts, unweighted: bool) -> Unread:
    hint, note = _reason(scene, word, texts, unweighted)
    return as_unread(word.traces, word.box.centre, word.unit, hint, note)


def _reason(scene: Scene, word: Word, texts: Texts, unweighted: bool) -> tuple[str | None, bool]:
    """A hint, and whether the ink is a note that needs none."""
    outline = Outline(word.traces)
    if len(word.traces) <= 2 and outline.flaw < GOOD and outline.roundness > 0.85:
        if any(site.outline.share_inside(outline) for site in scene.sites.near(outline.box)):
            return hints.OVERLAPS_NODE, False
        if outline.size < SMALL * word.unit and not unweighted:
            return hints.TOO_SMALL, False
    if len(word.traces) == 1 and word.traces[0].straightness > 0.75 and word.traces[0].size >= word.unit:
        return hints.NO_NODES, False
    if len(word.traces) > PHRASE and not scene.memo(places, word):
        return None, True
    if not word.is_legible:
        return None, len(word.traces) > PHRASE
    fit = texts.read(word.traces, "number").fit
    if unweighted or (fit < LEAST_FIT and word.box.width > word.box.height):
        return None, True
    return hints.NO_EDGE if fit > SURE_FIT and scene.sites.near(word.box.grown(20 * word.unit)) else None, False


def is_inner_ring(scene: Scene, site: Site, trace: Trace) -> bool:
    """Whether a stroke inside a node is too wide a ring for the letter O."""
    if trace.straightness > 0.2 or trace.box.width < 0.62 * site.outline.box.width:
        return False
    outline = Outline((trace,))
    return outline.flaw < 0.15 and outline.roundness > 0.9 and outline.size > 0.62 * site.outline.size
