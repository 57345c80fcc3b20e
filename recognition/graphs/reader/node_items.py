"""Node items: each with a label that no other has."""

from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.items import Node
from recognition.graphs.reader.given import PinnedText
from recognition.graphs.reader.holds import standing
from recognition.graphs.reader.memo import Memo
from recognition.graphs.reader.texts import Text, Texts, automatic_names
from recognition.graphs.reader.tidy import BOXES, Figure, pair
from recognition.graphs.reader.trace import Trace, box_around

LONGEST_IN_A_BOX = 8
"""More strokes than this in a box or a diamond are a phrase, which stays as it was written."""


class NodeItems:
    """Remembers the names that it made up, so that a node keeps its own when others come and go."""

    def __init__(self, texts: Texts, memo: Memo) -> None:
        self._texts, self._memo = texts, memo
        self._automatic: dict[str, str] = {}
        self._read: tuple[object, dict[str, Text]] = None, {}

    def read(self, nodes: list[Node], inks: dict[str, tuple[Trace, ...]], pins: dict[str, PinnedText]) -> list[Node]:
        """Names some nodes. `inks` has what is written in or beside each."""
        labels = {id: text for id, ink in inks.items() if (text := standing(pins.get(id), ink))} if pins else {}
        phrases = {node.id for node in nodes if node.shape in BOXES and len(inks[node.id]) > LONGEST_IN_A_BOX}
        unread = {id: ink for id, ink in inks.items() if ink and id not in labels and id not in phrases}
        question = unread, {label.text for label in labels.values()}
        if question != self._read[0]:
            self._read = question, self._texts.labels(*question)
        labels |= self._read[1]
        nodes = sorted(nodes, key=lambda node: node.order)
        written: dict[str, str] = {}
        for node in nodes:
            if (label := labels.get(node.id)) and label.text:
                written.setdefault(label.text, node.id)
        named = set(written.values())
        names = self._names([node for node in nodes if node.id not in named], set(written))
        return [self._memo(_named, node, inks[node.id], names.get(node.id), labels.get(node.id)) for node in nodes]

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


def _named(node: Node, ink: tuple[Trace, ...], automatic: str | None, label: Text | None) -> Node:
    is_its_name = node.shape in ("bare", "corner")
    text = label if label and not automatic else Text(automatic or "", (), is_its_name and not label)
    strokes, label_at = tuple(trace.id for trace in ink if label), node.label_at
    if ink and (label or is_its_name) and strokes != node.text_strokes and not (node.label and is_its_name):
        centre = box_around(ink).centre
        is_beside = node.shape != "bare" and Figure.of(node).radius_at(centre) > 1
        label_at = pair(centre, node.ry) if is_beside else None
    hint = node.hint if node.hint in (hints.MAYBE_NODE, hints.INSIDE_NODE) else None
    hint = hint or (hints.CHECK_LABEL if text.doubtful else None)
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
