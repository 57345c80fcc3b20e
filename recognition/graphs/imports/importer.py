"""What the file of a format that can be opened declares about it. `files.IMPORTERS` lists them all."""

from collections.abc import Callable
from dataclasses import dataclass

from recognition.graphs.imports.content import Content
from recognition.graphs.imports.network import Network
from recognition.registry import Entry


@dataclass(frozen=True)
class Importer(Entry):
    """Formats are tried by rank. Those that take nearly any text rank last, so a new one comes before them.

    One that only refuses has no title.
    """

    read: Callable[[Content], list[Network] | None]
    """Gives None for what is not its format, and raises `FormatError` for a fault in what is."""
