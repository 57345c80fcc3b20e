"""What the formats share that list nodes under ids, and edges between those ids."""

from collections.abc import Sequence

from recognition.graphs.imports.attributes import is_true, linked_readings
from recognition.graphs.imports.network import FileEdge, FileNode, Network, check_size, one_line, shortened
from recognition.ink.formats.common import FormatError


def document_readings(
    nodes: Sequence[FileNode], edges: Sequence[FileEdge], title: str = "", shown_first: bool = False
) -> list[Network]:
    """The graphs that these may mean, the likeliest first. `shown_first` is as in `linked_readings`.

    A node's data may hold `label` or `name`, `x` and `y`, `start` or `initial`, and `accepting` or `final`.
    """
    check_size(len(nodes), len(edges))
    network, labels = Network(title), {}
    for index, (node, label) in enumerate(zip(nodes, _labels(nodes, network.notes), strict=True)):
        if node.id in labels or network.node(label, node.line) != index:
            raise FormatError(f"two nodes are called {label!r}", node.line)
        labels[node.id] = label
        network.locate(index, node.data.get("x", ""), node.data.get("y", ""))
        for marked, names in ((network.starts, ("start", "initial")), (network.accepting, ("accepting", "final"))):
            if any(is_true(node.data.get(name, "")) for name in names):
                marked.add(index)
    for edge in edges:
        if unknown := [id for id in (edge.source, edge.target) if id not in labels]:
            raise FormatError(f"an edge ends at {shortened(unknown[0])!r}, which is not a node", edge.line)
    named = [edge._replace(source=labels[edge.source], target=labels[edge.target]) for edge in edges]
    return linked_readings(network, named, shown_first)


def _labels(nodes: Sequence[FileNode], notes: list[str]) -> list[str]:
    """Nodes go by their labels if each has its own, and otherwise by their ids."""
    ids = [one_line(node.id) for node in nodes]
    shown = [
        one_line(node.data.get("label", "")) or one_line(node.data.get("name", "")) or id or "?"
        for node, id in zip(nodes, ids, strict=True)
    ]
    if len(set(map(shortened, shown))) < len(shown) and shown != ids:
        notes.append("Some nodes share a label, so all are named by their ids.")
        shown = [id or "?" for id in ids]
    labels = list(map(shortened, shown))
    if labels != shown:
        notes.append("Long names were cut short.")
    if len(set(labels)) < len(set(shown)):  # Long names that differ only at their ends, as paths do.
        return [shortened(label[::-1])[::-1] for label in shown]
    return labels
