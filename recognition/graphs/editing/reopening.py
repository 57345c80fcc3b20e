"""Keeps a stored board as its user last saw it, however the recogniser or their handwriting has changed since.

The stored items are held as they are, and each stored event has only the effect that those items show, which takes
no reading. What lay under an edit is not stored, so undoing one replays the history (`replay.py`), and whatever
differs there takes the place of what was seen.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from recognition.graphs.editing.editor import Editor
from recognition.graphs.editing.edits import TEXT_HINTS, text_of
from recognition.graphs.editing.gestures.strike import STRAIGHT
from recognition.graphs.editing.holding import hold
from recognition.graphs.editing.ledger import Effect, Forced, Held, Items, Part, PinnedText, strokes_of
from recognition.graphs.editing.placing import placed_strokes
from recognition.graphs.editing.replay import Drawn, Replay, Stored
from recognition.graphs.interpreter import Interpreter
from recognition.graphs.items import Moved, Selection
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace
from recognition.sketch import events
from recognition.sketch.events import Event, RefusedEventError
from recognition.sketch.patches import Gone
from recognition.sketch.undo import switched

MOST_REREAD = 300
"""A board of more strokes is held as it was seen without reading it first."""
KEPT = ""
"""The ledger's key for the effect that holds what was seen. No event can have it."""


