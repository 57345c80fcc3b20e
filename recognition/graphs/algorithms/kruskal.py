"""Kruskal's minimum spanning tree."""

from functools import partial

from recognition.graphs.algorithms.algorithm import Algorithm, Places, WholeState
from recognition.graphs.algorithms.forests import end_with_forest
from recognition.graphs.algorithms.steps import Cell, Result, Run, SortedEdge, State, Step, Table
from recognition.graphs.algorithms.trace import Trace
from recognition.graphs.algorithms.weights import in_matrix_order

PSEUDOCODE = [
    "sort the edges; each node is a component",
    "for each edge (u, v), until all are joined",
    "  if u and v are in different components",
    "    take the edge and merge the two",
    "  else skip it",
    "return the edges taken",
]
START, LOOK, TAKE, SKIP, FINISH = 0, 2, 3, 4, 5
STATES: dict[State, str] = {"current": "current", "settled": "taken", "rejected": "skipped"}


def solve(trace: Trace) -> Result:
    """Builds a minimum spanning tree, or a forest when the graph is not connected.

    Ties keep the matrix's order. Directions are ignored, self-loops are skipped, each of several parallel edges has
    its turn, and weights may be negative. A missing weight is refused.
    """
    labels, names, weights = trace.labels, trace.names, trace.weigh()
    if trace.graph.directed:
        trace.notes.append("Kruskal's algorithm ignores the directions of the edges.")
    edges = sorted(in_matrix_order(trace.graph), key=lambda edge: weights[edge.id])
    trace.sorted_edges = [SortedEdge(edge.id, names[edge.id], trace.number(weights[edge.id])) for edge in edges]
    rows = {edge.id: names[edge.id] for edge in edges}
    trace.table = Table("Sorted edges", "Edge", rows, ["Weight"], STATES, ranked=True)
    for entry in trace.sorted_edges:
        trace.write(entry.id, entry.weight)
    component, total = dict(trace.row), 0
    members = {index: [node] for node, index in component.items()}
    text = "Sort the edges by weight, and put each node in a component of its own."
    trace.step(START, text, components=dict(component), total=0)
    left = dict(weights)

    def fault(lightest: str, guess: str) -> str | None:
        return (
            trace.not_least(guess, lightest, left, "weighs") if guess in left else f"{names[guess]} has had its turn."
        )

    for edge in edges:
        if len(members) == 1:
            break
        trace.ask("Which edge is looked at next?", edge.id, partial(fault, edge.id))
        del left[edge.id]
        name, source, target = names[edge.id], edge.source, edge.target
        text = f"The lightest edge left is {name}, of weight {trace.text(weights[edge.id])}."
        trace.step(LOOK, text, lit=[edge.id], total=trace.number(total))
        pair = f"{labels[source]} and {labels[target]}"
        if component[source] == component[target]:
            cause = "it is a loop" if source == target else f"{pair} are already connected, so it would close a cycle"
            trace.mark("rejected", edge.id)
            trace.step(SKIP, f"Skip {name}: {cause}.", total=trace.number(total))
            continue
        kept, merged = sorted((component[source], component[target]), key=lambda index: (-len(members[index]), index))
        moved = dict.fromkeys(members.pop(merged), kept)
        members[kept] += moved
        component |= moved
        total += weights[edge.id]
        trace.mark("settled", source, target, edge.id)
        text = f"Take {name}: {pair} were in different components, and the total is now {trace.text(total)}."
        trace.step(TAKE, text, components=moved, total=trace.number(total))
    return end_with_forest(trace, FINISH, len(members), total)


def _taken(state: Step) -> list[str]:
    return [edge for edge, shown in state.edges.items() if shown == "settled"]


def _components(run: Run, state: Step) -> list[list[str]]:
    members: dict[int, list[str]] = {}
    for node, label in run.labels.items():
        members.setdefault(state.components[node], []).append(label)
    return list(members.values())


def _preamble(run: Run, place: Places) -> dict[str, object]:
    return {"sorted_edges": [place[edge.id] for edge in run.sorted_edges]}


def _as_json(run: Run, state: Step, place: Places) -> dict[str, object]:
    taken = [place[edge] for edge in _taken(state)]
    return {"taken": taken, "total": state.total, "components": _components(run, state)}


def _as_csv(run: Run, state: Step) -> dict[str, Cell | None]:
    return {
        "taken": ", ".join(run.table.rows[edge] for edge in _taken(state)),
        "total": state.total,
        "components": " ".join("{" + ", ".join(members) + "}" for members in _components(run, state)),
    }


ALGORITHM = Algorithm(
    "kruskal",
    "Kruskal's algorithm",
    PSEUDOCODE,
    solve,
    weighs=True,
    headings={"components": "Components", "total": "Total weight"},
    tab="Kruskal",
    whole_state=WholeState(_as_json, _as_csv, _preamble),
    rank=2,
)
