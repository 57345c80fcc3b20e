"""The main job, on ink that a lecturer really drew."""

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.shared import drawings, needs_shared

pytestmark = needs_shared

ROOM, MARGIN = (600, 560), 70
NODES = """async () => {
    const { board } = await import("/static/js/pages/board.js");
    return board.graph.nodes.map(({ label, x, y }) => [label, x, y]);
}"""


def test_a_graph_from_a_lecturers_notes_gives_its_drawing_its_matrix_and_its_shortest_paths(tablet):
    """Five dots named outside, and six weights. One stroke runs through a dot."""
    sample = drawings("notes")[9]
    points = np.concatenate(sample["strokes"])
    low, scale = points.min(axis=0), (ROOM / np.ptp(points, axis=0)).min()

    def on_screen(points):
        return ((np.array(points) - low) * scale + MARGIN).tolist()

    true = sample["truth"]
    labels, graph = {node["id"]: node["label"] for node in true["nodes"]}, nx.Graph()
    graph.add_weighted_edges_from((labels[e["source"]], labels[e["target"]], e["weight"]) for e in true["edges"])
    names = sorted(graph)

    tablet.draw(*(on_screen(stroke[:-1:3] + stroke[-1:]) for stroke in sample["strokes"])).saved()

    tablet.shows_matrix([[f"{graph[a][b]['weight']:g}" if b in graph[a] else "" for b in names] for a in names])
    expect(tablet.page.get_by_role("rowheader")).to_have_text(names, ignore_case=True)
    places = {node["label"]: on_screen(node["at"]) for node in true["nodes"]}
    for label, x, y in tablet.page.evaluate(NODES):
        assert [x, y] == pytest.approx(places[label.lower()], abs=10)
    assert tablet.painted(np.mean([places["x"], places["y"]], axis=0).tolist())

    tablet.tab("Dijkstra")
    tablet.tap(places["s"])
    tablet.button("Last step").click()
    distances = nx.single_source_dijkstra_path_length(graph, "s")
    shown = tablet.page.get_by_role("table", name="Distances").locator("tbody tr > :nth-child(2)")
    expect(shown).to_have_text([f"{distances[name]:g}" for name in names])
