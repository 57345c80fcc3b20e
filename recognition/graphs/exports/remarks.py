"""What a format takes in place of something that it has no room for, or leaves out."""

from recognition.graphs.algorithms.weights import has_flows, parallel_edges
from recognition.graphs.items import Graph


def on_numbers(graph: Graph) -> list[str]:
    """For a matrix of one number a cell."""
    remarks = []
    if has_flows(graph):
        remarks.append("Where an edge is labelled flow/capacity, the cell holds the capacity.")
    if not graph.weighted and (parallel_edges(graph) or any(edge.text for edge in graph.edges)):
        labels = ", not their labels" if any(edge.text for edge in graph.edges) else ""
        remarks.append(f"Each cell holds the number of edges{labels}.")
    return remarks + on_tables(graph)


def on_tables(graph: Graph) -> list[str]:
    """For a format that has nothing but the edges' ends and labels."""
    states = ["Start and accepting states are not marked in this format."] if graph.automaton else []
    return states + on_dashes(graph)


def on_dashes(graph: Graph) -> list[str]:
    """For a format with one kind of line."""
    return ["Dashed edges are written like the others."] if any(edge.dashed for edge in graph.edges) else []
