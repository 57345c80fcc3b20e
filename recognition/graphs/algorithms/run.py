"""Every algorithm, and the one function that runs them."""

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, Run
from recognition.graphs.algorithms.trace import Trace
from recognition.graphs.items import Graph
from recognition.registry import declared

ALGORITHMS = declared("recognition.graphs.algorithms", Algorithm)
MISSING = {"source": "Choose the node to start from.", "target": "Choose the target node.", "word": "Give a word."}


def run_algorithm(
    graph: Graph,
    name: str,
    source: str | None = None,
    target: str | None = None,
    word: str | None = None,
    guess: tuple[int, str] | None = None,
) -> Run:
    """Runs one of `ALGORITHMS`, or raises `AlgorithmError`.

    Parameters
    ----------
    graph : Graph
    name : str
        The algorithm, such as "dijkstra".
    source, target : str, optional
        Node ids. Like `word`, they are ignored by an algorithm that does not take them.
    word : str, optional
        What an automaton is to read.
    guess : (int, str), optional
        The index of a step that has a `question`, and the id of an answer, which gets the run's `verdict`.

    Examples
    --------
    >>> from recognition.graphs.items import Edge, Node
    >>> nodes = Node("a", "A", 0, 0, 20, 20), Node("b", "B", 90, 0, 20, 20)
    >>> run_algorithm(Graph(nodes, (Edge("e", "a", "b", False),)), "bfs", source="b").result
    {'order': ['B', 'A']}
    """
    if name not in ALGORITHMS:
        raise AlgorithmError(f"Choose an algorithm: {', '.join(ALGORITHMS)}.")
    if not graph.nodes:
        raise AlgorithmError("The graph has no nodes yet.")
    algorithm, offered = ALGORITHMS[name], {"source": source, "target": target, "word": word}
    given: dict[str, str] = {each: value for each in algorithm.takes if (value := offered[each]) is not None}
    for each in algorithm.needs:
        if each not in given:
            raise AlgorithmError(MISSING[each])
    trace, title = Trace(graph, **given), algorithm.tab or algorithm.title
    for end, preposition in (("source", "from"), ("target", "to")):
        if end in given:
            if given[end] not in trace.labels:
                raise AlgorithmError("That node is not in the graph. Choose another.")
            title += f" {preposition} {trace.labels[given[end]]}"
    if "word" in given:
        title += f": {given['word'].strip() or 'ε'}"
    trace.guess = guess
    result = algorithm.solve(trace)
    if guess and not trace.verdict:
        raise AlgorithmError("That step makes no choice.")
    return Run(
        name,
        title,
        algorithm.pseudocode,
        trace.labels,
        trace.steps,
        trace.table,
        result,
        algorithm.headings,
        trace.notes,
        trace.sorted_edges,
        **given,
        verdict=trace.verdict,
    )
