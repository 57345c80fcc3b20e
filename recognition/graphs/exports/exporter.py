"""What the file of an export format declares about it. `formats.FORMATS` lists them all."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from recognition.graphs.items import Graph
from recognition.registry import Entry


@dataclass(frozen=True)
class Exporter(Entry):
    """All that the page and the command know of a format."""

    group: Literal["Matrix", "Graph", "Page", "Board", "Run"]
    extension: str
    media_type: str
    write: Callable[..., bytes]
    """Takes the graph, and after it `absent` in the group "Matrix" or the run in the group "Run". In the group "Page"
    it takes a `Drawing`, and in the group "Board" several, and a title."""
    remarks: Callable[[Graph], list[str]] = lambda _: []
    """Sentences to tell the user, on what the file cannot hold of a graph."""
    binary: bool = False
    """Whether the command keeps it from a terminal."""
    one_font: bool = False
    """Whether its type is set in a font of ours, which lacks some scripts."""


class ExportError(ValueError):
    """The message is for the user, and `edge` is the id of the edge to point at."""

    def __init__(self, message: str, edge: str | None = None) -> None:
        super().__init__(message)
        self.edge = edge
