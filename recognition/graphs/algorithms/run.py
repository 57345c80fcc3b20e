"""Collects an algorithm's steps into a run."""

from recognition.graphs.algorithms import dijkstra, kruskal
from recognition.graphs.algorithms.steps import AlgorithmError, Run
from recognition.graphs.algorithms.weights import has_flows, labels_of, parallel_edges
from recognition.graphs.items import Graph

ALGORITHMS = ("dijkstra", "kruskal")


def run_algorithm(graph: Graph, name: str, source: str | None = None, target: str | None = None) -> Run:
    """Runs one of `ALGORITHMS`, or raises `AlgorithmError`. `source` and `target` are node ids, for Dijkstra."""
    if name not in ALGORITHMS:
        raise AlgorithmError(f"Choose an algorithm: {' or '.join(ALGORITHMS)}.")
    if not graph.nodes:
        raise AlgorithmError("The graph has no nodes yet.")
    notes = _about_weights(graph)
    return _dijkstra(graph, notes, source, target) if name == "dijkstra" else _kruskal(graph, notes)


def _about_weights(graph: Graph) -> list[str]:
    if graph.weighted:
        return ["An edge labelled flow/capacity weighs its capacity."] if has_flows(graph) else []
    if any(edge.text for edge in graph.edges):
        return ["The labels on the edges are not weights, so every edge counts 1."]
    return ["The graph is unweighted, so every edge counts 1."]


def _dijkstra(graph: Graph, notes: list[str], source: str | None, target: str | None) -> Run:
    labels = labels_of(graph)
    if source is None:
        raise AlgorithmError("Choose the node to start from.")
    if source not in labels or (target is not None and target not in labels):
        raise AlgorithmError("That node is not in the graph. Choose another.")
    if graph.directed and not all(edge.directed or edge.source == edge.target for edge in graph.edges):
        notes.append("A line without an arrowhead counts both ways.")
    if parallel_edges(graph):
        notes.append("Parallel edges are tried one by one, the lightest first.")
    title = f"Dijkstra from {labels[source]}" + ("" if target is None else f" to {labels[target]}")
    steps = list(dijkstra.dijkstra_steps(graph, source, target))
    return Run("dijkstra", title, dijkstra.PSEUDOCODE, labels, steps, notes, source=source, target=target)


def _kruskal(graph: Graph, notes: list[str]) -> Run:
    if graph.directed:
        notes.append("Kruskal's algorithm ignores the directions of the edges.")
    steps = list(kruskal.kruskal_steps(graph))
    return Run("kruskal", "Kruskal", kruskal.PSEUDOCODE, labels_of(graph), steps, notes, kruskal.sort_edges(graph))
