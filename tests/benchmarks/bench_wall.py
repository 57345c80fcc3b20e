"""The wall's work in the browser, for 30 students and 300: `python -m tests.benchmarks.bench_wall`.

The benchmark plays the wall's socket, with simulated boards of 8 nodes and 12 edges, of which 50 change in each answer
while a student goes offline. The main thread's processor time is measured frame by frame, throttled four times.
Scrolling by hand does not wait for that thread, so the time between the frames drawn during a swipe is measured too.
"""

import json
import random
import shutil
import sys
from itertools import combinations

import msgspec
import numpy as np
from playwright.sync_api import sync_playwright

from recognition.graphs.items import Kind
from tests.benchmarks.sockets.measuring import today
from tests.browser.conftest import FLAGS
from tests.classes import create_teacher, start_class
from tests.graphs import make_graph

SIZES, THROTTLE, ROUNDS, FRAMES, SCROLL = (30, 300), 4, 6, 12, 40
CHANGING = 50
"""Boards in one answer, which is the most that the server sends."""
IS_PAINTED = "tile => tile.getContext('2d').getImageData(0, 0, tile.width, tile.height).data.some(Boolean)"
FRAME_MS = 1000 / 60


def board(dice):
    graph = make_graph([(*ends, dice.randint(1, 9)) for ends in dice.sample(list(combinations("ABCDEFGH", 2)), 12)])
    items = msgspec.to_builtins([*graph.nodes, *graph.edges, Kind("kind", False, True)])
    return {"put": items, "drop": [], "ink": {}, "notes": []}


def swiped(page, devtools):
    """Milliseconds between the frames that are drawn during a touchpad's swipe from the top to the bottom."""
    browser, distance = page.context.browser, page.evaluate("scrollTo(0, 0), document.body.scrollHeight - innerHeight")
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.frame"])
    swipe = {"x": 600, "y": 700, "yDistance": -distance, "speed": SCROLL * 60, "gestureSourceType": "mouse"}
    devtools.send("Input.synthesizeScrollGesture", swipe)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    assert page.evaluate("scrollY") > distance / 2, "The wall did not scroll"
    return np.diff(sorted(each["ts"] for each in events if each["name"] == "DrawFrame")) / 1000


def measured(context, address, size):
    """Milliseconds for each frame: after an answer of the server, and while scrolling."""
    page, sockets, dice = context.new_page(), [], random.Random(0)
    page.route_web_socket("**/wall/", lambda socket: (sockets.append(socket), socket.on_message(pong(socket))))
    page.goto(address)
    devtools = context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def answer(round, boards):
        seat = {"marks": [], "correct": None, "answered": False}
        seats = [
            {"id": n + 1, "nickname": f"S{n}", "board": f"b{n}", "online": n != round, **seat} for n in range(size)
        ]
        changes = {f"b{n}": board(dice) for n in boards}
        sockets[-1].send(json.dumps({"type": "wall", "state": None, "seats": seats, "boards": changes}))

    def spent():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def frames(scroll, first=lambda: None):
        marks = [spent()]
        first()
        for _ in range(FRAMES):
            page.evaluate("(y) => (scrollBy(0, y), new Promise(requestAnimationFrame))", scroll)
            marks.append(spent())
        return np.diff(marks)

    while not sockets:
        frames(0)
    answer(-1, range(size))
    for _ in range(ROUNDS):
        frames(0)
    assert page.locator("#tiles canvas").first.evaluate(IS_PAINTED), "The wall does not show the boards"
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    changing = min(size, CHANGING)
    answers = [frames(0, lambda n=n: answer(n, dice.sample(range(size), changing))) for n in range(ROUNDS)]
    scrolling = [frames(SCROLL) for _ in range(ROUNDS)]
    times = {"work, boards changing": np.concatenate(answers), "work, scrolling": np.concatenate(scrolling)}
    if size == max(SIZES):
        times["between frames, a swipe"] = swiped(page, devtools)
    page.close()
    return times


def pong(socket):
    def receive(text):
        if (message := json.loads(text))["type"] == "ping":
            socket.send(json.dumps(message | {"type": "pong"}))

    return receive


def main():
    with today() as server, sync_playwright() as playwright:
        teacher = create_teacher(server)
        address = f"{server.url}{start_class(teacher)[0]}wall/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=FLAGS)
        context = browser.new_context(viewport={"width": 1180, "height": 820})
        context.add_cookies([{"name": each.name, "value": each.value, "url": server.url} for each in teacher.jar])
        print(f"{'A frame, in ms':24}{'Students':>10}{'Median':>10}{'95th':>10}{'Longest':>10}")
        slow = []
        for size in SIZES:
            for name, times in measured(context, address, size).items():
                print(f"{name:24}{size:10}" + "".join(f"{np.percentile(times, at):10.1f}" for at in (50, 95, 100)))
                slow.append(np.percentile(times, 95))
    sys.exit(bool(max(slow) > FRAME_MS) and "Missed: the 95th percentile of a frame's work is over a frame")


if __name__ == "__main__":
    main()
