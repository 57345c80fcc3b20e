"""Note pens, colours, typed notes, the laser and the lasso, as a lecturer uses them."""

import pytest
from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import TRIANGLE

BOARD = '(await import("/static/js/pages/board.js")).board'
CUT = ink.line((325, 110), (330, 300), (120, 440))
BOXED = ink.line((560, 560), (700, 560), (700, 640), (560, 640), (560, 560))
ROUND_AB = ink.line((80, 120), (580, 120), (580, 275), (80, 275), (80, 125))
# Counts the pixels that differ when all of the canvas is painted anew.
STALE_PIXELS = f"""async () => {{
    const {{ surface }} = {BOARD}, {{ canvas }} = surface;
    const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    const before = pixels();
    canvas.dispatchEvent(new Event("contextrestored"));
    await frame();
    return pixels().filter((value, index) => index % 4 === 3 && Math.abs(value - before[index]) > 128).length;
}}"""
# Moves the view, and waits for a frame in which nothing more is painted.
MOVED = """async () => {{
    const {{ surface }} = (await import("/static/js/pages/board.js")).board;
    const {{ render }} = surface;
    let isBusy = true;
    surface.render = (context) => ((isBusy = true), render.call(surface, context));
    surface.{move};
    while (isBusy) {{
        isBusy = false;
        await new Promise(requestAnimationFrame);
    }}
    delete surface.render;
}}"""


def picture(tablet, expression):
    return tablet.page.evaluate(f"async () => {{ const picture = {BOARD}.picture; return {expression}; }}")


def notes(tablet):
    """Each note's text, or its first and last points."""
    ends = "[note.points[0], note.points.at(-1)].map(([x, y]) => [Math.round(x), Math.round(y)])"
    return picture(tablet, f"picture.notes.map((note) => note.text ?? {ends})")


def on_screen(tablet, point):
    return tablet.page.evaluate(f"async () => {BOARD}.surface.toScreen({list(point)})")


def colours(tablet):
    return picture(tablet, "[...picture.nodes, ...picture.edges].flatMap(({ id }) => picture.colours.get(id) ?? [])")


def press(tablet, *keys):
    for key in keys:
        tablet.page.keyboard.press(key)


def test_a_watcher_keeps_the_ink_of_a_pen_that_rests(triangle, daphne):
    watcher = type(triangle)(triangle.page.context.new_page(), f"{daphne.url}/boards/{triangle.board_id}/").saved()
    triangle.draw(BOXED, lift=False)
    watcher.until(lambda: watcher.painted((700, 600)))
    watcher.page.wait_for_timeout(2_500)
    assert watcher.painted((700, 600))


def test_notes_are_never_read_and_reach_a_watcher_with_the_laser(triangle, daphne):
    page, doubts = triangle.page, triangle.page.locator("#doubt-count").text_content()
    expect(triangle.button("Red pen")).to_be_hidden()
    watcher = type(triangle)(page.context.new_page(), f"{daphne.url}/boards/{triangle.board_id}/").saved()
    triangle.button("Notes").click()
    triangle.draw(CUT)
    triangle.button("Blue pen").click()
    triangle.draw(BOXED, lift=False)
    watcher.until(lambda: watcher.painted((700, 600)))
    triangle.draw([BOXED[-1]]).tap(ink.C)
    press(triangle, "w")
    triangle.tap((80, 620))
    page.keyboard.type("Cut <S>\nweight 11")
    press(triangle, "Escape", "l")
    triangle.draw(ink.line((600, 400), (700, 400)), lift=False)
    watcher.until(lambda: watcher.painted((700, 400)))
    triangle.draw([(700, 400)])
    watcher.until(lambda: not watcher.painted((700, 400)))

    triangle.saved().shows_matrix(TRIANGLE)
    expect(page.locator("#doubt-count")).to_have_text(doubts)
    assert {event["type"] for event in daphne.events(triangle.board_id)[9:]} == {"note", "colour", "typed"}
    page.reload()
    triangle.saved()
    for each in (triangle, watcher):
        assert (notes(each)[0], notes(each)[-1]) == ([[325, 110], [120, 440]], "Cut <S>\nweight 11")
        assert colours(each) == ["#1668dc"]
    press(triangle, "e")  # along the cut, and across an edge and its weight
    triangle.draw(ink.line(on_screen(triangle, (325, 120)), on_screen(triangle, (327, 230))))
    assert notes(triangle)[0] != [[325, 110], [120, 440]]
    triangle.saved().shows_matrix(TRIANGLE)
    triangle.button("Undo").click()
    assert notes(triangle)[0] == [[325, 110], [120, 440]]
    assert page.evaluate(STALE_PIXELS) == 0


