"""Decides what a new stroke does."""

from dataclasses import replace

from recognition.graphs.editing.gestures.overwrite import written_over
from recognition.graphs.editing.gestures.ring import ringed, selected
from recognition.graphs.editing.gestures.scribble import scribbled_out
from recognition.graphs.editing.gestures.strike import completes_a_cross, struck_out
from recognition.graphs.editing.gestures.typeset import cleared, edited_type
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.holding import delete
from recognition.graphs.editing.ledger import Effect


def effect_of(view: View) -> Effect:
    trace = view.trace
    if (struck := struck_out(view)) or completes_a_cross(view):
        return replace(_used_up(view, delete(view.items, struck)), provisional=True)
    if covered := scribbled_out(view):
        deleted = delete(view.items, covered.parts, covered.strokes)
        return _used_up(view, deleted if covered.parts else cleared(view, covered.texts, covered.strokes))
    if selection := selected(view):
        return Effect(trace, hidden=(trace.id,), selection=selection)
    return ringed(view) or edited_type(view) or written_over(view) or Effect(trace)


def _used_up(view: View, effect: Effect) -> Effect:
    return replace(effect, drawn=view.trace, hidden=(view.trace.id, *effect.hidden))
