"""Node items: each with its clean shape, and a label that no other has."""

from recognition.graphs import hints
from recognition.graphs.editing.ledger import PinnedText
from recognition.graphs.items import Item, Node
from recognition.graphs.leftovers import is_inner_ring
from recognition.graphs.parts import as_unread, ids_of, standing
from recognition.graphs.reader.texts import Text, Texts, automatic_names
from recognition.graphs.reader.trace import Trace, in_order
from recognition.graphs.reading.nodes import Site
from recognition.graphs.reading.scene import Scene
from recognition.graphs.reading.tidy import Figure, pair


def node_items(
    scene: Scene,
    sites: list[Site],
    written: dict[str, list[Trace]],
    overtraced: dict[str, list[Trace]],
    pins: dict[str, PinnedText],
    held_in_doubt: set[str],
    texts: Texts,
) -> list[Item]:
    items: list[Item] = []
    inks = {}
    for site in sites:
        ink = in_order(written.get(site.id, ()))
        if rings := tuple(trace for trace in ink if scene.memo(is_inner_ring, site, trace)):
            items.append(as_unread(rings, site.outline.centre, site.unit, hints.INSIDE_NODE))
        inks[site.id] = tuple(trace for trace in ink if trace not in rings)
    labels = {id: text for id, ink in inks.items() if (text := standing(pins.get(id), ink))}
    unpinned = {id: ink for id, ink in inks.items() if ink and id not in labels}
    labels |= texts.labels(unpinned, {label.text for label in labels.values()})
    names = automatic_names({label.text for label in labels.values() if label.text})
    used: set[str] = set()
    for site in sorted(sites, key=lambda site: site.order):
        label, ink = labels.get(site.id), inks[site.id]
        if label is None and ink:
            items.append(as_unread(ink, site.outline.centre, site.unit, None, note=True))
            ink = ()
        text = label if label and label.text and label.text not in used else Text(next(names))
        used.add(text.text)
        doubtful = site.doubtful or site.id in held_in_doubt
        again = in_order(overtraced.get(site.id, ()))
        items.append(scene.memo(_node, site, again, ink, text, text is not label, doubtful))
    return items


def _node(
    scene: Scene,
    site: Site,
    overtraced: tuple[Trace, ...],
    ink: tuple[Trace, ...],
    label: Text,
    automatic: bool,
    doubtful: bool,
) -> Node:
    figure = Figure.of(site.outline, site.unit)
    hint = hints.MAYBE_NODE if doubtful else hints.CHECK_LABEL if label.doubtful else None
    size = max(figure.rx, figure.ry)
    return Node(
        site.id,
        label.text,
        *pair(figure.centre, size),
        *pair(complex(figure.rx, figure.ry), size),
        shape=figure.shape,
        order=site.order,
        automatic=automatic,
        strokes=ids_of(site.outline.traces + overtraced),
        text_strokes=ids_of(ink),
        alternatives=label.alternatives,
        uncertain=bool(hint),
        hint=hint,
    )
