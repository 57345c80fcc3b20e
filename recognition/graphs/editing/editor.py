"""Turns each event into its effect, against the interpretation of its time."""

from dataclasses import replace
from functools import partial

from recognition.graphs.editing import edits
from recognition.graphs.editing.gestures.effect import effect_of
from recognition.graphs.editing.gestures.strike import is_at_an_end, was_an_edge
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.holding import bystanders
from recognition.graphs.editing.ledger import Effect, Forced, Items, Ledger
from recognition.graphs.editing.moves import move
from recognition.graphs.editing.nearby import Nearby
from recognition.graphs.editing.placing import place
from recognition.graphs.editing.roles import set_role
from recognition.graphs.editing.touching import touched
from recognition.graphs.interpreter import Interpreter
from recognition.graphs.reader.trace import Trace
from recognition.handwriting.reader import Reader
from recognition.sketch import events
from recognition.sketch.packing import points_of
from recognition.sketch.undo import switched


class Editor:
    """A ledger, and the interpretation of its state, which is worked out only when it is asked for."""

    def __init__(self, reader: Reader, gestures: bool) -> None:
        self.gestures = gestures
        self.interpreter = Interpreter(reader)
        self.ledger = Ledger()
        self.drawn: dict[str, Trace] = {}
        """Every stroke, where it was drawn."""
        self.count = 0
        """The order of the next stroke."""
        self._nearby = Nearby()
        self._reading: Items | None = None

    def read(self) -> Items:
        if self._reading is None:
            self._reading = self.interpreter.interpret(self.ledger.state)
        return self._reading

    def add(self, id: str, effect: Effect) -> None:
        self.ledger.add(id, effect)
        self._reading = None

    def revise(self, undone: set[str], effects: dict[str, Effect] | None = None) -> None:
        """Sums the ledger again, with these events undone and these effects in place of the ones that they had."""
        self.ledger.revise(undone, effects or {})
        self._reading = None

    def record(self, event: events.Event) -> None:
        """Raises `RefusedEventError`, and changes nothing, if the event cannot apply."""
        if isinstance(event, events.Stroke):
            self.draw(self.trace(event), event.pointer != "file")
        elif isinstance(event, events.Undo | events.Redo):
            self.revise(switched(self.ledger.undone, event))
        elif isinstance(event, events.SetKind | events.SetRole | events.Place | events.Move):
            self.add(event.id, self.effect_of(event))
        else:
            self._edit(event.id, self.effect_of(event))

    def _edit(self, id: str, effect: Effect) -> None:
        """Adds an edit that is meant for some items alone, and keeps any others that the reader would then change."""
        before = self.read()
        self.add(id, effect)
        if kept := bystanders(before, self.read(), effect):
            state = self.ledger.state
            lightly = effect.lightly | {
                item.id for item in kept if item.id in state.lightly or item.id not in state.held
            }
            held = tuple({item.id: item for item in (*kept, *effect.held)}.values())
            self.revise(self.ledger.undone, {id: replace(effect, held=held, lightly=lightly)})

    def trace(self, event: events.Stroke) -> Trace:
        trace = self.drawn[event.id] = Trace(event.id, self.count, points_of(event))
        self.count += 1
        return trace

    def draw(self, trace: Trace, by_hand: bool) -> None:
        """Adds a stroke, which may be a gesture if it was drawn `by_hand`."""
        effect, may_edit, state = Effect(trace), self.gestures and by_hand, self.ledger.state
        if may_edit or state.lightly:
            view = self.view(trace)
            effect = effect_of(view) if may_edit else effect
            if trace.id not in effect.hidden and state.lightly:
                effect = replace(effect, released=(*effect.released, *touched(view)))
        if trace.id in effect.hidden and not effect.selection:
            return self._edit(trace.id, effect)
        self.add(trace.id, effect)
        strikes = [strike for strike in state.strikes.values() if is_at_an_end(strike, trace)]
        if not effect.hidden and (edges := tuple(each.id for each in strikes if was_an_edge(self.view(each), trace))):
            self.add(trace.id, replace(effect, revives=edges))

    def index(self) -> Items:
        """The interpretation, after making its items findable by place."""
        self._nearby.show(items := self.read(), self.ledger.state.traces)
        return items

    def view(self, trace: Trace) -> View:
        items, state = self.index(), self.ledger.state
        chance = partial(self.interpreter.gesture_chance, state, trace)
        return View(trace, items, self._nearby, state, self.interpreter.texts, chance)

    def effect_of(self, event: events.Event) -> Effect:
        """The effect of any event but a stroke, an undo or a redo."""
        state, last = self.ledger.state, self.count - 1
        match event:
            case events.SetKind(directed=directed, weighted=weighted):
                return Effect(forced=Forced(directed, weighted))
            case events.Erase():
                return edits.erase(self.read(), state, event)
            case events.Move(nodes=nodes, dx=dx, dy=dy, strokes=strokes):
                return move(self.read(), state, set(nodes), complex(dx, dy), set(strokes))
            case events.SetText(item=item, text=text):
                return edits.set_text(self.read(), state, item, text, last)
            case events.SetRole(strokes=strokes, role=role):
                return set_role(self.read(), state, strokes, role)
            case events.Reverse(item=item):
                return edits.reverse(self.read(), item)
            case events.Confirm(item=item):
                return edits.confirm(self.read(), state, item, last)
            case events.SetTraits():
                return edits.set_traits(self.read(), event)
            case events.Place():
                effect = place(self.read(), event, self.count)
                self.drawn.update((trace.id, trace) for trace in effect.placed)
                self.count += len(effect.placed)
                return effect
        raise TypeError(f"Not a board event: {event!r}")
