"""The reader on shared ink. `tests.benchmarks.accuracy_graphs` has the full measure."""

import numpy as np
import pytest

from recognition.graphs.board import read_graph
from recognition.graphs.reader.decoding import decoder
from recognition.sketch import events
from tests.benchmarks.accuracy_graphs import CEILINGS, FLOORS, changed, recognise, report
from tests.shared import drawings, needs_shared

pytestmark = needs_shared


def test_peoples_own_notes_meet_the_bounds():
    figures = report("notes", [(sample, *recognise(sample, gestures=True)) for sample in drawings("notes")])
    assert all(figures[name] >= least for name, least in FLOORS["notes"].items()), figures
    assert all(figures[name] <= most for name, most in CEILINGS["notes"].items()), figures


def test_prose_has_no_nodes_and_raises_no_warning():
    for sample in drawings("prose", 3):
        answer, _ = recognise(sample, gestures=True)
        assert (answer["nodes"], answer["unread"], answer["deleted"]) == ([], [], [])


def shape(sample):
    answer, _ = recognise(sample, gestures=False)
    return [node["strokes"] for node in answer["nodes"]], sorted(edge["strokes"] for edge in answer["edges"])


@pytest.mark.parametrize("index", range(10))
def test_decoding_round_each_stroke_gives_what_decoding_it_all_does(index, monkeypatch):
    sample = drawings("lecture", 10)[index]
    local = shape(sample)
    monkeypatch.setattr(decoder, "WHOLE", 10_000)
    assert shape(sample) == local


def test_size_and_place_change_nothing():
    for sample in drawings("notes")[::9]:
        assert shape(changed(sample, 0.25, 5000, 1)) == shape(sample)


def drawn(sample):
    return read_graph([np.array(stroke) for stroke in sample["strokes"]], gestures=True)


def edges_of(board):
    return {edge.id: (edge.source, edge.target, edge.directed) for edge in board.graph.edges}


@pytest.mark.parametrize("index", [9, 15, 30, 34, 51])
def test_an_edit_changes_no_other_edge_where_strokes_are_shared(index):
    board = drawn(drawings("notes", index + 1)[index])
    before = edges_of(board)
    for number, id in enumerate(before):
        board.apply(events.SetText(f"text{number}", id, "16"))
        assert edges_of(board) == before
        board.apply(events.Undo(f"undo-text{number}", [f"text{number}"]))
        board.apply(events.Erase(f"erase{number}", item=id))
        assert edges_of(board) == {other: ends for other, ends in before.items() if other != id}
        board.apply(events.Undo(f"undo-erase{number}", [f"erase{number}"]))
