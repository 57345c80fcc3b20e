"""My boards, sharing, the trainer, and the set-up and error pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import ink

SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, input, select")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => [control.outerHTML, control.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.5 || box.right > innerWidth + 0.5)
    .map(([markup]) => markup)"""


@pytest.fixture
def drawn(tablet):
    return tablet.draw(ink.ring(ink.A)).saved()


def write_digit(tablet, digit):
    expect(tablet.page.locator("#digit")).to_have_text(str(digit))
    tablet.draw(ink.glyph("7", (140, 120), 100), on="#pad").button("Next").click()


def test_a_board_is_renamed_listed_and_deleted(drawn):
    page = drawn.page
    page.get_by_label("Board title").fill("Week <1>")
    page.keyboard.press("Enter")
    expect(page).to_have_title("Week <1> · Sketchsite")
    page.get_by_role("link", name="My boards").click()
    drawn.until(lambda: page.evaluate("document.querySelector('.thumbnail img')?.naturalWidth"))
    drawn.button("Rename Week <1>").click()
    page.get_by_role("textbox", name="Name").fill("Week 2")
    drawn.button("Rename").click()
    drawn.button("Delete Week 2").click()
    drawn.button("Delete").click()
    expect(page.get_by_text("No boards yet")).to_be_visible()


def test_a_recovery_link_carries_boards_to_another_browser(drawn, visit):
    other = visit(drawn.page.url)
    expect(other.page.locator("#canvas")).to_have_count(0)
    drawn.page.get_by_role("link", name="My boards").click()
    other.page.goto(drawn.page.locator("#recovery-url").input_value())
    other.button("Add to this browser").click()
    other.page.get_by_role("link", name="Untitled board").click()
    other.shows_matrix([["0"]])


def test_a_shared_board_is_watched_live_but_not_drawn_on_until_revoked(drawn, visit, daphne):
    drawn.button("Share").click()
    drawn.page.get_by_role("switch").check()
    link = drawn.page.get_by_label("View-only link")
    expect(link).to_be_visible()
    viewer = visit(link.input_value())
    expect(viewer.status).to_have_text("View only")
    viewer.draw(ink.ring(ink.C))
    drawn.page.keyboard.press("Escape")
    drawn.draw(ink.ring(ink.B))
    expect(viewer.cells).to_have_count(4)
    assert len(daphne.events(drawn.board_id)) == 2
    drawn.button("Share").click()
    drawn.page.get_by_role("switch").uncheck()
    expect(viewer.status).to_have_text("No access")


def test_the_trainer_asks_for_each_digit_and_offers_another_round(visit, daphne):
    tablet = visit(f"{daphne.url}/handwriting/")
    for digit in range(10):
        write_digit(tablet, digit)
    tablet.button("Another round").click()
    expect(tablet.page.get_by_text("Round 2")).to_be_visible()
    tablet.page.reload()
    expect(tablet.page.get_by_role("img", name=re.compile(r"Your \d"))).to_have_count(10)


def test_the_trainer_clears_the_last_sample_or_all(visit, daphne):
    tablet = visit(f"{daphne.url}/handwriting/")
    for digit in range(2):
        write_digit(tablet, digit)
    expect(tablet.page.get_by_role("heading", name="2 samples")).to_be_visible()
    tablet.button("Clear last").click()
    expect(tablet.page.locator("#digit")).to_have_text("1")
    tablet.button("Clear all").click()
    tablet.button("Clear them").click()
    expect(tablet.page.get_by_role("heading", name="0 samples")).to_be_visible()


def test_the_set_up_link_creates_the_administrator(visit, own_daphne):
    page = visit(re.search(r"http://\S+/setup/\S+", own_daphne.output)[0]).page
    page.get_by_label("Username").fill("admin")
    for field in page.locator("[type=password]").all():
        field.fill("circles and arrows")
    page.get_by_role("button", name="Create the account").click()
    expect(page).to_have_url(re.compile("/admin/$"))


def test_a_wrong_address_gets_a_way_back(visit, daphne):
    tablet = visit(f"{daphne.url}/nowhere/")
    tablet.page.get_by_role("link", name="New board", exact=True).click()
    expect(tablet.page.get_by_role("heading", name="Draw a graph")).to_be_visible()


def test_the_question_mark_opens_help(tablet):
    tablet.page.keyboard.press("?")
    expect(tablet.page.get_by_role("dialog", name="Help")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(375, 667), (820, 1180), (1180, 820)])
def test_controls_are_large_enough_to_touch_and_fit_the_screen(visit, daphne, width, height):
    tablet = visit(daphne.url, viewport={"width": width, "height": height}).draw(ink.ring(ink.A))
    tablet.saved().tab("Kruskal")
    expect(tablet.button("Play")).to_be_visible()
    tablet.tap(ink.A)
    expect(tablet.button("OK")).to_be_visible()
    assert tablet.page.evaluate(SMALL_TARGETS) == []