class Past:
    """The events of a board up to its reopening, which this enters in an empty `editor`."""

    def __init__(self, editor: Editor, stored: Iterable[Event], seen: Items) -> None:
        self._editor, self._seen = editor, seen
        self._history: list[Stored] = []
        self._undone: set[str] = set()
        self._replay: Replay | None = None
        effects = {event.id: self._enter(event) for event in stored}
        active = [event for event in self._history if event.id not in self._undone]
        unread = _never_read(active, seen)
        for event in unread:
            del effects[event.id]
        editor.revise(self._undone, effects)
        self._forced = editor.ledger.state.forced
        self._effects = effects | {KEPT: self._keep(active)}
        typed = [seen[id] for id, pin in self._effects[KEPT].texts.items() if pin.typed is not None]
        edits = {id for part in typed if isinstance(part, Part) for id in part.text_strokes}
        self._plain = {e.id for e in active if isinstance(e, Drawn) and f"g:{e.id}" not in seen and e.id not in edits}
        editor.add(KEPT, self._effects[KEPT])
        if self._effects[KEPT].lightly and len(editor.ledger.state.traces) <= MOST_REREAD:
            self._let_go()
        for event in unread:
            if isinstance(event, Drawn):
                editor.draw(event.trace, by_hand=False)
            else:
                with suppress(RefusedEventError):
                    editor.record(event)

    def follow(self) -> None:
        """Call it after an undo, a redo or a change of the graph's type, which may bear on what was seen."""
        ledger = self._editor.ledger
        switches = (ledger.undone ^ self._undone) & self._effects.keys() - self._plain
        later = [
            effect.forced
            for id, effect in ledger.effects.items()
            if id not in self._effects and id not in ledger.undone
        ]
        # A forced type hides arrowheads or weights, which the stored items then lack.
        forced = ledger.state.forced if any(later) and self._forced != Forced() else None
        if switches or forced not in (None, self._forced):
            self._replay = self._replay or Replay(self._editor, self._history, self._undone, self._seen)
            revised = self._replay.revised(self._effects, KEPT, self._undone ^ switches, forced)
            self._editor.revise(ledger.undone, self._effects | revised)
        elif self._replay:
            self._editor.revise(ledger.undone, self._effects)

    def _let_go(self) -> None:
        """Holds only the user's corrections, if today's recogniser reads all the rest exactly as it was seen."""
        editor, keep = self._editor, self._effects[KEPT]
        firm = hold(self._seen, *(item for item in keep.held if item.id not in keep.lightly))
        texts = {item.id: keep.texts[item.id] for item in firm if item.id in keep.texts}
        loose = replace(keep, held=firm, lightly=frozenset(), texts=texts)
        editor.read()  # The interpreter learns the automatic names from the held nodes.
        editor.revise(self._undone, {KEPT: loose})
        if editor.read() == self._seen:
            self._effects[KEPT] = loose
        else:
            editor.interpreter = Interpreter(editor.interpreter.texts.reader)
            editor.revise(self._undone, {KEPT: keep})

    def _enter(self, event: Event) -> Effect:
        """An event's effect as far as the stored items show it."""
        editor, gone = self._editor, self._seen.get(f"g:{event.id}")
        effect = Effect(hidden=gone.strokes if isinstance(gone, Gone) else ())
        if isinstance(event, events.Undo | events.Redo):
            self._undone = switched(self._undone, event)
            self._history.append(event)
            return effect
        if isinstance(event, events.Stroke):
            trace = editor.trace(event)
            self._history.append(Drawn(event.id, trace, event.pointer != "file"))
            return replace(effect, drawn=trace, provisional=event.id in effect.hidden and trace.straightness > STRAIGHT)
        self._history.append(event)
        if isinstance(event, events.Place):
            moved = enumerate((self._seen.get(f"m:{id}") for id in placed_strokes(event)), editor.count)
            traces = [Trace(m.stroke, order, np.array(m.points)) for order, m in moved if isinstance(m, Moved)]
            editor.drawn.update((trace.id, trace) for trace in traces)
            editor.count += len(event.nodes) + len(event.edges)
            return Effect(placed=tuple(traces))
        return Effect(forced=Forced(event.directed, event.weighted)) if isinstance(event, events.SetKind) else effect

    def _keep(self, active: list[Stored]) -> Effect:
        """Holds every item and pins every text. Those that the user did not correct are held lightly."""
        traces, seen = self._editor.ledger.state.traces, self._seen
        held = [item for item in seen.values() if isinstance(item, Held) and traces.keys() >= set(strokes_of(item))]
        typed = {event.item for event in active if isinstance(event, events.SetText)}
        placed = {id for event in active if isinstance(event, events.Place) for id in placed_strokes(event)}
        told = placed.union(*(event.strokes for event in active if isinstance(event, events.SetRole)))
        named = {
            e.item for e in active if isinstance(e, events.SetText | events.Confirm | events.SetTraits | events.Reverse)
        }
        texts = {}
        for part in held:
            if isinstance(part, Part):
                text = Text(text_of(part), part.alternatives, part.hint in TEXT_HINTS)
                order = max((traces[id].order for id in strokes_of(part)), default=self._editor.count - 1)
                is_typed = part.id in typed or not placed.isdisjoint(part.strokes)
                texts[part.id] = PinnedText(text, order, text.text if is_typed else None)
        moved = [(traces[m.stroke], m.points) for m in seen.values() if isinstance(m, Moved) and m.stroke in traces]
        selection = seen.get("selection")
        return Effect(
            moved=tuple(Trace(was.id, was.order, np.hstack((points, was.further))) for was, points in moved),
            held=tuple(held),
            lightly=frozenset(item.id for item in held if item.id not in named and told.isdisjoint(item.strokes)),
            texts=texts,
            selection=selection if isinstance(selection, Selection) else None,
        )


def _never_read(active: list[Stored], seen: Items) -> list[Stored]:
    """The events that the stored items know nothing of, as when the recogniser failed on a stroke."""
    shown = {id for item in seen.values() if isinstance(item, Held | Gone) for id in strokes_of(item)}
    missing = {event.id for event in active if isinstance(event, Drawn)} - shown
    return [
        event
        for event in active
        if event.id in missing
        or (isinstance(event, events.SetRole) and missing.issuperset(event.strokes))
        or (isinstance(event, events.Place) and shown.isdisjoint(placed_strokes(event)))
    ]
