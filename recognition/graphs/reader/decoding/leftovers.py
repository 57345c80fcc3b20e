"""Ink that is no part of the graph: a note, or unread, with the reason."""

from collections.abc import Iterable

from recognition.graphs import hints
from recognition.graphs.items import Unread
from recognition.graphs.reader.decoding.grouping import Group
from recognition.graphs.reader.decoding.structure import Structure
from recognition.graphs.reader.decoding.tidy import pair
from recognition.graphs.reader.scoring.network import Role
from recognition.graphs.reader.scoring.scores import Piece
from recognition.graphs.reader.trace import Trace, box_around, in_order

SURE_NOTE = 0.6
"""A note is unread instead, unless it is this likely to be no node, line or label."""
SPECK = 0.02
"""Ink under this share of the size of its largest neighbour is always a note."""
LONGEST_WORD = 12
WORD_GAP = 0.5
"""Strokes of notes that follow each other this closely, in their own sizes, are one item."""

_OF_THE_GRAPH = [Role.MARK, Role.LINE, Role.LABEL, Role.START, Role.GESTURE]


def leftovers(structure: Structure, spare_labels: Iterable[Group], left: set[Trace], weights: bool) -> list[Unread]:
    """Items for the strokes that are `left`. Without `weights`, labels are notes."""
    left, items, memo = set(left), [], structure.memo

    def add(pieces: Iterable[Piece], hint: str | None, at: complex | None = None) -> None:
        if traces := in_order(left.intersection(piece.trace for piece in pieces)):
            left.difference_update(traces)
            items.append(memo(as_unread, traces, hint, False, at))

    for edge in structure.loose:
        if any(edge.ends) or not structure.is_among_notes(edge.group):
            at = complex(edge.path[0 if edge.ends[1] else -1])
            add(edge.group.pieces + edge.heads, hints.LOOSE_END if any(edge.ends) else hints.NO_NODES, at)
    for group, hint in structure.dropped.items():
        is_speck = all(_is_speck(structure, piece) for piece in group.pieces)
        if group.role == Role.MARK and not (is_speck or structure.is_among_notes(group)):
            add(group.pieces, hint)
    for group in spare_labels if weights else ():
        if not _is_speck(structure, max(group.pieces, key=lambda piece: piece.size)):
            add(group.pieces, hints.NO_EDGE)
    if structure.nodes:
        chance, doubted = structure.scores.roles.item, _OF_THE_GRAPH if weights else _OF_THE_GRAPH[:2]
        for trace in list(left):
            piece = max(structure.scores.of_trace[trace], key=lambda piece: piece.size)
            group = structure.grouping.of_row[piece.row]
            is_read = group.role in (Role.LABEL, Role.MARK, Role.LINE)
            is_doubt = not is_read and sum([chance(piece.row, role) for role in doubted]) > 1 - SURE_NOTE
            if is_doubt and not (_is_speck(structure, piece) or structure.is_among_notes(group)):
                add([piece], None)
    return items + [memo(as_unread, word, None, True, None) for word in _words(in_order(left))]


def _is_speck(structure: Structure, piece: Piece) -> bool:
    scores = structure.scores
    return piece.size < SPECK * max(scores.pieces[row].size for row in scores.neighbours[piece.row].tolist())


def _words(traces: tuple[Trace, ...]) -> list[tuple[Trace, ...]]:
    words: list[tuple[Trace, ...]] = []
    for trace in traces:
        if words and len(words[-1]) < LONGEST_WORD and any(_is_beside(trace, other) for other in words[-1][:-3:-1]):
            words[-1] += (trace,)
        else:
            words.append((trace,))
    return words


def _is_beside(trace: Trace, other: Trace) -> bool:
    return max(trace.box.gaps(other.box)) <= WORD_GAP * max(trace.size, other.size)


def as_unread(traces: tuple[Trace, ...], hint: str | None, note: bool, at: complex | None) -> Unread:
    box = box_around(traces)
    place = pair(box.centre if at is None else at, box.width + box.height)
    return Unread(f"u:{traces[0].id}", tuple(trace.id for trace in traces), *place, note, hint)
