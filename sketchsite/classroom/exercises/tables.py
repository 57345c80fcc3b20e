"""Tables that students fill in, and reading what they type there."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from msgspec import Struct

from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.items import Graph
from recognition.graphs.labels import parse_weight
from sketchsite.classroom.exercises.terms import ExerciseError

MAX_CELLS = 1_000
INFINITE = ("∞", "inf", "infinity", "oo", "-", "–", "—")
NO_NODES = ("∅", "{}", "none", "-", "–", "—")
BETWEEN_NODES = re.compile(r"[\s,;{}()\[\]→>–-]*")

Entry = Literal["node", "edge", "nodes", "number", "text"]
"""What a cell takes. A `node` or an `edge` is chosen by its name, and the others are typed."""


class Grid(Struct, frozen=True):
    """`takes` has an entry for each column. `given` is a first row that is filled in already, with its heading."""

    corner: str
    columns: list[str]
    rows: list[str]
    takes: list[Entry]
    title: str = ""
    given: list[str] = []


class Cell(NamedTuple):
    """`held` is what it stands for if it is left empty."""

    text: str
    held: str
    takes: Entry
    name: str


class Table(Struct, frozen=True):
    """Grids whose cells are numbered on from one to the next.

    With a `start`, which has the cells of one step, an empty cell means "as in the step before".
    """

    grids: list[Grid]
    start: list[str] = []

    @property
    def takes(self) -> list[Entry]:
        """For each cell."""
        return [entry for grid in self.grids for _ in grid.rows for entry in grid.takes]

    @property
    def size(self) -> int:
        return len(self.takes)

    def laid_out(self, cells: Sequence[str] = ()) -> list[tuple[Grid, list[tuple[str, list[Cell]]]]]:
        """Each grid with its rows, each row with its heading."""
        given, held = [*cells, *[""] * self.size][: self.size], list(self.start)
        for index, text in enumerate(given if held else ()):
            held.append(text or held[index])
        texts = zip_longest(given, held, fillvalue="")

        def row(grid: Grid, heading: str) -> list[Cell]:
            names = (", ".join(filter(None, [grid.title, heading, column])) for column in grid.columns)
            return [Cell(*next(texts), takes, name) for takes, name in zip(grid.takes, names, strict=True)]

        return [(grid, [(heading, row(grid, heading)) for heading in grid.rows]) for grid in self.grids]

    def in_words(self, cells: Sequence[str]) -> str:
        rows = (
            f"{' '.join(filter(None, [grid.title, heading]))}: {' '.join(cell.text or '·' for cell in row)}"
            for grid, rows in self.laid_out(cells)
            for heading, row in rows
            if any(cell.text for cell in row)
        )
        return "; ".join(rows)


def numbered(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


def in_rows(cells: Sequence[str], width: int) -> Iterator[Sequence[str]]:
    return (cells[start : start + width] for start in range(0, len(cells), width))


def read_number(text: str) -> float | None:
    """None for an empty cell.

    >>> read_number("2,5"), read_number("inf"), read_number("")
    (2.5, inf, None)
    """
    if text.casefold() in INFINITE:
        return math.inf
    if (number := parse_weight(text)) is None and text:
        raise ExerciseError(f"“{text[:40]}” is not a number. Write one like 2.5, or inf for ∞.")
    return number


def written_number(number: float | str) -> str:
    return "∞" if number in (math.inf, "∞") else format_number(float(number))


def read_nodes(graph: Graph, text: str) -> list[str]:
    """The labels in a cell such as "A, B", "a-b", "A → B" or "AB", in their order."""
    labels = sorted((node.label for node in graph.nodes), key=len, reverse=True)
    found, left = [], "" if text.casefold() in NO_NODES and text not in labels else text
    while left:
        exact = [label for label in labels if left.startswith(label)]
        loose = [label for label in labels if left[: len(label)].casefold() == label.casefold()]
        gap = BETWEEN_NODES.match(left)
        if label := max([*exact[:1], *loose[:1]], key=len, default=""):
            found.append(label)
        elif not (gap and gap[0]):
            raise ExerciseError(f"The graph has no node called “{left.split()[0][:40]}”.")
        left = left[len(label or (gap[0] if gap else "")) :]
    return found
