"""A run, step by step: as JSON, as CSV, and as a page that replays it."""

import re
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

import msgspec

from recognition.graphs.algorithms.algorithm import Places, WholeState
from recognition.graphs.algorithms.run import ALGORITHMS
from recognition.graphs.algorithms.steps import Cell, Run, Step, states
from recognition.graphs.exports.exporter import Exporter
from recognition.graphs.exports.matrix import json_number
from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.exports.pictures.scene import lay_out
from recognition.graphs.exports.pictures.steps import tag_beside
from recognition.graphs.exports.pictures.svg import to_svg
from recognition.graphs.exports.text import csv_bytes, json_bytes
from recognition.graphs.items import Graph

OPENING = ("step", "pseudocode", "explanation")
SCRIPTS = ("static/js/run/frames.js", "static/js/run/tables.js", "graphs/exports/replay.js")
"""The modules of the replay page, which become one script."""
IMPORT = re.compile("^import .*$", re.MULTILINE)
Row = list[Cell | None]


def to_json(graph: Graph, run: Run) -> bytes:
    """Nodes go by their labels, and edges by their place in `edges`."""
    labels, algorithm = run.labels, ALGORITHMS[run.algorithm]
    place, whole = {edge.id: index for index, edge in enumerate(graph.edges)}, algorithm.whole_state
    inputs = {
        "source": run.source and labels[run.source],
        "target": run.target and labels[run.target],
        "word": run.word,
    }
    document: dict[str, object] = {"algorithm": run.algorithm, "result": run.result, "summary": run.steps[-1].text}
    document["notes"] = run.notes
    document |= {name: inputs[name] for name in algorithm.takes}
    document |= whole.preamble(run, place) if whole else {}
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
    describe = whole.json if whole else _changes
    document["steps"] = [
        {"step": number, "line": step.line, "text": step.text} | describe(run, step, place)
        for number, step in enumerate(states(run) if whole else run.steps, 1)
    ]
    return json_bytes(document)


def _changes(run: Run, step: Step, place: Places) -> dict[str, object]:
    labels, table = run.labels, run.table
    changes: dict[str, object] = {
        "nodes": {labels[node]: state for node, state in step.nodes.items()},
        "edges": {place[edge]: state for edge, state in step.edges.items()},
        "table": {
            table.rows[row]: {table.columns[column]: cell for column, cell in cells.items()}
            for row, cells in step.cells.items()
        },
        "order": [labels[node] for node in step.order],
    }
    changes = {name: change for name, change in changes.items() if change}
    if step.queue is not None:
        changes["queue"] = [labels[node] for node in step.queue]
    return changes if step.total is None else changes | {"total": step.total}


def to_csv(graph: Graph, run: Run) -> bytes:
    """A row for each step, or for each row of its table that changed."""
    whole = ALGORITHMS[run.algorithm].whole_state
    return csv_bytes(_whole_rows(run, whole) if whole else _changed_rows(run))


def _whole_rows(run: Run, whole: WholeState) -> Iterator[Row]:
    for number, state in enumerate(states(run), 1):
        cells = whole.csv(run, state)
        if number == 1:
            yield [*OPENING, *cells]
        yield [*_opening(run, number, state), *cells.values()]


def _changed_rows(run: Run) -> Iterator[Row]:
    """A line for each row of the table that a step changed, and at least one for each step."""
    table, extras = run.table, [name for name in ("queue", "total") if name in run.headings]
    yield [*OPENING, *(run.headings[name].lower() for name in extras), table.corner.lower() or "from", *table.columns]
    for number, (step, state) in enumerate(zip(run.steps, states(run), strict=True), 1):
        shown = {"queue": ", ".join(run.labels[node] for node in state.queue or ()), "total": state.total}
        for row in step.cells or [""]:
            cells = map(state.cells.get(row, {}).get, range(len(table.columns)))
            yield [*_opening(run, number, step), *map(shown.get, extras), table.rows.get(row), *cells]


def _opening(run: Run, number: int, step: Step) -> tuple[int, str, str]:
    notes = run.notes if number == 1 else []
    return number, run.pseudocode[step.line].strip(), " ".join([*notes, step.text])


def to_html(graph: Graph, run: Run) -> bytes:
    """One file that loads nothing. Its content security policy allows only its own script and style."""
    page, style, *modules = (
        (files("recognition") / path).read_text("utf-8")
        for path in ("graphs/exports/replay.html", "graphs/exports/replay.css", *SCRIPTS)
    )
    script = IMPORT.sub("", "".join(modules))
    longest = max((tag for step in run.steps for id, tag in step.tags.items() if id in run.labels), key=len, default="")
    places = [tag_beside(shape, longest).centre.round(1).tolist() for shape in lay_out(graph).shapes]
    return (
        Template(page)
        .substitute(
            title=escape(run.title),
            picture=to_svg(Drawing(graph)).decode(),
            run=msgspec.json.encode(run).decode().replace("<", "\\u003c"),
            places=places,
            style=style,
            script=script,
            style_hash=_hash(style),
            script_hash=_hash(script),
        )
        .encode()
    )


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()


RUN_JSON = Exporter("run-json", "Steps as JSON", "Run", "json", "application/json", to_json, rank=13)
RUN_CSV = Exporter("run-csv", "Steps as CSV", "Run", "csv", "text/csv", to_csv, rank=14)
RUN_HTML = Exporter("run-html", "Replay page", "Run", "html", "text/html", to_html, rank=15)
