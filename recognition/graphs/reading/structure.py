"""Runs the stages up to the graph's structure: which nodes there are, and which edges join them in which direction."""

from operator import attrgetter
from typing import NamedTuple

from recognition.graphs.reader.trace import Trace
from recognition.graphs.reading.evidence import as_candidate
from recognition.graphs.reading.heads import CLEAR, FAINT, Head, find_heads, sure_barbs
from recognition.graphs.reading.lines import Line, as_line
from recognition.graphs.reading.nodes import Site, choose_nodes
from recognition.graphs.reading.outlines import Outline
from recognition.graphs.reading.routes import Route, choose_branches, choose_routes, junction_of, retraced, routes_from
from recognition.graphs.reading.scene import Scene
from recognition.graphs.reading.small_nodes import choose_small_nodes

ARROW_SHARE = 0.3
"""With this share of clear arrows in a drawing, faint heads count too."""


class Link(NamedTuple):
    """A route as an edge. It runs against the route's path if `backwards`."""

    route: Route
    source: str
    target: str
    heads: int
    """0 for a plain line, 1 for an arrow, 2 for an arrow both ways."""
    backwards: bool
    barbs: tuple[Trace, ...]
    """Its strokes beside the route's own: heads, and lines drawn over it again."""
    doubtful: bool


class Structure(NamedTuple):
    sites: list[Site]
    links: list[Link]
    """In the order drawn."""
    loose: list[Route]
    """Lines with only one end at a node."""
    rest: set[Trace]


def read_structure(scene: Scene, held_nodes: dict[str, Outline], held_routes: dict[Route, bool]) -> Structure:
    """Reads the scene round the nodes and routes that are held; a held route comes with whether it is an arrow."""
    memo = scene.memo
    majors, small = memo.whole(
        choose_nodes, memo.each(as_candidate, scene.outlines.all - set(held_nodes.values())), held_nodes
    )
    scene.majors.become(majors)
    sites = majors + memo.whole(choose_small_nodes, small)
    scene.sites.become(sites)
    outlines = {trace for site in sites for trace in site.outline.traces}
    scene.lines.become(memo.each(as_line, scene.traces.all - outlines).values())
    found, routes = memo.whole(_rank_routes, memo.each(routes_from, scene.lines.all))
    links, loose, taken = memo.whole(_read_links, found, routes, held_routes, outlines)
    return Structure(sites, links, loose, scene.traces.all - taken)


def _rank_routes(scene: Scene, by_line: dict[Line, list[Route]]) -> tuple[list[Route], list[Route]]:
    found = sorted((route for routes in by_line.values() for route in routes), key=attrgetter("rank"))
    return found, choose_routes(scene, found, set())


def _read_links(
    scene: Scene, found: list[Route], routes: list[Route], held: dict[Route, bool], outlines: set[Trace]
) -> tuple[list[Link], list[Route], set[Trace]]:
    barbs = sure_barbs(scene, [*routes, *held])
    if not all(barbs.isdisjoint(route.traces) for route in routes):
        routes = choose_routes(scene, found, barbs)
    routes = [*routes, *held]
    scene.trunks.become(routes)
    taken = outlines | {trace for route in routes for trace in route.traces}
    heads = find_heads(scene, routes, taken)
    barbs = {trace for pair in heads.values() for head in pair for trace in head.traces}
    loose = [route for route in found if route.nodes[1] is None and taken.isdisjoint(route.traces)]
    branches = dict(choose_branches(scene, [route for route in loose if barbs.isdisjoint(route.traces)]))
    if branches:
        taken.update(trace for route in branches for trace in route.traces)
        heads = find_heads(scene, [*routes, *branches], taken)

    clear = sum(start.strength >= CLEAR or end.strength >= CLEAR for start, end in heads.values()) + sum(held.values())
    least = FAINT if clear >= ARROW_SHARE * len(heads) else CLEAR
    links = {route: scene.memo(_link, route, heads[route], least, held.get(route, False)) for route in routes}
    for route, link in list(links.items()):
        if link.heads == 1 and route not in held and (trunk := scene.memo(junction_of, route, int(not link.backwards))):
            onward = links[trunk]
            if onward.heads == 1 and onward.target not in (link.source, link.target):
                links[route] = link._replace(target=onward.target, doubtful=True)
    for route, trunk in branches.items():
        if branch := _branch(route, heads[route], links[trunk], least):
            links[route] = branch
        else:
            taken.difference_update(route.traces)
    taken.update(trace for link in links.values() for trace in link.barbs)
    for route in found:
        if route.length > 1 and taken.isdisjoint(route.traces) and (twin := scene.memo(retraced, route)):
            links[twin] = links[twin]._replace(barbs=links[twin].barbs + route.traces)
            taken.update(route.traces)
    dangling = []
    for route in loose:
        too_long_for_writing = route.length > 1 and route.box.width + route.box.height > route.unit
        if too_long_for_writing and route.cost < 0.4 and taken.isdisjoint(route.traces):
            dangling.append(route)
            taken.update(route.traces)
    scene.routes.become(links)
    return sorted(links.values(), key=lambda link: link.route.order), dangling, taken


def _link(scene: Scene, route: Route, heads: tuple[Head, Head], least: float, held_arrow: bool) -> Link:
    start, end = heads
    source, target = route.nodes
    assert source is not None
    assert target is not None
    strongest = max(start.strength, end.strength)
    count = 2 if min(start.strength, end.strength) >= 1.5 * CLEAR else int(strongest >= least)
    backwards = count == 1 and start.strength > end.strength and not held_arrow
    doubtful = route.doubtful or (count == 1 and strongest < 2 * FAINT and not held_arrow)
    if backwards:
        source, target = target, source
    barbs = start.traces + end.traces if count == 2 else start.traces if backwards else end.traces
    return Link(route, source, target, 1 if held_arrow else count, backwards, barbs, doubtful)


def _branch(route: Route, heads: tuple[Head, Head], trunk: Link, least: float) -> Link | None:
    """A line that joins an arrow goes where that arrow goes; an arrow that leaves it comes from where it comes."""
    start, end = heads
    node = route.nodes[0]
    if trunk.heads != 1 or node is None:
        return None
    if start.strength >= max(end.strength, CLEAR):
        return Link(route, trunk.source, node, 1, True, start.traces, True) if node != trunk.source else None
    if node == trunk.target or (end.strength < least and route.length < 1):
        return None
    return Link(route, node, trunk.target, 1, False, end.traces, True)
