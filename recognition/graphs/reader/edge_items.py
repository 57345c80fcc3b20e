"""Edge items: each with its clean path, its label and its doubts."""

from collections import Counter

import numpy as np
from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.editing import figures
from recognition.graphs.editing.ledger import State
from recognition.graphs.items import Edge, Kind, Node
from recognition.graphs.labels import edge_label
from recognition.graphs.reader.chains import Chain
from recognition.graphs.reader.holds import Holds, ids_of, standing
from recognition.graphs.reader.network import Trait
from recognition.graphs.reader.scoring import Piece
from recognition.graphs.reader.structure import Arc, Structure
from recognition.graphs.reader.texts import Text, Texts
from recognition.graphs.reader.tidy import Figure, clean_path, pair
from recognition.graphs.reader.trace import Trace, box_around
from recognition.ink.plane import length

SURE = 0.85
"""An edge that is less likely than this is marked as doubtful."""
SURE_OWNER = 0.8
FEWEST_DASHES = 3
AT_THE_TIP = 0.2
"""A head within this share of a line from its end points at that end, whatever its shape."""


def edge_items(
    structure: Structure, holds: Holds, nodes: dict[str, Node], state: State, texts: Texts
) -> tuple[Kind, list[Edge]]:
    """The kind of graph that the edges make, and the edges."""
    memo, forced = structure.memo, state.forced
    arcs = {arc.id: arc for arc in (*structure.held_arcs, *structure.arcs)}
    twins = Counter(frozenset(arc.ends) for arc in structure.arcs)
    edges = [_with_new_ink(edge, arcs.get(id)) for id, edge in holds.edges.items()]
    edges += [_drawn(arc, structure, nodes, twins[frozenset(arc.ends)] > 1) for arc in structure.arcs]
    directed = any(edge.directed for edge in edges) if forced.directed is None else forced.directed
    automaton = any(node.start or node.accepting for node in nodes.values())

    inks, labels = {}, {}
    for edge in edges if forced.weighted is not False else ():
        pieces = arcs[edge.id].label if edge.id in arcs and edge.id not in holds.typed else ()
        ink = inks[edge.id] = holds.ink(edge.text_strokes, pieces) if pieces or edge.text_strokes else ()
        if text := standing(state.texts.get(edge.id), ink):
            labels[edge.id] = text
    labels |= texts.edge_labels({id: ink for id, ink in inks.items() if ink and id not in labels}, automaton)
    meanings = [memo(edge_label, label.text, automaton) for label in labels.values()]
    weighted = any(weight is not None for weight, _ in meanings) if forced.weighted is None else forced.weighted
    needs_label = weighted or (automaton and any(text for _, text in meanings))

    items = []
    for edge in edges:
        arc, label = arcs.get(edge.id), labels.get(edge.id)
        if directed and not edge.directed and not (arc and arc.forward):
            edge = _headless(edge, bool(forced.directed), edge.id in holds.edges)
        elif edge.directed and not directed:
            edge = replace(edge, directed=False)
        toss_up = bool(arc and arc.label_sure < SURE_OWNER and edge.id not in state.texts)
        items.append(memo(_labelled, edge, inks[edge.id] if label else (), label, automaton, toss_up, needs_label))
    return Kind("kind", directed, weighted), items


def _drawn(arc: Arc, structure: Structure, nodes: dict[str, Node], has_twin: bool) -> Edge:
    """An edge without its label."""
    pieces, way = arc.group.pieces, -1 if arc.backward and not arc.forward else 1
    source, target = (nodes[site.id] for site in arc.ends[::way] if site)
    dashed = len(pieces) >= FEWEST_DASHES and structure.scores.traits[arc.group.rows, Trait.DASHED].mean() > 0
    ends = (source.id, Figure.of(source)), (target.id, Figure.of(target))
    course = arc.chain, arc.begin, arc.stop, way, any(arc.joins), has_twin
    flags = arc.forward != arc.backward, bool(dashed), arc.sure < SURE
    return structure.memo(_edge, arc.id, (*pieces, *arc.heads), ends, course, *flags)


def _edge(
    id: str,
    pieces: tuple[Piece, ...],
    ends: tuple[tuple[str, Figure], tuple[str, Figure]],
    course: tuple[Chain, int, int, int, bool, bool],
    directed: bool,
    dashed: bool,
    doubtful: bool,
) -> Edge:
    source, target = (Node(id, "", at.real, at.imag, rx, ry, shape) for id, (at, rx, ry, shape, _) in ends)
    line, begin, stop, way, joins, has_twin = course
    path = clean_path(line.path[begin:stop][::way], source, target, joins, has_twin)
    size = length(path)
    aside = min(max(0.7 * min(source.ry, target.ry), 0.1 * size), 0.5 * size)
    return Edge(
        id,
        source.id,
        target.id,
        directed,
        path=figures.pairs(path),
        weight_at=pair(figures.beside(path, aside), size),
        strokes=ids_of(pieces),
        hint=hints.MAYBE_EDGE if doubtful else None,
        dashed=dashed,
    )


def _with_new_ink(edge: Edge, arc: Arc | None) -> Edge:
    """A held edge that is gone over again, or given a head."""
    if not arc or not (arc.heads or arc.group.added):
        return edge
    edge = replace(edge, strokes=edge.strokes + ids_of(arc.heads + arc.group.added))
    if not arc.heads:
        return edge
    head, path = max(arc.heads, key=lambda piece: piece.size).outline, arc.path
    at = int(np.abs(path[:-1] - head.mean()).argmin())
    pointing = ((head.mean() - (head[0] + head[-1]) / 2) * (path[at + 1] - path[at]).conjugate()).real
    forward = 2 * at > len(path) if min(at, len(path) - at) < AT_THE_TIP * len(path) else pointing > 0
    hint = None if edge.hint == hints.NO_HEAD else edge.hint
    if forward or edge.directed:
        return replace(edge, directed=bool(forward), hint=hint)
    return replace(edge, source=edge.target, target=edge.source, path=edge.path[::-1], directed=True, hint=hint)


def _headless(edge: Edge, forced: bool, held: bool) -> Edge:
    """A plain line among arrows counts both ways and is doubtful, unless it is a loop or told to be an arrow."""
    if forced or (edge.source == edge.target and not held):
        return replace(edge, directed=True, hint=None if edge.hint == hints.NO_HEAD else edge.hint)
    return edge if held else replace(edge, hint=hints.NO_HEAD)


def _labelled(
    edge: Edge, ink: tuple[Trace, ...], label: Text | None, automaton: bool, toss_up: bool, needs_label: bool
) -> Edge:
    text, strokes = label or Text(""), tuple(trace.id for trace in ink)
    hint = edge.hint if edge.hint in (hints.MAYBE_EDGE, hints.NO_HEAD) else None
    if text.text and not hint and (toss_up or text.doubtful):
        hint = hints.CHECK_OWNER if toss_up or edge.hint == hints.CHECK_OWNER else hints.CHECK_WEIGHT
    weight, words = edge_label(text.text, automaton)
    box = box_around(ink) if ink and strokes != edge.text_strokes else None
    return replace(
        edge,
        weight=weight,
        text=words,
        weight_at=pair(box.centre, box.height) if box else edge.weight_at,
        text_strokes=strokes,
        alternatives=text.alternatives,
        uncertain=bool(hint) or (needs_label and not text.text),
        hint=hint,
    )
