"""A topological order, by Kahn's algorithm."""

from collections import Counter

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.paths import cycle_behind
from recognition.graphs.algorithms.steps import AlgorithmError, Result, State, Table
from recognition.graphs.algorithms.trace import Trace
from recognition.graphs.algorithms.weights import is_arrow

PSEUDOCODE = [
    "count the arrows into each node",
    "while some node is free: has none left",
    "  output the first free node u",
    "  for each arrow from u to v",
    "    remove it; v may now be free",
    "return the output",
]
START, OUTPUT, REMOVE, FINISH = 0, 2, 4, 5
STATES: dict[State, str] = {"current": "current", "tentative": "free", "settled": "output"}


def solve(trace: Trace) -> Result:
    """Always outputs the free node that is first in the matrix.

    Weights play no part, and each of several parallel arrows counts. A cycle, a self-loop or a line without a head
    leaves no order, and is refused.
    """
    graph, labels = trace.graph, trace.labels
    for line in graph.edges:
        if not is_arrow(graph, line) and line.source != line.target:
            cause = f"{trace.names[line.id]} has no arrowhead"
            raise AlgorithmError(f"A topological order needs every edge to have a direction, but {cause}.", line.id)
    leaving, entering = trace.leaving(), Counter(edge.target for edge in graph.edges)
    trace.table = Table("Arrows in", "Node", labels, ["In-degree", "Place"], STATES)
    for node in labels:
        trace.write(node, entering[node])
        trace.tag(node, str(entering[node]))
    free = [node for node in labels if not entering[node]]
    order: list[str] = []
    trace.mark("tentative", *free)
    trace.step(START, "Count the arrows into each node: those with none are free.", queue=free)

    def fault(guess: str) -> str | None:
        if guess in order:
            return f"{labels[guess]} has its place already."
        waits = [node for node in labels if node not in order and any(end == guess for end, _ in leaving[node])]
        return f"{labels[guess]} must come after {trace.listing(waits)}." if waits else None

    while free:
        node, *free = free
        trace.ask("Which node is output next?", node, fault)
        order.append(node)
        trace.mark("current", node)
        trace.write(node, len(order), column=1)
        text = f"{labels[node]} is the first free node, so it takes place {len(order)}."
        trace.step(OUTPUT, text, queue=free, order=[node])
        for neighbour, edge in leaving[node]:
            entering[neighbour] -= 1
            left = entering[neighbour]
            trace.mark("rejected", edge)
            trace.write(neighbour, left)
            trace.tag(neighbour, str(left))
            if not left:
                free = sorted([*free, neighbour], key=trace.row.__getitem__)
                trace.mark("tentative", neighbour)
            outcome = f"still waits for {left}" if left else "is now free"
            text = f"Remove {trace.names[edge]}: {labels[neighbour]} {outcome}."
            trace.step(REMOVE, text, lit=[edge], queue=None if left else free)
        trace.mark("settled", node)
    if stuck := [node for node in labels if entering[node]]:
        arrival = {neighbour: (node, edge) for node in stuck for neighbour, edge in leaving[node]}
        nodes, edges = cycle_behind(trace, arrival, stuck[0])
        raise AlgorithmError(f"There is no topological order: {trace.route(nodes + nodes[:1])} is a cycle.", edges[-1])
    trace.mark("settled", *trace.names)
    trace.step(FINISH, f"Every arrow points forward in the order {', '.join(trace.named(order))}.")
    return {"order": trace.named(order)}


ALGORITHM = Algorithm(
    "toposort", "Topological order", PSEUDOCODE, solve, headings={"queue": "Free", "order": "Order"}, rank=5
)
