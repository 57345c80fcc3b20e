"""Edge items: each with its clean path, its weight and its doubts."""

from dataclasses import dataclass

from msgspec.structs import replace

from recognition.graphs import hints
from recognition.graphs.editing.ledger import PinnedText, State
from recognition.graphs.items import Edge, Item, Kind, Unread
from recognition.graphs.labels import parse_weight
from recognition.graphs.parts import as_unread, ids_of, standing
from recognition.graphs.reader.texts import Text, Texts
from recognition.graphs.reading.nodes import Site
from recognition.graphs.reading.scene import Scene
from recognition.graphs.reading.structure import Link, Structure
from recognition.graphs.reading.tidy import Figure, beside, clean_path, pair
from recognition.graphs.reading.weights import Placing
from recognition.ink.plane import Path


@dataclass(frozen=True, eq=False)
class Arc:
    """A link in its place among the others."""

    link: Link
    path: Path
    one_way: bool
    repeated: bool
    """An earlier link already joins these nodes in this direction."""
    hint: str | None


def edge_items(
    scene: Scene, structure: Structure, weights: dict[str, Placing], state: State, texts: Texts
) -> list[Item]:
    """The edges, the repeated ones as unread ink, and the kind of graph that they make."""
    forced = state.forced
    confirmed = {id for id, item in state.held.items() if item.hint == hints.CONFIRMED}
    directed, arcs = scene.memo.whole(_arcs, structure.sites, structure.links, forced.directed, confirmed)
    pins = state.texts if forced.weighted is not False else {}
    wanted = {(arc, weights.get(id), pins.get(id), texts) for id, arc in arcs.items()}
    found = scene.memo.each(_edge, wanted).values()
    weighted = any(isinstance(item, Edge) and item.weight is not None for item, _ in found)
    weighted = weighted if forced.weighted is None else forced.weighted
    return [Kind("kind", directed, weighted), *(items[weighted] for items in found)]


def _arcs(
    scene: Scene, sites: list[Site], links: list[Link], forced: bool | None, confirmed: set[str]
) -> tuple[bool, dict[str, Arc]]:
    directed = any(link.heads == 1 for link in links) if forced is None else forced
    by_id = {site.id: site for site in sites}
    pairs = {(link.source, link.target) for link in links}
    taken: set[tuple[str, str]] = set()
    arcs = {}
    for link in links:
        forth, back = (link.source, link.target), (link.target, link.source)
        one_way = directed and (link.heads == 1 or (link.heads == 0 and bool(forced)))
        repeated = forth in taken or (not one_way and back in taken)
        hint = None
        if repeated:
            hint = hints.SECOND_ARROW if directed else hints.SECOND_EDGE
        else:
            taken.update((forth,) if one_way else (forth, back))
            if link.doubtful:
                hint = hints.MAYBE_EDGE
            elif directed and not one_way and link.heads == 0 and link.route.id not in confirmed:
                hint = hints.NO_HEAD
        ends = by_id[link.source], by_id[link.target]
        arcs[link.route.id] = scene.memo(_arc, link, ends, back in pairs, one_way, repeated, hint)
    return directed, arcs


def _arc(
    scene: Scene, link: Link, ends: tuple[Site, Site], has_twin: bool, one_way: bool, repeated: bool, hint: str | None
) -> Arc:
    way = -1 if link.backwards else 1
    start, finish = [Figure.of(site.outline, site.unit) for site in ends][::way]
    return Arc(link, clean_path(link.route, start, finish, has_twin)[::way], one_way, repeated, hint)


def _edge(
    scene: Scene, wanted: tuple[Arc, Placing | None, PinnedText | None, Texts]
) -> tuple[Edge, Edge] | tuple[Unread, Unread]:
    """The item in an unweighted graph, and in a weighted one, where a missing weight is a doubt."""
    arc, placing, pin, texts = wanted
    link, route, hint = arc.link, arc.link.route, arc.hint
    ink = placing.word.traces if placing else ()
    if arc.repeated:
        unread = as_unread(route.traces + link.barbs + ink, beside(arc.path, route.unit), route.unit, hint)
        return unread, unread
    text = standing(pin, ink) or (texts.weight(placing.word.characters) if placing else Text(""))
    if text.text and not hint:
        hint = hints.CHECK_OWNER if placing and placing.toss_up else hints.CHECK_WEIGHT if text.doubtful else None
    edge = Edge(
        route.id,
        link.source,
        link.target,
        arc.one_way,
        weight=parse_weight(text.text),
        path=tuple(pair(point, route.unit) for point in arc.path),
        weight_at=pair(placing.word.box.centre if placing else beside(arc.path, route.unit), route.unit),
        strokes=ids_of(route.traces + link.barbs),
        text_strokes=ids_of(ink),
        alternatives=text.alternatives,
        uncertain=bool(hint),
        hint=hint,
    )
    return edge, edge if edge.weight is not None else replace(edge, uncertain=True)
