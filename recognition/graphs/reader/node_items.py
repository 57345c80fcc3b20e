"""Node items: each with its clean shape, and a label that no other has."""

from math import log2

from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.editing.ledger import PinnedText
from recognition.graphs.items import Node
from recognition.graphs.reader.holds import Holds, ids_of, standing
from recognition.graphs.reader.network import Role, Trait
from recognition.graphs.reader.scoring import Piece
from recognition.graphs.reader.structure import Site, Structure
from recognition.graphs.reader.texts import Text, Texts, automatic_names
from recognition.graphs.reader.tidy import Figure, pair
from recognition.graphs.reader.trace import Trace, box_around

SURE = 0.8
"""A node that is less likely than this is marked as doubtful."""
SMALLEST = 0.04
"""A dot's least radius, as a share of the size of the ink round it."""


class NodeItems:
    """Remembers the names that it made up, so that a node keeps its own when others come and go."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._automatic: dict[str, str] = {}

    def read(self, structure: Structure, holds: Holds, pins: dict[str, PinnedText]) -> dict[str, Node]:
        sites = {site.id: site for site in structure.sites.values()}
        plain = {id: _with_new_ink(node, sites.get(id), structure) for id, node in holds.nodes.items()}
        plain |= {id: _drawn(site, structure) for id, site in sites.items() if not site.held}
        inks = {id: _name_ink(holds, holds.nodes.get(id), sites.get(id)) for id in plain}
        labels = {id: text for id, ink in inks.items() if (text := standing(pins.get(id), ink))}
        unpinned = {id: ink for id, ink in inks.items() if ink and id not in labels}
        labels |= self._texts.labels(unpinned, {label.text for label in labels.values()})
        nodes = sorted(plain.values(), key=lambda node: node.order)
        written: dict[str, str] = {}
        for node in nodes:
            if (label := labels.get(node.id)) and label.text:
                written.setdefault(label.text, node.id)
        named = set(written.values())
        names = self._names([node for node in nodes if node.id not in named], set(written))
        return {
            node.id: structure.memo(
                _named, node, inks[node.id] * (node.id in labels), names.get(node.id), labels.get(node.id)
            )
            for node in nodes
        }

    def _names(self, nodes: list[Node], written: set[str]) -> dict[str, str]:
        """Names for the nodes that have none written."""
        used, names = {label.lower() for label in written}, {}
        for node in nodes:
            name = self._automatic.get(node.id) or (node.label if node.automatic else "")
            if name and name.lower() not in used:
                names[node.id] = name
                used.add(name.lower())
        if len(names) < len(nodes):
            free = (name for name in automatic_names(written) if name.lower() not in used)
            names |= {node.id: next(free) for node in nodes if node.id not in names}
        taken = set(names.values())
        self._automatic = {id: name for id, name in self._automatic.items() if name not in taken} | names
        return names


def _name_ink(holds: Holds, held: Node | None, site: Site | None) -> tuple[Trace, ...]:
    pieces = [] if not site else site.group.pieces if site.group.role == Role.BARE else site.name
    if not held:
        return holds.ink((), pieces) if pieces else ()
    pieces = [] if held.id in holds.typed else pieces
    return holds.ink(held.strokes if held.shape in ("bare", "corner") else held.text_strokes, pieces)


def _drawn(site: Site, structure: Structure) -> Node:
    """A node without its name."""
    figure, group = structure.figure(site), site.group
    if group.role == Role.BARE and structure.scores.traits[group.rows, Trait.CORNER].mean() > 0:
        figure = _corner(figure, site.ends)
    elif figure.shape == "dot":
        around = sorted(
            structure.scores.pieces[row].size for row in structure.scores.neighbours[group.rows[0]].tolist()
        )
        least = SMALLEST * 2.0 ** round(log2(around[len(around) * 3 // 4] or around[-1] or 1))
        figure = figure._replace(rx=max(figure.rx, least / 2), ry=max(figure.ry, least / 2))
    hint = hints.INSIDE_NODE if site.odd_ring else hints.MAYBE_NODE if site.sure < SURE else None
    node = structure.memo(_node, site.id, tuple(group.pieces), figure, hint)
    return _with_traits(node, site) if site.accepting or site.start else node


def _corner(name: Figure, ends: list[complex]) -> Figure:
    """The point where a bare name's lines meet, if they do."""
    size, point = name.rx + name.ry, sum(ends) / (len(ends) or 1)
    if not ends or max(abs(end - point) for end in ends) > 1.5 * size or name.radius_at(point) < 0.8:
        return name
    return Figure(point, 0.1 * size, 0.1 * size, "corner")


def _node(id: str, pieces: tuple[Piece, ...], figure: Figure, hint: str | None) -> Node:
    half = complex(figure.rx, figure.ry)
    size = abs(half) or 1.0
    return Node(
        id,
        "",
        *pair(figure.centre, size),
        *pair(half or 1 + 1j, size),
        shape=figure.shape,
        order=pieces[0].trace.order,
        strokes=ids_of(pieces),
        hint=hint,
    )


def _with_new_ink(node: Node, site: Site | None, structure: Structure) -> Node:
    if not site or not (site.group.added or site.start):
        return node
    return _with_traits(replace(node, strokes=node.strokes + ids_of(site.group.added)), site)


def _with_traits(node: Node, site: Site) -> Node:
    if arrow := site.start:
        tail, strokes = pair(arrow.path[-arrow.backward], node.ry), ids_of(arrow.group.pieces + arrow.heads)
        node = replace(node, start_from=tail, start_strokes=node.start_strokes + strokes)
    return replace(node, accepting=node.accepting or site.accepting)


def _named(node: Node, ink: tuple[Trace, ...], automatic: str | None, label: Text | None) -> Node:
    text = (
        label if label and not automatic else Text(automatic or "", (), node.shape in ("bare", "corner") and not label)
    )
    strokes, label_at = tuple(trace.id for trace in ink), node.label_at
    if ink and (strokes != node.text_strokes) and not (node.label and node.shape in ("bare", "corner")):
        centre, figure = box_around(ink).centre, Figure.of(node)
        is_beside = node.shape != "bare" and figure.radius_at(centre) > 1
        label_at = pair(centre, node.ry) if is_beside else None
    hint = (
        node.hint
        if node.hint in (hints.MAYBE_NODE, hints.INSIDE_NODE)
        else hints.CHECK_LABEL
        if text.doubtful
        else None
    )
    return replace(
        node,
        label=text.text,
        automatic=bool(automatic),
        text_strokes=strokes,
        label_at=label_at,
        alternatives=text.alternatives,
        uncertain=bool(hint),
        hint=hint,
    )
