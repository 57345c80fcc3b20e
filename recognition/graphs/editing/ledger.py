"""What each event did, and the state that the events which are not undone add up to."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from recognition.graphs.items import Edge, Held, Item, Node, Selection, Unread, strokes_of
from recognition.graphs.reader.given import Forced, Given, PinnedText
from recognition.graphs.reader.trace import Trace

Part = Node | Edge
Items = dict[str, Item]


@dataclass(frozen=True)
class Effect:
    """The change that one event makes, worked out against the interpretation of its time."""

    drawn: Trace | None = None
    placed: tuple[Trace, ...] = ()
    hidden: tuple[str, ...] = ()
    moved: tuple[Trace, ...] = ()
    held: tuple[Held, ...] = ()
    """Items that keep their reading for as long as all their strokes are there."""
    lightly: frozenset[str] = frozenset()
    """Those of `held` that are only kept as they were seen, and that new ink may release."""
    released: tuple[str, ...] = ()
    """Items that are held no longer."""
    texts: dict[str, PinnedText] = field(default_factory=dict)
    unpinned: tuple[str, ...] = ()
    """Items whose text is read from their ink again."""
    forced: Forced | None = None
    selection: Selection | None = None
    provisional: bool = False
    """A strike that later ink can turn into an ordinary stroke."""
    revives: tuple[str, ...] = ()
    """The strikes that this stroke turns into ordinary strokes."""


class State(Given):
    """The sum of some effects."""

    def __init__(self, effects: Iterable[tuple[str, Effect]] = ()) -> None:
        super().__init__()
        self.strikes: dict[str, Trace] = {}
        self.lightly: set[str] = set()
        self._holders: dict[str, set[str]] = {}
        for id, effect in effects:
            self.add(id, effect)

    def add(self, id: str, effect: Effect) -> None:
        is_of_ink = effect.placed or effect.hidden or effect.moved
        if is_of_ink or effect.held or effect.released or effect.texts or effect.unpinned or effect.forced:
            self.edits += 1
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
            self._take(stroke)
        for item in effect.released:
            self._release(item)
        for item in effect.unpinned:
            self.texts.pop(item, None)
        self.texts.update(effect.texts)
        self._hold(effect)
        self.forced = effect.forced or self.forced
        self.selection = effect.selection

    def _hold(self, effect: Effect) -> None:
        """Items that are held together may share strokes, and take them from any others."""
        items = [item for item in effect.held if all(stroke in self.traces for stroke in item.strokes)]
        for item in items:
            self._release(item.id)
        for stroke in {stroke for item in items for stroke in strokes_of(item)}:
            self._take(stroke)
        for item in items:
            self.held[item.id] = item
            for stroke in strokes_of(item):
                self._holders.setdefault(stroke, set()).add(item.id)
        for stroke in {stroke for item in items for stroke in strokes_of(item) if stroke not in self.traces}:
            self._take(stroke)
        self.lightly |= effect.lightly & self.held.keys()

    def _release(self, id: str) -> None:
        self.lightly.discard(id)
        if item := self.held.pop(id, None):
            for stroke in strokes_of(item):
                self._holders.get(stroke, set()).discard(id)

    def _take(self, stroke: str) -> None:
        """Takes a stroke from the held items that have it. Without part of its line or outline, one is read anew."""
        for id in self._holders.pop(stroke, ()):
            item = self.held[id]
            if isinstance(item, Unread) or stroke in item.strokes:
                self._release(id)
            elif isinstance(item, Node) and stroke in item.start_strokes:
                rest = tuple(other for other in item.start_strokes if other != stroke)
                self.held[id] = replace(item, start_strokes=rest, start_from=item.start_from if rest else None)
            else:
                rest = tuple(other for other in item.text_strokes if other != stroke)
                self.held[id] = replace(item, text_strokes=rest, in_type="")
                self.texts.pop(id, None)


class Ledger:
    def __init__(self) -> None:
        self.effects: dict[str, Effect] = {}
        self.state = State()
        self.undone: set[str] = set()

    def add(self, id: str, effect: Effect) -> None:
        self.effects[id] = effect
        if effect.revives:
            self._sum_again()
        else:
            self.state.add(id, effect)

    def revise(self, undone: set[str], effects: dict[str, Effect]) -> None:
        self.undone = undone
        self.effects.update(effects)
        self._sum_again()

    def _sum_again(self) -> None:
        active = {id: effect for id, effect in self.effects.items() if id not in self.undone}
        revived = {id for effect in active.values() for id in effect.revives}
        self.state = State((id, Effect(effect.drawn) if id in revived else effect) for id, effect in active.items())
