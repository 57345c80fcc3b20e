"""A run, step by step: as JSON and CSV with the whole state at every step, and as a page that replays it."""

import math
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

import msgspec

from recognition.graphs.algorithms.steps import Run, Step, states
from recognition.graphs.algorithms.weights import labels_of
from recognition.graphs.exports.matrix import json_number
from recognition.graphs.exports.text import csv_bytes, json_bytes
from recognition.graphs.exports.vector import to_svg
from recognition.graphs.items import Graph


def to_json(graph: Graph, run: Run) -> bytes:
    """Nodes go by their labels, and edges by their place in `edges`."""
    labels = labels_of(graph)
    place = {edge.id: index for index, edge in enumerate(graph.edges)}
    document: dict[str, object] = {"algorithm": run.algorithm, "result": run.steps[-1].text, "notes": run.notes}
    if run.source is None:
        document["sorted_edges"] = [place[edge.id] for edge in run.sorted_edges]
    else:
        document |= {"source": labels[run.source], "target": run.target and labels[run.target]}
    document["pseudocode"] = run.pseudocode
    document["nodes"] = list(labels.values())
    document["edges"] = [
        {
            "source": labels[edge.source],
            "target": labels[edge.target],
            "directed": graph.directed and edge.directed,
            "weight": json_number(edge.weight) if graph.weighted else 1,
        }
        | ({"text": edge.text} if edge.text else {})
        for edge in graph.edges
    ]
    document["steps"] = [
        {"step": number, "line": step.line, "text": step.text} | _json_state(run, step, place)
        for number, step in enumerate(states(run), 1)
    ]
    return json_bytes(document)


def _json_state(run: Run, step: Step, place: dict[str, int]) -> dict[str, object]:
    labels = run.labels
    if run.algorithm == "kruskal":
        taken = [place[edge] for edge in _taken(step)]
        return {"taken": taken, "total": json_number(step.total), "components": _components(run, step)}
    return {
        "distances": {labels[node]: json_number(row.distance) for node, row in step.distances.items()},
        "via": {labels[node]: labels[row.via] for node, row in step.distances.items() if row.via},
        "settled": _settled(run, step),
        "queue": [labels[node] for node in step.queue or ()],
    }


def to_csv(graph: Graph, run: Run) -> bytes:
    return csv_bytes(_dijkstra_rows(run) if run.algorithm == "dijkstra" else _kruskal_rows(run))


def _dijkstra_rows(run: Run) -> Iterator[list[str | float | None]]:
    labels = run.labels
    columns = [f"{heading} {label}" for heading in ("distance", "via") for label in labels.values()]
    yield ["step", "pseudocode", "explanation", "settled", "queue", *columns]
    for number, step in enumerate(states(run), 1):
        table = [step.distances[node] for node in labels]
        yield [
            *_opening(run, number, step),
            ", ".join(_settled(run, step)),
            ", ".join(labels[node] for node in step.queue or ()),
            *(math.inf if row.distance is None else row.distance for row in table),
            *(row.via and labels[row.via] for row in table),
        ]


def _kruskal_rows(run: Run) -> Iterator[list[str | float | None]]:
    names = {edge.id: edge.name for edge in run.sorted_edges}
    yield ["step", "pseudocode", "explanation", "taken", "total", "components"]
    for number, step in enumerate(states(run), 1):
        components = " ".join("{" + ", ".join(members) + "}" for members in _components(run, step))
        yield [*_opening(run, number, step), ", ".join(names[edge] for edge in _taken(step)), step.total, components]


def _opening(run: Run, number: int, step: Step) -> tuple[int, str, str]:
    notes = run.notes if number == 1 else []
    return number, run.pseudocode[step.line].strip(), " ".join([*notes, step.text])


def _settled(run: Run, step: Step) -> list[str]:
    return [label for node, label in run.labels.items() if step.nodes.get(node, "tentative") != "tentative"]


def _taken(step: Step) -> list[str]:
    return [edge for edge, state in step.edges.items() if state == "settled"]


def _components(run: Run, step: Step) -> list[list[str]]:
    members: dict[int, list[str]] = {}
    for node, label in run.labels.items():
        members.setdefault(step.components[node], []).append(label)
    return list(members.values())


def to_html(graph: Graph, run: Run) -> bytes:
    """One file that loads nothing. Its content security policy allows only its own script and style."""
    page, style, script = (
        (files("recognition.graphs.exports") / f"replay.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    return (
        Template(page)
        .substitute(
            title=escape(run.title),
            picture=to_svg(graph).decode(),
            run=msgspec.json.encode(run).decode().replace("<", "\\u003c"),
            style=style,
            script=script,
            style_hash=_hash(style),
            script_hash=_hash(script),
        )
        .encode()
    )


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
