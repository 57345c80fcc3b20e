import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError
from tests.graphs import automaton, changed, last_state, make_graph

STATES = st.sampled_from("pqrs")
LABELS = st.sampled_from(["a", "b", "a,b", "ε", "λ,a", "ab"])


@given(
    st.lists(st.tuples(STATES, STATES, LABELS)), st.sets(STATES, min_size=1), st.sets(STATES), st.text("ab", max_size=5)
)
def test_a_word_is_accepted_when_networkx_finds_a_path_that_reads_it(edges, starts, finals, word):
    network = nx.DiGraph(
        [("start", (state, 0)) for state in starts] + [((state, len(word)), "end") for state in finals]
    )
    network.add_node("end")
    for start, end, label in edges:
        for read in (each.strip("ελ") for each in label.split(",")):
            places = [at for at in range(len(word) + 1) if word[at : at + len(read)] == read]
            network.add_edges_from(((start, at), (end, at + len(read))) for at in places)
    marks = {
        state: {"start_from": (0, 0) if state in starts else None, "accepting": state in finals} for state in "pqrs"
    }
    graph = changed(make_graph(edges, "pqrs", True, False), **marks)
    assert run_algorithm(graph, "accepts", word=word).result == {"accepted": nx.has_path(network, "start", "end")}


def test_the_table_has_the_states_after_each_symbol():
    run = run_algorithm(automaton(), "accepts", word="0 x1")
    assert [row[0] for row in last_state(run).cells.values()] == ["{p}", "{p, q}", "∅"]
    assert run.steps[-1].text == "The word 0x1 is rejected: no path from the start reads it."


@pytest.mark.parametrize(
    ("label", "word", "accepted"),
    [("ε", "ε", True), ("ɛ", "", True), ("eps", "", True), ("Σ", "7", True), ("Σ", "", False), ("Σ", "ab", False)],
)
def test_epsilon_reads_nothing_and_sigma_any_one_symbol(label, word, accepted):
    assert run_algorithm(automaton(label), "accepts", word=word).result == {"accepted": accepted}


@pytest.mark.parametrize(
    ("graph", "word", "cause", "edge"),
    [
        (automaton("a/1"), "a", "p→q is labelled “a/1”", "e0"),
        (automaton("aΣ"), "a", "p→q is labelled “aΣ”", "e0"),
        (automaton("a", None), "a", "q→q has no label", "e1"),
        (make_graph([], "p"), "a", "no start state", None),
        (automaton(), "0" * 501, "at most 500", None),
    ],
)
def test_a_refusal_names_its_cause(graph, word, cause, edge):
    with pytest.raises(AlgorithmError, match=cause) as refusal:
        run_algorithm(graph, "accepts", word=word)
    assert refusal.value.edge == edge
