"""The exported page that replays a run, opened from disk."""

import pytest
from playwright.sync_api import expect

from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.exports.formats import export
from tests.graphs import make_graph

MARKUP = "</script><b>$run"
GRAPH = make_graph([("A", "B", 0.1), ("A", "C", 4), ("B", "C", 0.2)], [MARKUP])


@pytest.fixture
def replay(browser, tmp_path):
    page, path, faults = browser.new_page(), tmp_path / "run.html", []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda note: faults.append(note.text))
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def replay(*arguments):
        path.write_bytes(export(GRAPH, "run-html", run=run_algorithm(GRAPH, *arguments)))
        page.goto(path.as_uri())
        return page

    yield replay
    page.close()
    assert not faults


def test_playing_ends_on_the_shortest_path(replay):
    page = replay("dijkstra", "n:A", "n:C")
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#run-text")).to_contain_text("A → B → C, of length 0.3", timeout=20_000)
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(["∞", "0", "0.1", "0.3"])
    expect(page.locator('.edge[data-state="path"]')).to_have_count(2)


def test_stepping_back_undoes_a_merge(replay):
    page = replay("kruskal")
    page.get_by_role("button", name="Next").click(click_count=2)
    expect(page.locator(".chips li")).to_have_text([MARKUP, "A B", "C"])
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".chips li")).to_have_text([MARKUP, "A", "B", "C"])


def test_a_label_stays_text(replay):
    page = replay("dijkstra", f"n:{MARKUP}")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Dijkstra from {MARKUP}")
    expect(page.locator("b")).to_have_text([MARKUP])


def test_a_flow_is_written_on_the_edges_and_its_cut_is_marked(replay):
    page = replay("max-flow", "n:A", "n:C")
    page.get_by_label("Step", exact=True).press("End")
    expect(page.locator(".edge text")).to_have_text(["0.1/0.1", "4/4", "0.1/0.2"])
    expect(page.locator('.edge[data-state="path"]')).to_have_count(2)
