"""Which of an edge's attributes, or of a table's columns, stands on the edge: as its weight or as its text."""

import re
from collections.abc import Sequence
from copy import deepcopy

from recognition.graphs.imports.network import FileEdge, Network, described, one_line, shortened
from recognition.graphs.imports.values import is_amount, is_flow, number, split_unit, weight
from recognition.graphs.labels import edge_label
from recognition.ink.formats.common import FormatError

WEIGHT_WORDS = (
    *("weight", "weights", "wt", "gewicht", "poids", "peso", "cost", "costs", "distance", "dist", "length"),
    *("capacity", "value", "w", "km", "miles", "price", "time", "duration", "minutes", "hours"),
)
"""Likeliest first."""
TEXT_NAMES = ("label", "edge label", "text", "symbol", "input", "read", "letter")
IDENTIFIER = re.compile(r"|#|edge|link|row|unnamed\W*\d*|(.*[\W_]|edge|link)?(id|key|index|idx|no|nr|suid)\.?")
MOST_OFFERED = 4


def spaced(name: str) -> str:
    """In lower case, with a space where camel case began a word."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()


def words_of(name: str) -> list[str]:
    """The words of a column's or an attribute's name.

    >>> words_of("FromNodeId"), words_of("distance_km"), words_of("node1")
    (['from', 'node', 'id'], ['distance', 'km'], ['node', '1'])
    """
    return re.findall(r"[^\W\d_]+|\d+", spaced(shortened(name)))


def weight_rank(name: str) -> int | None:
    """How like a weight the name is, from 0; None if not at all."""
    return min((WEIGHT_WORDS.index(word) for word in words_of(name) if word in WEIGHT_WORDS), default=None)


def is_true(text: str) -> bool:
    """Whether an attribute says yes."""
    return text.lower() == "true"


def linked_readings(nodes: Network, edges: Sequence[FileEdge], shown_first: bool = False) -> list[Network]:
    """`nodes` with `edges` added, once for each attribute that may be their weight or text, the likeliest first.

    The edges name their ends by label. `shown_first` says that `label` is what the file's author saw on the edges.
    """
    texts = next((column for name in TEXT_NAMES if any(column := _column(edges, name))), [""] * len(edges))
    names = _weight_names(edges)
    if nodes.starts or nodes.accepting:
        if any(texts) or not names:
            return [_automaton(nodes, edges, texts)]
        nodes = deepcopy(nodes)
        nodes.starts, nodes.accepting = set(), set()
        nodes.notes.append("The edges have weights, so the marks of start and accepting states were left out.")
    choices = {f"weights from “{shortened(name)}”": (_column(edges, name), False) for name in names}
    if len(names) > 1 and weight_rank(names[0]) is None:
        choices = {"with the labels shown" if any(texts) else "without weights": (texts, True)} | choices
    elif names and any(texts):
        weights = _column(edges, names[0])
        if all(map(_agree, texts, weights)):
            choices = {"": ([text or value for text, value in zip(texts, weights, strict=True)], True)}
        elif shown_first:
            choices = {"with the labels shown": (texts, True)} | choices
        else:
            choices["with the labels shown"] = texts, True
    readings: list[Network] = []
    for title, (labels, any_text) in (choices or {"": (texts, True)}).items():
        try:
            readings += described([_linked(nodes, edges, labels, any_text)], title if len(choices) > 1 else "")
        except FormatError:
            if not readings:
                raise
    if len(names) == len(choices) == 1 and names != ["weight"]:
        described(readings, note=f"The weights are taken from “{shortened(names[0])}”.")
    return readings


def _column(edges: Sequence[FileEdge], name: str) -> list[str]:
    return [edge.data.get(name, "").strip() for edge in edges]


def _weight_names(edges: Sequence[FileEdge]) -> list[str]:
    """A column that is mostly numbers counts, so that a slip in it is named and not passed over."""
    columns: dict[str, list[str]] = {}
    for edge in edges:
        for name, value in edge.data.items():
            if value.strip() and name not in TEXT_NAMES and not IDENTIFIER.fullmatch(name):
                columns.setdefault(name, []).append(value.strip())
    if "weight" in columns:
        return ["weight"]
    numeric = [name for name, values in columns.items() if 2 * sum(map(is_amount, values)) >= len(values)]
    ranks = {name: rank for name in numeric if (rank := weight_rank(name)) is not None}
    return (sorted(ranks, key=ranks.__getitem__) or numeric)[:MOST_OFFERED]


def _agree(text: str, value: str) -> bool:
    """Whether an edge's label says all that its weight does."""
    return not text or not value or edge_label(split_unit(text)[0], automaton=False)[0] == number(value)


def _automaton(nodes: Network, edges: Sequence[FileEdge], texts: list[str]) -> Network:
    """Symbols on lines of their own are alternatives, as if written with commas."""
    network = deepcopy(nodes)
    for edge, text in zip(edges, texts, strict=True):
        _link(network, edge, None, ",".join(filter(None, (line.strip(", ") for line in text.splitlines()))) or text)
    return network


def _linked(nodes: Network, edges: Sequence[FileEdge], labels: list[str], any_text: bool) -> Network:
    """A unit is dropped if the numbers share it. Unless `any_text`, a label that gives no weight is refused."""
    network, first_unit = deepcopy(nodes), ""
    units = {_singular(split_unit(label)[1]) for label in labels} - {""}
    measured = len(units) == 1 and all(is_amount(label) for label in labels if label)
    for edge, label in zip(edges, labels, strict=True):
        bare, unit = split_unit(label)
        first_unit = first_unit or unit
        if unit and not any_text and _singular(unit) != _singular(first_unit):
            raise FormatError(f"the weights are in both {first_unit[:20]} and {unit[:20]}; use one unit", edge.line)
        if not label or is_flow(label) or (any_text and number(bare if measured else label) is None):
            _link(network, edge, None, label)
        else:
            _link(network, edge, weight(bare, edge.line), "")
    if measured:
        network.notes.append(f"The weights are in {shortened(first_unit)}.")
    return network


def _singular(unit: str) -> str:
    return unit.lower() if len(unit) <= len("ms") else unit.lower().removesuffix("s")


def _link(network: Network, edge: FileEdge, value: float | None, label: str) -> None:
    text = one_line(label)
    if not (network.starts or network.accepting) and text:
        # A board drops the spaces in an edge's text, which must not make one number of two.
        text = text if is_flow(text) or edge_label(text, False)[0] is None else text.replace(" ", ";")
        value = edge_label(text, automaton=False)[0]
    if shortened(text) != text and (note := "Long labels on edges were cut short.") not in network.notes:
        network.notes.append(note)
    dashed = is_true(edge.data.get("dashed", ""))
    network.link(edge.source, edge.target, bool(edge.directed), value, edge.line, shortened(text) or None, dashed)
