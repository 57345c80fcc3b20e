"""The review queue's keys, and a sketch's replay."""

import pytest
from playwright.sync_api import expect

from tests.daphne import QuickDaphne

SET_UP = """
from django.contrib.auth.models import User
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from tests.sketchsite.review.shapes import samples
from tests.sketchsite.studies.people import make_study
User.objects.create_superuser("admin", password="pen and ink")
study = Study.objects.create(slug="marks", title="Marks")
import_samples(study, samples())
study.drawings.filter(id=1).update(prompted_label="cross")
make_study(state="draft")
"""
TRAIN = """
from sketchsite.review.learning.worker import work
Job.objects.enqueue(1, "train", activate=True)
work()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with QuickDaphne(tmp_path_factory.mktemp("review")) as server:
        server.manage("shell", "-c", SET_UP)
        server.manage("worker", "--once")
        yield server


@pytest.fixture
def desk(visit, server):
    def desk(path):
        tablet = visit(f"{server.url}/sign-in/?next=/admin/studies/drawing/{path}")
        tablet.page.get_by_label("Username").fill("admin")
        tablet.page.get_by_label("Password").fill("pen and ink")
        tablet.button("Sign in").click()
        return tablet.page

    return desk


def test_each_verdict_is_one_key_and_so_is_undo(desk, server):
    def press(key):
        """Gives the first sketch's status and reviewed label, once the queue has moved on or come back to it."""
        page.keyboard.press(key)
        expect(ready).to_be_visible()
        expect(first).to_have_count(1 if key == "u" else 0)
        return server.query("SELECT status, reviewed_label FROM studies_drawing WHERE id = 1")[0]

    page = desk("study/1/queue/")
    ready = page.locator("#card[aria-busy=false]")
    first = ready.get_by_role("link", name="Sketch 1", exact=True)
    expect(first).to_be_visible()
    outcomes = {"1": ("relabelled", "ring"), "a": ("accepted", ""), "x": ("rejected", ""), "s": ("pending", "")}
    for key, outcome in outcomes.items():
        assert (press(key), press("u")) == (outcome, ("pending", ""))


def test_a_sketch_replays_from_no_ink_to_all_of_it(desk):
    page = desk("2/change/")
    dark = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
        .filter((value, index) => index % 4 === 3 && value > 128).length"""
    expect(page.locator("#clock")).to_have_text("0.6 of 0.6 s")
    whole = page.locator("#replay").evaluate(dark)
    page.get_by_label("Time").fill("0")
    assert page.locator("#replay").evaluate(dark) < whole / 10
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_label("Time")).to_have_value("600")
    assert page.locator("#replay").evaluate(dark) == whole


def test_the_pages_fit_a_phone(desk, server):
    page = desk("study/1/queue/")
    page.set_viewport_size({"width": 375, "height": 667})
    expect(page.locator(".large")).to_be_in_viewport(ratio=1)
    for path in ("study/1/queue/", "study/1/dashboard/", "study/1/training/", "?study=1", "2/change/"):
        page.goto(f"{server.url}/admin/studies/drawing/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 375, path


def test_a_double_click_judges_one_sketch_and_accept_takes_a_typed_label(desk, server):
    page = desk("study/1/queue/")
    ready, accept = page.locator("#card[aria-busy=false]"), page.locator("#accept")
    judged = "SELECT reviewed_label FROM studies_drawing WHERE status != 'pending'"
    page.get_by_role("button", name="Other label").click()
    page.get_by_label("New label").fill("loop")
    accept.click()
    expect(ready).to_contain_text("17 left")
    accept.dispatch_event("click", {"detail": 2})
    page.get_by_role("button", name="Other label").click()
    expect(ready).to_contain_text("17 left")
    assert server.query(judged) == [("loop",)]
    page.locator("#undo").click()
    expect(ready).to_contain_text("18 left")


def test_opening_a_study_saves_what_was_typed(desk, server):
    page = desk("study/1/queue/")
    page.goto(f"{server.url}/admin/studies/study/2/change/")
    page.get_by_label("Consent text").fill("The new words.")
    page.get_by_role("button", name="Open").click()
    page.wait_for_url("**/links/")
    assert server.query("SELECT state FROM studies_study WHERE id = 2") == [("open",)]
    assert server.query("SELECT text FROM studies_consent ORDER BY id")[-1] == ("The new words.",)


def test_the_symbols_page_drops_the_pictures_of_a_deleted_version(desk, server):
    server.manage("shell", "-c", TRAIN)
    page = desk("study/1/queue/")
    page.goto(f"{server.url}/symbols/trained-marks/")
    pictures = page.locator("#gallery").get_by_text("zigzag")
    expect(pictures).to_be_visible()
    expect(page.locator("#status")).to_have_text("Saved")
    server.manage("shell", "-c", "Version.objects.all().delete()")
    expect(pictures).to_have_count(0)
    expect(page.locator("#status")).to_have_text("Saved")
