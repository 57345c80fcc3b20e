"""Decides what a new stroke does."""

from recognition.graphs.editing.edits import with_dependants
from recognition.graphs.editing.gestures.overwrite import written_over
from recognition.graphs.editing.gestures.ring import selected
from recognition.graphs.editing.gestures.scribble import scribbled_out
from recognition.graphs.editing.gestures.strike import completes_a_cross, struck_out
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.ledger import Effect
from recognition.graphs.reader.trace import Trace


def effect_of(trace: Trace, view: View) -> Effect:
    if (struck := struck_out(trace, view)) or completes_a_cross(trace, view):
        return Effect(trace, hidden=(trace.id, *with_dependants(view.items, struck)), provisional=True)
    if covered := scribbled_out(trace, view):
        return Effect(trace, hidden=(trace.id, *with_dependants(view.items, covered)))
    if selection := selected(trace, view):
        return Effect(trace, hidden=(trace.id,), selection=selection)
    return Effect(trace, hidden=written_over(trace, view))
