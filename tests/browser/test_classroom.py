import pytest
from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import TRIANGLE, Tablet
from tests.classes import PASSWORD

PARTS = """async () => {
    const { graph } = (await import("/static/js/pages/board.js")).board;
    return [...graph.nodes, ...graph.edges].map(({ id }) => id);
}"""
ON_SCREEN = """async (point) => (await import("/static/js/pages/board.js")).board.surface.toScreen(point)"""
TOWNS = ["Arad", "Bucharest", "Craiova", "Drobeta", "Fagaras", "Lugoj", "Mehadia", "Oradea", "Pitesti", "Timisoara"]
IS_CUT = "box => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight"
COVER = "stage => getComputedStyle(stage, '::after').content"


@pytest.fixture
def teacher(visit, daphne, account):
    """At a new class's board, with a triangle on it."""
    teacher = visit(f"{daphne.url}/classes/")
    teacher.page.get_by_label("Username").fill(account)
    teacher.page.get_by_label("Password").fill(PASSWORD)
    teacher.button("Sign in").click()
    teacher.button("Start a class").click()
    teacher.saved().preload(ink.triangle()).shows_matrix(TRIANGLE)
    teacher.send([{"type": "confirm", "item": id} for id in teacher.page.evaluate(PARTS)])
    return teacher


@pytest.fixture
def student(visit, teacher):
    student = visit(teacher.page.locator("#join-link").input_value())
    student.page.get_by_label("Nickname").fill("Ada")
    student.button("Join").click()
    student.shows_matrix(TRIANGLE)
    return student


def projector_of(teacher):
    return Tablet(teacher.page.context.new_page(), teacher.page.url + "projector/")


def hand_out(teacher, name):
    teacher.button("Hand out").click()
    teacher.page.get_by_role("button", name=name).click()


def test_tablets_and_the_projector_follow_the_teachers_run(teacher, student):
    projector = projector_of(teacher)
    teacher.tab("Dijkstra")
    teacher.page.locator("#source").select_option(label="A")
    teacher.button("Step forward").click()
    for follower in (student, projector):
        expect(follower.page.locator("#run-text")).to_contain_text("A is the nearest node")
    expect(projector.page.get_by_role("button")).to_have_count(0)
    teacher.page.reload()
    expect(teacher.page.locator("#run-text")).to_contain_text("A is the nearest node")


def test_the_class_sees_the_laser_and_follows_the_selected_part(teacher, student):
    projector = projector_of(teacher)
    projector.shows_matrix(TRIANGLE)
    teacher.page.keyboard.press("l")
    teacher.draw([(325, 300)], lift=False)
    for follower in (student, projector):
        follower.until(lambda tablet=follower: tablet.painted(tablet.page.evaluate(ON_SCREEN, (325, 300))))
    teacher.draw([(325, 300)]).page.keyboard.press("s")
    teacher.draw(ink.ring((325, 200), 280, 90))
    for follower in (student, projector):
        follower.shows_matrix([["", "7"], ["7", ""]])
    projector.until(lambda: projector.painted(projector.page.evaluate(ON_SCREEN, (240, 235)), reach=2))  # its frame


def test_the_class_is_asked_on_my_turn_and_a_student_answers_for_herself(teacher, student):
    projector = projector_of(teacher)
    teacher.tab("Kruskal")
    teacher.page.keyboard.press("1")
    teacher.button("My turn").click()
    teacher.draw(ink.edge(ink.A, ink.B))
    for follower in (student, projector):
        expect(follower.page.locator("#run-question")).to_contain_text("Which edge is looked at next?")
        expect(follower.page.locator("#run-verdict")).to_have_text("A–B weighs 7, but B–C weighs 2.")
        expect(follower.page.get_by_role("table", name="Sorted edges").get_by_role("rowheader")).to_have_count(0)
    student.draw([student.page.evaluate(ON_SCREEN, point) for point in ink.edge(ink.B, ink.C)])
    expect(student.page.locator("#run-verdict")).to_have_text("Right, B–C.")
    expect(student.page.locator("#step")).to_have_value("0")
    teacher.button("My turn").click()
    expect(projector.page.locator("#run-question")).to_be_hidden()


