"""The graph in a file that a command is given: drawn in ink, or in any format that Open takes."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from django.core.management.base import CommandError

from recognition.graphs.board import Board
from recognition.graphs.imports.files import holds_ink, read_networks
from recognition.graphs.imports.notebook import Notebook
from recognition.graphs.imports.placing import place_network
from recognition.graphs.items import Item, Node
from recognition.ink.files import MAX_UPLOAD_BYTES, read_samples
from recognition.ink.formats.common import FormatError
from recognition.ink.sources import as_format_errors
from recognition.sketch.events import Event, RefusedEventError, Stroke


class ReadPage(NamedTuple):
    """A page's events, and what a board read them as."""

    events: list[Event]
    items: list[Item]


def read_file(file: Path, choice: int | None, every_page: bool = False) -> tuple[list[ReadPage], list[str]]:
    """One page, and notes on what was assumed. `choice` counts the drawings, pages or readings, from 1.

    With `every_page` and no `choice`, Xournal++ notes give them all.
    """
    try:
        if file.is_file():
            with as_format_errors(), file.open("rb") as stream:
                start = stream.read(MAX_UPLOAD_BYTES + 1)
            if not holds_ink(file.name, start):
                return _placed(start, choice)
            if len(start) <= MAX_UPLOAD_BYTES and (notebook := Notebook.of(file.name, start)):
                return _pages(notebook, choice, every_page)
    except FormatError as error:
        raise error.in_file(file) from None
    return _recognised(file, choice)


def _placed(data: bytes, choice: int | None) -> tuple[list[ReadPage], list[str]]:
    readings = read_networks(data)
    if choice and choice > len(readings):
        raise FormatError(f"there is no reading {choice}, since the file has {len(readings)}")
    network, board = readings[(choice or 1) - 1], Board()
    try:
        board.apply(place_network("file", network))
    except RefusedEventError as error:
        raise FormatError(str(error)) from None
    notes = network.notes
    if len(readings) > 1 and not choice:
        others = "; ".join(f"{number} for “{other.title}”" for number, other in enumerate(readings[1:], 2))
        notes = [f"The file has {len(readings)} readings. Took “{network.title}”; give --drawing {others}.", *notes]
    return [ReadPage([], list(board.items.values()))], notes


def _pages(notebook: Notebook, choice: int | None, every_page: bool) -> tuple[list[ReadPage], list[str]]:
    if choice and choice > len(notebook):
        raise FormatError(f"there is no page {choice}, since the notes have {len(notebook)}")
    opened = [notebook.page(index) for index in ([choice - 1] if choice else range(len(notebook)))]
    pages = [_read(page.events) for page in opened]
    if not every_page and len(pages) > 1:
        with_graphs = [number for number, page in enumerate(pages, 1) if any(isinstance(i, Node) for i in page.items)]
        if len(with_graphs) != 1:
            where = f"graphs on pages {', '.join(map(str, with_graphs))}" if with_graphs else "no graph"
            raise FormatError(f"the notes have {len(pages)} pages, with {where}. Choose one with --drawing N")
        pages = [pages[with_graphs[0] - 1]]
    return pages, list(dict.fromkeys(remark for page in opened for remark in page.remarks))


def _read(events: list[Event]) -> ReadPage:
    board = Board(gestures=False)
    for event in events:
        board.apply(event)
    return ReadPage(events, list(board.items.values()))


def _recognised(file: Path, drawing: int | None) -> tuple[list[ReadPage], list[str]]:
    samples = list(islice(read_samples([file]), drawing - 1, drawing) if drawing else islice(read_samples([file]), 2))
    if not samples:
        raise CommandError(f"{file} has no drawing {drawing or 1}.")
    if len(samples) > 1:
        raise CommandError(f"{file} holds several drawings. Choose one with --drawing N.")
    try:
        return [_read([Stroke(str(index), points.tolist()) for index, points in enumerate(samples[0].strokes)])], []
    except ValueError as error:  # Ink that a board does not take, such as coordinates out of its range.
        raise CommandError(f"{file}: {error}") from error
