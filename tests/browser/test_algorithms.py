"""The algorithms under More, which the page knows only from the server's registry."""

from playwright.sync_api import expect

from tests.browser import ink


def choose(tablet, title):
    tablet.tab("More")
    tablet.button(title).click()


def test_a_search_starts_from_each_tapped_node_and_the_choice_is_remembered(triangle):
    choose(triangle, "Depth-first search")
    expect(triangle.page.get_by_label("Target")).to_be_hidden()
    order = triangle.page.get_by_role("list", name="Order").get_by_role("listitem")
    for node, expected in ((ink.A, "ABC"), (ink.B, "BAC")):
        triangle.tap(node)
        expect(order).to_have_text([expected[0]])
        triangle.button("Last step").click()
        expect(order).to_have_text(list(expected))
    triangle.page.reload()
    expect(triangle.page.get_by_role("heading", name="Depth-first search")).to_be_visible()


def test_a_flow_waits_for_its_target_and_floyd_warshall_fills_the_matrix(triangle):
    choose(triangle, "Maximum flow")
    triangle.tap(ink.A)
    expect(triangle.page.get_by_text("Tap the target node.")).to_be_visible()
    triangle.tap(ink.B)
    for _ in range(3):  # as far as a residual graph with a way back
        triangle.button("Step forward").click()
    expect(triangle.page.locator("#run-text")).to_contain_text("A → C → B is a shortest path")
    triangle.button("Last step").click()
    expect(triangle.page.get_by_text("Value of the flow 9")).to_be_visible()
    choose(triangle, "Floyd–Warshall")
    triangle.button("Last step").click()
    expect(triangle.page.get_by_role("table", name="Distances").locator("tbody td")).to_have_text(list("064602420"))


def test_the_queue_and_the_sentence_stay_in_view_while_a_long_table_scrolls(tablet):
    nodes = [{"label": f"v{index}", "x": 100 + index % 5 * 150, "y": 100 + index // 5 * 150} for index in range(20)]
    edges = [{"source": index, "target": index + 1} for index in range(19)]
    choose(tablet.send([{"type": "place", "nodes": nodes, "edges": edges}]), "Breadth-first search")
    tablet.page.locator("#source").select_option(label="v19")
    tablet.button("Step forward").click(click_count=2)
    for shown in (tablet.page.get_by_role("list", name="Queue"), tablet.page.locator(".rewritten").first):
        expect(shown).to_be_in_viewport(ratio=0.9)
    tablet.page.set_viewport_size({"width": 390, "height": 844})
    choose(tablet, "Floyd–Warshall")
    tablet.page.locator("#step").fill("19")
    expect(tablet.page.locator("#run-text")).to_be_in_viewport()


def test_a_refusal_names_the_edge_at_fault(triangle):
    choose(triangle, "Topological order")
    expect(triangle.page.locator("#run-error")).to_contain_text("A–B has no arrowhead")
    expect(triangle.button("Fix the edge")).to_be_visible()


def test_a_word_is_run_as_it_is_typed(tablet):
    nodes = [{"label": "p", "x": 200, "y": 200, "start": True}, {"label": "q", "x": 500, "y": 200, "accepting": True}]
    edges = [{"source": 0, "target": 1, "directed": True, "text": "a"}]
    choose(tablet.send([{"type": "place", "nodes": nodes, "edges": edges}]), "Run a word")
    tablet.page.get_by_label("Word").fill("a")
    expect(tablet.page.locator("#run-count")).to_have_text("1 / 3")
    tablet.button("Last step").click()
    expect(tablet.page.locator("#run-text")).to_contain_text("The word a is accepted")


def test_my_turn_waits_for_a_choice_and_says_why_one_is_wrong(triangle):
    triangle.tab("Dijkstra")
    triangle.tap(ink.A)
    triangle.page.get_by_label("Speed").select_option("8")
    triangle.button("My turn").click()
    expect(triangle.page.get_by_text("Which node is settled next?")).to_be_visible()
    expect(triangle.page.get_by_role("list", name="Queue")).to_be_hidden()
    triangle.tap(ink.B)
    expect(triangle.page.get_by_text("B is at 7, but C is at 4.")).to_be_visible()
    triangle.tap(ink.C)
    expect(triangle.page.locator("#run-text")).to_contain_text("The best route to B so far is 6")
    expect(triangle.page.get_by_text("Right, C.")).to_be_visible()
    expect(triangle.button("Play")).to_be_visible()


def test_a_second_run_after_my_turn_takes_taps_for_its_source_again(triangle):
    triangle.tab("Kruskal")
    triangle.button("My turn").click()
    expect(triangle.page.get_by_text("Which edge is looked at next?")).to_be_visible()
    triangle.tab("Dijkstra")
    triangle.tap(ink.B)
    expect(triangle.page.locator("#run-text")).to_contain_text("Start at B")
