"""Processor time to read simulated course-of-action symbols: `python -m tests.benchmarks.bench_coa`.

`bench_symbol_page` holds the same symbols to their bound in pings, through the socket.
"""

import sys
import time

import numpy as np

from recognition.coa.canvas import CanvasReader, read_canvas
from recognition.coa.recognizer import CoaRecognizer
from recognition.coa.warming import warm_up
from tests.benchmarks.accuracy_coa import SEED, is_ready
from tests.benchmarks.bench_symbol_page import CANVAS_STROKES, CANVAS_TIMES, on_a_grid
from tests.benchmarks.coa import inking

COUNT = 160


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def stroke_by_stroke(recognizer, ink, first=1):
    """The time of reading after each stroke, as the Symbols page does."""
    reader = CanvasReader(recognizer)
    reader.read(ink[: first - 1])
    return [milliseconds(reader.read, ink[:count]) for count in range(first, len(ink) + 1)]


def main():
    if not is_ready():
        return
    warm_up()
    inks = [sketch[3] for sketch in inking.simulate("entries", COUNT, SEED)]
    cascade, geometry = CoaRecognizer(), CoaRecognizer(first_stage=None)
    ways = {
        "One symbol": lambda ink: milliseconds(cascade.recognize, ink),
        "The same, by geometry alone": lambda ink: milliseconds(geometry.recognize, ink),
        "The same, through read_canvas": lambda ink: milliseconds(read_canvas, cascade, ink),
        "Its last stroke on a canvas": lambda ink: stroke_by_stroke(cascade, ink, len(ink))[0],
    }
    rows = dict(zip(ways, np.transpose([[way(ink) for way in ways.values()] for ink in inks]), strict=True))
    canvas, alone = on_a_grid(inks), []
    for ink in inks:
        alone += stroke_by_stroke(cascade, ink) if len(alone) < len(canvas) else []
    half = len(canvas) // 2
    together = stroke_by_stroke(cascade, canvas, half + 1)
    rows |= {f"The later strokes of a canvas of {CANVAS_STROKES}": together, "The same strokes, alone": alone[half:]}
    print(f"{'Simulated sketches, processor ms':42}{'median':>8}{'95th':>8}")
    for name, times in rows.items():
        print(f"{name:42}{np.median(times):8.1f}{np.percentile(times, 95):8.1f}")
    ratio = np.mean(together) / np.mean(alone[half:])
    print(f"A stroke on the canvas takes {ratio:.2f} times as long as alone, and the bound is {CANVAS_TIMES}.")
    if ratio > CANVAS_TIMES:
        sys.exit("That is over it.")


if __name__ == "__main__":
    main()
