"""Depth-first search, with its times and the kinds of edges."""

from itertools import count

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.paths import ask_next_reached, depth_first
from recognition.graphs.algorithms.steps import Result, Table
from recognition.graphs.algorithms.trace import Trace

PSEUDOCODE = [
    "visit(u): found[u] ← the next time; push u",
    "  for each edge from u to v",
    "    if v is new: a tree edge; visit(v)",
    "    else if v is on the stack: a back edge",
    "    else a forward or a cross edge",
    "  finished[u] ← the next time; pop u",
    "return the nodes as they were found",
]
START, TREE, BACK, ACROSS, LEAVE, FINISH = 0, 2, 3, 4, 5, 6


def solve(trace: Trace) -> Result:
    """Visits what the source can reach. Neighbours come in matrix order, and weights play no part.

    Every edge gets one kind, when it is first looked at. So a self-loop is a back edge, and the second of two parallel
    edges is a back edge if they are lines and a forward edge if they are arrows.
    """
    labels, leaving = trace.labels, trace.leaving()
    if trace.graph.weighted:
        trace.notes.append("The search ignores the weights.")
    trace.table = Table("Times", "Node", labels, ["Found", "Finished", "Parent"])
    found: dict[str, int] = {}
    stack: list[str] = []
    clock, tried = count(1), set()
    for node in labels:
        trace.write(node, "")
    for move, node, before, edge in depth_first(leaving, trace.source, set()):
        name = labels[node]
        if move == "enter":
            if edge:
                ask_next_reached(trace, node, before, leaving[before], found)
            found[node], stack = next(clock), [*stack, node]
            trace.write(node, found[node], "", labels.get(before, ""))
            trace.tag(node, f"{found[node]}/")
            trace.mark("current", node)
            line, text = START, f"Start at {name}, at time 1."
            if edge:
                trace.mark("tentative", before)
                trace.mark("settled", edge)
                line, text = (
                    TREE,
                    f"{name} is new, so {trace.names[edge]} is a tree edge: go on, at time {found[node]}.",
                )
            trace.step(line, text, lit=[edge] if edge else [], queue=stack, order=[node])
        elif move == "leave":
            time, stack = next(clock), stack[:-1]
            trace.write(node, time, column=1)
            trace.tag(node, f"{found[node]}/{time}")
            trace.mark("settled", node)
            trace.mark("current", *stack[-1:])
            back = f": go back to {labels[before]}" if before else ""
            trace.step(LEAVE, f"{name} has no edge left, so it is finished at time {time}{back}.", queue=stack)
        elif edge not in tried:
            line, kind, cause = ACROSS, "cross", f"is finished and does not descend from {labels[before]}"
            if node in stack:
                line, kind, cause = BACK, "back", "is on the stack"
            elif found[node] > found[before]:
                kind, cause = "forward", f"is finished and descends from {labels[before]}"
            trace.mark("tentative", edge)
            trace.tag(edge, kind)
            trace.step(line, f"{name} {cause}, so {trace.names[edge]} is a {kind} edge.", lit=[edge])
        tried.add(edge)
    trace.step(FINISH, f"The stack is empty, after finding {trace.listing(found)}{trace.unreached(found)}.")
    return {"order": trace.named(found)}


ALGORITHM = Algorithm(
    "dfs",
    "Depth-first search",
    PSEUDOCODE,
    solve,
    needs=("source",),
    headings={"queue": "Stack", "order": "Order"},
    rank=4,
)
