"""The matrix, the algorithms and the exports."""

import csv
import json

from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import TRIANGLE
from tests.graphs import ORDERED_LABELS

EXAMPLE = [
    ["", "4", "2", "", "", ""],
    ["4", "", "1", "5", "", ""],
    ["2", "1", "", "8", "10", ""],
    ["", "5", "8", "", "2", "6"],
    ["", "", "10", "2", "", "3"],
    ["", "", "", "6", "3", ""],
]
BESIDE_AB = (250, 206)


def column(tablet, table, number):
    return tablet.page.get_by_role("table", name=table).locator(f"tbody tr > :nth-child({number})")


def download(tablet, title):
    tablet.button("Export").click()
    with tablet.page.expect_download() as saved:
        tablet.button(title).click()
    return saved.value


def test_a_graph_drawn_by_pen_gives_its_matrix(tablet):
    tablet.draw(*ink.triangle()).shows_matrix(TRIANGLE)


def test_the_example_is_read_without_doubt_and_undone_in_one_step(tablet):
    tablet.button("Show an example").click()
    tablet.saved().shows_matrix(EXAMPLE)
    expect(tablet.page.get_by_role("rowheader")).to_have_text(list("ABCDEF"))
    expect(tablet.page.locator("#doubts")).to_be_hidden()
    tablet.button("Undo").click()
    expect(tablet.button("Show an example")).to_be_visible()


def test_touching_a_cell_highlights_its_edge(triangle):
    triangle.until(lambda: not triangle.painted(BESIDE_AB, 2))
    triangle.cells.nth(1).tap()
    expect(triangle.page.get_by_text("Edge A – B: weight 7")).to_be_visible()
    triangle.until(lambda: triangle.painted(BESIDE_AB, 2))


def test_a_weight_is_corrected_from_the_matrix_by_keyboard(triangle):
    triangle.cells.first.focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter", "9", "Enter"):
        triangle.page.keyboard.press(key)
    triangle.shows_matrix([["", "7", "4"], ["7", "", "9"], ["4", "9", ""]])


def test_a_large_matrix_scrolls_to_its_last_node_with_only_a_part_in_the_page(tablet):
    tablet.preload([ink.ring((150 * (index % 10), 150 * (index // 10))) for index in range(60)])
    expect(tablet.page.get_by_text("60 nodes")).to_be_visible()
    tablet.page.locator("#matrix-scroller").evaluate("box => box.scrollTo(1e6, 1e6)")
    expect(tablet.page.locator("#matrix tr[aria-rowindex='61'] td").last).to_be_in_viewport()
    expect(tablet.page.locator("#matrix th[aria-colindex='61']")).to_be_in_viewport()
    assert tablet.cells.count() < 60 * 60 / 2


def test_dijkstra_steps_from_a_tapped_source_and_plays_to_the_end(triangle):
    triangle.draw(ink.ring((640, 600)))
    triangle.tab("Dijkstra")
    triangle.tap(ink.A)
    distances = column(triangle, "Distances", 2)
    expect(distances).to_have_text(["0", "∞", "∞", "∞"])
    first = triangle.page.locator("#run-text").inner_text()
    triangle.button("Step forward").click()
    expect(triangle.page.locator("#run-text")).not_to_have_text(first)
    triangle.button("Step back").click()
    expect(triangle.page.locator("#run-text")).to_have_text(first)
    triangle.page.get_by_label("Speed").select_option("8")
    triangle.button("Play").click()
    expect(distances).to_have_text(["0", "6", "4", "∞"])
    expect(triangle.button("Step forward")).to_be_disabled()
    expect(triangle.page.get_by_role("list", name="Pseudocode").locator("[aria-current]")).to_have_count(1)


def test_a_second_tap_sets_the_target_and_the_run_downloads(triangle):
    triangle.tab("Dijkstra")
    triangle.tap(ink.A)
    with triangle.page.expect_response(lambda response: "target=" in response.url and response.url[-1] != "="):
        triangle.tap(ink.B)
    triangle.button("Last step").click()
    expect(column(triangle, "Distances", 4)).to_have_text(["on the path"] * 3)
    run = json.loads(download(triangle, "Steps as JSON").path().read_text())
    assert run["steps"][-1]["text"] == triangle.page.locator("#run-text").inner_text()


def test_kruskal_points_at_a_missing_weight_and_runs_once_it_is_fixed(triangle):
    triangle.button("Undo").click()
    triangle.saved().tab("Kruskal")
    expect(triangle.page.locator("#run-error")).to_contain_text("A–C")
    triangle.button("Fix the weight").click()
    triangle.page.keyboard.type("3\n")
    triangle.button("Last step").click()
    expect(column(triangle, "Sorted edges", 3)).to_have_text(["taken", "taken", ""])
    expect(triangle.page.get_by_text("Total weight 5", exact=True)).to_be_visible()


def test_the_matrix_downloads_as_csv(triangle):
    saved = download(triangle, "CSV")
    _, *rows = csv.reader(saved.path().read_text().splitlines())
    assert saved.suggested_filename.endswith(".csv")
    assert [row[1:] for row in rows] == TRIANGLE


def test_a_refused_export_says_why(triangle):
    triangle.button("Undo").click()
    triangle.button("Export").click()
    triangle.button("CSV").click()
    expect(triangle.page.locator("#toast")).to_contain_text("A–C")


def test_the_page_orders_nodes_as_the_server_does(tablet):
    nodes = [{"label": label, "x": 90 * index, "y": 100} for index, label in enumerate(reversed(ORDERED_LABELS))]
    tablet.send([{"type": "place", "nodes": nodes, "edges": []}]).tab("Dijkstra")
    expect(tablet.page.locator("#source option")).to_have_text(["Choose", *ORDERED_LABELS])


def test_a_long_title_is_shown_whole_where_the_bar_has_room(tablet):
    tablet.page.set_viewport_size({"width": 1366, "height": 1024})
    title = tablet.page.get_by_label("Board title")
    title.fill("Class of 31 December: exercise on graphs")
    assert title.evaluate("field => field.scrollWidth <= field.clientWidth")


def test_a_clicker_steps_the_run_while_the_target_list_has_the_focus(triangle):
    triangle.tab("Dijkstra")
    triangle.page.get_by_label("Source").select_option(label="A")
    expect(triangle.page.locator("#run-count")).to_contain_text("1 /")
    triangle.page.get_by_label("Target").press("PageDown")
    expect(triangle.page.locator("#run-count")).to_contain_text("2 /")
    expect(triangle.page.get_by_label("Target")).to_have_value("")


def test_long_names_and_weights_are_whole_in_the_matrix(tablet):
    nodes = [
        {"label": label, "x": 200 * index, "y": 100} for index, label in enumerate(["Bucharest", "Rimnicu Vilcea"])
    ]
    tablet.send([{"type": "place", "nodes": nodes, "edges": [{"source": 0, "target": 1, "weight": 626400}]}])
    tablet.shows_matrix([["", "626400"], ["626400", ""]])
    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1).length"
    assert tablet.page.locator("#matrix :is(th, td, span)").evaluate_all(clipped) == 0
