"""Lets other apps keep a board from being shared, or algorithms from running on it."""

from collections.abc import Callable

from sketchsite.boards.models import Board


class Bars(list[Callable[[Board], str | None]]):
    """Each gives the reason why something cannot be done with a board now, if it knows one."""

    def reason(self, board: Board) -> str | None:
        return next((reason for bar in self if (reason := bar(board))), None)


SHARING_BARS = Bars()
RUNNING_BARS = Bars()