def test_a_copy_appears_on_the_wall_and_the_projector_until_the_student_is_removed(teacher, student):
    projector = projector_of(teacher)
    student.button("Take a copy").click()
    expect(student.page.get_by_text("Your teacher can see this board")).to_be_visible()
    student.saved().preload([ink.ring((700, 520))])
    teacher.page.get_by_role("link", name="Wall").click()
    teacher.button("Project or remove Ada").click()
    teacher.button("Project with the name").click()
    expect(projector.page.get_by_text("Ada")).to_be_visible()
    expect(projector.cells).to_have_count(16)
    teacher.button("Project or remove Ada").click()
    teacher.page.get_by_text("Remove from the class").click()
    teacher.button("Remove").click()
    expect(student.page.get_by_role("heading")).to_have_text("The teacher has removed you from this class.")
    projector.shows_matrix(TRIANGLE)


def test_the_projector_and_students_wait_while_the_class_is_closed(teacher, student):
    projector = projector_of(teacher)
    teacher.page.get_by_role("link", name="Results").click()
    teacher.button("Close the class").click()
    teacher.button("Close it").click()
    for follower in (projector, student):
        expect(follower.page.get_by_role("heading")).to_have_text("This class is closed.")
    teacher.button("Open it again").click()
    for follower in (projector, student):
        follower.shows_matrix(TRIANGLE)


def test_the_projector_follows_a_run_on_a_students_board(teacher, student):
    projector = projector_of(teacher)
    student.button("Take a copy").click()
    expect(student.page.get_by_text("Your teacher can see this board")).to_be_visible()
    teacher.page.get_by_role("link", name="Wall").click()
    teacher.page.get_by_role("link", name="Open the work of Ada").click()
    teacher.tab("Dijkstra")
    teacher.page.locator("#source").select_option(label="A")
    teacher.button("Step forward").click()
    teacher.button("Project or remove").click()
    teacher.button("Project with the name").click()
    expect(projector.page.get_by_text("Ada")).to_be_visible()
    expect(projector.page.locator("#run-text")).to_contain_text("A is the nearest node")
    expect(teacher.button("Stop showing it")).to_be_visible()
    teacher.tab("Matrix")
    expect(projector.page.get_by_role("heading", name="Adjacency matrix")).to_be_visible()


def test_a_spanning_tree_is_marked_by_pen(teacher, student):
    hand_out(teacher, "Mark a minimum spanning tree")
    expect(student.status).to_have_text("Live")
    # The triangle is centred on the canvas, and its edges from C lead up to the left and to the right.
    box = student.page.locator("#canvas").bounding_box()
    scale = min(0.86 * box["width"] / 430, 0.86 * box["height"] / 400, 2)
    a, b, c = (
        (box["width"] / 2 + (x - 325) * scale, box["height"] / 2 + (y - 360) * scale) for x, y in (ink.A, ink.B, ink.C)
    )
    student.draw(ink.line(a, c, b))
    expect(student.page.locator("#options [aria-pressed=true]")).to_have_text(["A–C (4)", "B–C (2)"])
    student.button("Check my answer").click()
    expect(student.page.locator("#verdict")).to_contain_text("Correct.")
    expect(teacher.page.locator(".tile")).to_contain_text("Correct")
    teacher.button("End the exercise").click()
    student.shows_matrix(TRIANGLE)
    expect(teacher.page.locator("#headcount")).to_contain_text("1 correct, 0 wrong, 0 not checked")
    teacher.button("Back to their boards").click()
    expect(teacher.page.locator("#headcount")).to_contain_text("1 student")


def test_marks_made_offline_are_kept_and_so_is_the_verdict(teacher, student):
    hand_out(teacher, "Mark a minimum spanning tree")
    expect(student.status).to_have_text("Live")
    student.page.context.set_offline(True)
    for name in ("A–C (4)", "B–C (2)", "Check my answer"):
        student.button(name).click()
    expect(student.page.locator("#verdict")).to_contain_text("Not graded.")
    with student.page.expect_response("**/marks/"):
        student.page.context.set_offline(False)
    student.page.reload()
    student.button("Check my answer").click()
    expect(student.page.locator("#verdict")).to_contain_text("Correct.")
    student.page.reload()
    expect(student.page.locator("#verdict")).to_contain_text("Solved.")


