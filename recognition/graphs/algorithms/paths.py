"""Walks that several algorithms share. An `arrival` gives for each node the node and the edge before it."""

from collections.abc import Container, Iterator, Mapping
from typing import Literal

from recognition.graphs.algorithms.steps import Result
from recognition.graphs.algorithms.trace import Trace, Way

Move = tuple[Literal["enter", "meet", "leave"], str, str, str]


def way_back(arrival: Mapping[str, Way], end: str) -> tuple[list[str], list[str]]:
    """The nodes and the edges that lead to `end`, in order."""
    nodes, edges = [end], []
    while nodes[-1] in arrival:
        before, edge = arrival[nodes[-1]]
        nodes.append(before)
        edges.append(edge)
    return nodes[::-1], edges[::-1]


def cycle_behind(trace: Trace, arrival: Mapping[str, Way], node: str) -> tuple[list[str], list[str]]:
    """The nodes and the edges of the cycle that going back from `node` runs into, from its first node in the matrix."""
    passed: list[str] = []
    while node not in passed:
        passed.append(node)
        node = arrival[node][0]
    nodes = passed[passed.index(node) :][::-1]
    first = nodes.index(min(nodes, key=trace.row.__getitem__))
    nodes = nodes[first:] + nodes[:first]
    return nodes, [arrival[node][1] for node in nodes[1:] + nodes[:1]]


def depth_first(leaving: Mapping[str, list[Way]], root: str, seen: set[str]) -> Iterator[Move]:
    """Goes through the nodes not yet in `seen`, adding them. Yields each move, its node, from where and by what edge.

    A move can "enter" a new node, "meet" one seen before, or "leave" one for good.
    """
    seen.add(root)
    yield "enter", root, "", ""
    stack = [(root, iter(leaving[root]))]
    while stack:
        node, ways = stack[-1]
        neighbour, edge = next(ways, ("", ""))
        if not edge:
            stack.pop()
            yield "leave", node, stack[-1][0] if stack else "", ""
        elif neighbour in seen:
            yield "meet", neighbour, node, edge
        else:
            seen.add(neighbour)
            stack.append((neighbour, iter(leaving[neighbour])))
            yield "enter", neighbour, node, edge


def ask_next_reached(trace: Trace, choice: str, current: str, ways: list[Way], reached: Container[str]) -> None:
    """Asks which node a search reaches next, when that is `choice`, by one of the `ways` out of `current`."""

    def fault(guess: str) -> str | None:
        if guess in reached:
            return f"{trace.labels[guess]} has been reached already."
        if all(neighbour != guess for neighbour, _ in ways):
            return f"The search is at {trace.labels[current]}, and no edge leads from there to {trace.labels[guess]}."
        return None

    trace.ask("Which node is reached next?", choice, fault)


def end_with_distances(trace: Trace, line: int, distance: Mapping[str, int], arrival: Mapping[str, Way]) -> Result:
    """The last step of a search for shortest paths, which marks the one to the target."""
    start, target = trace.labels[trace.source], trace.target
    if not target:
        trace.step(line, f"Every distance from {start} is final{trace.unreached(distance)}.")
    elif target not in distance:
        trace.step(line, f"No path leads from {start} to {trace.labels[target]}, so its distance is ∞.")
    else:
        nodes, edges = way_back(arrival, target)
        trace.mark("path", *nodes, *edges)
        route = f"{trace.route(nodes)}, of length {trace.text(distance[target])}"
        trace.step(line, f"The shortest path from {start} to {trace.labels[target]} is {route}.")
    found = {label: trace.number(distance[node]) if node in distance else None for node, label in trace.labels.items()}
    return {"distances": found}
