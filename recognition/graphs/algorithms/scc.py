"""Strongly connected components, by Kosaraju's two searches."""

from collections.abc import Mapping

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.paths import depth_first
from recognition.graphs.algorithms.steps import Result, Table
from recognition.graphs.algorithms.trace import Trace, Way

PSEUDOCODE = [
    "search the whole graph depth first,",
    "  pushing each node as it finishes",
    "reverse every arrow",
    "while the stack has a node in no component",
    "  the topmost starts a new component",
    "  search from it; what is reached joins",
    "return the components",
]
ENTER, PUSH, REVERSE, ROOT, JOIN, FINISH = 0, 1, 2, 4, 5, 6


def solve(trace: Trace) -> Result:
    """Roots and neighbours come in matrix order, and so do the result's components and their nodes.

    A line without a head counts both ways, so an undirected graph gives its connected components. Weights, self-loops
    and parallel edges make no difference.
    """
    labels, leaving = trace.labels, trace.leaving()
    if not trace.graph.directed:
        trace.notes.append("The graph is undirected, so these are its connected components.")
    trace.table = Table("Finishing order", "Node", labels, ["Finished", "Component"])
    for node in labels:
        trace.write(node, "")
    stack = _finishing_order(trace, leaving)
    entering: dict[str, list[Way]] = {node: [] for node in labels}
    for node, ways in leaving.items():
        for neighbour, edge in ways:
            entering[neighbour].append((node, edge))
    trace.mark("idle", *labels, *trace.names)
    trace.step(REVERSE, "Every node has finished; the second search goes against the arrows.")
    component: dict[str, int] = {}
    seen: set[str] = set()
    number = 0

    def fault(guess: str) -> str:
        if guess in component:
            return f"{labels[guess]} is in component {component[guess]}."
        return f"{labels[stack[-1]]} finished later than {labels[guess]}."

    while stack:
        number += 1
        trace.ask("Which node starts the next component?", stack[-1], fault)
        for move, node, before, edge in depth_first(entering, stack[-1], seen):
            if move != "enter":
                continue
            component[node], stack = number, [other for other in stack if other != node]
            reached = [node, edge] if edge else [node]
            trace.mark("settled", *reached)
            trace.write(node, number, column=1)
            line, text = ROOT, f"{labels[node]} finished last of the nodes left, so it starts component {number}."
            if edge:
                line, text = JOIN, f"{labels[node]} leads to {labels[before]}, so it joins component {number}."
            trace.step(line, text, lit=reached, queue=stack, components={node: number})
    for link in trace.graph.edges:
        trace.mark("settled" if component[link.source] == component[link.target] else "rejected", link.id)
    text = "Every node can reach every other, so the graph is one component."
    if number > 1:
        text = f"The graph has {number} components, and no cycle leads from one through another."
    trace.step(FINISH, text)
    members: dict[int, list[str]] = {}
    for node, label in labels.items():
        members.setdefault(component[node], []).append(label)
    return {"components": list(members.values())}


def _finishing_order(trace: Trace, leaving: Mapping[str, list[Way]]) -> list[str]:
    labels = trace.labels
    stack: list[str] = []
    seen: set[str] = set()
    for root in (node for node in labels if node not in seen):
        for move, node, before, edge in depth_first(leaving, root, seen):
            if move == "enter":
                reached = [node, edge] if edge else [node]
                trace.mark("tentative", *reached)
                text = f"Go on from {labels[before]} to" if edge else "Start a search at"
                trace.step(ENTER, f"{text} {labels[node]}, which is new.", lit=reached)
            elif move == "leave":
                stack = [*stack, node]
                trace.mark("settled", node)
                trace.write(node, len(stack))
                trace.tag(node, str(len(stack)))
                text = f"{labels[node]} leads to nothing new, so it finishes as number {len(stack)}."
                trace.step(PUSH, text, queue=stack)
    return stack


ALGORITHM = Algorithm(
    "scc",
    "Strongly connected components",
    PSEUDOCODE,
    solve,
    headings={"queue": "Stack", "components": "Components"},
    rank=6,
)
