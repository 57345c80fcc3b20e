"""Finds what the files of a package declare, so that adding an algorithm or a file format is adding one file."""

from dataclasses import dataclass, field
from importlib import import_module
from pkgutil import walk_packages
from typing import TypeVar


@dataclass(frozen=True)
class Entry:
    """Something that a file declares at its top level, for `declared` to find."""

    name: str
    """Unique in its package. It stands in commands and addresses."""
    title: str
    """What users read."""
    rank: int = field(default=100, kw_only=True)
    """Entries are listed by rank, and then by name."""


Kind = TypeVar("Kind", bound=Entry)


def declared(package: str, kind: type[Kind]) -> dict[str, Kind]:
    """Imports every module under `package`, and gives the instances of `kind` in them, by name and in order.

    A module whose name starts with an underscore is left out, so it may import a slow library at its top.

    >>> from recognition.graphs.algorithms.algorithm import Algorithm
    >>> declared("recognition.graphs.algorithms", Algorithm)["prim"].title
    "Prim's algorithm"
    """
    found: dict[str, Kind] = {}
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        if "._" in module.name:
            continue
        for entry in vars(import_module(module.name)).values():
            if isinstance(entry, kind) and found.setdefault(entry.name, entry) is not entry:
                raise ValueError(f"{module.name} declares a second {kind.__name__} called {entry.name!r}")
    return dict(sorted(found.items(), key=lambda named: (named[1].rank, named[0])))
