"""Time to read a simulated course-of-action symbol, against a ping: `python -m tests.benchmarks.bench_coa`."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from recognition.coa.canvas import CanvasReader, read_canvas
from recognition.coa.recognizer import CoaRecognizer
from tests.benchmarks.accuracy_coa import ON_A_CANVAS, SEED, is_ready
from tests.benchmarks.bench_shapes import milliseconds
from tests.benchmarks.coa import inking
from tests.benchmarks.sockets.measuring import round_trip
from tests.client import Visitor
from tests.daphne import Daphne

COUNT = 320
CANVASES = 10
DRAWN, DRAWN_CANVASES = 60, 5
"""How many symbols and canvases are also read after each of their strokes."""
PINGS = 100
PING_TIMES, FLOOR_MS = 30, 100


def median_ping():
    with TemporaryDirectory() as folder, Daphne(Path(folder)) as server:
        visitor = Visitor(server.url)
        with visitor.connect(visitor.board()) as socket:
            socket.state()
            return np.median([round_trip(socket, {"type": "ping", "n": 0}, 0.01) for _ in range(PINGS)])


def stroke_by_stroke(recognizer, inks):
    """The median and 95th percentile of reading after each stroke, as the Symbols page does."""
    times = []
    for ink in inks:
        reader = CanvasReader(recognizer)
        for count in range(1, len(ink) + 1):
            start = time.process_time()
            if not reader.read(ink[:count]):
                reader.recognize(ink[:count])
            times.append(1000 * (time.process_time() - start))
    return np.percentile(times, (50, 95))


def main():
    if not is_ready():
        return
    sketches, cascade = inking.simulate("entries", COUNT, SEED), CoaRecognizer()
    ping = median_ping()
    bound = max(PING_TIMES * ping, FLOOR_MS)
    print(f"A ping takes {ping:.2f} ms, so the bound is {bound:.0f} ms.\nSimulated sketches, CPU ms   median     95th")
    rng = np.random.default_rng(SEED)
    canvases = [inking.compose(sketches[i::CANVASES][:ON_A_CANVAS], rng)[0] for i in range(CANVASES)]
    inks = [sketch[3] for sketch in sketches]
    rows = {
        "cascade": milliseconds(cascade.recognize, inks),
        "cascade on a canvas": milliseconds(lambda ink: read_canvas(cascade, ink), inks),
        "geometry alone": milliseconds(CoaRecognizer(first_stage=None).recognize, inks),
        "one symbol, each stroke": stroke_by_stroke(cascade, inks[:DRAWN]),
        f"canvas of {ON_A_CANVAS}, each stroke": stroke_by_stroke(cascade, canvases[:DRAWN_CANVASES]),
        f"canvas of {ON_A_CANVAS}, afresh": milliseconds(lambda ink: read_canvas(cascade, ink), canvases),
    }
    for name, (median, slow) in rows.items():
        print(f"  {name:26}{median:9.1f}{slow:9.1f}")
    if rows["cascade on a canvas"][1] > bound:
        sys.exit("One symbol on a canvas is over the bound.")


if __name__ == "__main__":
    main()
