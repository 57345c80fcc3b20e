"""A lecture from the desk to the handout, and pages without a connection."""

from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import TRIANGLE, Tablet
from tests.classes import PASSWORD
from tests.xournal import lecture

AUTOMATON = """digraph {
    __start0 [shape=none, label=""]; __start0 -> q0; q2 [shape=doublecircle]
    q0 -> q0 [label="a,b"]; q0 -> q1 [label=a]; q1 -> q2 [label=b]; q2 -> q0 [label="ε"]
}"""
ROOM_ABOVE_LABELS = """async () => {
    const { board } = await import("/static/js/pages/board.js");
    return Math.min(...board.picture.edges.map(({ weight_at }) => board.surface.toScreen(weight_at)[1]));
}"""


def sign_in(device, url, account):
    device.page.goto(f"{url}/sign-in/?next=/boards/")
    device.page.get_by_label("Username").fill(account)
    device.page.get_by_label("Password").fill(PASSWORD)
    device.button("Sign in").click()


def is_at(device, number):
    expect(device.page.locator("#page-number")).to_have_text(number)


def test_notes_are_opened_at_the_desk_taught_from_a_tablet_and_handed_out(visit, daphne, account):
    desk = visit(daphne.url).saved()
    desk.button("Open").click()
    desk.page.locator("#open-file").set_input_files({"name": "Week 3.xopp", "mimeType": "", "buffer": lecture()})
    is_at(desk, "1 / 3")
    desk.saved().shows_matrix(TRIANGLE)
    desk.button("Pages").click()
    desk.button("Delete page 2").click()
    is_at(desk, "1 / 2")
    desk.button("Move page 2 earlier").click()
    is_at(desk, "2 / 2")
    sign_in(desk, daphne.url, account)
    desk.button("Move 1 board").click()

    tablet = visit(daphne.url)
    sign_in(tablet, daphne.url, account)
    tablet.button("Teach Week 3").click()
    is_at(tablet.saved(), "1 / 2")
    projector = Tablet(tablet.page.context.new_page(), tablet.page.url + "projector/")
    expect(projector.status).to_have_text("View only")
    expect(projector.page.locator(".panel")).to_be_hidden()
    tablet.page.keyboard.press("PageDown")
    projector.shows_matrix(TRIANGLE)
    expect(projector.page.locator(".panel")).to_be_visible()
    tablet.page.locator("[data-opens=invite]").click()
    expect(projector.page.get_by_alt_text("A QR code")).to_be_visible()
    tablet.page.keyboard.press("Escape")
    expect(projector.page.get_by_alt_text("A QR code")).to_be_hidden()
    tablet.tab("Kruskal")
    expect(tablet.page.locator("#run-count")).to_contain_text("1 /")
    tablet.page.keyboard.press("PageDown")
    expect(projector.page.locator("#run-count")).to_contain_text("2 /")
    tablet.button("Show the panel").click()
    expect(projector.page.locator(".panel")).to_be_hidden()
    for _ in range(2):
        tablet.page.keyboard.press("PageUp")
    is_at(tablet, "1 / 2")
    expect(projector.cells).to_have_count(0)

    tablet.button("Export").click()
    with tablet.page.expect_download() as saving:
        tablet.button("PDF").click()
    assert saving.value.suggested_filename == "week-3.pdf"
    assert b"/Count 2" in saving.value.path().read_bytes()


def test_a_page_that_is_turned_to_shows_the_label_of_a_loop_at_its_top(tablet):
    tablet.button("Pages").click()
    tablet.button("Add a page").click()
    is_at(tablet.saved(), "2 / 2")
    tablet.button("Open").click()
    tablet.page.locator("#open-text").fill(AUTOMATON)
    tablet.button("Draw it").click()
    expect(tablet.cells).to_have_count(9)
    tablet.button("Previous page").click()
    is_at(tablet, "1 / 2")
    tablet.page.reload()
    tablet.saved().button("Next page").click()
    expect(tablet.cells).to_have_count(9)
    assert tablet.page.evaluate(ROOM_ABOVE_LABELS) > 20


def test_strokes_stay_with_their_pages_through_turns_a_lost_connection_and_a_closed_tab(tablet, daphne):
    tablet.button("Pages").click()
    tablet.button("Add a page").click()
    is_at(tablet.saved(), "2 / 2")
    second, context = tablet.page.url, tablet.page.context
    context.set_offline(True)
    tablet.draw(ink.ring(ink.A), lift=False)
    tablet.page.keyboard.press("PageUp")
    is_at(tablet, "2 / 2")
    tablet.lift(ink.ring(ink.A)[-1])
    is_at(tablet, "1 / 2")
    tablet.draw(ink.ring(ink.A), ink.ring(ink.B))
    expect(tablet.status).to_have_text("Offline: 3 strokes unsaved")
    tablet.page.close()

    context.set_offline(False)
    later = Tablet(context.new_page(), second)
    expect(later.cells).to_have_count(1)
    later.button("Previous page").click()
    expect(later.cells).to_have_count(4)


def test_writing_on_a_page_that_another_window_deleted_says_so_and_keeps_the_stroke(tablet):
    tablet.button("Pages").click()
    tablet.button("Add a page").click()
    is_at(tablet.saved(), "2 / 2")
    desk = Tablet(tablet.page.context.new_page(), tablet.page.url).saved()
    desk.button("Pages").click()
    desk.button("Delete page 2").click()
    expect(desk.button("Delete page 2")).to_have_count(0)
    tablet.page.evaluate("{ const now = performance.now.bind(performance); performance.now = () => now() + 60_000; }")
    tablet.draw(ink.ring(ink.A))
    expect(tablet.page.get_by_text("That page was deleted in another window")).to_be_visible()
    tablet.button("Pages").click()
    tablet.page.get_by_role("button", name="Restore").click()
    tablet.button("Page 2").click()
    expect(tablet.cells).to_have_count(1)


def test_a_double_tap_deletes_one_page_however_soon_the_server_answers(visit, daphne):
    tablet = visit(daphne.url).saved()
    tablet.button("Open").click()
    tablet.page.locator("#open-file").set_input_files({"name": "Week 3.xopp", "mimeType": "", "buffer": lecture()})
    is_at(tablet, "1 / 3")
    tablet.saved().button("Pages").click()
    tablet.page.evaluate("{ const now = Date.now(); Date.now = () => now; }")
    tablet.button("Delete page 2").click()
    is_at(tablet, "1 / 2")
    tablet.button("Delete page 2").click()
    tablet.button("Move page 1 later").click()
    is_at(tablet, "2 / 2")


def test_a_clicker_turns_no_page_while_the_run_is_on_its_way(triangle):
    triangle.button("Pages").click()
    triangle.button("Add a page").click()
    is_at(triangle.saved(), "2 / 2")
    triangle.button("Previous page").click()
    held = []
    triangle.page.route("**/run/?*", lambda route: held.append(route))
    triangle.tab("Kruskal")
    triangle.until(lambda: held)
    triangle.page.keyboard.press("PageDown")
    is_at(triangle, "1 / 2")
    held[0].continue_()
    expect(triangle.page.locator("#run-count")).to_contain_text("1 /")
    triangle.page.keyboard.press("End")
    triangle.page.keyboard.press("PageDown")
    is_at(triangle, "2 / 2")
