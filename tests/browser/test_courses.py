"""From a pasted roster to downloaded grades."""

from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import Tablet
from tests.classes import PASSWORD

PHONE = {"viewport": {"width": 390, "height": 844}}
PARTS = """async () => {
    const { graph } = (await import("/static/js/pages/board.js")).board;
    return [...graph.nodes, ...graph.edges].map(({ id }) => id);
}"""


def link(tablet, name):
    tablet.page.get_by_role("link", name=name).first.click()


def draw_triangle(tablet):
    tablet.saved().preload(ink.triangle())
    tablet.until(lambda: len(tablet.page.evaluate(PARTS)) == 6)
    tablet.send([{"type": "confirm", "item": id} for id in tablet.page.evaluate(PARTS)])


def hand_in(student, read):
    student.button("Hand in").click()
    expect(student.page.locator("#read-answer")).to_contain_text(read)
    student.button("Yes, hand it in").dblclick()  # The second tap must not draw on the answer.


def test_a_week_of_homework(visit, daphne, account):
    teacher = visit(f"{daphne.url}/courses/")
    page = teacher.page
    page.get_by_label("Username").fill(account)
    page.get_by_label("Password").fill(PASSWORD)
    teacher.button("Sign in").click()
    page.get_by_label("Name of the course").fill("Graphs")
    teacher.button("Make the course").click()
    link(teacher, "Paste your roster")
    page.get_by_label("Paste your roster").fill("Ada\t1001\nBo\t1002")
    teacher.button("Add to the roster").click()
    link(teacher, "Ada")
    personal = page.get_by_label("Personal link").input_value()

    link(teacher, "Homework")
    teacher.button("New set").click()
    page.get_by_label("Title").fill("Week 1")
    page.get_by_label("Attempts at each exercise").fill("1")
    for kind, buttons in {"matrix": ["Save"], "steps": ["Preview as a student", "Add to the set"]}.items():
        teacher.button("New exercise").click()
        page.get_by_label("Kind of exercise").select_option(kind)
        draw_triangle(teacher)
        for name in buttons:
            teacher.button(name).click()
        expect(page.get_by_role("heading", name="Week 1")).to_be_visible()
    teacher.button("Publish").click()
    expect(page.get_by_text("Published.")).to_be_visible()

    student = visit(personal, **PHONE)
    link(student, "Draw the graph")
    draw_triangle(student)
    hand_in(student, "A–B (7), A–C (4), B–C (2)")
    expect(student.page.locator("#verdict")).to_contain_text("Correct.")
    link(student, "Next")
    expect(student.status).to_have_text("Online")
    address, context = student.page.url, student.page.context
    context.set_offline(True)
    student.page.get_by_label("1, Node").select_option("C")
    student.page.get_by_label("1, Distance").fill("4")
    student.page.close()
    context.set_offline(False)
    with context.expect_event("response", lambda response: response.url.endswith("/marks/")):
        student = Tablet(context.new_page(), personal)
    student.page.evaluate("localStorage.clear()")  # as on another device
    student.page.goto(address)
    hand_in(student, "1: C 4")
    expect(student.page.locator("#verdict")).to_contain_text("1 of 2 steps")
    expect(student.page.get_by_label("1, Distance")).to_be_disabled()

    link(teacher, "Grades")
    page.get_by_role("row", name="Ada").get_by_role("link", name="1", exact=True).click()
    teacher.button("Play").click()
    expect(teacher.button("Pause")).to_be_visible()
    link(teacher, "Gradebook")
    with page.expect_download() as download:
        link(teacher, "Download CSV")
    assert download.value.path().read_text().splitlines() == ["id,name,Week 1,total", "1001,Ada,1.5,1.5", "1002,Bo,0,0"]
