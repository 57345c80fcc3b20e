"""Lets other apps keep a board from being opened, shared, copied or given pages, or algorithms from running on it."""

from collections.abc import Callable

from django.db.models import Case, CharField, Exists, OuterRef, Q, Value, When

from sketchsite.boards.models import Board


class Bars(list[Callable[[Board], str | None]]):
    """Each gives the reason why something cannot be done with a board now, if it knows one."""

    def reason(self, board: Board) -> str | None:
        return next((reason for bar in self if (reason := bar(board))), None)


SHARING_BARS = Bars()
RUNNING_BARS = Bars()
PAGING_BARS = Bars()
COPYING_BARS = Bars()
WITHHELD: dict[Q, str] = {}
"""The boards that not even their owners may see for now, and why."""


def why_withheld() -> Case:
    """An annotation for boards: the reason, or the empty text."""
    this = Board.objects.filter(pk=OuterRef("pk"))
    reasons = [When(Exists(this.filter(boards)), then=Value(reason)) for boards, reason in WITHHELD.items()]
    return Case(*reasons, default=Value(""), output_field=CharField())
