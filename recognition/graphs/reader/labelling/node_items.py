"""Node items: each with a label that no other has."""

from operator import attrgetter
from typing import cast

from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.items import Node
from recognition.graphs.reader.decoding.drafts import Draft
from recognition.graphs.reader.decoding.tidy import BOXES, Figure, pair
from recognition.graphs.reader.given import PinnedText
from recognition.graphs.reader.labelling.writing import Writing
from recognition.graphs.reader.texts import Text, Texts, automatic_names
from recognition.graphs.reader.trace import Trace, box_around
from recognition.sketch.patches import differences

LONGEST_IN_A_BOX = 8
"""More strokes than this in a box or a diamond are a phrase, which stays as it was written."""


class NodeItems:
    """Remakes only the nodes that change. A node keeps a name that was made up for it when others come and go."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._nodes: dict[str, Node] = {}
        self._writing = Writing()
        self._given: dict[str, str] = {}
        """The names that are ours: automatic ones, and the primed ones of nodes whose own name is taken."""
        self._automatic: dict[str, str] = {}

    def read(self, drafts: dict[str, Draft], gone: list[str], pins: dict[str, PinnedText]) -> list[Node]:
        """Takes the drafts that may have changed and the ids of any that have gone. Gives the nodes affected."""
        writing, nodes = self._writing, self._nodes
        is_other = not nodes.keys().isdisjoint(gone) or not nodes.keys() >= drafts.keys()
        for id in gone:
            nodes.pop(id, None)
            writing.drop(id)
        for id, (node, ink, _, _) in drafts.items():
            nodes[id] = cast(Node, node)
            writing.put(id, ink, is_text=not (nodes[id].shape in BOXES and len(ink) > LONGEST_IN_A_BOX))
        writing.follow(pins)
        inks, labels = writing.inks, writing.texts
        relabelled = writing.read(lambda latest: self._texts.labels(latest, {label.text for label in labels.values()}))
        changed = relabelled.union(drafts)
        if is_other or relabelled:
            given, self._given = self._given, self._name()
            changed.update(*differences(given, self._given))
        return [
            _named(nodes[id], inks[id], self._given.get(id), labels.get(id)) for id in sorted(changed) if id in nodes
        ]

    def _name(self) -> dict[str, str]:
        """Names for the nodes that have none written, or one that an earlier node has."""
        names = {id: label.text for id, label in self._writing.texts.items() if label.text}
        written = set(names.values())
        primed = self._primed(names) if len(written) < len(names) else {}
        unnamed = map(self._nodes.__getitem__, self._nodes.keys() - names.keys())
        return primed | self._names(sorted(unnamed, key=attrgetter("order", "id")), written)

    def _primed(self, names: dict[str, str]) -> dict[str, str]:
        """A second A is A', a third A'', and a fourth A'3. A name that the user has pinned comes first."""
        pinned, nodes, written = self._writing.pinned, self._nodes, set(names.values())
        repeats: dict[str, int] = {}
        primed = {}
        for id in sorted(names, key=lambda id: (id not in pinned, nodes[id].order, id)):
            name = names[id]
            repeats[name] = repeats.get(name, -1) + 1
            if repeats[name]:
                while (label := name + _primes(repeats[name])) in written:
                    repeats[name] += 1
                primed[id] = label
                written.add(label)
        return primed

    def _names(self, nodes: list[Node], written: set[str]) -> dict[str, str]:
        """A node that comes back gets its old name, unless another is showing that."""
        used, names = set(map(str.lower, written)), {}
        for node in sorted(nodes, key=lambda node: node.id not in self._given):
            name = self._automatic.get(node.id) or (node.label if node.automatic else "")
            if name and name.lower() not in used:
                names[node.id] = name
                used.add(name.lower())
        if len(names) < len(nodes):
            free = automatic_names(written, used)
            names |= {node.id: next(free) for node in nodes if node.id not in names}
        self._automatic |= names
        return names


def _primes(count: int) -> str:
    return "'" * count if count <= 2 else f"'{count}"


def _named(node: Node, ink: tuple[Trace, ...], given: str | None, label: Text | None) -> Node:
    is_its_name = node.shape in ("bare", "corner")
    text = label if label and label.text else Text("", (), is_its_name and not label)
    strokes, label_at = tuple(trace.id for trace in ink if label), node.label_at
    if ink and (label or is_its_name) and strokes != node.text_strokes and not (node.label and is_its_name):
        centre = box_around(ink).centre
        is_beside = node.shape != "bare" and Figure.of(node).radius_at(centre) > 1
        label_at = pair(centre, node.ry) if is_beside else None
    hint = node.hint if node.hint in (hints.MAYBE_NODE, hints.INSIDE_NODE) else None
    hint = hint or (hints.CHECK_LABEL if text.doubtful else None)
    return replace(
        node,
        label=given or text.text,
        automatic=not text.text,
        text_strokes=strokes,
        label_at=label_at,
        alternatives=text.alternatives,
        uncertain=bool(hint),
        hint=hint,
    )
