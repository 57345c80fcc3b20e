"""What each event did, and the state that the events which are not undone add up to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from recognition.graphs.items import Edge, Gone, Node, Selection, Unread
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace

Held = Node | Edge | Unread


class PinnedText(NamedTuple):
    """A label or weight that stands until something is written there after stroke number `order`."""

    text: Text
    order: int


class Forced(NamedTuple):
    directed: bool | None = None
    weighted: bool | None = None


@dataclass(frozen=True)
class Effect:
    """The change that one event makes, worked out against the interpretation of its time."""

    drawn: Trace | None = None
    placed: tuple[Trace, ...] = ()
    hidden: tuple[str, ...] = ()
    moved: tuple[Trace, ...] = ()
    held: tuple[Held, ...] = ()
    """Items that keep their reading for as long as all their strokes are there."""
    texts: dict[str, PinnedText] = field(default_factory=dict)
    forced: Forced | None = None
    selection: Selection | None = None
    provisional: bool = False
    """A strike that later ink can turn into an ordinary stroke."""
    revives: tuple[str, ...] = ()
    """The strikes that this stroke turns into ordinary strokes."""


class State:
    """The sum of some effects."""

    def __init__(self, effects: Iterable[tuple[str, Effect]] = ()) -> None:
        self.traces: dict[str, Trace] = {}
        """The visible strokes."""
        self.gone: dict[str, tuple[str, ...]] = {}
        self.strikes: dict[str, Trace] = {}
        self.moved: dict[str, Trace] = {}
        self.held: dict[str, Held] = {}
        self.texts: dict[str, PinnedText] = {}
        self.forced = Forced()
        self.selection: Selection | None = None
        self._holders: dict[str, str] = {}
        for id, effect in effects:
            self.add(id, effect)

    def add(self, id: str, effect: Effect) -> None:
        if effect.drawn:
            self.traces[effect.drawn.id] = effect.drawn
            if effect.provisional:
                self.strikes[id] = effect.drawn
        for trace in effect.placed:
            self.traces[trace.id] = self.moved[trace.id] = trace
        for trace in effect.moved:
            if trace.id in self.traces:
                self.traces[trace.id] = self.moved[trace.id] = trace
        if effect.hidden:
            self.gone[id] = effect.hidden
        for stroke in effect.hidden:
            self.traces.pop(stroke, None)
            self._release(stroke)
        for item in effect.held:
            self._hold(item)
        self.texts.update(effect.texts)
        self.forced = effect.forced or self.forced
        self.selection = effect.selection

    def _hold(self, item: Held) -> None:
        if all(stroke in self.traces for stroke in item.strokes):
            for stroke in strokes_of(item):
                self._release(stroke)
                self._holders[stroke] = item.id
            self.held[item.id] = item

    def _release(self, stroke: str) -> None:
        """Takes a stroke from the held item that has it. Without part of its line or outline, the item is read anew."""
        item = self.held.get(self._holders.pop(stroke, ""))
        if item and stroke in item.strokes:
            del self.held[item.id]
        elif isinstance(item, Node | Edge) and stroke in item.text_strokes:
            self.held[item.id] = replace(item, text_strokes=tuple(id for id in item.text_strokes if id != stroke))
            self.texts.pop(item.id, None)


class Ledger:
    def __init__(self) -> None:
        self.effects: dict[str, Effect] = {}
        self.state = State()
        self._undone: set[str] = set()

    def add(self, id: str, effect: Effect) -> None:
        self.effects[id] = effect
        if effect.revives:
            self._sum_again()
        else:
            self.state.add(id, effect)

    def switch(self, ids: Iterable[str], on: bool) -> None:
        self._undone = self._undone - set(ids) if on else self._undone | set(ids)
        self._sum_again()

    def _sum_again(self) -> None:
        active = {id: effect for id, effect in self.effects.items() if id not in self._undone}
        revived = {id for effect in active.values() for id in effect.revives}
        self.state = State((id, Effect(effect.drawn) if id in revived else effect) for id, effect in active.items())


def strokes_of(item: Held | Gone) -> tuple[str, ...]:
    return item.strokes + item.text_strokes if isinstance(item, Node | Edge) else item.strokes