def test_a_doubt_is_put_to_the_student_and_then_the_drawing_is_graded(teacher, student):
    hand_out(teacher, "Draw the graph of this matrix")
    expect(student.page.get_by_role("heading", name="Draw the graph of this matrix.")).to_be_visible()
    student.saved().preload([*ink.triangle(), ink.line((60, 620), (260, 630))])
    expect(student.page.locator("#doubts")).to_be_visible()
    student.button("Check my answer").click()
    expect(student.page.locator("#verdict")).to_contain_text("Not graded.")
    expect(student.page.locator(".fixer")).to_be_visible()
    student.page.keyboard.press("Escape")
    student.button("Undo").click()
    parts = student.saved().page.evaluate(PARTS)
    student.send([{"type": "confirm", "item": id} for id in parts])
    student.button("Check my answer").click()
    expect(student.page.locator("#verdict")).to_contain_text("Correct.")


def test_the_teachers_run_outlasts_a_look_at_their_board_during_an_exercise(teacher):
    projector = projector_of(teacher)
    teacher.tab("Dijkstra")
    teacher.page.locator("#source").select_option(label="A")
    teacher.button("Step forward").click()
    hand_out(teacher, "Predict the next step")
    expect(teacher.button("End the exercise")).to_be_visible()
    teacher.page.get_by_role("link", name="My board", exact=True).click()
    teacher.saved().button("End the exercise").click()
    expect(teacher.button("End the exercise")).to_have_count(0)
    for page in (teacher.page, projector.page):
        expect(page.locator("#run-text")).to_contain_text("A is the nearest node")


def test_a_teacher_whose_button_cannot_reach_the_server_stays_and_is_told(teacher):
    hand_out(teacher, "Mark a minimum spanning tree")
    teacher.page.wait_for_url("**/wall/")
    teacher.page.route("**/end-exercise/", lambda route: route.abort(), times=1)
    teacher.button("End the exercise").click()
    expect(teacher.page.locator("#toast")).to_contain_text("The server cannot be reached.")
    teacher.button("End the exercise").click()
    expect(teacher.button("Back to their boards")).to_be_visible()


def test_a_doubt_is_put_to_the_teacher_before_the_graph_is_handed_out(teacher):
    teacher.preload([ink.line((60, 620), (260, 630))])
    expect(teacher.page.locator("#doubts")).to_be_visible()
    hand_out(teacher, "Mark a minimum spanning tree")
    expect(teacher.page.locator("#toast")).to_contain_text("Not handed out yet.")
    teacher.button("Just ink").click()
    hand_out(teacher, "Mark a minimum spanning tree")
    expect(teacher.button("End the exercise")).to_be_visible()


def test_the_projector_shows_kruskals_names_and_components_whole(teacher):
    projector = projector_of(teacher)
    projector.page.set_viewport_size({"width": 1920, "height": 1080})
    nodes = [{"label": town, "x": 100 * index, "y": 700 + index % 2 * 150} for index, town in enumerate(TOWNS)]
    edges = [{"source": index, "target": index + 1, "weight": 100 + index} for index in range(len(TOWNS) - 1)]
    teacher.send([{"type": "place", "nodes": nodes, "edges": edges}]).tab("Kruskal")
    name = projector.page.get_by_role("rowheader", name="Bucharest–Craiova")
    assert not name.evaluate(IS_CUT)
    assert not projector.page.get_by_role("list", name="Components").evaluate(IS_CUT)


def test_a_board_says_that_it_is_loading_for_as_long_as_it_takes_no_ink(student):
    page, held = student.page, []
    for address in ("**/copy/", "**/js/classroom/board.js"):
        page.route(address, lambda route: held.append(route))
    student.button("Take a copy").click()
    for address in ("**/follow/", "**/work/"):
        page.wait_for_url(address, wait_until="commit")
        expect(page.locator(".stage")).to_have_css("position", "relative")
        student.until(lambda: held)
        assert "Loading" in page.locator(".stage").evaluate(COVER)
        held.pop().continue_()
    assert student.saved().page.locator(".stage").evaluate(COVER) == "none"


def test_a_board_that_the_class_is_leaving_takes_no_more_ink(teacher, student):
    student.page.get_by_role("link", name="My board", exact=True).click()
    student.page.wait_for_url("**/work/")
    student.saved().page.route("**/work/", lambda route: route.fulfill(status=204))  # The old page stays.
    with student.page.expect_request("**/work/"):
        hand_out(teacher, "As a starting graph")
    student.draw(ink.ring(ink.A))
    expect(student.button("Undo")).to_be_disabled()


def test_marks_made_offline_outlive_their_tab(teacher, student):
    hand_out(teacher, "Mark a minimum spanning tree")
    expect(student.status).to_have_text("Live")
    context, url = student.page.context, student.page.url
    context.set_offline(True)
    student.button("A–C (4)").click()
    student.page.close()
    context.set_offline(False)
    page = context.new_page()
    with page.expect_response("**/marks/"):
        page.goto(url)
    expect(page.locator("#options [aria-pressed=true]")).to_have_text(["A–C (4)"])


