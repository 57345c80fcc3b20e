"""JFLAP's `.jff` files of finite automata."""

import re

from recognition.graphs.imports.content import Content
from recognition.graphs.imports.document import document_readings
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.network import FileEdge, FileNode, Network, described, shortened
from recognition.ink.formats.common import FormatError
from recognition.ink.formats.markup import Element, children, tag
from recognition.sketch.events import MAX_TEXT

EMPTY_WORD = "ε"
RANGE = re.compile(r"\[([0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z])\]")


def read(content: Content) -> list[Network] | None:
    """The automaton, or None if this is not JFLAP's. Transitions between the same states share an edge, as there."""
    root = content.xml
    if root is None or tag(root) != "structure":
        return None
    if root.get("type"):
        raise FormatError("this is the format of JFLAP 8; open a .jff file as JFLAP 7 saves it")
    if (kind := _field(root, "type").strip()) != "fa":
        raise FormatError(f"only JFLAP's finite automata can be opened, and this file's type is {shortened(kind)!r}")
    automaton = next(iter(children(root, "automaton")), root)  # Before version 6, states stood in the root.
    transitions = children(automaton, "transition")
    edges: list[FileEdge] = []
    last: dict[tuple[str, str], int] = {}
    for transition in transitions:
        ends = _field(transition, "from").strip(), _field(transition, "to").strip()
        for word in _words(transition):
            joined = f"{edges[last[ends]].data['label']},{word}" if ends in last else ""
            if joined and len(joined) <= MAX_TEXT and word != "," and not joined.startswith(","):
                edges[last[ends]] = edges[last[ends]]._replace(data={"label": joined})
            else:
                last[ends] = len(edges)
                edges.append(FileEdge(*ends, True, {"label": word}, transition.sourceline))
    states = list(map(_state, children(automaton, "state")))
    if edges and not any("true" in (state.data["start"], state.data["accepting"]) for state in states):
        raise FormatError("the automaton has no initial or final state; mark one in JFLAP")
    readings = document_readings(states, edges, "Automaton")
    if listed := next((word for each in transitions if "," in (word := _field(each, "read")) and word != ","), ""):
        described(readings, note=f"JFLAP reads “{shortened(listed)}” as one word, and a board as a choice of symbols.")
    return readings


def _field(element: Element, name: str) -> str:
    return next((child.text or "" for child in children(element, name)), "")


def _state(state: Element) -> FileNode:
    id = state.get("id", "").strip()
    data = {"label": state.get("name") or f"q{id}", "x": _field(state, "x"), "y": _field(state, "y")}
    marks = {"start": children(state, "initial"), "accepting": children(state, "final")}
    return FileNode(id, data | {name: "true" if found else "" for name, found in marks.items()}, state.sourceline)


def _words(transition: Element) -> list[str]:
    """What it reads: one word, or each symbol of a range like `[0-9]`."""
    word = _field(transition, "read")
    if word.isspace() or len(word) > MAX_TEXT:
        raise FormatError(f"an edge cannot read a space, or more than {MAX_TEXT} characters", transition.sourceline)
    if span := RANGE.fullmatch(word):
        return [chr(code) for code in range(ord(span[1][0]), ord(span[1][-1]) + 1)]
    return [word or EMPTY_WORD]


IMPORTER = Importer("jff", "JFLAP", read, rank=3)
