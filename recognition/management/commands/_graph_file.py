"""The graph in a file that a command is given: drawn in ink, or in any format that Open takes."""

from itertools import islice
from pathlib import Path

from django.core.management.base import CommandError

from recognition.graphs.board import Board, read_graph
from recognition.graphs.imports.files import MAX_BYTES, holds_ink, read_networks
from recognition.graphs.imports.placing import place_network
from recognition.graphs.items import Item
from recognition.ink.files import read_samples
from recognition.ink.formats.common import FormatError
from recognition.ink.formats.xournal import left_out
from recognition.ink.sources import as_format_errors
from recognition.sketch.events import RefusedEventError


def read_file(file: Path, choice: int | None) -> tuple[list[Item], list[str]]:
    """A board's items, and notes on what was assumed. `choice` counts the drawings or the readings, from 1."""
    try:
        if file.is_file():
            with as_format_errors(), file.open("rb") as stream:
                start = stream.read(MAX_BYTES + 1)
            if not holds_ink(file.name, start):
                return _placed(start, choice)
    except FormatError as error:
        raise error.in_file(file) from None
    return _recognised(file, choice)


def _placed(data: bytes, choice: int | None) -> tuple[list[Item], list[str]]:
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
    return list(board.items.values()), notes


def _recognised(file: Path, drawing: int | None) -> tuple[list[Item], list[str]]:
    samples = list(islice(read_samples([file]), drawing - 1, drawing) if drawing else islice(read_samples([file]), 2))
    if not samples:
        raise CommandError(f"{file} has no drawing {drawing or 1}.")
    if len(samples) > 1:
        raise CommandError(f"{file} holds several drawings. Choose one with --drawing N.")
    try:
        return list(read_graph(samples[0].strokes).items.values()), left_out(samples[0])
    except ValueError as error:  # Ink that a board does not take, such as coordinates out of its range.
        raise CommandError(f"{file}: {error}") from error
