import json
import time

from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import TRIANGLE


def choose_file(tablet, name, text):
    tablet.button("Open").click()
    with tablet.page.expect_file_chooser() as chooser:
        tablet.button("Choose a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def paste(tablet, text):
    tablet.page.get_by_label("Or paste a matrix or an edge list").fill(text)
    tablet.button("Draw it").click()


def test_a_pasted_edge_list_is_drawn_as_chosen_and_undone_in_one_step(tablet):
    tablet.button("Open").click()
    paste(tablet, "A B 7\nB C")
    expect(tablet.page.locator("#open-error")).to_contain_text("line 2")
    paste(tablet, "A B 7\nB C 2\nA C 4")
    tablet.page.get_by_role("button", name="Undirected edge list").click()
    tablet.shows_matrix(TRIANGLE)
    tablet.button("Undo").click()
    tablet.shows_matrix([])


def test_the_chosen_sketch_of_an_ink_file_is_recognised(tablet):
    far_away = [[(40 * x + 9000, 40 * y) for x, y in stroke] for stroke in ink.triangle()]
    sketches = [{"label": "ring", "strokes": far_away[:1]}, {"label": "triangle", "strokes": far_away}]
    choose_file(tablet, "homework.jsonl", "\n".join(map(json.dumps, sketches)))
    tablet.button("2. triangle").click()
    tablet.shows_matrix(TRIANGLE)
    expect(tablet.page).to_have_title("homework · Sketchsite")


def test_opening_leaves_a_board_that_has_a_drawing_as_it_is(tablet):
    tablet.draw(ink.ring(ink.A)).shows_matrix([["0"]])
    before = tablet.saved().page.url
    tablet.button("Open").click()
    paste(tablet, "X -> Y")
    tablet.shows_matrix([["0", "1"], ["0", "0"]])
    tablet.page.goto(before)
    tablet.shows_matrix([["0"]])


def test_back_leads_from_the_readings_to_the_text(tablet):
    tablet.button("Open").click()
    paste(tablet, "A B 7")
    tablet.button("Back").click()
    expect(tablet.page.get_by_label("Or paste a matrix or an edge list")).to_have_value("A B 7")
    expect(tablet.button("Draw it")).to_be_visible()


def test_the_second_half_of_a_double_tap_chooses_no_reading(tablet):
    tablet.page.clock.install()
    tablet.button("Open").click()
    tablet.page.clock.pause_at(time.time() + 600)
    paste(tablet, "A B 7\nB C 2\nA C 4")
    wrong = tablet.page.locator("#open-choices button", has_text="A → B")
    wrong.click(force=True)
    tablet.page.clock.resume()
    tablet.page.get_by_role("button", name="Undirected edge list").click()
    tablet.shows_matrix(TRIANGLE)


def test_too_much_pasted_text_is_refused_with_the_limit(tablet):
    tablet.button("Open").click()
    tablet.page.locator("#open-text").evaluate("field => { field.hidden = true; field.value = 'A'.repeat(3e6); }")
    tablet.button("Draw it").click()
    expect(tablet.page.locator("#open-error")).to_have_text("The text is larger than 2 MB, which is the limit.")
