"""Taking part in a study by pen."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import TILT, Tablet
from tests.client import TWO_NODES, circle, line
from tests.daphne import Daphne

SET_UP = """
from tests.sketchsite.studies.people import make_study
plain, graphs = make_study(slug="plain"), make_study(["pair"], "graphs", feedback=True)
graphs.prompts.update(graph="A - B")
print(plain.link(), graphs.link())
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Daphne(tmp_path_factory.mktemp("studies")) as server:
        server.plain, server.graphs = server.manage("shell", "-v", "0", "-c", SET_UP).split()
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
    expect(tablet.page.locator("#toast")).to_contain_text("kept on this device")
    tablet.page.close()
    context.set_offline(False)
    tablet = Tablet(context.new_page(), url).saved()
    step(tablet, "Next", "square")
    events = "(SELECT seq FROM recognition_sketch WHERE id = sketch_id)"
    assert stored(server, tablet, f"label, {events}") == [("circle", 1)]


def test_a_graph_trial_with_feedback_can_be_corrected(visit, server):
    tablet = start(visit(server.url + server.graphs))
    tablet.preload(TWO_NODES).until(lambda: tablet.painted(circle(100, 200)[0]))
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
