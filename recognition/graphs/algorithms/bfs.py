"""Breadth-first search."""

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.paths import ask_next_reached, end_with_distances
from recognition.graphs.algorithms.steps import Result, State, Table
from recognition.graphs.algorithms.trace import Trace, Way

PSEUDOCODE = [
    "level[source] ← 0; queue the source",
    "while the queue is not empty",
    "  u ← the first node in the queue",
    "  for each edge from u to v",
    "    if v is new: level[v] ← level[u] + 1; queue v",
    "    else pass over it",
    "return the nodes as they were reached",
]
START, VISIT, REACH, PASS, FINISH = 0, 2, 4, 5, 6
STATES: dict[State, str] = {"current": "current", "tentative": "queued", "settled": "done", "path": "on the path"}


def solve(trace: Trace) -> Result:
    """Visits what the source can reach, and marks a path of the fewest edges to the target, if there is one.

    Neighbours come in matrix order, and weights play no part. Every edge is looked at once: a self-loop, or the
    second of two parallel edges, leads to nothing new.
    """
    labels, source, leaving = trace.labels, trace.source, trace.leaving()
    if trace.graph.weighted:
        trace.notes.append("The search counts edges, and ignores their weights.")
    trace.table = Table("Levels", "Node", labels, ["Level", "Parent"], STATES)
    level, queue, tried = {source: 0}, [source], set()
    arrival: dict[str, Way] = {}
    for node in labels:
        trace.write(node, 0 if node == source else "∞")
    trace.tag(source, "0")
    trace.mark("tentative", source)
    trace.step(START, f"Start at {labels[source]}, on level 0.", queue=queue, order=[source])
    while queue:
        node, *queue = queue
        trace.mark("current", node)
        trace.step(VISIT, f"Take {labels[node]}, on level {level[node]}, from the front of the queue.", queue=queue)
        for neighbour, edge in leaving[node]:
            if edge in tried:
                continue
            tried.add(edge)
            if neighbour in level:
                trace.mark("rejected", edge)
                trace.step(PASS, f"{labels[neighbour]} has been reached already.", lit=[edge])
                continue
            ask_next_reached(trace, neighbour, node, leaving[node], level)
            level[neighbour], arrival[neighbour], queue = level[node] + 1, (node, edge), [*queue, neighbour]
            trace.mark("tentative", neighbour)
            trace.mark("settled", edge)
            trace.write(neighbour, level[neighbour], labels[node])
            trace.tag(neighbour, str(level[neighbour]))
            text = f"{labels[neighbour]} is new, so it is on level {level[neighbour]} and joins the back of the queue."
            trace.step(REACH, text, lit=[edge], queue=queue, order=[neighbour])
        trace.mark("settled", node)
    if trace.target:
        end_with_distances(trace, FINISH, level, arrival)
    else:
        trace.step(FINISH, f"The queue is empty, after reaching {trace.listing(level)}{trace.unreached(level)}.")
    return {"order": trace.named(level)}


ALGORITHM = Algorithm(
    "bfs",
    "Breadth-first search",
    PSEUDOCODE,
    solve,
    needs=("source",),
    may_take=("target",),
    headings={"queue": "Queue", "order": "Order"},
    rank=3,
)
