import pytest
from playwright.sync_api import expect

from tests.browser import ink
from tests.symbols import HOUSES, INFANTRY, ROOF_ADRIFT, jsonl, moved

RING = ink.ring((300, 300), 90)
VEE = ink.line((200, 200), (300, 400), (400, 200))
BOX = ink.line((200, 200), (450, 200), (450, 350), (200, 350), (200, 202))


@pytest.fixture
def symbols(visit, daphne):
    return lambda slug: visit(f"{daphne.url}/symbols/{slug}/").saved()


def verdict(tablet):
    return tablet.page.locator("#verdict")


def teach(tablet, name):
    tablet.button("Teach").click()
    tablet.page.get_by_role("combobox", name="Class").fill(name)
    tablet.button("Add to the class").click()


def test_the_clean_shape_is_drawn_over_the_ink(symbols):
    tablet = symbols("shapes").draw(ink.line((225, 200), (450, 200), (450, 350), (200, 350), (200, 225)))
    expect(verdict(tablet)).to_have_text("Rectangle")
    expect(tablet.page.locator("#candidates svg")).to_have_count(5)
    tablet.until(lambda: tablet.painted((202, 202), reach=8))


def test_candidates_come_while_the_pen_is_still_down(symbols):
    tablet = symbols("shapes").draw(RING, lift=False)
    x, y = (RING[-1][axis] + tablet.page.locator("#canvas").bounding_box()[name] for axis, name in enumerate("xy"))

    def guessed():
        tablet.devtools.send(
            "Input.dispatchMouseEvent",
            {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1, "pointerType": "pen"},
        )
        return verdict(tablet).inner_text() == "Circle"

    tablet.until(guessed)
    expect(tablet.button("Undo")).to_be_disabled()


def test_a_suggestion_is_drawn_and_clearing_it_can_be_undone(symbols):
    tablet = symbols("shapes")
    tablet.button("Triangle").click()
    expect(verdict(tablet)).to_have_text("Triangle")
    tablet.button("Clear").click()
    expect(tablet.page.get_by_text("Try one of these")).to_be_visible()
    tablet.button("Undo").click()
    tablet.saved().page.reload()
    expect(verdict(tablet)).to_have_text("Triangle")


def test_the_eraser_takes_one_stroke(symbols):
    tablet = symbols("shapes").draw(BOX, ink.ring((300, 600), 60))
    expect(verdict(tablet)).to_have_text("Circle")
    tablet.button("Eraser").click()
    tablet.draw(ink.line((300, 520), (300, 560)))
    expect(verdict(tablet)).to_have_text("Rectangle")


def test_each_map_symbol_can_be_chosen_and_has_its_code(symbols):
    tablet = symbols("coa").preload([*INFANTRY, *moved(INFANTRY[::2], 300, 300)])
    expect(verdict(tablet)).to_contain_text("Reconnaissance")
    tablet.page.locator("#symbols button").first.click()
    expect(verdict(tablet)).to_contain_text("SFGPUCI-")


def test_taught_sketches_are_recognised_and_other_ink_is_unknown(symbols):
    tablet = symbols("shapes").draw(RING)
    teach(tablet, "sun")
    tablet.page.wait_for_url("**/symbols/own-*/")
    tablet.saved().draw(VEE)
    expect(verdict(tablet)).to_contain_text("Unknown")
    teach(tablet, "<b>bird</b>")
    expect(tablet.button("<b>bird</b>")).to_be_visible()
    tablet.draw(*moved([VEE], 100, 50, 0.8))
    expect(verdict(tablet)).to_have_text("<b>bird</b>")


def test_uploaded_descriptions_explain_a_near_miss(visit, daphne):
    tablet = visit(f"{daphne.url}/vocabularies/")
    tablet.page.get_by_label("Descriptions").set_input_files(HOUSES)
    tablet.button("Upload").click()
    tablet.page.get_by_role("link", name="Draw", exact=True).click()
    tablet.saved().preload(ROOF_ADRIFT)
    expect(verdict(tablet)).to_contain_text("Near miss: House")
    expect(verdict(tablet)).to_contain_text("Constraint: Coincident")
    expect(tablet.page.get_by_role("list", name="Components").get_by_role("listitem")).to_have_text(
        ["Wallsrectangle, stroke 1", "Roofstroke 2"]
    )
    expect(tablet.page.locator(".guide")).to_contain_text("Parts: walls (a rectangle), roof.")


def test_a_description_has_a_picture_that_replaces_the_ink_when_tapped(symbols):
    tablet = symbols("houses").preload(ROOF_ADRIFT)
    tablet.button("What can I draw?").click()
    expect(tablet.button("Hotel").locator("path")).to_have_count(6)
    tablet.button("Hotel").click()
    expect(verdict(tablet)).to_have_text("Hotel")
    tablet.button("Undo").click()
    expect(verdict(tablet)).to_contain_text("Near miss: House")


def test_a_map_symbol_is_found_by_its_letters_and_drawn_beside_the_ink(symbols):
    tablet = symbols("coa").preload(INFANTRY)
    tablet.button("What can I draw?").click()
    tablet.page.get_by_role("searchbox").fill("lz")
    tablet.button("Landing zone").click()
    expect(verdict(tablet)).to_contain_text("Landing zone")
    expect(tablet.page.locator("#symbols button")).to_have_count(2)


def test_a_map_symbol_is_found_by_any_of_its_codes_or_its_initials(symbols):
    tablet = symbols("coa")
    for query, name in {"SHGAUCIZ---F---": "Infantry, mechanized", "TRP": "Target reference point"}.items():
        tablet.page.get_by_role("searchbox").fill(query)
        expect(tablet.page.get_by_role("button", name=name, exact=True)).to_be_visible()
        expect(tablet.button("Landing zone")).to_have_count(0)


def test_a_file_of_ink_is_opened_in_view_whatever_its_units(symbols, tmp_path):
    (tmp_path / "box.jsonl").write_bytes(jsonl((None, moved([BOX], 60_000, 50_000, 40))))
    tablet = symbols("shapes")
    tablet.page.get_by_label("A file of ink").set_input_files(tmp_path / "box.jsonl")
    expect(verdict(tablet)).to_have_text("Rectangle")
    size = tablet.page.locator("#canvas").bounding_box()
    tablet.until(lambda: tablet.painted((size["width"] / 2, size["height"] / 2), reach=200))


def test_ink_drawn_offline_is_read_when_the_connection_is_back(symbols):
    tablet = symbols("shapes")
    tablet.page.context.set_offline(True)
    expect(verdict(tablet.draw(BOX))).to_contain_text("when the connection is back")
    tablet.page.context.set_offline(False)
    expect(verdict(tablet)).to_have_text("Rectangle")
