import pytest

from tests.browser.wall import SHOWN_BOARDS, Lesson
from tests.classes import create_teacher


def test_the_wall_shows_each_board_within_its_tile(window, site):
    lesson = Lesson(create_teacher(site))
    lesson.admit("Ada", "Bo", "Cy", "Di")
    for name in ("Ada", "Di"):
        lesson.draw(name)
        lesson.draw(name, x=400)
    for cookie in lesson.teacher.jar:
        window.driver.delete_cookie(cookie.name)
        window.driver.add_cookie({"name": cookie.name, "value": cookie.value})

    def shown():
        return window.driver.execute_script(f"return ({SHOWN_BOARDS})()")

    window.visit(lesson.wall).shows("4 students").until(".tile", lambda _: shown()["Ada"])
    boards = shown()
    window.driver.delete_all_cookies()
    assert boards == pytest.approx({"Ada": boards["Ada"], "Bo": 0, "Cy": 0, "Di": boards["Ada"]}, rel=0.05)
