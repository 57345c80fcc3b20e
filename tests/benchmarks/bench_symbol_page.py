"""Pen-up to candidates on the Symbols page. The map symbols are simulated."""

import argparse
import json
import sys
import time

import numpy as np

from recognition.ink.files import read_samples
from tests.benchmarks.accuracy_coa import SEED, is_ready
from tests.benchmarks.coa import inking
from tests.benchmarks.sockets.measuring import PING, Table, compared, round_trip
from tests.client import Visitor, event, interpretation, stroke
from tests.shared import SHARED

PAUSE = 0.01
CANVAS_STROKES = 100
SPACING, SYMBOLS_A_ROW = 600, 5
TAUGHT = 10
SLOW_PINGS, CANVAS_TIMES = 30, 2


def draw(socket, ink, untimed=0):
    """Draws and clears some ink. Gives the milliseconds of a ping and of the stroke, for each after the `untimed`."""
    strokes = [stroke(points.tolist()) for points in ink]
    for each in strokes[:untimed]:
        socket.submit(each)
    times = [
        [round_trip(socket, message, PAUSE) for message in (PING, {"type": "event", "event": each})]
        for each in strokes[untimed:]
    ]
    socket.submit(event("erase", strokes=[each["id"] for each in strokes]))
    return np.array(times)


def on_a_grid(inks):
    """The strokes of as many symbols as it takes to reach CANVAS_STROKES."""
    canvas = []
    for number, ink in enumerate(inks):
        if len(canvas) < CANVAS_STROKES:
            corner = np.vstack(ink)[:, :2].min(axis=0) - SPACING * np.array(divmod(number, SYMBOLS_A_ROW))
            canvas += [points[:, :2] - corner for points in ink]
    return canvas


def measure(server, inks):
    """A ping's ms; a last stroke's median and 95th percentile in pings; a stroke on the canvas against itself alone."""
    visitor = Visitor(server.url)
    with visitor.connect(visitor.board("/symbols/coa/")) as socket:
        socket.state()
        socket.settle()
        canvas, alone, drawn = on_a_grid(inks), [], 0
        for ink in inks:
            alone.append(draw(socket, ink, untimed=0 if drawn < len(canvas) else len(ink) - 1))
            drawn += len(ink)
        half = len(canvas) // 2
        together = draw(socket, canvas, untimed=half)[:, 1]
    pings, strokes = np.vstack(alone).T
    ping = np.median(pings)
    finished = np.percentile([times[-1, 1] for times in alone], [50, 95]) / ping
    return ping, *finished, together.mean() / strokes[half : len(canvas)].mean()


def teach(visitor):
    """Milliseconds from teaching a new class until that sketch, drawn again, has it as its best candidate."""
    samples = {each.label: each for each in read_samples([SHARED / "ink/symbols/omniglot491-test.jsonl.gz"])}
    first, *others = [
        {"label": each.label, "strokes": [points.tolist() for points in each.strokes]}
        for each in list(samples.values())[: TAUGHT + 1]
    ]
    visitor.get("/symbols/coa/")  # for its cookies
    config = visitor.board(json.loads(visitor.post("/vocabularies/teach/", body=first | {"title": "Letters"}))["url"])
    with visitor.connect(config) as socket:
        socket.state()
        for lesson in others:
            start = time.perf_counter()
            visitor.post("/vocabularies/teach/", body=lesson | {"vocabulary": config["own"]})
            answer = interpretation(*socket.draw(*lesson["strokes"]))["answer"]
            yield 1000 * (time.perf_counter() - start)
            if answer["value"]["symbols"][0]["candidates"][0]["label"] != lesson["label"]:
                sys.exit(f"{lesson['label']} was taught, but not recognised.")
            socket.submit(event("erase", strokes=answer["strokes"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--symbols", type=int, default=40, help="how many to draw (%(default)s)")
    parser.add_argument("--release", action="store_true", help="also measure the last release")
    options = parser.parse_args()
    if not is_ready():
        return
    inks = [sketch[3] for sketch in inking.simulate("entries", options.symbols, SEED)]
    with compared(options.release) as servers, Table() as table:
        pings, medians, slow, canvas = zip(*(measure(server, inks) for server in servers), strict=True)
        table.row("A ping, ms", *pings)
        table.row("A map symbol's last stroke, median, pings", *medians)
        table.row("  95th percentile", *slow, most=SLOW_PINGS)
        table.row(f"The later half of a canvas of {CANVAS_STROKES} strokes, against alone", *canvas, most=CANVAS_TIMES)
        taught = [np.median(list(teach(Visitor(server.url)))) for server in servers]
        table.row("Teaching a class and drawing it again, median, ms", *taught)


if __name__ == "__main__":
    main()
