"""One exercise of every kind, and what a page must not hold of its answer."""

from recognition.sketch.events import Place, PlacedEdge, PlacedNode
from sketchsite.classroom.exercises.exercise import Marking

CORNERS = [PlacedNode("A", 100, 100), PlacedNode("B", 400, 100), PlacedNode("C", 250, 350)]
TRIANGLE = Place("p", CORNERS, [PlacedEdge(0, 1, weight=7), PlacedEdge(0, 2, weight=4), PlacedEdge(1, 2, weight=2)])
STATES = [PlacedNode("even", 100, 100, start=True, accepting=True), PlacedNode("uneven", 400, 100)]
PARITY = Place("p", STATES, [PlacedEdge(0, 1, True, text="a"), PlacedEdge(1, 0, True, text="a")])
FIELDS = {
    "path": {"source": "A", "target": "B"},
    "cut": {"source": "A", "target": "B"},
    "steps": {"algorithm": "dijkstra", "source": "A"},
    "next-node": {"source": "A", "step": 1},
    "next-edge": {"step": 2},
    "automaton": {"language": "(aa)*"},
    "free": {"task": "Draw any automaton."},
    **{kind: {} for kind in ("matrix", "fill-matrix", "tree")},
}
SPECS = {kind: {"kind": kind, **fields} for kind, fields in FIELDS.items()}


def graph_for(kind):
    return PARITY if kind in ("automaton", "free") else TRIANGLE


def leaks(response, exercise, graph):
    """What a student's page shows of the answer before they have given one."""
    assert response.status_code == 200
    sheet = response.context["config"].get("exercise") or {}
    lit = [step["nodes"] | step["edges"] for step in sheet.get("steps", [])]
    chosen = {id for step in lit for id, state in step.items() if state in ("settled", "path")}
    cells = [cell.text for _, rows in response.context.get("grids", []) for _, row in rows for cell in row]
    found = {
        "a picture": "image/svg+xml" in response.text,
        "a state": "uneven" in response.text,
        "the marks": isinstance(exercise, Marking) and chosen.union(sheet["marks"]) & set(exercise.solution(graph)),
        "the cells": any(cells),
    }
    return [name for name, leaked in found.items() if leaked]
