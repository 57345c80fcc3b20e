import pytest
from playwright.sync_api import expect

from tests.browser.wall import SHOWN_BOARDS, Lesson
from tests.classes import PASSWORD
from tests.client import Visitor

PHONE = {"width": 400, "height": 500}
CROWD = [f"S{number:02}" for number in range(24)]
IS_UNCOVERED = """(element) => {
    const { x, y, width } = element.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + 2) === element;
}"""


@pytest.fixture
def lesson(daphne, account):
    teacher = Visitor(daphne.url)
    teacher.sign_in(account, PASSWORD)
    return Lesson(teacher)


@pytest.fixture
def wall(visit, daphne, lesson):
    wall = visit(f"{daphne.url}/sign-in/")
    wall.page.context.add_cookies(
        [{"name": it.name, "value": it.value, "url": daphne.url} for it in lesson.teacher.jar]
    )
    wall.page.goto(lesson.wall)
    return wall


def shows(wall, *names):
    """Waits until just these students' tiles have a drawing, of those in view."""
    wall.until(lambda: [name for name, paint in wall.page.evaluate(SHOWN_BOARDS).items() if paint] == list(names))


def test_a_board_and_the_focus_stay_with_their_student_when_the_tiles_move(wall, lesson):
    lesson.admit("Bo", "Cy", "Di", "Ed")
    lesson.draw("Ed")
    shows(wall, "Ed")
    wall.button("Project or remove Ed").focus()
    lesson.admit("Ada")
    expect(wall.page.locator(".tile b")).to_have_text(["Ada", "Bo", "Cy", "Di", "Ed"])
    shows(wall, "Ed")
    expect(wall.button("Project or remove Ed")).to_be_focused()
    wall.page.set_viewport_size({"width": 820, "height": 1180})
    shows(wall, "Ed")


def test_boards_that_changed_out_of_view_are_shown_when_scrolled_to(wall, lesson):
    wall.page.set_viewport_size(PHONE)
    lesson.admit(*CROWD)
    lesson.draw("S00")
    lesson.draw("S23")
    shows(wall, "S00")
    before = wall.page.evaluate(SHOWN_BOARDS)["S00"]
    wall.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    shows(wall, "S23")
    lesson.draw("S00", x=200)
    lesson.draw("S22")
    shows(wall, "S22", "S23")
    wall.page.evaluate("scrollTo(0, 0)")
    wall.until(lambda: wall.page.evaluate(SHOWN_BOARDS)["S00"] > before)


def test_the_wall_says_when_it_is_offline_and_catches_up(wall, lesson):
    lesson.admit("Ada", "Bo")
    lesson.draw("Ada")
    shows(wall, "Ada")
    wall.page.context.set_offline(True)
    expect(wall.page.get_by_text("the wall is out of date")).to_be_visible()
    lesson.draw("Bo")
    wall.page.context.set_offline(False)
    shows(wall, "Ada", "Bo")
    expect(wall.page.get_by_text("the wall is out of date")).to_be_hidden()


def test_the_wall_comes_back_where_it_was_left(wall, lesson):
    wall.page.set_viewport_size(PHONE)
    lesson.admit(*CROWD)
    lesson.draw("S15")
    tile = wall.page.get_by_label("Open the work of S15")
    tile.click()
    wall.page.wait_for_url("**/student/*")
    wall.page.go_back()
    shows(wall, "S15")
    wall.page.reload()
    shows(wall, "S15")


def test_the_bar_does_not_cover_the_tile_that_has_the_focus(wall, lesson):
    wall.page.set_viewport_size({"width": 700, "height": 600})
    lesson.admit(*CROWD)
    wall.button("Project or remove S23").click()
    wall.button("Project with the name").click()
    expect(wall.page.locator("#projecting")).to_be_visible()
    for _ in CROWD[1:]:
        wall.page.keyboard.press("Shift+Tab")
        assert wall.page.locator(".tile :focus").evaluate(IS_UNCOVERED)


def test_the_second_of_a_double_tap_presses_nothing_in_a_students_dialog_or_behind_it(wall, lesson):
    lesson.admit(*CROWD)
    expect(wall.page.locator(".tile")).to_have_count(len(CROWD))
    wall.page.evaluate("""() => {
        window.pressed = [];
        addEventListener("click", ({ target }) => pressed.push(target.ariaLabel ?? target.id));
    }""")
    wall.double_tap(wall.button("Project or remove S00")).rest()
    assert wall.page.locator("#student").is_visible()
    wall.double_tap(wall.button("Project with the name"))
    expect(wall.page.locator("#projecting")).to_contain_text("S00")
    assert wall.page.evaluate("pressed") == ["Project or remove S00", "project-named"]


@pytest.mark.parametrize("lacking", ["Worker", "OffscreenCanvas"])
def test_a_browser_that_cannot_paint_the_wall_says_so(wall, profiles, lacking):
    def take_away(route):
        """In a module, since a worker runs no init script."""
        route.fulfill(body=f"delete globalThis.{lacking};{route.fetch().text()}", content_type="text/javascript")

    wall.page.context.route("**/lib/palette.js", take_away)
    wall.page.reload()
    expect(wall.page.get_by_role("alert").filter(has_text="Safari 16.4")).to_be_visible()
    wall.page.locator("[data-opens=invite]").click()
    expect(wall.page.get_by_role("dialog", name="Join the class")).to_be_visible()
    profiles.faults[:] = [fault for fault in profiles.faults if "OffscreenCanvas is not defined" not in fault]
