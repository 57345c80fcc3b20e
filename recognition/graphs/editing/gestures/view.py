"""The board as a gesture finds it."""

from collections.abc import Iterable
from typing import NamedTuple

from recognition.graphs.editing.ledger import State
from recognition.graphs.items import Item, Node
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace
from recognition.graphs.reading.nodes import SMALL, Site
from recognition.graphs.reading.outlines import GOOD
from recognition.graphs.reading.scene import Scene
from recognition.ink.box import Box


class View(NamedTuple):
    """The interpretation just before a new stroke, and the usual node size where that stroke lies."""

    scene: Scene
    texts: Texts
    state: State
    items: dict[str, Item]
    unit: float

    def traces_in(self, box: Box, strokes: Iterable[str]) -> list[Trace]:
        traces = (self.state.traces[id] for id in strokes)
        return [trace for trace in traces if max(trace.box.gaps(box)) <= 0]

    def is_settled(self, site: Site) -> bool:
        """Whether a node is too good to be a letter that is still being written, or that awaits its ring."""
        outline, node = site.outline, self.items[site.id]
        if site.id in self.state.held or (isinstance(node, Node) and not node.automatic and outline.flaw < GOOD):
            return True
        if outline.size < SMALL * site.unit:
            return False
        routes = self.scene.routes.near(site.box.grown(site.unit))
        if any(site.id in route.nodes and route.length > 0.5 for route in routes):
            return True
        return outline.flaw < 0.2 and outline.roundness > 0.85 and outline.box.height < 1.4 * outline.box.width
