"""Prim's minimum spanning tree."""

from functools import partial

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.forests import end_with_forest
from recognition.graphs.algorithms.steps import Result, State, Table
from recognition.graphs.algorithms.trace import Trace, Way

PSEUDOCODE = [
    "key[source] ← 0, all others ← ∞",
    "while some node is outside the tree",
    "  add the node u of least key, with its edge",
    "  for each edge from u to a v outside",
    "    if w(u, v) < key[v]: key[v] ← w(u, v)",
    "    else pass over it",
    "return the edges taken",
]
START, ADD, IMPROVE, PASS, FINISH = 0, 2, 4, 5, 6
STATES: dict[State, str] = {"current": "current", "tentative": "queued", "settled": "in the tree"}


def solve(trace: Trace) -> Result:
    """Grows a tree from the source, or from the first node. Where the graph is not connected, it goes on to a forest.

    Ties go to the node that is first in the matrix. Directions are ignored, self-loops are never looked at, parallel
    edges are tried lightest first, and weights may be negative. A missing weight is refused.
    """
    labels, weights = trace.labels, trace.weigh()
    if trace.graph.directed:
        trace.notes.append("Prim's algorithm ignores the directions of the edges.")
    leaving = trace.leaving(directions=False)
    trace.table = Table("Keys", "Node", labels, ["Key", "Parent"], STATES)
    key = {trace.source or next(iter(labels)): 0}  # of the nodes next to the tree
    arrival: dict[str, Way] = {}
    outside, total, trees = dict(labels), 0, 0

    def queue() -> list[str]:
        return sorted(key, key=lambda node: (key[node], trace.row[node]))

    def fault(least: str, guess: str) -> str | None:
        return trace.not_least(guess, least, key, "has key") if guess in outside else f"{labels[guess]} is in the tree."

    for node in labels:
        trace.write(node, key.get(node, "∞"))
        trace.tag(node, trace.text(key.get(node)))
    trace.mark("tentative", *key)
    trace.step(START, f"Start at {trace.listing(key)} with key 0; every other key is ∞.", queue=queue(), total=0)
    while outside:
        node = next(iter(queue() or outside))
        if node in arrival:
            trace.ask("Which node joins the tree next?", node, partial(fault, node))
        name = outside.pop(node)
        total += key.pop(node, 0)
        trace.mark("current", node)
        if node in arrival:
            edge = arrival[node][1]
            trace.mark("settled", edge)
            text = f"{name} has the least key, so take {trace.names[edge]}, of weight {trace.text(weights[edge])}."
        else:
            trees += 1
            trace.write(node, 0)
            trace.tag(node, "0")
            text = (
                f"The tree starts as {name} alone." if trees == 1 else f"No edge leads on, so {name} starts a new tree."
            )
        trace.step(ADD, text, queue=queue(), total=trace.number(total))
        for neighbour, edge in leaving[node]:
            if neighbour not in outside:
                continue
            offer = f"{trace.names[edge]} weighs {trace.text(weights[edge])}"
            held = f"{labels[neighbour]}'s key {trace.text(key.get(neighbour))}"
            if neighbour in key and weights[edge] >= key[neighbour]:
                trace.mark("rejected", edge)
                trace.step(PASS, f"{offer}, which does not beat {held}.", lit=[edge])
                continue
            if neighbour in arrival:
                trace.mark("rejected", arrival[neighbour][1])
            key[neighbour], arrival[neighbour] = weights[edge], (node, edge)
            trace.mark("tentative", neighbour, edge)
            trace.write(neighbour, trace.number(weights[edge]), name)
            trace.tag(neighbour, trace.text(weights[edge]))
            trace.step(IMPROVE, f"{offer}, which beats {held}.", lit=[edge], queue=queue())
        trace.mark("settled", node)
    return end_with_forest(trace, FINISH, trees, total)


ALGORITHM = Algorithm(
    "prim",
    "Prim's algorithm",
    PSEUDOCODE,
    solve,
    weighs=True,
    may_take=("source",),
    headings={"queue": "Queue", "total": "Total weight"},
    rank=7,
)
