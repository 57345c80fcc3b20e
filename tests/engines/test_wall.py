from tests.browser.wall import SHOWN_BOARDS, Lesson
from tests.classes import create_teacher


def test_the_wall_shows_a_board_as_it_is_drawn(window, site):
    lesson = Lesson(create_teacher(site))
    lesson.admit("Ada", "Bo")
    for cookie in lesson.teacher.jar:
        window.driver.delete_cookie(cookie.name)
        window.driver.add_cookie({"name": cookie.name, "value": cookie.value})
    window.visit(lesson.wall).shows("2 students")
    lesson.draw("Bo")
    window.until(".tile", lambda _: window.driver.execute_script(f"return ({SHOWN_BOARDS})()")["Bo"])
    assert not window.driver.execute_script(f"return ({SHOWN_BOARDS})()")["Ada"]
    window.driver.delete_all_cookies()
