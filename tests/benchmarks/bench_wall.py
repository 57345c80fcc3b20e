"""The wall's work in the browser, for 30 students and 300: `python -m tests.benchmarks.bench_wall`.

The benchmark plays the wall's socket, with simulated boards of 8 nodes and 12 edges, of which 50 change in each answer
while a student goes offline. The main thread's processor time is measured frame by frame, throttled four times.
Scrolling by hand does not wait for that thread, so the time between the frames drawn during a swipe is measured too.
"""

import json
import random
import sys
import time
from itertools import combinations

import numpy as np

from recognition.graphs.items import Kind
from tests.benchmarks.played import FRAME_MS, PlayedPage, chromium
from tests.benchmarks.sockets.measuring import today
from tests.browser.wall import SHOWN_BOARDS
from tests.classes import create_teacher, start_class
from tests.graphs import make_graph

SIZES, THROTTLE, ROUNDS, FRAMES, SCROLL = (30, 300), 4, 6, 12, 40
PATIENCE_SECONDS = 30
CHANGING = 50
"""Boards in one answer, which is the most that the server sends."""
SKIPPED_MS = 1.5 * FRAME_MS
"""Frames are drawn a whole number of frames apart, give or take some jitter, so a longer gap has skipped one."""


def board(dice):
    graph = make_graph([(*ends, dice.randint(1, 9)) for ends in dice.sample(list(combinations("ABCDEFGH", 2)), 12)])
    return {"put": [*graph.nodes, *graph.edges, Kind("kind", False, True)], "drop": [], "ink": {}, "notes": []}


def answer(dice, size, offline, boards):
    seat = {"marks": [], "correct": None, "answered": False}
    seats = [{"id": n + 1, "nickname": f"S{n}", "board": f"b{n}", "online": n != offline, **seat} for n in range(size)]
    return {"type": "wall", "state": None, "seats": seats, "boards": {f"b{n}": board(dice) for n in boards}}


def swiped(page, devtools):
    """Milliseconds between the frames that are drawn during a touchpad's swipe from the top to the bottom."""
    browser, distance = page.context.browser, page.evaluate("scrollTo(0, 0), document.body.scrollHeight - innerHeight")
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.frame"])
    swipe = {"x": 600, "y": 700, "yDistance": -distance, "speed": SCROLL * 60, "gestureSourceType": "mouse"}
    devtools.send("Input.synthesizeScrollGesture", swipe)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    assert page.evaluate("scrollY") > distance / 2, "The wall did not scroll"
    return np.diff(sorted(each["ts"] for each in events if each["name"] == "DrawFrame")) / 1000


def measured(browser, site, path, cookies, size):
    """Milliseconds for each frame: after an answer of the server, and while scrolling."""
    dice = random.Random(0)
    wall = PlayedPage(browser, site, answer(dice, size, None, range(size)))
    wall.page.context.add_cookies(cookies)
    wall.page.goto(wall.url + path)

    def shown():
        """Waits until every tile in view has a board."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (boards := wall.page.evaluate(SHOWN_BOARDS)) or not all(boards.values()):
            assert time.monotonic() < deadline, "The wall does not show the boards"
            wall.frame()
        return boards

    def frames(script="", message=None):
        marks = [wall.spent()]
        if message:
            wall.send(message)
        for _ in range(FRAMES):
            wall.frame(script)
            marks.append(wall.spent())
        return np.diff(marks)

    first = shown()
    frames()
    answers = [answer(dice, size, n, dice.sample(range(size), min(size, CHANGING))) for n in range(ROUNDS)]
    wall.throttle(THROTTLE)
    times = {"work, boards changing": np.concatenate([frames(message=each) for each in answers])}
    assert shown() != first, "The boards did not change"
    times["work, scrolling"] = np.concatenate([frames(f"scrollBy(0, {SCROLL})") for _ in range(ROUNDS)])
    shown()
    if size == max(SIZES):
        times["between frames, a swipe"] = swiped(wall.page, wall.devtools)
    wall.close()
    return times


def main():
    with today() as server, chromium() as browser:
        teacher = create_teacher(server)
        path = f"{start_class(teacher)[0]}wall/"
        cookies = [{"name": each.name, "value": each.value, "url": server.url} for each in teacher.jar]
        print(f"{'A frame, in ms':24}{'Students':>10}{'Median':>10}{'95th':>10}{'Longest':>10}")
        slow = []
        for size in SIZES:
            for name, times in measured(browser, server.url, path, cookies, size).items():
                print(f"{name:24}{size:10}" + "".join(f"{np.percentile(times, at):10.1f}" for at in (50, 95, 100)))
                if np.percentile(times, 95) > (FRAME_MS if name.startswith("work") else SKIPPED_MS):
                    slow.append(f"{name} ({size})")
    sys.exit(f"Longer than a frame: {'; '.join(slow)}." if slow else None)


if __name__ == "__main__":
    main()
