"""A quick copy of a board, on which a stroke can be tried.

A board's parts keep their state in attributes, arrays and containers. What those containers hold (strokes, pieces,
drafts, items) is not changed once it is made, so twins share it. `copy.deepcopy` would visit every one.
"""

import copy
from typing import Any

import numpy as np

from recognition.graphs.board import Board
from recognition.graphs.reader.scoring.shared import Shared
from recognition.graphs.reader.trace import Trace
from recognition.sketch.events import Event

_PACKAGES = ("recognition.graphs.", "recognition.sketch.")
_CONTAINERS = (dict, set, list, np.ndarray)


class Trial:
    """An event applied to a twin of a board. The board is as it was, and must stay so if the twin is to be adopted.

    >>> from recognition.sketch.events import Stroke
    >>> board = Board()
    >>> trial = Trial(board, Stroke("a", [[0, 0], [90, 0]]))
    >>> bool(trial.patch.put), board.items, bool(trial.adopt().items)
    (True, {}, True)
    """

    def __init__(self, board: Board, event: Event) -> None:
        made: dict[int, Any] = {}
        self._twin: Board = _twin(board, made)
        self._shared = [each for each in made.values() if isinstance(each, Shared)]
        try:
            self.patch = self._twin.apply(event)
        finally:
            for each in self._shared:
                each.swap()

    def adopt(self) -> Board:
        """The twin, which from now on is the only one of the two that may be used."""
        for each in self._shared:
            each.keep()
        return self._twin


def _twin(value: Any, made: dict[int, Any]) -> Any:
    if id(value) in made:
        return made[id(value)]
    if type(value) is tuple:
        return tuple(_twin(each, made) for each in value)
    if isinstance(value, Shared):
        return made.setdefault(id(value), Shared(value.array, on_trial=True))
    if isinstance(value, _CONTAINERS):
        made[id(value)] = other = value.copy()
        if isinstance(other, dict) and isinstance(next(iter(other.values()), None), _CONTAINERS):
            other.update({key: each.copy() for key, each in other.items()})
        return other
    if type(value).__module__.startswith(_PACKAGES) and hasattr(value, "__dict__") and not isinstance(value, Trace):
        made[id(value)] = other = copy.copy(value)
        vars(other).update({name: _twin(each, made) for name, each in vars(value).items()})
        return other
    return value