@pytest.mark.parametrize("offline", [False, True])
def test_notes_go_with_their_nodes_and_edges(triangle, offline):
    triangle.page.context.set_offline(offline)
    press(triangle, "5")
    triangle.draw(ink.edge(ink.B, ink.C))
    press(triangle, "1")
    triangle.draw(ink.line((325, 570), (325, 595)), CUT)
    before = notes(triangle)
    press(triangle, "s")
    triangle.draw(ink.ring(ink.C, 50), ink.line(ink.C, (425, 560)))
    (x, y), cut = before[0][1], before[2]
    moved = [[before[0][0], [x + 100, y + 40]], [[425, 610], [425, 635]], cut]
    assert notes(triangle) == moved
    triangle.page.context.set_offline(False)
    triangle.saved().shows_matrix(TRIANGLE)
    assert notes(triangle) == moved
    assert triangle.page.evaluate(STALE_PIXELS) == 0
    triangle.button("Undo").click()
    assert notes(triangle) == before


def test_the_lasso_copies_deletes_and_tells_the_panel_which_part_to_take(triangle):
    page = triangle.page
    press(triangle, "3")
    triangle.draw(ink.line((300, 225), (350, 250))).tap(ink.A)
    triangle.button("Lasso").click()
    triangle.draw(ROUND_AB).shows_matrix([["", "7"], ["7", ""]])
    triangle.tab("Kruskal")
    triangle.button("Last step").click()
    expect(page.get_by_text("Total weight 7", exact=True)).to_be_visible()
    triangle.tab("Matrix")

    triangle.button("Duplicate").click()
    expect(page.get_by_role("rowheader")).to_have_text(["A'", "B'"])
    triangle.saved().shows_matrix([["", "7"], ["7", ""]])
    assert (len(notes(triangle)), colours(triangle)) == (2, ["#14914f"] * 2)
    triangle.button("Delete").click()
    triangle.shows_matrix(TRIANGLE)
    assert len(notes(triangle)) == 1
    press(triangle, "Control+z", "Escape")
    expect(page.get_by_role("rowheader")).to_have_text(["A", "A'", "B", "B'", "C"])
    assert len(notes(triangle)) == 2


def test_the_key_pastes_again_while_the_last_copy_is_selected(triangle):
    press(triangle, "s")
    triangle.draw(ROUND_AB)
    press(triangle, "Control+c")
    expect(triangle.button("Paste")).to_be_visible()
    for names in (["A'", "B'"], ["A''", "B''"]):
        press(triangle, "Control+v")
        expect(triangle.page.get_by_role("rowheader")).to_have_text(names)
        expect(triangle.button("Paste")).to_be_hidden()


def test_a_copy_of_a_copy_that_is_still_on_its_way_is_whole(triangle):
    press(triangle, "3")
    triangle.draw(ink.line((300, 225), (350, 250))).saved()
    press(triangle, "s")
    triangle.draw(ROUND_AB)
    triangle.button("Duplicate").evaluate(
        "async (button) => { button.click(); await new Promise(setTimeout); button.click() }"
    )
    expect(triangle.page.get_by_role("rowheader")).to_have_text(["A''", "B''"])
    assert (len(notes(triangle)), picture(triangle, "picture.nodes.length")) == (3, 7)


def test_offline_notes_are_copied_and_a_graph_says_that_it_needs_the_server(triangle):
    triangle.page.context.set_offline(True)
    press(triangle, "1")
    triangle.draw(BOXED)
    press(triangle, "s")
    triangle.draw(ink.ring((630, 600), 110))
    triangle.button("Copy").click()
    triangle.button("Paste").click()
    assert len(notes(triangle)) == 2
    press(triangle, "Escape")
    triangle.draw(ink.ring(on_screen(triangle, ink.A), 60))
    triangle.button("Duplicate").click()
    expect(triangle.page.get_by_text("Copying a graph needs the server")).to_be_visible()


def test_a_double_tap_leaves_no_dot_and_the_card_can_name_a_node(triangle):
    triangle.rest()
    triangle.draw([(650, 600)], [(652, 601)]).rest()
    triangle.draw([ink.C], [ink.C])
    expect(triangle.page.get_by_role("dialog", name="Node C")).to_be_visible()
    triangle.rest()
    triangle.draw([(700, 60)], [(700, 60)]).saved()
    expect(triangle.page.get_by_role("dialog", name="Node C")).to_be_hidden()
    assert picture(triangle, "picture.ink.size") == len(ink.triangle())

    triangle.draw(ink.glyph("3", (325, 660))).tap((331, 660))
    triangle.button("Name").click()
    expect(triangle.page.get_by_role("rowheader")).to_have_text(["3", "A", "B"])


