"""The boards that the engine holds, by number, and what it can be asked to do with them."""

import pickle
from collections.abc import Sequence

import msgspec

from recognition.graphs.board import Board
from recognition.graphs.items import Edge, Item, Node
from recognition.handwriting.corrections import could_say
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink
from recognition.live.engine import LostError
from recognition.sketch.events import Event, SetText
from recognition.sketch.patches import Patch

_boards: dict[int, Board] = {}


def restore(number: int, reader: Reader, history: Sequence[bytes], seen: Sequence[Item], gestures: bool = True) -> None:
    """The events come pickled one by one, so that a large board is never all unpacked at once."""
    board = Board(reader, gestures)
    board.restore(map(pickle.loads, history), seen)
    _boards[number] = board


def set_reader(number: int, reader: Reader) -> None:
    _held(number).reader = reader


def apply(number: int, event: Event) -> tuple[Patch[Item], Ink]:
    """What the event changes, and the handwriting that it corrects."""
    board = _held(number)
    misread = _misread_ink(board, event) if isinstance(event, SetText) else ()
    return _storable(board.apply(event)), misread


def close(number: int) -> None:
    _boards.pop(number, None)


def _held(number: int) -> Board:
    if number not in _boards:
        raise LostError
    return _boards[number]


def _storable(patch: Patch[Item]) -> Patch[Item]:
    """Raises for items that could not be read back, such as a node at NaN, which would spoil the board for good."""
    return msgspec.json.decode(msgspec.json.encode(patch), type=Patch[Item])


def _misread_ink(board: Board, event: SetText) -> Ink:
    """The handwriting behind the item, if the new text could be what it says.

    People also retype a weight because they want another one, and a clear 1 must not teach the reader 7.
    """
    item = board.items.get(event.item)
    if not isinstance(item, Node | Edge) or not item.text_strokes:
        return ()
    ink = board.ink(item.text_strokes)
    return ink if could_say(ink, event.text) else ()
