"""A maximum flow and a minimum cut, by Edmonds and Karp's shortest augmenting paths."""

from collections import Counter
from functools import partial

from recognition.graphs.algorithms.algorithm import Algorithm
from recognition.graphs.algorithms.paths import way_back
from recognition.graphs.algorithms.steps import AlgorithmError, Result, Table
from recognition.graphs.algorithms.trace import MAX_LISTED, Trace, Way
from recognition.graphs.algorithms.weights import arcs, is_arrow, written_flows

PSEUDOCODE = [
    "start from the written flow, or from none",
    "while the residual graph has a path",
    "  take one with the fewest edges",
    "  add its least room to the flow along it",
    "S ← what the source can still reach",
    "return the flow, and the cut round S",
]
START, FIND, AUGMENT, STUCK, FINISH = 0, 2, 3, 4, 5


def solve(trace: Trace) -> Result:
    """Weights are capacities. A flow written as `3/7` is the start if it is valid; if not, the run says why.

    Neighbours come in matrix order. Parallel edges each carry their own flow, a line without a head carries it either
    way, and a self-loop carries none. A negative or missing capacity is refused.
    """
    source, target = trace.source, trace.target
    if source == target:
        raise AlgorithmError("The source and the target of a flow must be two different nodes.")
    for edge, capacity in trace.weigh().items():
        if capacity < 0:
            raise AlgorithmError(
                f"A capacity cannot be negative: {trace.names[edge]} has {trace.text(capacity)}.", edge
            )
    network = _Network(trace)
    total = network.surplus()[target]
    text = "Start with no flow on any edge."
    if any(network.flow.values()):
        text = f"Start from the flow that is written on the edges, of value {trace.text(total)}."
    trace.step(START, text, rooms=network.show(list(trace.names)), total=trace.number(total))
    while target in (arrival := network.search(source)):
        nodes, edges = way_back(arrival, target)
        question = f"To which node does the next path go from {trace.labels[source]}?"
        trace.ask(question, nodes[1], partial(network.why_not_through, nodes))
        text = f"In the residual graph, {trace.route(nodes)} is a shortest path."
        trace.step(FIND, text, lit=nodes + edges, residual=nodes)
        rooms = dict(zip(edges, map(network.room, nodes, edges), strict=True))
        narrowest = min((edge for edge in trace.names if edge in rooms), key=rooms.__getitem__)
        trace.ask("Which edge of the path has the least room?", narrowest, partial(_why_not, trace, rooms, narrowest))
        least = rooms[narrowest]
        undone = [edge for node, edge in zip(nodes, edges, strict=False) if network.push(node, edge, least)]
        total += least
        back = f", taking flow back on {trace.names[undone[0]]}" if undone else ""
        text = f"The least room is {trace.text(least)}, so send that much{back}: the value is now {trace.text(total)}."
        trace.step(AUGMENT, text, lit=edges, rooms=network.show(edges), total=trace.number(total))
    side = [node for node in trace.labels if node == source or node in arrival]
    trace.mark("settled", *side)
    trace.step(
        STUCK, f"No path is left: in the residual graph the source reaches only {trace.listing(side)}.", residual=[]
    )
    crossing = {edge.id for start, end, edge in arcs(trace.graph) if start in side and end not in side}
    cut = [edge for edge in trace.names if edge in crossing]
    trace.mark("path", *cut)
    named = ", ".join(trace.names[edge] for edge in cut) if len(cut) <= MAX_LISTED else f"{len(cut)} edges"
    cause = f"which is the capacity of the minimum cut: {named}" if cut else "since no path leads to the target"
    trace.step(FINISH, f"The maximum flow is {trace.text(total)}, {cause}.")
    return {"total": trace.number(total)}


def _why_not(trace: Trace, rooms: dict[str, int], narrowest: str, guess: str) -> str | None:
    if guess not in rooms:
        return f"{trace.names[guess]} is not on the path."
    return trace.not_least(guess, narrowest, rooms, "has room for")


