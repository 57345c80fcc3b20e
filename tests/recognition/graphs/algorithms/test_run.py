import csv
import json

import pytest

from recognition.graphs.algorithms.run import ALGORITHMS, run_algorithm
from recognition.graphs.exports.formats import export
from tests.graphs import automaton, last_state, make_graph


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm_tells_its_steps_and_exports_them(name):
    graph = (
        automaton("a") if name == "accepts" else make_graph([("p", "q", 2), ("p", "r", 5), ("r", "q", 1)], "s", True)
    )
    run = run_algorithm(graph, name, "n:p", "n:q", "a")
    for step in run.steps:
        assert run.pseudocode[step.line]
        assert step.text.endswith(".")
        assert all(max(cells) < len(run.table.columns) and row in run.table.rows for row, cells in step.cells.items())
    assert "current" not in {*last_state(run).nodes.values(), *last_state(run).edges.values()}
    document = json.loads(export(graph, "run-json", run=run))
    assert (document["result"], len(document["steps"])) == (run.result, len(run.steps))
    head, *rows = csv.reader(export(graph, "run-csv", run=run).decode("utf-8-sig").splitlines())
    assert {len(row) for row in rows} == {len(head)}
    assert {int(row[0]) for row in rows} == set(range(1, len(run.steps) + 1))
