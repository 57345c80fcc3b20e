"""A page driven as a user drives it, with input events that come through the browser itself."""

import time

import msgspec
from playwright.sync_api import expect

PATIENCE_MS = 90_000
INSECURE_HOST = "tablet.test"
SAMPLE_SECONDS = 0.008
HEAD_START_SECONDS = 3600
"""Chromium gives the time 0 to an event dated before its page was loaded."""
TILT = (25, -15)
TRIANGLE = [["", "7", "4"], ["7", "", "2"], ["4", "2", ""]]

COUNT_PIXELS = """(canvas, [x, y, reach]) => {
    const ratio = devicePixelRatio, side = 2 * reach * ratio;
    const { data } = canvas.getContext("2d").getImageData((x - reach) * ratio, (y - reach) * ratio, side, side);
    return data.filter((value, index) => index % 4 === 3 && value > 128).length;
}"""

SEND_EVENTS = """async (events) => {
    const { Sketch } = await import("/static/js/live/sketch.js");
    const sketch = new Sketch(JSON.parse(document.getElementById("config").textContent).socket);
    for (const event of events) sketch.add([event]);
    await sketch.flushed();
    sketch.close();
}"""

SHOW_ITEMS = """async (items) => {
    const { board } = await import("/static/js/pages/board.js");
    const { Items } = await import("/static/js/live/items.js");
    board.sketch.items = new Items(items);
    board.sketch.dispatchEvent(new Event("change"));
}"""


def pressure(index):
    return 0.25 + 0.125 * (index % 5)


class Tablet:
    """Events carry the times of a simulated hand, so a slow machine does not turn a quick tap into a late one."""

    def __init__(self, page, url):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        self.clock = time.time() + HEAD_START_SECONDS
        page.goto(url)

    @property
    def board_id(self):
        return self.page.evaluate("JSON.parse(document.getElementById('config').textContent).id")

    @property
    def status(self):
        return self.page.locator("#status")

    @property
    def cells(self):
        return self.page.get_by_role("table", name="Adjacency matrix").locator("tbody td")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def saved(self):
        expect(self.status).to_have_text("Saved")
        return self

    def shows_matrix(self, rows):
        expect(self.cells).to_have_text([cell for row in rows for cell in row])

    def until(self, condition):
        """Waits, frame by frame, for something that no locator can express."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while True:
            self.page.evaluate("new Promise(requestAnimationFrame)")
            if condition():
                return
            assert time.monotonic() < deadline, "It never happened"

    def painted(self, point, reach=6):
        """How many pixels round a point of the canvas have paint on them."""
        return self.page.locator("#canvas").evaluate(COUNT_PIXELS, [*point, reach])

    def rest(self, seconds=5):
        self.clock += seconds

    def draw(self, *strokes, on="#canvas", pointer="pen", lift=True):
        left, top = self._corner(on)
        for stroke in strokes:
            kinds = ["mousePressed"] + ["mouseMoved"] * (len(stroke) - 1)
            for index, (kind, (x, y)) in enumerate(zip(kinds, stroke, strict=True)):
                self._pointer(kind, left + x, top + y, pointer, buttons=1, force=pressure(index))
            if lift:
                self._pointer("mouseReleased", left + x, top + y, pointer, buttons=0, force=0)
            self.rest(0.2)
        return self

    def lift(self, point):
        """Ends a stroke that was drawn with `lift=False`."""
        left, top = self._corner("#canvas")
        self._pointer("mouseReleased", left + point[0], top + point[1], "pen", buttons=0, force=0)

    def tap(self, point, pointer="pen"):
        """A deliberate tap, well after any writing."""
        self.saved().rest()
        self.draw([point], pointer=pointer)

    def double_tap(self, control):
        box = control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for count in (1, 2):
            self._pointer("mousePressed", x, y, "pen", buttons=1, force=pressure(0), clickCount=count)
            self._pointer("mouseReleased", x, y, "pen", buttons=0, force=0, clickCount=count)
            self.rest(0.15)
        return self

    def touch(self, *fingers, end="touchEnd"):
        """Moves fingers together, each along its own stroke."""
        left, top = self._corner("#canvas")
        for index, points in enumerate(zip(*fingers, strict=True)):
            touches = [{"id": finger, "x": left + x, "y": top + y} for finger, (x, y) in enumerate(points)]
            self._send("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart", touchPoints=touches)
        if end:
            self._send("Input.dispatchTouchEvent", type=end, touchPoints=[])

    def preload(self, strokes):
        """Puts strokes on the board as another tab would, which is much quicker than drawing them."""
        return self.send([{"type": "stroke", "points": points} for points in strokes])

    def send(self, events):
        self.page.evaluate(SEND_EVENTS, events)
        return self

    def pretend(self, items):
        """Has the page show an interpretation that the server never made."""
        self.page.evaluate(SHOW_ITEMS, msgspec.to_builtins(items))
        return self

    def _corner(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"], box["y"]

    def _pointer(self, kind, x, y, pointer, **state):
        tilt = dict(zip(("tiltX", "tiltY"), TILT, strict=True)) if pointer == "pen" else {}
        self._send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", pointerType=pointer, **tilt, **state)

    def _send(self, method, **parameters):
        self.rest(SAMPLE_SECONDS)
        self.devtools.send(method, {**parameters, "timestamp": self.clock})
