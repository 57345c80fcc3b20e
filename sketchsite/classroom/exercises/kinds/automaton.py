"""Draw an automaton for a language, which is that of the teacher's automaton."""

from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar

from recognition.graphs.algorithms.weights import arcs, lack_of_words, words_read
from recognition.graphs.items import Graph
from sketchsite.classroom.exercises.exercise import Drawing, Kind, Text, Verdict
from sketchsite.classroom.exercises.terms import ExerciseError, described, listed

MAX_PAIRS = 20_000
"""Of sets of states, in the search for a word on which two automata differ."""

States = frozenset[str]


class DrawAutomaton(Drawing, tag="automaton", frozen=True):
    varies: ClassVar = False

    language: Text

    def question(self, graph: Graph) -> str:
        if not self.language.strip():
            raise ExerciseError("Describe the language, in words or as an expression.")
        automaton = Automaton(graph)
        if not automaton.accepting:
            raise ExerciseError("The automaton has no accepting state. Give one a second ring.")
        first_difference(automaton, automaton)
        return f"Draw an automaton for this language: {self.language.strip()}"

    def advice(self, graph: Graph) -> str:
        return "An arrow from nowhere marks the start, and a double ring accepts. It need not be deterministic."

    def grade(self, graph: Graph, drawn: Graph) -> Verdict:
        difference = first_difference(Automaton(graph), Automaton(drawn))
        starts = listed(node.label for node in drawn.nodes if node.start)
        accepting = listed(node.label for node in drawn.nodes if node.accepting) or "none"
        answer = "; ".join([f"start {starts}", f"accepting {accepting}", *described(drawn).values()])
        if difference is None:
            return Verdict(1, answer, "Your automaton accepts exactly this language.")
        word, belongs = difference
        subject = f"the word {word}" if word else "the empty word"
        if belongs:
            return Verdict(0, answer, f"Your automaton rejects {subject}, which is in the language.")
        return Verdict(0, answer, f"Your automaton accepts {subject}, which is not in the language.")


class Automaton:
    """Reads edges as the algorithm `accepts` does. An edge that reads several symbols in turn gets states between."""

    def __init__(self, graph: Graph) -> None:
        self._moves = defaultdict[tuple[str, str], set[str]](set)
        for start, end, edge in arcs(graph):
            if (words := words_read(graph, edge)) is None:
                raise ExerciseError(f"{lack_of_words(graph, edge)} Give it the symbols that it reads, such as a,b.")
            for word in words:
                stops = [start, *(f"{start} {edge.id} {word} {at}" for at in range(1, len(word))), end]
                for index, symbol in enumerate(word or [""]):
                    self._moves[stops[index], symbol].add(stops[index + 1])
        self.symbols = {symbol for _, symbol in self._moves if symbol}
        self.accepting = {node.id for node in graph.nodes if node.accepting}
        self.start = self._closed(node.id for node in graph.nodes if node.start)
        if not self.start:
            raise ExerciseError("The automaton has no start state. Draw an arrow into one from nowhere.")

    def after(self, states: States, symbol: str) -> States:
        return self._closed(end for state in states for end in self._moves.get((state, symbol), ()))

    def _closed(self, states: Iterable[str]) -> States:
        queue = list(seen := set(states))
        for state in queue:
            queue += (new := self._moves.get((state, ""), set()) - seen)
            seen |= new
        return frozenset(seen)


def first_difference(wanted: Automaton, given: Automaton) -> tuple[str, bool] | None:
    """A shortest word that only one accepts, and whether that is `wanted`. None if they are equivalent."""
    symbols, seen = sorted(wanted.symbols | given.symbols), {(wanted.start, given.start)}
    queue = [(wanted.start, given.start, "")]
    for ours, theirs, word in queue:
        if (belongs := bool(ours & wanted.accepting)) != bool(theirs & given.accepting):
            return word, belongs
        for symbol in symbols:
            if (pair := (wanted.after(ours, symbol), given.after(theirs, symbol))) not in seen:
                seen.add(pair)
                queue.append((*pair, word + symbol))
        if len(seen) > MAX_PAIRS:
            raise ExerciseError("The automaton can be in too many sets of states to be checked. Draw a simpler one.")
    return None


KIND = Kind.of(
    DrawAutomaton,
    "Draw an automaton for a language",
    "Draw one yourself, which they do not see. Any that accepts the same words counts.",
    rank=90,
)
