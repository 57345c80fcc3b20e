"""Pens, fingers, palms and mice."""

import pytest
from playwright.sync_api import expect

from tests.browser import ink
from tests.browser.tablet import TILT, pressure

STROKE = ink.line((100, 100), (220, 160))

# DevTools can send neither an eraser end nor bare altitude and azimuth angles, so these are made in the page.
SYNTHETIC_STROKE = """(canvas, [points, details, last]) => {
    canvas.setPointerCapture = () => {};
    const { left, top } = canvas.getBoundingClientRect();
    const send = (type, [x, y]) => {
        const event = new PointerEvent(type, { pointerId: 9, pointerType: "pen", clientX: left + x, clientY: top + y });
        for (const [name, value] of Object.entries(details)) Object.defineProperty(event, name, { value });
        canvas.dispatchEvent(event);
    };
    points.forEach((point, index) => send(index ? "pointermove" : "pointerdown", point));
    send(last, points.at(-1));
}"""


def synthetic_stroke(tablet, points, last="pointerup", **details):
    tablet.page.locator("#canvas").evaluate(SYNTHETIC_STROKE, [points, details, last])


def stored(tablet, daphne):
    return daphne.events(tablet.saved().board_id)


def test_a_pen_stroke_is_stored_with_its_times_pressure_and_tilt(tablet, daphne):
    [stroke] = stored(tablet.draw(STROKE), daphne)
    x, y, times, pressures, tilt_x, tilt_y = zip(*stroke["points"], strict=True)
    assert stroke["pointer"] == "pen"
    assert list(zip(x, y, strict=True)) == STROKE
    assert [time - times[0] for time in times] == pytest.approx([8 * index for index in range(len(STROKE))], abs=1)
    assert list(pressures) == [pressure(index) for index in range(len(STROKE))]
    assert set(zip(tilt_x, tilt_y, strict=True)) == {TILT}


def test_harder_pressure_paints_a_wider_line_and_none_still_paints(tablet):
    synthetic_stroke(tablet, ink.line((100, 100.5), (200, 100.5)), pressure=0)
    synthetic_stroke(tablet, ink.line((100, 300.5), (200, 300.5)), pressure=1)
    tablet.until(lambda: tablet.painted((150, 300), 3) > 2 * tablet.painted((150, 100), 3) > 0)


def test_altitude_and_azimuth_are_stored_as_tilt(tablet, daphne):
    synthetic_stroke(tablet, STROKE, altitudeAngle=1.0472, azimuthAngle=0)
    assert stored(tablet, daphne)[0]["points"][0][4:] == [30, 0]


def test_a_stroke_too_long_for_one_event_goes_on_in_the_next(tablet, daphne):
    synthetic_stroke(tablet, ink.line((100, 100), (600, 100), steps=10_500))
    assert [len(stroke["points"]) for stroke in stored(tablet, daphne)] == [10_000, 502]


def test_cancelled_pen_ink_is_kept(tablet, daphne):
    synthetic_stroke(tablet, STROKE, last="pointercancel")
    assert len(stored(tablet, daphne)[0]["points"]) == len(STROKE)


def test_a_cancelled_touch_is_dropped_and_the_next_one_draws(tablet, daphne):
    tablet.touch(ink.line((300, 100), (400, 100)), end="touchCancel")
    tablet.touch(STROKE)
    assert [(stroke["pointer"], stroke["points"][0][0]) for stroke in stored(tablet, daphne)] == [("touch", 100)]


def test_a_palm_that_lands_before_the_pen_leaves_no_ink(tablet, daphne):
    tablet.touch(ink.line((300, 300), (340, 330)), end=None)
    tablet.draw(STROKE)
    assert [stroke["pointer"] for stroke in stored(tablet, daphne)] == ["pen"]


def test_after_a_pen_a_finger_pans_until_the_toggle_lets_it_draw(tablet, daphne):
    finger = tablet.button("Draw with a finger")
    tablet.draw(STROKE).rest()
    expect(finger).to_have_attribute("aria-pressed", "false")
    tablet.touch(ink.line((300, 300), (300, 420)))
    finger.click()
    tablet.touch(ink.line((400, 400), (500, 400)))
    _, touched = stored(tablet, daphne)
    assert (touched["pointer"], touched["points"][0][:2]) == ("touch", [400, 280])


def test_a_hovering_pen_takes_back_the_palms_ink(tablet, daphne):
    tablet.touch(ink.line((300, 300), (340, 330)), end=None)
    tablet.devtools.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": 200, "y": 200, "pointerType": "pen"})
    tablet.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert [stroke["pointer"] for stroke in stored(tablet.draw(STROKE), daphne)] == ["pen"]


def test_the_pen_is_remembered_after_a_reload_until_the_finger_is_chosen(tablet):
    finger = tablet.button("Draw with a finger")
    tablet.draw(STROKE).saved().page.reload()
    expect(finger).to_have_attribute("aria-pressed", "false")
    finger.click()
    tablet.page.reload()
    expect(tablet.saved().button("Draw with a finger")).to_have_attribute("aria-pressed", "true")


def test_a_pinch_zooms_and_draws_nothing(tablet, daphne):
    tablet.touch(ink.line((250, 200), (200, 200)), ink.line((350, 200), (400, 200)))
    [stroke] = stored(tablet.draw(STROKE), daphne)
    assert stroke["points"][-1][0] - stroke["points"][0][0] == pytest.approx(60, abs=0.1)


def test_two_fingers_that_drift_apart_while_panning_keep_the_scale(tablet):
    tablet.touch(ink.line((200, 300), (300, 400), steps=10), ink.line((350, 300), (470, 400), steps=10))
    view = tablet.page.evaluate('async () => (await import("/static/js/pages/board.js")).board.surface.view')
    assert view == {"scale": 1, "x": 110, "y": 100}


def test_the_wheel_zooms_about_the_pointer(tablet):
    tablet.draw(ink.line((100, 200), (200, 200)), pointer="mouse").saved()
    tablet.page.mouse.move(*(tablet.page.locator("#canvas").bounding_box()[axis] + 200 for axis in "xy"))
    tablet.page.mouse.wheel(0, -400)
    tablet.until(lambda: tablet.painted((40, 200)) and tablet.painted((196, 200)))


@pytest.mark.parametrize(("button", "buttons"), [(5, 32), (2, 2), (0, 3)])
def test_the_eraser_end_of_a_pen_erases_and_so_does_its_barrel_button(tablet, daphne, button, buttons):
    tablet.draw(STROKE).saved()
    synthetic_stroke(tablet, ink.line((160, 90), (160, 170)), button=button, buttons=buttons)
    stroke, erase = stored(tablet, daphne)
    assert (erase["type"], erase["strokes"]) == ("erase", [stroke["id"]])


def test_turning_the_tablet_keeps_the_drawing_at_full_resolution(visit, daphne):
    tablet = visit(daphne.url, device_scale_factor=2).draw(STROKE).saved()
    tablet.page.set_viewport_size({"width": 820, "height": 1180})
    canvas, panel = tablet.page.locator("#canvas"), tablet.page.get_by_role("region", name="Results")
    tablet.until(lambda: canvas.evaluate("canvas => canvas.width") == 2 * canvas.bounding_box()["width"])
    assert tablet.painted((160, 130))
    assert panel.bounding_box()["y"] >= canvas.bounding_box()["y"] + canvas.bounding_box()["height"] - 1
