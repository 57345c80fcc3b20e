"""A reviewer's day in the browser: groups, a graph and blind labels, on pages that pass axe."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.client import Visitor, circle
from tests.daphne import QuickDaphne

SET_UP = """
from django.contrib.auth.models import User
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from tests.sketchsite.review.shapes import graph, samples
User.objects.create_superuser("admin", password="pen and ink")
import_samples(Study.objects.create(slug="marks", title="Marks"), [graph(), *samples(["w1"], 1)])
"""
STUDY = "/admin/studies/drawing/study/1/"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with QuickDaphne(tmp_path_factory.mktemp("labelling")) as server:
        server.manage("shell", "-c", SET_UP)
        yield server


@pytest.fixture
def sit(visit, server):
    def sit(**settings):
        (visitor := Visitor(server.url)).sign_in("admin", "pen and ink")
        tablet = visit("about:blank", **settings)
        tablet.page.context.add_cookies([{"name": c.name, "value": c.value, "url": server.url} for c in visitor.jar])
        tablet.page.goto(f"{server.url}/admin/")
        return tablet

    return sit


def test_a_graph_is_corrected_and_its_strokes_are_lassoed_and_labelled(sit, server):
    def stored(key):
        return json.loads(server.query("SELECT extra FROM studies_drawing WHERE id = 1")[0][0])[key]

    desk = sit()
    page = desk.page
    page.get_by_role("link", name="Correct graphs").click()
    desk.button("A – B: 7").click()
    page.get_by_label("Weight", exact=True).fill("1")
    assert violations(page) == []
    desk.button("OK").click()
    desk.button("Mark correct, and next").click()
    page.get_by_role("link", name="Label groups").click()
    assert stored("truth")["edges"][0]["weight"] == 1

    expect(page.locator("#summary")).to_have_text("4 groups")
    box = page.locator("#canvas").bounding_box()
    desk.draw(circle(box["width"] * 0.16, box["height"] / 2 + 2, box["width"] * 0.13))
    page.get_by_label("Label for 1 stroke").fill("start")
    assert violations(page) == []
    desk.button("Save").click()
    desk.saved()
    assert [group["label"] for group in stored("groups")] == ["start", "node", "edge", "weight"]


def test_a_sketch_is_labelled_blind_by_key_and_the_panel_passes_axe(sit, server):
    page = sit(bypass_csp=True).page  # on a page with a form, axe adds a style of its own
    assert violations(page) == []
    page.goto(f"{server.url}{STUDY}agreement/")
    page.get_by_role("button", name="Start a blind round").click()
    page.get_by_role("link", name="Label blind").click()
    ready = page.locator("#card[aria-busy=false]")
    expect(ready).to_contain_text("4 left")
    page.keyboard.press("1")
    expect(ready).to_contain_text("3 left")
    assert (server.query("SELECT label FROM review_blindlabel"), violations(page)) == ([("cross",)], [])
    for path in (f"{STUDY}agreement/", "/admin/studies/participant/", "/admin/studies/study/1/change/"):
        page.goto(server.url + path)
        assert violations(page) == [], path
