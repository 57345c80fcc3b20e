import pytest
from lxml import etree

from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import export
from tests.graphs import automaton, changed, koenigsberg


def transitions(graph):
    found = etree.fromstring(export(graph, "jff")).iter("transition")
    return sorted(tuple(each.findtext(tag) for tag in ("from", "to", "read")) for each in found)


def test_states_are_named_placed_and_marked():
    root = etree.fromstring(export(automaton(), "jff"))
    assert (root.tag, root.findtext("type")) == ("structure", "fa")
    states = [(state.get("name"), [child.tag for child in state]) for state in root.find("automaton").iter("state")]
    assert states == [("p", ["x", "y", "initial"]), ("q", ["x", "y", "final"])]


def test_each_symbol_is_a_transition_and_epsilon_reads_nothing():
    assert transitions(automaton("0,1", "<", "ε")) == [
        ("0", "1", "0"),
        ("0", "1", "1"),
        ("1", "0", ""),
        ("1", "1", "<"),
    ]


def test_a_line_without_a_head_leads_both_ways():
    assert transitions(changed(automaton("a"), e0={"directed": False})) == [("0", "1", "a"), ("1", "0", "a")]


@pytest.mark.parametrize(
    ("graph", "cause", "edge"),
    [
        (koenigsberg(), "hold automata", None),
        (changed(automaton(), q={"start_from": (0, 90)}), "one start state", None),
        (automaton("a", None), "q→q has no label", "e1"),
        (automaton("a/1"), "p→q is labelled “a/1”", "e0"),
        (automaton("a,"), "p→q is labelled “a,”", "e0"),
    ],
)
def test_what_is_no_finite_automaton_is_refused(graph, cause, edge):
    with pytest.raises(ExportError, match=cause) as refusal:
        export(graph, "jff")
    assert refusal.value.edge == edge
