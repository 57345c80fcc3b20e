import json
import uuid

import msgspec
import numpy as np
import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from recognition.graphs.items import Kind, Unread
from recognition.ink.files import write_samples
from recognition.ink.sample import Sample
from recognition.models import Sketch, StoredItem
from tests.graphs import make_graph

TURN = np.linspace(0, 2 * np.pi, 40)
RING = 40 * np.column_stack((np.cos(TURN), np.sin(TURN)))
PAIR = Sample([RING, RING + np.array([300, 0]), np.linspace([42, 0], [258, 0], 20)])


@pytest.fixture(autouse=True)
def drawings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_samples([PAIR], "inkml", "pair.inkml")
    write_samples([Sample([RING]), PAIR], "jsonl", "two.jsonl")
    write_samples([Sample([RING * 1e9])], "jsonl", "vast.jsonl")


@pytest.fixture
def board(db):
    graph, sketch = make_graph([("A", "B", 0.1), ("B", "C", 0.2)]), Sketch.objects.create()
    doubtful = replace(graph.edges[1], uncertain=True, hint="Check its weight.")
    for item in (*graph.nodes, graph.edges[0], doubtful, Unread("u", ("s",), 5, 6), Kind("kind", False, True)):
        kind, body = item.__struct_config__.tag, msgspec.json.encode(item).decode()
        StoredItem.objects.create(sketch=sketch, key=item.id, kind=kind, body=body, seq=1)
    return sketch.id


def export(line):
    call_command("export", *line.split())


def test_a_drawings_matrix_goes_to_standard_output(capsys):
    export("pair.inkml --to json")
    assert json.loads(capsys.readouterr().out)["matrix"] == [[0, 1], [1, 0]]


def test_one_of_several_drawings_goes_to_a_file():
    export("two.jsonl --drawing 2 --to numpy --out matrix.npy")
    assert np.load("matrix.npy").tolist() == [[0, 1], [1, 0]]


def test_a_saved_board_is_found_by_its_address(board, capsys):
    export(f"--board http://localhost/boards/{board}/ --to run-json --algorithm dijkstra --source a --target C")
    assert json.loads(capsys.readouterr().out)["summary"].endswith("A → B → C, of length 0.3.")


def test_doubts_go_to_standard_error(board, capsys):
    export(f"--board {board} --to csv")
    assert capsys.readouterr().err.splitlines() == [
        "Warning: The edge B–C is doubtful. Check its weight.",
        "Warning: The ink near (5, 6) is unread and left out.",
    ]


@pytest.mark.parametrize("name", ["nonsense", uuid.UUID(int=1)])
def test_an_unknown_board_is_refused(db, name):
    with pytest.raises(CommandError, match="There is no board"):
        export(f"--board {name} --to csv")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lost.xml --to csv", "No such file"),
        ("vast.jsonl --to csv", "Coordinates must lie within"),
        ("two.jsonl --to csv", "several drawings"),
        ("two.jsonl --to csv --drawing 3", "no drawing 3"),
        ("two.jsonl --to csv --drawing 0", "from 1"),
        ("pair.inkml --to run-csv", "go together"),
        ("pair.inkml --to csv --algorithm kruskal", "go together"),
        ("pair.inkml --to run-csv --algorithm dijkstra", "needs --source"),
        ("pair.inkml --to run-csv --algorithm kruskal --source A", "go with --algorithm dijkstra"),
        ("pair.inkml --to run-csv --algorithm dijkstra --source Z", "No node is labelled Z"),
        ("pair.inkml --to run-json --algorithm max-flow --source A", "needs --target"),
        ("pair.inkml --to run-json --algorithm accepts", "needs --word"),
        ("pair.inkml --to run-json --algorithm scc --word ab", "go with --algorithm accepts"),
        ("pair.inkml --to run-json --algorithm toposort", "A–B has no arrowhead"),
        ("pair.inkml --to csv --out pair.inkml", "is the file to read"),
        ("pair.inkml --to csv --out lost/matrix.csv", "No such file"),
    ],
)
def test_a_bad_request_is_refused(line, cause):
    with pytest.raises(CommandError, match=cause):
        export(line)


def test_a_graph_file_gives_its_likeliest_reading_and_names_the_others(tmp_path, capsys):
    (tmp_path / "roads.csv").write_bytes("from;to;km\nKöln;Bonn;30\n".encode("cp1252"))
    export("roads.csv --to adjacency")
    printed = capsys.readouterr()
    assert printed.out == "Bonn: Köln (30)\nKöln: Bonn (30)\n"
    assert "Took “Undirected edge list”; give --drawing 2 for “Directed edge list”" in printed.err
    export("roads.csv --to adjacency --drawing 2")
    assert capsys.readouterr() == ("Bonn:\nKöln: Bonn (30)\n", "")


@pytest.mark.parametrize(
    ("options", "text", "message"),
    [("", "A B 1\nB C heavy", "g.txt, line 2: the weight 'heavy'"), ("--drawing 2", "A -> B", "no reading 2")],
)
def test_a_graph_file_that_cannot_be_read_is_named(tmp_path, options, text, message):
    (tmp_path / "g.txt").write_text(text)
    with pytest.raises(CommandError, match=message):
        export(f"g.txt --to csv {options}")


ROADS = "digraph { s -> a [label=3]; s -> b [label=2]; a -> b [label=1]; a -> t [label=1]; b -> t [label=4] }"
FROM_S = {"a": 3, "b": 2, "s": 0, "t": 4}


@pytest.mark.parametrize(
    ("options", "result"),
    [
        ("bfs --source s", {"order": ["s", "a", "b", "t"]}),
        ("dfs --source a", {"order": ["a", "b", "t"]}),
        ("toposort", {"order": ["s", "a", "b", "t"]}),
        ("scc", {"components": [["a"], ["b"], ["s"], ["t"]]}),
        ("dijkstra --source s", {"distances": FROM_S}),
        ("bellman-ford --source s --target t", {"distances": FROM_S}),
        ("kruskal", {"total": 4}),
        ("prim", {"total": 4}),
        ("max-flow --source s --target t", {"total": 4}),
    ],
)
def test_a_run_on_a_graph_file_has_its_result_by_label(tmp_path, capsys, options, result):
    (tmp_path / "roads.dot").write_text(ROADS)
    export(f"roads.dot --to run-json --algorithm {options}")
    assert json.loads(capsys.readouterr().out)["result"] == result


@pytest.mark.parametrize(("word", "accepted"), [("", False), ("01", True), ("00", False)])
def test_a_word_is_run_through_an_automaton_file(tmp_path, capsys, word, accepted):
    moves = 'start -> p; p -> q [label="0"]; q -> q [label="1"]'
    (tmp_path / "a.dot").write_text(f"digraph {{ start [shape=point]; q [shape=doublecircle]; {moves} }}")
    export(f"a.dot --to run-json --algorithm accepts --word={word}")
    assert json.loads(capsys.readouterr().out)["result"] == {"accepted": accepted}
