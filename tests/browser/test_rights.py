"""A right ends with what granted it, in a tab that is still open too."""

from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import Tablet
from tests.classes import PASSWORD


def another_tab(tablet, url):
    return Tablet(tablet.page.context.new_page(), url)


def test_a_teacher_who_joined_their_own_class_and_signs_out_draws_on_its_board_no_more(visit, daphne, account):
    board = visit(f"{daphne.url}/classes/")
    board.page.get_by_label("Username").fill(account)
    board.page.get_by_label("Password").fill(PASSWORD)
    board.button("Sign in").click()
    board.button("Start a class").click()
    sketch = board.saved().draw(ink.ring(ink.A)).saved().board_id
    seat = another_tab(board, board.page.locator("#join-link").input_value())
    seat.page.get_by_label("Nickname").fill("Myself")
    seat.button("Join").click()
    seat.shows_matrix([["0"]])
    another_tab(board, f"{daphne.url}/classes/").button("Sign out").click()
    expect(board.status).to_contain_text("No access")
    board.draw(ink.ring(ink.B))
    seat.page.reload()
    seat.shows_matrix([["0"]])
    assert len(daphne.events(sketch)) == 1


def test_a_reset_shuts_the_other_browsers_open_board_and_ends_the_old_link(tablet, visit, daphne):
    sketch = tablet.draw(ink.ring(ink.A)).saved().board_id
    tablet.page.get_by_role("link", name="My boards").click()
    link = tablet.page.locator("#recovery-url").input_value()
    other = visit(link)
    other.button("Add to this browser").click()
    other.page.get_by_role("link", name="Untitled board").click()
    other.saved()
    tablet.page.get_by_text("Recovery link: open your boards").click()
    tablet.button("Reset the link").click()
    tablet.button("Reset").click()
    expect(tablet.page.get_by_text("This link is new.")).to_be_visible()
    expect(other.status).to_have_text("No access")
    other.draw(ink.ring(ink.B))
    assert not other.page.goto(link).ok
    tablet.page.get_by_role("link", name="Untitled board").click()
    tablet.saved().shows_matrix([["0"]])
    assert len(daphne.events(sketch)) == 1
