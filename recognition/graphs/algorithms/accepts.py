"""Runs a word through a finite automaton, deterministic or not."""

from collections import defaultdict
from functools import partial

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, Result, Table
from recognition.graphs.algorithms.trace import Trace
from recognition.graphs.algorithms.weights import EMPTY_WORD, lack_of_words, words_read

PSEUDOCODE = [
    "S ← the start states",
    "add to S all that ε-edges lead to",
    "for each symbol a of the word",
    "  S ← where edges labelled a lead from S",
    "  add to S all that ε-edges lead to",
    "accept if S has an accepting state",
]
START, FIRST_CLOSURE, READ, CLOSURE, FINISH = 0, 1, 3, 4, 5
MAX_WORD = 500
CONTEXT = 12
"""The table shows this many of the symbols that are left."""

Transitions = dict[str, list[tuple[str, str, str]]]
"""A state to the ways out of it: what is read, the next state and the edge."""


def solve(trace: Trace) -> Result:
    """Keeps the set of all states that the automaton can be in. Each character but a space is a symbol.

    An edge labelled `a,b` reads either symbol, `ab` both in turn, `Σ` any one, and `ε` or `λ` nothing. Self-loops and
    parallel edges are transitions like any other, a line without a head leads both ways, and there may be several start
    states. It refuses an automaton with none, and an edge that has no label or that of another machine, such as `a/1`.
    """
    word = "".join(trace.word.split())
    word = "" if word in EMPTY_WORD else word
    if len(word) > MAX_WORD:
        raise AlgorithmError(f"A word may have at most {MAX_WORD} symbols.")
    starts = [node.id for node in trace.graph.nodes if node.start]
    if not starts:
        raise AlgorithmError("The automaton has no start state. Draw an arrow into one from nowhere.")
    transitions = _transitions(trace, sorted(set(word)))
    trace.table = Table("States after each symbol", "Read", {}, ["States", "Left to read"])
    # By the number of symbols read: the states and the edges by which they are entered.
    states = defaultdict[int, set[str]](set, {0: set(starts)})
    edges = defaultdict[int, list[str]](list)
    for at in range(len(word) + 1):
        here = states[at]
        if at:
            ahead = "only partway along an edge" if any(states[later] for later in states if later > at) else "nowhere"
            text = f"Reading “{word[at - 1]}” leads {f'to {_listed(trace, here)}' if here else ahead}."
            if here and states[at - 1]:
                question, first = f"Where does reading “{word[at - 1]}” lead?", min(here, key=trace.row.__getitem__)
                fault = partial(_why_not, trace, states[at - 1], word[at - 1], here)
                trace.ask(question, first, fault, tie="The run follows every way at once.")
        else:
            text = f"Start in {_listed(trace, here)}."
        _show(trace, word, at, here, edges[at], READ if at else START, text)
        added, free = _closure(transitions, here)
        if added:
            here |= added
            text = f"Without reading anything, it can go on to {_listed(trace, added)}."
            _show(trace, word, at, here, free, CLOSURE if at else FIRST_CLOSURE, text)
        for state in sorted(here):
            for read, following, edge in transitions[state]:
                if read and word.startswith(read, at):
                    states[at + len(read)].add(following)
                    edges[at + len(read)].append(edge)
        if not any(states[later] for later in states if later >= at):
            break
    accepting = here & {node.id for node in trace.graph.nodes if node.accepting}
    trace.mark("settled", *sorted(here))
    trace.mark("path", *sorted(accepting))
    subject = f"The word {word}" if word else "The empty word"
    if accepting:
        text = f"{subject} is accepted: it can end in {_listed(trace, accepting)}, with a double ring."
    elif here:
        text = f"{subject} is rejected: it ends in {_listed(trace, here)}, with no double ring."
    else:
        text = f"{subject} is rejected: no path from the start reads it."
    trace.step(FINISH, text)
    return {"accepted": bool(accepting)}


def _why_not(trace: Trace, before: set[str], symbol: str, after: set[str], guess: str) -> str | None:
    if guess in after:
        return None
    return f"From {_listed(trace, before)}, no edge labelled {symbol} leads to {trace.labels[guess]}."


def _transitions(trace: Trace, alphabet: list[str]) -> Transitions:
    words = {}
    for edge in trace.graph.edges:
        if (read := words_read(trace.graph, edge, alphabet)) is None:
            advice = "Give it the symbols that it reads, such as a,b or ε for none."
            raise AlgorithmError(f"{lack_of_words(trace.graph, edge)} {advice}", edge.id)
        words[edge.id] = read
    if long := next((word for each in words.values() for word in each if len(word) > 1), None):
        trace.notes.append(f"An edge labelled {long} reads those symbols one after the other.")
    return {
        state: [(word, following, edge) for following, edge in ways for word in words[edge]]
        for state, ways in trace.leaving().items()
    }


def _closure(transitions: Transitions, states: set[str]) -> tuple[set[str], list[str]]:
    """The further states that ε-edges lead to, and those edges."""
    queue, seen, edges = sorted(states), set(states), []
    for state in queue:
        for read, following, edge in transitions[state]:
            if not read and following not in seen:
                seen.add(following)
                queue.append(following)
                edges.append(edge)
    return seen - states, edges


def _listed(trace: Trace, states: set[str]) -> str:
    return trace.listing(sorted(states, key=trace.row.__getitem__))


def _show(trace: Trace, word: str, at: int, states: set[str], edges: list[str], line: int, text: str) -> None:
    row, left, ordered = f"read {at}", word[at:], sorted(states, key=trace.row.__getitem__)
    trace.table.rows[row] = word[at - 1] if at else "start"
    shown = "{" + ", ".join(trace.named(ordered)) + "}" if states else "∅"
    trace.write(row, shown, left if len(left) <= CONTEXT else f"{left[:CONTEXT]}…")
    trace.step(line, text, lit=ordered + edges)


ALGORITHM = Algorithm("accepts", "Run a word", PSEUDOCODE, solve, needs=("word",), rank=11)
