import re
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from recognition.graphs.algorithms.run import run_algorithm
from sketchsite.classroom.exercises.kinds.automaton import DrawAutomaton
from tests.graphs import changed, make_graph

EXERCISE = DrawAutomaton("any")
WORDS = ["".join(letters) for length in range(5) for letters in product("ab", repeat=length)]


def machine(edges, accepting):
    graph = changed(make_graph(edges, "pqr", True, False), p={"start_from": (0, 0)})
    return changed(graph, **{state: {"accepting": True} for state in accepting})


states = st.sampled_from("pqr")
transitions = st.tuples(states, states, st.sampled_from(["a", "b", "a,b", "ab", "ε"]))
machines = st.builds(machine, st.lists(transitions, max_size=6), st.sets(states))


@settings(max_examples=60)
@given(machines, machines)
def test_the_word_that_is_named_is_a_shortest_on_which_they_differ(wanted, drawn):
    def differ(word):
        return run_algorithm(wanted, "accepts", word=word).result != run_algorithm(drawn, "accepts", word=word).result

    verdict, first = EXERCISE.grade(wanted, drawn), next(filter(differ, WORDS), None)
    named = re.search(r"the word (\w+)|the empty word", verdict.feedback)
    assert verdict.correct == (named is None)
    if named:
        assert differ(named[1] or "")
    if first is not None:
        assert (named[1] or "") == first


def test_a_deterministic_automaton_equals_a_nondeterministic_one():
    guessing = machine([("p", "p", "a,b"), ("p", "q", "a")], "q")
    knowing = machine([("p", "p", "b"), ("p", "q", "a"), ("q", "q", "a"), ("q", "p", "b")], "q")
    assert EXERCISE.grade(guessing, knowing).correct
    verdict = EXERCISE.grade(guessing, replace(knowing, edges=knowing.edges[1:]))
    assert verdict.feedback == "Your automaton rejects the word ba, which is in the language."
