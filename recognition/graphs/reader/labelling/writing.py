"""What is written at a board's nodes, or at its edges, and what it says."""

from collections.abc import Callable
from itertools import islice

from recognition.graphs.reader.given import PinnedText
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace

TOGETHER = 32
"""New writing is read together with the latest, up to this many texts. Earlier ones stay as they were read."""

Inks = dict[str, tuple[Trace, ...]]


class Writing:
    """By item id: all `inks`, and their `texts`, which are read unless the user has `pinned` them."""

    def __init__(self) -> None:
        self.inks: Inks = {}
        self.texts: dict[str, Text] = {}
        self.pinned: dict[str, Text] = {}
        self._unpinned: Inks = {}
        """In the order of their last change."""
        self._pins: dict[str, PinnedText] = {}
        self._phrases: set[str] = set()
        self._stale: set[str] = set()

    def put(self, id: str, ink: tuple[Trace, ...], is_text: bool = True) -> None:
        """A pin stands unless something has been written there since."""
        self.inks[id], pin = ink, self._pins.get(id)
        self._phrases.discard(id) if is_text else self._phrases.add(id)
        text = pin.text if pin and (not ink or ink[-1].order <= pin.order) else None
        self._set(id, text, ink if ink and is_text and not text else None)

    def drop(self, id: str) -> None:
        self.inks.pop(id, None)
        self._set(id, None, None)

    def follow(self, pins: dict[str, PinnedText]) -> None:
        if pins != self._pins:
            self._pins = dict(pins)
            for id, ink in self.inks.items():
                self.put(id, ink, id not in self._phrases)

    def read(self, reading: Callable[[Inks], dict[str, Text]], anew: bool = False) -> set[str]:
        """Brings `texts` up to date, and gives the ids of those that changed. `reading` finds only the others there."""
        stale, self._stale = self._stale, set()
        if not (stale or anew):
            return stale
        latest = islice(reversed(self._unpinned.items()), None if anew else max(TOGETHER, len(stale)))
        inks = dict(reversed(list(latest)))
        before = {id: self.texts.pop(id, None) for id in (*stale.difference(inks), *inks)}
        self.texts |= {id: self.pinned[id] for id in sorted(stale) if id in self.pinned}
        self.texts |= reading(inks)
        return {id for id, text in before.items() if self.texts.get(id) != text}

    def _set(self, id: str, text: Text | None, ink: tuple[Trace, ...] | None) -> None:
        if (self.pinned.get(id), self._unpinned.get(id)) != (text, ink):
            self._stale.add(id)
            self.pinned.pop(id, None)
            self._unpinned.pop(id, None)
            if text:
                self.pinned[id] = text
            elif ink:
                self._unpinned[id] = ink
