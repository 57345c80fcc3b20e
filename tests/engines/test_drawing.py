"""The main drawing and offline journeys. None relies on `beforeunload`, which an iPad never fires."""

from tests.browser import ink
from tests.browser.tablet import TRIANGLE

RINGS = ink.ring(ink.A), ink.ring(ink.B)
TWO_NODES = [["0", "0"], ["0", "0"]]


def test_a_drawn_graph_is_read_kept_over_a_reload_and_undone(window):
    window.draw(*ink.triangle()).says("Saved").shows_matrix(TRIANGLE)
    window.driver.refresh()
    window.shows_matrix(TRIANGLE).press("Undo").shows_matrix([["", "7", "?"], ["7", "", "2"], ["?", "2", ""]])
    window.press("Redo").shows_matrix(TRIANGLE).press("Kruskal").shows("C", "#run-tables")


def test_a_strike_deletes_an_edge(window):
    window.draw(*RINGS, ink.edge(ink.A, ink.B)).shows_matrix([["0", "1"], ["1", "0"]])
    window.draw(ink.line((320, 160), (330, 240))).shows_matrix(TWO_NODES)


def test_a_symbol_is_read(window, site):
    window.visit(f"{site.url}/symbols/shapes/").says("Saved").draw(ink.ring((300, 300), 80))
    window.shows("Circle", "#verdict")


def test_strokes_drawn_offline_arrive_once_even_if_the_storage_is_evicted(window, site):
    site.kill()
    window.says("Offline").draw(*RINGS).says("Offline: 2 strokes unsaved")
    window.driver.execute_script("localStorage.clear()")
    site.start()
    window.says("Saved").shows_matrix(TWO_NODES)
    assert len(site.events(window.board_id)) == 2


def test_a_page_that_is_left_offline_with_the_pen_down_loses_nothing(window, site):
    board = window.board_id
    site.kill()
    window.says("Offline").draw(RINGS[0]).draw(RINGS[1], lift=False).visit("about:blank")
    window.driver.execute("clearActionState")
    site.start()
    window.visit(f"{site.url}/boards/{board}/").says("Saved").shows_matrix(TWO_NODES)
    assert len(site.events(board)) == 2
