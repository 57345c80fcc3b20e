"""What the reader is given: the visible ink, and all that the user's edits have settled about it."""

from typing import NamedTuple

from recognition.graphs.items import Held, Selection
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace


class PinnedText(NamedTuple):
    """A label or weight that stands until something is written there after stroke number `order`."""

    text: Text
    order: int
    typed: str | None = None
    """If the text did not come from ink: what stood there before the pen added the strokes `added`."""
    added: tuple[str, ...] = ()


class Forced(NamedTuple):
    directed: bool | None = None
    weighted: bool | None = None


class Given:
    """The ledger's `State` fills it in."""

    def __init__(self) -> None:
        self.traces: dict[str, Trace] = {}
        """The visible strokes."""
        self.gone: dict[str, tuple[str, ...]] = {}
        self.moved: dict[str, Trace] = {}
        self.held: dict[str, Held] = {}
        self.texts: dict[str, PinnedText] = {}
        self.forced = Forced()
        self.selection: Selection | None = None
        self.edits = 0
        """Counts the changes other than one more stroke or another selection."""
