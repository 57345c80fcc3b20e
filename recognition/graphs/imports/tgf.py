"""The Trivial Graph Format, which yEd saves: a line for each node, a `#`, and a line for each edge."""

from recognition.graphs.imports.content import MAX_LINES, Content
from recognition.graphs.imports.document import document_readings
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.network import FileEdge, FileNode, Network


def read(content: Content) -> list[Network] | None:
    """The graph with arrows and with lines, or None unless each edge joins nodes that are listed above the `#`."""
    lines = [line.strip() for line in content.text.splitlines()]
    if lines.count("#") != 1 or len(lines) > MAX_LINES:
        return None
    middle = lines.index("#")
    listed = [(number, [*line.split(maxsplit=1), ""]) for number, line in enumerate(lines[:middle], 1) if line]
    nodes = [FileNode(words[0], {"label": words[1]}, number) for number, words in listed]
    ids = {node.id for node in nodes}
    joined = [(number, line.split(maxsplit=2)) for number, line in enumerate(lines, 1) if line and number > middle + 1]
    if not joined or len(ids) < len(nodes) or any(len(words) < 2 or not ids >= {*words[:2]} for _, words in joined):
        return None
    edges = [FileEdge(words[0], words[1], None, {"label": "".join(words[2:])}, number) for number, words in joined]
    return [
        network
        for directed, title in ((True, "Directed graph"), (False, "Undirected graph"))
        for network in document_readings(nodes, [edge._replace(directed=directed) for edge in edges], title)
    ]


IMPORTER = Importer("tgf", "TGF", read, rank=203)