@pytest.mark.parametrize("key", ["p", "1"])
def test_the_dots_of_a_colon_are_no_double_tap(tablet, key):
    press(tablet, key)
    tablet.draw(ink.glyph("2", (300, 300)), [(320, 300)], [(320, 308)]).saved()
    assert picture(tablet, "picture.ink.size + picture.notes.length") == 3


def test_a_note_typed_in_the_corner_stays_in_view_and_on_its_canvas(tablet):
    press(tablet, "w")
    canvas = tablet.page.locator("#canvas").bounding_box()
    tablet.tap((canvas["width"] - 40, canvas["height"] - 30))
    tablet.page.keyboard.type("A long note near the right edge")
    assert tablet.page.locator("#canvas").bounding_box() == canvas
    press(tablet, "Escape")
    assert notes(tablet)[0].count("\n") in (1, 2)
    box = '(await import("/static/js/board/notes/notes.js")).boxOfNote(picture.notes[0])'
    assert picture(tablet, f"{BOARD}.surface.shows({box})")


def test_a_note_pen_picks_the_source_and_the_run_keeps_its_step_while_nodes_are_selected(triangle):
    triangle.tab("Dijkstra")
    press(triangle, "1")
    triangle.tap(ink.C)
    triangle.button("Step forward").click()
    triangle.tap(ink.A)
    assert colours(triangle) == ["#d92b2b"]
    press(triangle, "s")
    triangle.draw(ROUND_AB)
    expect(triangle.page.get_by_text("Tap the source node")).to_be_visible()
    press(triangle, "Escape")
    expect(triangle.page.get_by_text("C is the nearest node")).to_be_visible()


def test_between_two_questions_a_tap_skips_to_the_next_and_is_not_judged(triangle):
    page = triangle.page
    triangle.tab("Dijkstra")
    triangle.tap(ink.A)
    triangle.button("My turn").click()
    triangle.button("Step forward").click()
    expect(page.get_by_text("Nothing to choose at this step.")).to_be_visible()
    triangle.tap(ink.B)
    expect(page.get_by_text("Which node is settled next?")).to_be_visible()
    expect(page.locator("#run-verdict")).to_be_empty()
    triangle.tap(ink.C)
    expect(page.get_by_text("Right, C.")).to_be_visible()


def test_my_turn_is_answered_by_pen_and_gives_nothing_away(triangle):
    page = triangle.page
    triangle.tab("Kruskal")
    triangle.button("My turn").click()
    expect(page.get_by_text("Which edge is looked at next?")).to_be_visible()
    expect(page.get_by_role("table", name="Sorted edges").get_by_role("rowheader")).to_have_count(0)
    triangle.draw(ink.edge(ink.A, ink.B))
    expect(page.get_by_text("A–B weighs 7, but B–C weighs 2.")).to_be_visible()
    triangle.draw(ink.edge(ink.C, ink.B))
    expect(page.get_by_text("Right, B–C.")).to_be_visible()
    triangle.tab("Dijkstra")
    triangle.tap(ink.A)
    page.get_by_label("Speed").select_option("8")
    triangle.button("Play").click()
    expect(page.get_by_text("Which node is settled next?")).to_be_visible()
    triangle.draw(ink.ring(ink.B, 60))
    expect(page.get_by_text("B is at 7, but C is at 4.")).to_be_visible()
    triangle.draw(ink.edge(ink.A, ink.C))
    expect(page.get_by_text("Right, C.")).to_be_visible()
    assert picture(triangle, "picture.ink.size") == len(ink.triangle())


def test_a_full_page_is_whole_and_sharp_after_pans_and_zooms(tablet):
    pen = {"colour": "#1668dc", "width": 3, "highlighter": False}
    spots = [(x, y) for x in range(-400, 1200, 60) for y in range(-300, 900, 90)]
    rings = [ink.ring(spot, 20)[::3] for spot in spots]
    events = [{"type": "note", "id": f"n{index}", "points": points, "pen": pen} for index, points in enumerate(rings)]
    add = f"const board = {BOARD}; for (const event of events) board.sketch.history.add(event); board.recompose()"
    tablet.page.evaluate(f"async (events) => {{ {add} }}", events)
    for move in (
        "pan(90, -70)",
        "pan(100, 0)",
        "pan(-350, 160)",
        "zoom(0.6)",
        "pan(2000, 0)",
        "pan(-2000, 0)",
        "zoom(5)",
    ):
        tablet.page.evaluate(MOVED.format(move=move))
        assert tablet.page.evaluate(STALE_PIXELS) == 0, move
    assert tablet.painted((350, 350), 200)
