"""Taking part in a study by pen."""

import csv
import hashlib
import json

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import TILT, Tablet
from tests.client import TWO_NODES, circle, line
from tests.daphne import QuickDaphne

SET_UP = """
from sketchsite.studies.design.editing import add_block
from sketchsite.studies.design.pictures import of_graph
from sketchsite.studies.questionnaires.items import Item
from tests.sketchsite.studies.people import ask_first, make_study, signed_in
plain, graphs = make_study(slug="plain"), make_study(["pair"], "graphs", feedback=True)
graphs.prompts.update(graph="A - B")
field = make_study(["pair"], "field", parameters="id", finish_url="https://example.org/?id={id}", needs_pen=True)
field.prompts.update(graph="A - B", picture=of_graph("A - B").data, picture_type="image/svg+xml")
field.conditions.create(name="live", feedback=True)
field.conditions.create(name="hurried", keep_prompt=False, time_limit=60)
add_block(field, "tlx", confirmed=True, varies=False)
asking = make_study(["circle"], "asking")
ask_first(asking, Item("card", "number", "Card?"), Item("say", "text", "Say?"))
owner = signed_in("owner", "Researchers")
draft = make_study(slug="draft", state="draft", owner=owner.user)
print(plain.link(), graphs.link(), field.link(), asking.link())
print(f"/admin/studies/study/{draft.id}/design/", owner.session.session_key)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with QuickDaphne(tmp_path_factory.mktemp("studies")) as server:
        made = server.manage("shell", "-v", "0", "-c", SET_UP).split()
        server.plain, server.graphs, server.field, server.asking, server.design, server.session = made
        yield server


def start(tablet):
    tablet.page.get_by_label("I have read this").check()
    tablet.button("Take part").click()
    tablet.button("Start").click()
    return tablet.saved()


def step(tablet, button, then):
    tablet.button(button).click()
    expect(tablet.page.get_by_role("heading", level=1)).to_have_text(then)


def stored(server, tablet, columns):
    secret = tablet.page.url.split("/")[-2]
    sql = (
        f"SELECT {columns} FROM studies_drawing JOIN studies_participant p ON participant_id = p.id WHERE p.digest = ?"
    )
    return server.query(f"{sql} ORDER BY studies_drawing.id", hashlib.sha256(secret.encode()).hexdigest())


def test_a_participant_undoes_clears_skips_goes_back_and_gets_a_code(visit, server):
    tablet = start(visit(server.url + server.plain))
    expect(tablet.button("Next")).to_be_disabled()
    tablet.draw(line((50, 50), (90, 50), steps=3)).button("Clear").click()
    tablet.draw(line((100, 100), (200, 100), steps=4), line((300, 50), (300, 90), steps=3)).button("Undo").click()
    step(tablet, "Next", "square")
    expect(tablet.saved().button("Draw with a finger")).to_have_attribute("aria-pressed", "false")
    step(tablet, "Back", "circle")
    tablet.saved().until(lambda: tablet.painted((150, 100)))
    assert not tablet.painted((70, 50))
    step(tablet, "Next", "square")
    step(tablet.saved(), "Skip", "star")
    step(tablet.saved().draw(line((100, 100), (200, 200), steps=4)), "Finish", "Thank you")
    expect(tablet.page.locator("#completion-code")).not_to_be_empty()
    circles, stars = stored(server, tablet, "label, pointer, sampling_rate, extra")
    assert (circles[:2], stars[0]) == (("circle", "pen"), "star")
    assert circles[2] == pytest.approx(125, abs=5)
    assert [tuple(points[0][4:]) for points in json.loads(circles[3])["undone"]] == [TILT, TILT]


def test_ink_drawn_offline_is_handed_in_once_after_reopening(visit, server):
    tablet = start(visit(server.url + server.plain))
    context, url = tablet.page.context, tablet.page.url
    context.set_offline(True)
    expect(tablet.status).to_have_text("Offline")
    tablet.draw(line((100, 100), (200, 100), steps=4)).button("Next").click()
    expect(tablet.page.locator("#unsent")).to_have_text("1 trial kept on this device")
    tablet.page.close()
    context.set_offline(False)
    tablet = Tablet(context.new_page(), url).saved()
    expect(tablet.page.get_by_role("heading", level=1)).to_have_text("square")
    expect(tablet.button("Back")).to_be_enabled()
    events = "(SELECT seq FROM recognition_sketch WHERE id = sketch_id)"
    assert stored(server, tablet, f"label, {events}") == [("circle", 1)]


def test_a_graph_trial_with_feedback_can_be_corrected(visit, server):
    tablet = start(visit(server.url + server.graphs))
    tablet.draw(*TWO_NODES).saved().until(lambda: tablet.painted(circle(100, 200)[0]))
    tablet.tap((100, 200))
    tablet.page.locator("#fixer-text").fill("Q")
    tablet.button("OK").click()
    step(tablet, "Finish", "Thank you")
    assert stored(server, tablet, "is_graph") == [(1,)]
    assert server.query('SELECT count(*) FROM recognition_storeditem WHERE body LIKE \'%"label":"Q"%\'') == [(1,)]


def test_skipping_asks_before_it_deletes_and_a_second_tab_follows(visit, server):
    tablet = start(visit(server.url + server.plain))
    other = Tablet(tablet.page.context.new_page(), tablet.page.url).saved()
    tablet.page.bring_to_front()
    step(tablet.draw(line((100, 100), (200, 100), steps=4)), "Next", "square")
    expect(other.page.get_by_role("heading", level=1)).to_have_text("square")
    step(tablet, "Back", "circle")
    tablet.saved().button("Skip").click()
    tablet.button("Keep it").click()
    assert stored(server, tablet, "label") == [("circle",)]
    tablet.button("Skip").click()
    step(tablet, "Delete and skip", "square")
    expect(tablet.button("Back")).to_be_enabled()  # once the step has been sent
    assert stored(server, tablet, "label") == []


def test_going_back_after_a_hand_over_shows_nothing_of_the_last_participant(visit, server):
    tablet = start(visit(server.url + server.plain))
    for following in ("square", "star", "Thank you"):
        step(tablet.saved(), "Skip", following)
    secret = tablet.page.url.split("/")[-2]
    step(tablet, "Hand over to the next person", "Shapes")
    for _ in range(2):
        tablet.page.go_back()
        expect(tablet.button("Take part")).to_be_visible()
        assert secret not in tablet.page.url + tablet.page.content()


def test_a_recruit_goes_through_an_experiment_without_a_network(visit, server):
    tablet = visit(f"{server.url}{server.field}?id=r1")
    page = tablet.page
    tablet.draw([(20, 20)], on="#pen-pad", pointer="mouse")
    expect(page.get_by_text("That was a mouse")).to_be_visible()
    expect(tablet.button("Take part")).to_be_hidden()
    start(tablet.draw([(20, 20)], on="#pen-pad"))
    page.context.set_offline(True)
    step(tablet.draw(*TWO_NODES), "Next", "Drawing")
    page.clock.install()
    step(tablet, "Start", "Copy this")
    expect(page.get_by_alt_text("The picture to copy")).to_be_visible()
    tablet.draw(line((100, 100), (200, 100), steps=4), lift=False)
    expect(page.get_by_alt_text("The picture to copy")).to_be_hidden()
    page.clock.fast_forward(61_000)
    step(tablet, "Continue", "Workload")
    step(tablet, "Finish", "Workload")
    for slider in page.get_by_role("slider").all():
        slider.click()
    step(tablet, "Finish", "Almost done")
    page.context.set_offline(False)
    expect(page.get_by_role("link", name="Complete the study")).to_have_attribute("href", "https://example.org/?id=r1")
    tablet.until(lambda: page.evaluate("localStorage.length") == 0)
    table = csv.DictReader(
        server.manage("study", "export", "field", "--to", "trials", "--out", "/dev/stdout").splitlines()
    )
    assert [
        [row[name] for name in ("condition", "outcome", "strokes", "shown_as", "correct", "offline")] for row in table
    ] == [
        ["live", "done", "3", "", "TRUE", "TRUE"],
        ["hurried", "timeout", "1", "", "FALSE", "TRUE"],
    ]


def test_a_step_that_is_refused_late_loses_neither_its_answers_nor_the_trials_behind_it(visit, server):
    tablet = visit(server.url + server.asking)
    page = tablet.page
    page.get_by_label("I have read this").check()
    tablet.button("Take part").click()
    page.get_by_role("spinbutton").fill("1e15")
    page.get_by_role("textbox", name="Say?").fill("Much")
    page.context.set_offline(True)
    step(tablet, "Continue", "Drawing")
    tablet.button("Start").dblclick()
    expect(tablet.status).to_have_text("Offline")
    expect(tablet.button("Undo")).to_be_disabled()
    step(tablet.draw(line((100, 100), (200, 100), steps=4)), "Finish", "Almost done")
    page.context.set_offline(False)
    expect(page.get_by_role("textbox", name="Say?")).to_have_value("Much")
    page.get_by_role("spinbutton").fill("15")
    step(tablet, "Continue", "Thank you")
    assert stored(server, tablet, "label") == [("circle",)]


def test_a_researcher_builds_a_questionnaire_and_answers_it_in_a_preview(visit, server):
    tablet = visit(f"{server.url}/health/")
    page = tablet.page
    page.context.add_cookies([{"name": "sketchsite_session", "value": server.session, "url": server.url}])
    page.goto(server.url + server.design)
    page.get_by_role("link", name="Questionnaire", exact=True).click()
    for kind, text in [("Text", "Dropped?"), ("Likert scale", "Easy?"), ("Choice", "Hand?")]:
        tablet.button(kind).click()
        page.keyboard.type(text)
    page.get_by_label("Choices").last.fill("Left\nRight")
    tablet.button("Move this question up").last.click()
    tablet.button("Remove this question").first.click()
    tablet.button("Save").click()
    tablet.button("Move “Questions” up").click()
    expect(tablet.button("Move “Questions” up")).to_be_disabled()
    page.get_by_role("link", name="Preview").click()
    page.get_by_label("I have read this").check()
    tablet.button("Take part").click()
    expect(page.locator("legend")).to_have_text(["Hand? (optional)", "Easy? (optional)"])
    page.get_by_label("Right").check()
    page.reload()
    expect(page.get_by_label("Right")).to_be_checked()
