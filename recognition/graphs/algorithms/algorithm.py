"""What an algorithm's file declares about it. `run.ALGORITHMS` lists them all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from recognition.graphs.algorithms.steps import Cell, Result, Run, Step
from recognition.graphs.algorithms.trace import Trace
from recognition.registry import Entry

Input = Literal["source", "target", "word"]
Places = dict[str, int]
"""Edge id to its index in an exported list of edges."""


class WholeState(NamedTuple):
    """How an algorithm exports the whole state at every step, where others export what each step changed."""

    json: Callable[[Run, Step, Places], dict[str, object]]
    csv: Callable[[Run, Step], dict[str, Cell | None]]
    preamble: Callable[[Run, Places], dict[str, object]] = lambda *_: {}


@dataclass(frozen=True)
class Algorithm(Entry):
    """All that the page, the command and the exports know of an algorithm."""

    pseudocode: list[str]
    solve: Callable[[Trace], Result]
    """Records the steps, or raises `AlgorithmError`."""
    needs: tuple[Input, ...] = ()
    may_take: tuple[Input, ...] = ()
    weighs: bool = False
    """Whether it reads the weights, so that an edge which it refuses has a wrong one."""
    headings: dict[str, str] = field(default_factory=dict)
    """See `Run.headings`."""
    tab: str = ""
    """A short title, which gives it a tab of its own and its first letter as a key. The others are under More."""
    whole_state: WholeState | None = None

    @property
    def takes(self) -> tuple[Input, ...]:
        return self.needs + self.may_take
