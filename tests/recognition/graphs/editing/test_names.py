"""A name that a node was given stays with it, through deletions and their undoing."""

import pytest

from recognition.graphs.items import Node
from recognition.sketch import events
from tests.sheet import arc, square


def names(sheet):
    return {node.id: node.label for node in sheet.items(Node)}


def erase(sheet, label):
    return sheet.send(events.Erase, list(sheet.node(label).strokes))


@pytest.mark.parametrize("reopened", [False, True])
@pytest.mark.parametrize("erased", ["A", "AC", "DB", "A+B", "B+A+D"])
def test_undoing_brings_back_each_name_though_other_nodes_had_it_meanwhile(erased, reopened):
    """A letter erases that node, and a plus draws one. At the end, as many are drawn as were erased."""
    sheet, steps = square(), []
    for index, step in enumerate(erased + "+" * len(erased)):
        before = names(sheet)
        steps.append((sheet.draw(arc(600 + 200 * index))[0] if step == "+" else erase(sheet, step), before))
    sheet = sheet.reopened() if reopened else sheet
    for id, before in reversed(steps):
        sheet.send(events.Undo, [id])
        assert names(sheet) == before


@pytest.mark.parametrize("reopened", [False, True])
def test_a_node_that_comes_back_takes_no_name_from_another(reopened):
    sheet = square()
    erasure = erase(sheet, "A")
    sheet.draw(arc(600))
    sheet = sheet.reopened() if reopened else sheet
    before = names(sheet)
    sheet.send(events.Undo, [erasure])
    assert (names(sheet).items() > before.items(), sheet.labels) == (True, list("ABCDE"))
