"""Starting each algorithm on 200 nodes, and holding a key down: `python -m tests.benchmarks.bench_stepping`.

Times are processor time, so they hold on a busy machine: the server's process, and the page's main thread.
"""

import random
import shutil
import sys
import tempfile

from playwright.sync_api import sync_playwright

from recognition.graphs.algorithms.run import ALGORITHMS
from tests.benchmarks.sockets.measuring import processor_seconds
from tests.browser.conftest import FLAGS
from tests.browser.tablet import PATIENCE_MS, Tablet
from tests.daphne import Daphne

COLUMNS, ROWS, SPACING = 20, 10, 150
STEPS = 30
START_SECONDS = 1.0
KEY_REPEAT_MS = 1000 / 30
WORD = "ab" * 20

START = """async ([panel, word]) => {
    const { applyOptions, board, player } = await import("/static/js/pages/board.js");
    const { nodes } = board.graph;
    applyOptions({ panel: "matrix" });
    player.resume({ source: nodes[0].id, target: nodes.at(-1).id, word });
    applyOptions({ panel });
    const refusal = document.getElementById("run-error");
    while (!player.run && refusal.hidden) await new Promise((go) => setTimeout(go, 50));
    if (!player.run) throw new Error(refusal.textContent);
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    return player.run.steps.length;
}"""
HOLD = """async (count) => {
    for (let step = 0; step < count; step++) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", repeat: true, bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
}"""


def grid():
    """Each node has arrows to the next in its row, its column and its diagonal."""
    rng, places = random.Random(0), [(x, y) for y in range(ROWS) for x in range(COLUMNS)]
    nodes = [{"label": str(number), "x": x * SPACING, "y": y * SPACING} for number, (x, y) in enumerate(places)]
    ways = [(place, (place[0] + dx, place[1] + dy)) for place in places for dx, dy in ((1, 0), (0, 1), (1, 1))]
    edges = [
        {"source": places.index(start), "target": places.index(end), "directed": True, "weight": rng.randint(1, 99)}
        for start, end in ways
        if end in places
    ]
    return {"type": "place", "nodes": nodes, "edges": edges}


def as_automaton(place):
    edges = [edge | {"weight": None, "text": "ab"[edge["weight"] % 2] + ",a"} for edge in place["edges"]]
    return place | {"nodes": [place["nodes"][0] | {"start": True}, *place["nodes"][1:]], "edges": edges}


def page_seconds(tablet):
    metrics = tablet.devtools.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def board_with(browser, server, place):
    context = browser.new_context(viewport={"width": 1180, "height": 820})
    context.set_default_timeout(PATIENCE_MS)
    tablet = Tablet(context.new_page(), server.url).saved().send([place])
    tablet.page.get_by_text(f"{len(place['edges'])} edges").wait_for()
    tablet.button("Fit the drawing").click()
    tablet.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    return tablet


def measure(tablet, server, name):
    """The seconds to start, and the milliseconds for each of a run's last steps, which have the most behind them."""
    before = processor_seconds(server)[0] + page_seconds(tablet)
    steps = tablet.page.evaluate(START, [name, WORD])
    start, held = processor_seconds(server)[0] + page_seconds(tablet) - before, min(STEPS, steps - 1)
    tablet.page.locator("#step").fill(str(steps - 1 - held))
    before = page_seconds(tablet)
    tablet.page.evaluate(HOLD, held)
    each = 1000 * (page_seconds(tablet) - before) / held
    assert tablet.page.locator("#run-count").text_content() == f"{steps} / {steps}"
    print(f"{name:15} {steps:5} steps  starts in {start:4.2f} s  {each:5.1f} ms a step", flush=True)
    return start <= START_SECONDS and each <= KEY_REPEAT_MS


def main():
    place, names = grid(), sys.argv[1:] or ALGORITHMS
    print(f"{len(place['nodes'])} nodes, {len(place['edges'])} arrows. A held key repeats every {KEY_REPEAT_MS:.0f} ms")
    with tempfile.TemporaryDirectory() as folder, Daphne(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=FLAGS)
        tablet = board_with(browser, server, place)
        within = [measure(tablet, server, name) for name in names if name != "accepts"]
        if "accepts" in names:
            within.append(measure(board_with(browser, server, as_automaton(place)), server, "accepts"))
    return None if all(within) else "A run started or stepped more slowly than its bound."


if __name__ == "__main__":
    sys.exit(main())
