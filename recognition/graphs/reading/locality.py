"""Keeps the work for a new stroke local.

Each stage finds its neighbours by asking a `Layer` what lies in a box. `Memo` notes the boxes that a computation asked
about and keeps its result until something in one of them changes, so the stages themselves stay pure functions.
"""

from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from recognition.ink.box import Box


class Boxed(Hashable, Protocol):
    @property
    def box(self) -> Box: ...

    @property
    def order(self) -> int: ...


K = TypeVar("K", bound=Hashable)
T = TypeVar("T", bound=Boxed)
R = TypeVar("R")


class BoxIndex(Generic[K]):
    """Keys by bounding box, searched in one vector operation."""

    def __init__(self) -> None:
        self._rows: dict[K, int] = {}
        self._keys: list[K] = []
        self._sides = np.empty((4, 32))

    def add(self, key: K, box: Box) -> None:
        row = self._rows[key] = len(self._keys)
        if row == self._sides.shape[1]:
            self._sides = np.hstack((self._sides, self._sides))
        self._keys.append(key)
        self._sides[:, row] = box[0], box[1], -box[2], -box[3]

    def remove(self, key: K) -> None:
        row, last = self._rows.pop(key), self._keys.pop()
        if row < len(self._keys):
            self._keys[row], self._rows[last] = last, row
            self._sides[:, row] = self._sides[:, len(self._keys)]

    def overlapping(self, box: Box) -> list[K]:
        limits = np.array(((box[2],), (box[3],), (-box[0],), (-box[1],)))
        hits = np.logical_and.reduce(self._sides[:, : len(self._keys)] <= limits)
        return [self._keys[row] for row in hits.nonzero()[0].tolist()]


Key = tuple[Any, ...]


@dataclass
class Table:
    """A function's results over a set of things, leaving out the empty ones."""

    things: set[Any] = field(default_factory=set)
    results: dict[Any, Any] = field(default_factory=dict)
    stale: set[Any] = field(default_factory=set)


@dataclass
class Pass:
    """A run of a stage over the whole board, with the local results that it used."""

    arguments: tuple[object, ...]
    result: Any = None
    used: dict[Key, Any] = field(default_factory=dict)
    stale: set[Key] = field(default_factory=set)


class Memo:
    """Results of `function(owner, *arguments)`, each kept until a layer changes where it looked."""

    def __init__(self, owner: object) -> None:
        self._owner = owner
        self._kept: dict[Key, tuple[Any, dict[Layer[Any], Box]]] = {}
        self._running: list[dict[Layer[Any], Box]] = []
        self._tables: dict[object, Table] = {}
        self._passes: dict[object, Pass] = {}
        self._pass: Pass | None = None
        self._shared: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()

    def __call__(self, function: Callable[..., R], *arguments: Hashable) -> R:
        key = (function, *arguments)
        entry = self._kept.get(key)
        if entry is None:
            self._running.append({})
            try:
                entry = self._kept[key] = function(self._owner, *arguments), self._running[-1]
            finally:
                self._running.pop()
            for layer, box in entry[1].items():
                layer.readers.add(key, box)
        if self._running:
            for layer, box in entry[1].items():
                self.note(layer, box)
        elif self._pass:
            self._pass.used[key] = entry[0]
        return entry[0]

    def each(self, function: Callable[[Any, K], R | None], things: Set[K]) -> dict[K, R]:
        """The results that are not empty, found by visiting only new and stale things.

        The same dictionary comes back for as long as it holds the same.
        """
        table = self._tables.setdefault(function, Table())
        new, gone = things - table.things, table.things - things
        fresh = dict.fromkeys(gone) | {thing: self(function, thing) or None for thing in new | table.stale & things}
        table.things ^= new | gone
        table.stale.clear()
        if changed := {thing: result for thing, result in fresh.items() if result != table.results.get(thing)}:
            table.results = table.results | changed
            for thing, result in changed.items():
                if result is None:
                    del table.results[thing]
        return table.results

    def whole(self, function: Callable[..., R], *arguments: object) -> R:
        """Runs a stage over the whole board, unless its arguments and the local results that it used are as before."""
        last = self._passes.get(function)
        if last and last.arguments == arguments and all(self(*key) == last.used[key] for key in tuple(last.stale)):
            last.stale.clear()
            return last.result
        current = self._pass = self._passes[function] = Pass(arguments)
        try:
            current.result = function(self._owner, *arguments)
        finally:
            self._pass = None
        return current.result

    def shared(self, key: Hashable, thing: R) -> R:
        """The thing first made under this key, so that working it out again does not look like a change."""
        return self._shared.setdefault(key, thing)

    def note(self, layer: "Layer[Any]", box: Box) -> None:
        if self._running:
            looked = self._running[-1]
            looked[layer] = looked[layer].union(box) if layer in looked else box

    def forget(self, key: Key) -> None:
        for layer in self._kept.pop(key)[1]:
            layer.readers.remove(key)
        if key[0] in self._tables:
            self._tables[key[0]].stale.add(key[1])
        for run in self._passes.values():
            if key in run.used:
                run.stale.add(key)


class Layer(Generic[T]):
    """The things that one stage has found."""

    def __init__(self, memo: Memo) -> None:
        self._memo = memo
        self._index: BoxIndex[T] = BoxIndex()
        self.readers: BoxIndex[Key] = BoxIndex()
        self.all: set[T] = set()

    def near(self, box: Box) -> list[T]:
        """Those whose own box overlaps `box`, in the order drawn."""
        self._memo.note(self, box)
        return sorted(self._index.overlapping(box), key=lambda thing: thing.order)

    def add(self, thing: T) -> None:
        self.all.add(thing)
        self._index.add(thing, thing.box)
        self._changed(thing.box)

    def remove(self, thing: T) -> None:
        self.all.remove(thing)
        self._index.remove(thing)
        self._changed(thing.box)

    def become(self, things: Iterable[T]) -> None:
        wanted = set(things)
        for thing in self.all - wanted:
            self.remove(thing)
        for thing in wanted - self.all:
            self.add(thing)

    def _changed(self, box: Box) -> None:
        for key in self.readers.overlapping(box):
            self._memo.forget(key)
