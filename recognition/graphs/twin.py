"""A quick copy of a board, on which a stroke can be tried.

A board's parts keep their state in attributes, arrays and containers. What those containers hold (strokes, pieces,
drafts, items) is not changed once it is made, so twins share it. `copy.deepcopy` would visit every one.
"""

import copy
from typing import Any, TypeVar, cast

import numpy as np

from recognition.graphs.reader.trace import Trace

T = TypeVar("T")

_PACKAGES = ("recognition.graphs.", "recognition.sketch.")
_CONTAINERS = (dict, set, list, np.ndarray)


def twin(part: T) -> T:
    """Neither the part nor its twin notices what is done to the other.

    >>> from recognition.graphs.board import Board
    >>> from recognition.sketch.events import Stroke
    >>> board = Board()
    >>> bool(twin(board).apply(Stroke("a", [[0, 0], [90, 0]])).put), board.items
    (True, {})
    """
    return cast(T, _twin(part, {}))


def _twin(value: Any, made: dict[int, Any]) -> Any:
    if id(value) in made:
        return made[id(value)]
    if type(value) is tuple:
        return tuple(_twin(each, made) for each in value)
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
