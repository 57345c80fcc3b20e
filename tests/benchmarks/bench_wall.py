"""The wall's work in the browser, for 30 students and 300: `python -m tests.benchmarks.bench_wall`.

The benchmark plays the wall's socket, with simulated boards of 8 nodes and 12 edges, of which 50 change in each answer
while a student goes offline. The main thread's processor time is measured frame by frame, throttled four times.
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
    page.close()
    return {"while boards change": np.concatenate(answers), "while scrolling": np.concatenate(scrolling)}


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
        medians = []
        for size in SIZES:
            for name, times in measured(context, address, size).items():
                print(f"{name:24}{size:10}" + "".join(f"{np.percentile(times, at):10.1f}" for at in (50, 95, 100)))
                medians.append(np.median(times))
    sys.exit(bool(max(medians) > FRAME_MS) and "Missed: the median frame's work takes longer than a frame")


if __name__ == "__main__":
    main()