class _Network:
    """A flow. On a line without a head it is negative when it goes from the edge's target to its source."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.edges = trace, {edge.id: edge for edge in trace.graph.edges}
        self.lines = {id for id, edge in self.edges.items() if not is_arrow(trace.graph, edge)}
        self.ways = trace.leaving(directions=False)
        if self.lines:
            trace.notes.append("A line without an arrowhead carries flow either way.")
        trace.table = Table("Flow and residual capacities", "Edge", dict(trace.names), ["Flow", "Room", "Room back"])
        self.flow = dict.fromkeys(self.edges, 0)
        self.flow |= {edge: trace.units(flow) for edge, flow in written_flows(trace.graph).items()}
        if fault := self._fault():
            trace.notes.append(f"The written flow is not valid, so the run starts from none: {fault}.")
            self.flow = dict.fromkeys(self.edges, 0)

    def surplus(self) -> Counter[str]:
        """What flows into each node, less what flows out."""
        surplus = Counter[str]()
        for id, edge in self.edges.items():
            surplus[edge.target] += self.flow[id]
            surplus[edge.source] -= self.flow[id]
        return surplus

    def _fault(self) -> str | None:
        trace = self.trace
        for edge, name in trace.names.items():
            if not 0 <= self.flow[edge] <= trace.weights[edge]:
                return f"{name} carries {trace.text(self.flow[edge])} of {trace.text(trace.weights[edge])}"
            if self.flow[edge] and edge in self.lines:
                return f"{name} has no arrowhead to say which way its flow goes"
        for node, excess in self.surplus().items():
            if excess and node not in (trace.source, trace.target):
                more, less = ("enters", "leaves") if excess > 0 else ("leaves", "enters")
                return f"{trace.text(abs(excess))} more {more} {trace.labels[node]} than {less} it"
        return None

    def room(self, start: str, edge: str) -> int:
        """How much more can go along an edge from one of its ends."""
        capacity, flow = self.trace.weights[edge], self.flow[edge]
        if start == self.edges[edge].source:
            return capacity - flow
        return flow + capacity if edge in self.lines else flow

    def push(self, start: str, edge: str, amount: int) -> bool:
        """Adds flow from one end of an edge, and says whether that goes against what it carried."""
        change = amount if start == self.edges[edge].source else -amount
        against = change * self.flow[edge] < 0
        self.flow[edge] += change
        return against

    def search(self, start: str) -> dict[str, Way]:
        """Breadth first through the residual graph, as far as the target, and never back into the source."""
        arrival: dict[str, Way] = {}
        queue, behind = [start], (start, self.trace.source)
        for node in queue:
            for neighbour, edge in self.ways[node]:
                if neighbour not in arrival and neighbour not in behind and self.room(node, edge):
                    arrival[neighbour] = node, edge
                    queue.append(neighbour)
            if self.trace.target in arrival:
                break
        return arrival

    def why_not_through(self, path: list[str], guess: str) -> str | None:
        """Why no augmenting path that is as short as this one has `guess` as its second node."""
        source, target = path[0], path[-1]
        start, wrong, end = self.trace.named([source, guess, target])
        if guess == source:
            return f"The path starts at {start}. Choose the node after it."
        if not any(neighbour == guess and self.room(source, edge) for neighbour, edge in self.ways[source]):
            return f"There is no room from {start} to {wrong}."
        onward = way_back(self.search(guess), target)[0]
        if onward[0] != guess:
            return f"No path with room leads on from {wrong} to {end}."
        if len(onward) < len(path):
            return None
        return f"A path through {wrong} takes {len(onward)} edges, but there is one of {len(path) - 1}."

    def show(self, edges: list[str]) -> dict[str, tuple[float, float]]:
        """Brings the drawing and the table up to date, and returns the step's `rooms`."""
        trace, rooms = self.trace, {}
        for id in edges:
            edge, flow = self.edges[id], self.flow[id]
            along = self.room(edge.source, id)
            against = self.room(edge.target, id) if edge.target != edge.source else flow
            rooms[id] = trace.number(along), trace.number(against)
            if id in self.lines and trace.row[edge.source] > trace.row[edge.target]:  # Its name has the ends swapped.
                flow, along, against = -flow, against, along
            trace.write(id, *map(trace.number, (flow, along, against)))
            trace.tag(id, f"{trace.text(abs(flow))}/{trace.text(trace.weights[id])}")
            trace.mark("idle" if not flow else "settled" if abs(flow) == trace.weights[id] else "tentative", id)
        return rooms


ALGORITHM = Algorithm(
    "max-flow",
    "Maximum flow",
    PSEUDOCODE,
    solve,
    weighs=True,
    needs=("source", "target"),
    headings={"total": "Value of the flow"},
    rank=10,
)
