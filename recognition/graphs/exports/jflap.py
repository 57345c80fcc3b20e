"""A finite automaton as a JFLAP `.jff` file."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from recognition.graphs.algorithms.weights import arcs, lack_of_words, words_read
from recognition.graphs.exports.exporter import Exporter, ExportError
from recognition.graphs.exports.pictures.scene import lay_out
from recognition.graphs.exports.remarks import on_dashes
from recognition.graphs.items import Edge, Graph


def to_jflap(graph: Graph) -> bytes:
    """An edge labelled `a,b` becomes two transitions, since JFLAP would read it as one word of three letters."""
    if not graph.automaton:
        raise ExportError("JFLAP files hold automata. Tap a node and make it a start or an accepting state.")
    starts = [node.label for node in graph.nodes if node.start]
    if len(starts) > 1:
        raise ExportError(f"JFLAP allows one start state, but {starts[0]} and {starts[1]} both have a start arrow.")
    structure = Element("structure")
    SubElement(structure, "type").text = "fa"
    automaton = SubElement(structure, "automaton")
    numbers = {node.id: str(number) for number, node in enumerate(graph.nodes)}
    for node, shape in zip(graph.nodes, lay_out(graph).shapes, strict=True):
        state = SubElement(automaton, "state", id=numbers[node.id], name=node.label)
        _add(state, {"x": f"{shape.centre[0]:.1f}", "y": f"{shape.centre[1]:.1f}"})
        _add(state, {flag: "" for flag, holds in (("initial", node.start), ("final", node.accepting)) if holds})
    for start, end, edge in arcs(graph):
        for word in _words(graph, edge):
            _add(SubElement(automaton, "transition"), {"from": numbers[start], "to": numbers[end], "read": word})
    indent(structure, "\t")
    document: bytes = tostring(structure, "UTF-8", xml_declaration=True)
    return document + b"\n"


def _add(parent: Element, children: dict[str, str]) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text


def _words(graph: Graph, edge: Edge) -> list[str]:
    words = words_read(graph, edge)
    if words is None:
        raise ExportError(f"{lack_of_words(graph, edge)} JFLAP needs symbols, such as a,b or ε for none.", edge.id)
    return words


JFF = Exporter("jff", "JFLAP", "Graph", "jff", "application/xml", to_jflap, on_dashes, rank=9)
