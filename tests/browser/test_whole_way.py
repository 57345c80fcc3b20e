"""From an idea to a recogniser, and out again, with nothing but a browser."""

import json
import zipfile

from playwright.sync_api import expect

from tests.browser import ink
from tests.daphne import QuickDaphne

RESEARCHER = """
from django.contrib.auth.models import Group, User
User.objects.create_user("researcher", password="pen and ink", is_staff=True).groups.add(
    Group.objects.get(name="Researchers")
)
"""


def shape(label, size):
    if label == "ring":
        return ink.ring((300, 250), size)
    return ink.line((300 - size, 250 - size), (300, 250 + size), (300 + size, 250 - size), steps=5)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def create_study(desk):
    page = desk.page
    page.get_by_label("Username").fill("researcher")
    page.get_by_label("Password").fill("pen and ink")
    desk.button("Sign in").click()
    page.get_by_label("Title").fill("Marks")
    page.get_by_label("Short name").fill("marks")
    page.get_by_label("Consent text").fill("We keep what you draw.")
    desk.button("Save").click()
    follow(page, "Paste or upload")
    set_up = page.get_by_role("link", name="Back to the study").evaluate("link => link.href")
    page.get_by_label("Paste").fill("ring\nvee")
    desk.button("Add prompts").click()
    expect(page.get_by_text("Added 2 prompts")).to_be_visible()
    page.goto(set_up)
    desk.button("Open").click()
    link = page.locator("#study-link").inner_text()
    follow(page, "Back to the study")
    return link


def take_part(tablet, size):
    tablet.page.get_by_label("I have read this").check()
    tablet.button("Take part").click()
    tablet.button("Start").click()
    for number, button in [(1, "Next"), (2, "Finish")]:
        expect(tablet.page.locator("#count")).to_have_text(f"{number} of 2")
        tablet.saved().draw(shape(tablet.page.locator("#prompt").inner_text(), size)).button(button).click()
    expect(tablet.page.locator("#completion-code")).not_to_be_empty()
    return tablet


def review(desk):
    """Renames the vees as ticks, and accepts the rings."""
    page = desk.page
    follow(page, "Queue")
    for left in (4, 3, 2, 1):
        expect(page.locator("#card[aria-busy=false]")).to_contain_text(f"{left} left to review")
        if page.locator("#card h2 b").inner_text() == "vee":
            page.keyboard.press("l")
            page.keyboard.type("tick\n")
        else:
            page.keyboard.press("a")
    expect(page.locator("#card")).to_contain_text("Nothing is left")


def train_and_activate(desk):
    follow(desk.page, "Training")
    desk.button("Train a new version").click()
    expect(desk.page.get_by_role("table", name="Versions")).to_contain_text("100.0%")
    desk.button("Activate").click()


def export(desk):
    follow(desk.page, "Export")
    with desk.page.expect_download() as download:
        desk.button("Download").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        lines = archive.read(next(name for name in archive.namelist() if name.endswith(".jsonl"))).splitlines()
    return [json.loads(line) for line in lines]


def test_a_study_goes_the_whole_way(visit, tmp_path):
    with QuickDaphne(tmp_path, worker=True) as server:
        server.manage("shell", "-c", RESEARCHER)
        desk = visit(f"{server.url}/sign-in/?next=/admin/studies/study/add/")
        link = create_study(desk)
        leaver, _ = (take_part(visit(link), size) for size in (70, 100))
        review(desk)
        train_and_activate(desk)

        training = desk.page.url
        follow(desk.page, "Try it on the Symbols page")
        desk.saved().draw(shape("vee", 85))
        expect(desk.page.locator("#verdict")).to_have_text("tick", ignore_case=True)

        desk.page.goto(training)
        sketches = export(desk)
        assert sorted(sketch["label"] for sketch in sketches) == ["ring", "ring", "tick", "tick"]
        assert {len(point) for sketch in sketches for point in sketch["strokes"][0]} == {6}

        follow(leaver.page, "withdraw")
        with leaver.page.expect_navigation():
            leaver.button("Withdraw and delete my data").click()
        assert [sketch["writer"] for sketch in export(desk)] == [sketches[-1]["writer"]] * 2
        desk.page.goto(training)
        expect(desk.page.get_by_role("table", name="Versions")).to_contain_text("Version 2")
        assert server.query("SELECT number, active FROM trained_version") == [(2, True)]