def test_a_student_leaves_and_takes_their_seat_up_on_another_device(visit, teacher, student):
    student.button("Take a copy").click()
    student.page.wait_for_url("**/work/")
    student.saved().button("Ada").click()
    code = student.page.locator(".seat-code").inner_text()
    student.button("Leave").click()
    expect(student.page.get_by_role("heading", name="Join a class")).to_be_visible()
    phone = visit(student.page.url)
    phone.page.get_by_label("Nickname").fill("Ada")
    phone.button("Join").click()
    phone.page.get_by_label("Seat code").fill(code)
    phone.button("Join").click()
    phone.page.get_by_role("link", name="My board", exact=True).click()
    phone.page.wait_for_url("**/work/")
    phone.shows_matrix(TRIANGLE)


def test_the_projector_shows_a_prepared_matrix_of_ten_whole(teacher):
    projector = projector_of(teacher)
    teacher.page.get_by_role("link", name="Prepare", exact=True).click()
    teacher.page.wait_for_url("**/prepare/")
    nodes = [{"label": town, "x": 100 * index, "y": 100 + index % 2 * 150} for index, town in enumerate(TOWNS)]
    teacher.saved().send([{"type": "place", "nodes": nodes, "edges": [{"source": 0, "target": 1, "weight": 75}]}])
    projector.shows_matrix(TRIANGLE)
    hand_out(teacher, "Draw the graph of this matrix")
    matrix = projector.page.get_by_role("group", name="The matrix to draw")
    expect(matrix).to_contain_text("Timisoara")
    projector.until(lambda: not matrix.evaluate(IS_CUT))
    teacher.page.get_by_role("link", name="Prepare", exact=True).click()
    teacher.page.wait_for_url("**/prepare/")
    hand_out(teacher.saved(), "Fill in the matrix")
    expect(projector.page.get_by_label("Timisoara, Timisoara")).to_be_in_viewport(ratio=0.9)


def test_the_projector_follows_a_pen_out_of_its_view(teacher):
    projector = projector_of(teacher)
    projector.shows_matrix(TRIANGLE)
    board = '(await import("/static/js/pages/board.js")).board'
    teacher.page.evaluate(f'async () => {board}.sketch.stream("far", [[2000, 900], [2040, 900]])')
    shows = f"async () => {board}.surface.shows({{ left: 100, top: 200, right: 2040, bottom: 900 }})"
    projector.until(lambda: projector.page.evaluate(shows))


def test_the_projector_says_that_its_student_is_offline(teacher, student):
    projector = projector_of(teacher)
    student.page.context.set_offline(True)
    teacher.page.get_by_role("link", name="Wall").click()
    teacher.button("Project or remove Ada").click()
    teacher.button("Project with the name").click()
    expect(projector.page.get_by_text("Offline: this may be out of date")).to_be_visible()
    student.page.context.set_offline(False)
    expect(projector.page.get_by_text("Offline: this may be out of date")).to_be_hidden()


def test_the_projector_widens_its_panel_for_a_large_matrix(teacher):
    projector = projector_of(teacher)
    nodes = [{"label": town, "x": 100 * index, "y": 700 + index % 2 * 150} for index, town in enumerate(TOWNS)]
    teacher.send([{"type": "place", "nodes": nodes, "edges": []}])
    expect(projector.page.get_by_role("rowheader", name="Timisoara")).to_be_visible()
    projector.until(lambda: not projector.page.locator("#matrix-scroller").evaluate(IS_CUT))


def test_the_correction_card_keeps_off_the_verdict(teacher, student):
    hand_out(teacher, "Draw the graph of this matrix")
    expect(student.page.get_by_role("heading", name="Draw the graph of this matrix.")).to_be_visible()
    student.saved().preload([ink.ring((560, 560))])
    student.button("Check my answer").click()
    expect(student.page.locator("#verdict")).to_contain_text("Not graded.")
    student.tap((560, 560))
    expect(student.page.locator(".fixer")).to_be_visible()
    card, verdict = (student.page.locator(each).bounding_box() for each in (".fixer", "#verdict"))
    assert card["x"] + card["width"] <= verdict["x"] or card["y"] + card["height"] <= verdict["y"]
