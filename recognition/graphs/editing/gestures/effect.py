"""Decides what a new stroke does."""

from dataclasses import replace

from recognition.graphs.editing.gestures.overwrite import written_over
from recognition.graphs.editing.gestures.ring import ringed, selected
from recognition.graphs.editing.gestures.scribble import scribbled_out
from recognition.graphs.editing.gestures.strike import completes_a_cross, struck_out
from recognition.graphs.editing.gestures.typeset import cleared, edited_type
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.holding import delete
from recognition.graphs.editing.ledger import Effect, Part
from recognition.graphs.items import Edge, Node, Selection
from recognition.graphs.sizes import holds_name

LEAST_CHANCE = 0.15
"""The network can veto what geometry takes for a gesture."""
LEAST_BESIDE_A_WEIGHT = 0.005
"""It takes many a short strike for a 1, which an edge that has its weight hardly needs."""


def effect_of(view: View) -> Effect:
    trace = view.trace
    if ((struck := struck_out(view)) and view.gesture_chance > _least_for(view, struck)) or completes_a_cross(view):
        return replace(_used_up(view, delete(view.items, struck)), provisional=True)
    if (covered := scribbled_out(view)) and view.gesture_chance > LEAST_CHANCE:
        deleted = delete(view.items, covered.parts, covered.strokes)
        return _used_up(view, deleted if covered.parts else cleared(view, covered.texts, covered.strokes))
    if (selection := selected(view)) and (_rings_a_name(view, selection) or view.gesture_chance > LEAST_CHANCE):
        return Effect(trace, hidden=(trace.id,), selection=selection)
    return ringed(view) or edited_type(view) or written_over(view) or Effect(trace)


def _rings_a_name(view: View, selection: Selection) -> bool:
    """Whether a selection is of named rings among weighted edges, where a second ring could mean nothing else."""
    nodes = [view.items[id] for id in selection.nodes]
    are_named = all(isinstance(node, Node) and holds_name(node) and node.text_strokes for node in nodes)
    return are_named and any(edge.weight is not None and not edge.directed for edge in view.edges)


def _least_for(view: View, struck: list[Part]) -> float:
    writing_goes_on = view.previous and max(view.previous.box.gaps(view.trace.box)) < view.letter / 2
    have_weights = all(isinstance(part, Edge) and part.weight is not None for part in struck)
    return LEAST_BESIDE_A_WEIGHT if have_weights and not writing_goes_on else LEAST_CHANCE


def _used_up(view: View, effect: Effect) -> Effect:
    return replace(effect, drawn=view.trace, hidden=(view.trace.id, *effect.hidden))
