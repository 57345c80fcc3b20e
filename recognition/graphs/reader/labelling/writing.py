"""What is written at a board's nodes, or at its edges, and which of it the user has pinned."""

from recognition.graphs.reader.given import PinnedText
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace


class Writing:
    """By item id: all `inks`, the texts that are `pinned`, and the inks that are `unpinned` and so to be read."""

    def __init__(self) -> None:
        self.inks: dict[str, tuple[Trace, ...]] = {}
        self.pinned: dict[str, Text] = {}
        self.unpinned: dict[str, tuple[Trace, ...]] = {}
        self._pins: dict[str, PinnedText] = {}
        self._phrases: set[str] = set()
        self._changed = False

    def put(self, id: str, ink: tuple[Trace, ...], is_text: bool = True) -> None:
        """A pin stands unless something has been written there since."""
        self.inks[id], pin = ink, self._pins.get(id)
        self._phrases.discard(id) if is_text else self._phrases.add(id)
        text = pin.text if pin and (not ink or ink[-1].order <= pin.order) else None
        self._set(id, text, ink if ink and is_text and not text else None)

    def drop(self, id: str) -> None:
        self.inks.pop(id, None)
        self._set(id, None, None)

    def take_change(self, pins: dict[str, PinnedText]) -> bool:
        """Follows the user's pins. Gives whether `pinned` or `unpinned` has changed since the last call."""
        if pins != self._pins:
            self._pins = dict(pins)
            for id, ink in self.inks.items():
                self.put(id, ink, id not in self._phrases)
        changed, self._changed = self._changed, False
        return changed

    def _set(self, id: str, text: Text | None, ink: tuple[Trace, ...] | None) -> None:
        if (self.pinned.get(id), self.unpinned.get(id)) != (text, ink):
            self._changed = True
            self.pinned.pop(id, None)
            self.unpinned.pop(id, None)
            if text:
                self.pinned[id] = text
            elif ink:
                self.unpinned[id] = ink
