"""The page's work for a frame, on a blank board and a full one: `python -m tests.benchmarks.bench_canvas [THROTTLE]`.

The full page has 3,000 simulated strokes, all in view: a graph of 100 nodes, ink that the reader left as writing, and
notes. The benchmark plays the server, so only the browser is timed: its main thread's processor time from an input
event to the end of the frame that shows it, with the processor throttled four times and no graphics card.
"""

import math
import random
import sys
import tempfile
from collections import defaultdict

import numpy as np

from recognition.graphs.items import Edge, Kind, Node, Unread
from tests.benchmarks.played import FRAME_MS, PlayedPage, chromium
from tests.browser import ink
from tests.browser.tablet import PATIENCE_MS, Tablet
from tests.daphne import Daphne

STROKES, SIDE, APART = 3_000, 10, 220
BOUNDED = ("the pen moves", "panning", "panning far", "two fingers pan")
FAR, STRIDE = 1_000, 20
"""In pixels: a long pan, and how far it goes in a frame."""
PEN = {"colour": "#1668dc", "width": 3, "highlighter": False}


def full_page():
    """Events and items. Each node has a ring and a name, and each edge a line and a weight."""
    dice, events, items = random.Random(0), [], [Kind("kind", False, True)]

    def write(x, y, note=False, size=14):
        turns = np.linspace(0, dice.uniform(5, 12), 30)
        points = [
            [x + size * math.cos(turn), y + size * math.sin(1.7 * turn), n, 0.5 + 0.2 * math.sin(turn / 2)]
            for n, turn in enumerate(turns)
        ]
        kind = {"type": "note", "pen": PEN} if note else {"type": "stroke"}
        events.append({"id": f"s{len(events)}", "points": points, **kind})
        return (events[-1]["id"],)

    for index in range(SIDE**2):
        x, y = APART * (index % SIDE), APART * (index // SIDE)
        own = {"strokes": write(x, y, size=40), "text_strokes": write(x, y) + write(x, y)}
        items.append(Node(f"n:{index}", f"v{index}", x, y, 40, 40, order=index, **own))
        for step, (across, down) in ((1, (1, 0)), (SIDE, (0, 1))):
            if x * across + y * down:
                path = tuple((x - far * across, y - far * down) for far in (40, APART - 40))
                at = x - across * APART / 2 - down * 25, y - down * APART / 2 - across * 25
                ends, own = (f"n:{index}", f"n:{index - step}"), (write(*at), write(*at) + write(*at))
                items.append(Edge(f"e:{index}-{step}", *ends, False, dice.randint(10, 99), path, at, *own))
    while len(events) < STROKES:
        x, y = (dice.uniform(0, APART * (SIDE - 1)) for _ in "xy")
        is_note = dice.random() < 0.5
        word = sum((write(x + 25 * letter, y, is_note) for letter in range(4)), ())
        items += [] if is_note else [Unread(f"u:{word[0]}", word, x, y, note=True)]
    return events, items


class Session(PlayedPage):
    """A tablet whose socket is answered from here."""

    def __init__(self, browser, site, events, items):
        state = {"type": "state", "seq": 0, "events": events, "items": items, "more": False}
        super().__init__(browser, site, state, has_touch=True)
        self.work = defaultdict(list)
        self.tablet = Tablet(self.page, self.url).saved()
        self.settle(30)

    def settle(self, frames=1):
        for _ in range(frames):
            self.frame()

    def timed(self, name, action, *arguments):
        before = self.spent()
        action(*arguments)
        self.work[name].append(self.spent() - before)

    def mouse(self, kind, point, button="left", **more):
        buttons = 0 if kind == "mouseReleased" else {"left": 1, "right": 2, "none": 0}[button]
        event = {"type": kind, "x": point[0], "y": point[1], "button": button, "buttons": buttons, **more}
        self.devtools.send("Input.dispatchMouseEvent", event)

    def acknowledge(self, event):
        """Each stroke becomes a node, which also changes the matrix."""
        node = Node(f"n:{event['id']}", f"w{event['id'][:2]}", *event["points"][0][:2], 40, 40, strokes=(event["id"],))
        put = [node] if event["type"] == "stroke" else []
        self.send({"type": "ack", "id": event["id"], "put": put, "drop": []})
        self.settle(2)

    def draw(self, centre, what):
        first, *others = ink.ring(centre, 15)[::2]
        self.timed("pen-down", lambda: (self.mouse("mousePressed", first), self.settle()))
        for point in others:
            self.timed("the pen moves", self.mouse, "mouseMoved", point)
        self.timed(f"pen-up, {what}", lambda: (self.mouse("mouseReleased", others[-1]), self.settle()))
        self.timed(f"its ack, {what}", self.acknowledge, self.events.get(timeout=PATIENCE_MS / 1000))

    def sweep(self, name, start, button="left"):
        self.mouse("mousePressed", start, button)
        for step in range(40):
            at = start[0] + 150 * math.sin(step / 7), start[1] + 100 * math.sin(step / 5)
            self.timed(name, self.mouse, "mouseMoved", at, button)
        self.mouse("mouseReleased", at, button)

    def pan_far(self):
        """Takes the page far out of view, and times its way back, on which all of it has to be painted again."""
        self.mouse("mousePressed", (100, 400), "right")
        self.mouse("mouseMoved", (100 + FAR, 400), "right")
        self.settle(3)
        for across in reversed(range(0, FAR, STRIDE)):
            self.timed("panning far", self.mouse, "mouseMoved", (100 + across, 400), "right")
        self.mouse("mouseReleased", (100, 400), "right")
        self.settle(30)

    def fingers(self, name, spread):
        """Two fingers never quite keep their distance."""
        send = self.devtools.send
        for step in range(41):
            x, apart = 400 + 150 * math.sin(step / 14), 100 + spread * math.sin(step / 3)
            fingers = [{"id": id, "x": x + side * apart, "y": 400} for id, side in enumerate((-1, 1))]
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": fingers}
            self.timed(name, send, "Input.dispatchTouchEvent", touch)
        send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def run(self, throttle):
        self.throttle(throttle)
        for key, what in (("p", "graph"), ("2", "note")):
            self.page.keyboard.press(key)
            for column in range(4):
                self.draw((200 + 90 * column, 300 if what == "note" else 500), what)
        self.sweep("panning", (400, 400), "right")
        self.pan_far()
        self.fingers("two fingers pan", 6)
        self.fingers("pinching", 50)
        self.settle(60)
        self.page.keyboard.press("e")
        self.sweep("erasing", (400, 400))
        self.page.keyboard.press("s")
        self.tablet.draw(ink.ring((400, 300), 70)[::2], pointer="mouse")
        self.sweep("dragging", (457, 357))
        self.close()
        return self.work


def main():
    throttle = float(sys.argv[1]) if sys.argv[1:] else 4
    with tempfile.TemporaryDirectory() as folder, Daphne(folder) as server, chromium() as browser:
        blank, full = (Session(browser, server.url, *page).run(throttle) for page in (([], []), full_page()))
    print(f"Milliseconds of the page's work, throttled {throttle:g} times: median; 95th percentile")
    print(f"{'':16} {'blank':>12} {f'{STROKES:,} strokes':>14}")
    for name in full:
        cells = ("{:.1f}; {:.1f}".format(*np.percentile(work[name], (50, 95))) for work in (blank, full))
        print(f"{name:16} {next(cells):>12} {next(cells):>14}")
    late = [name for name in BOUNDED if np.percentile(full[name], 95) > FRAME_MS]
    return f"Longer than a frame: {', '.join(late)}." if late else None


if __name__ == "__main__":
    sys.exit(main())
