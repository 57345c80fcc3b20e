"""The server's processor time for a stroke, and how many tablets it carries, against the last release. Linux only."""

import argparse
from functools import partial
from itertools import takewhile

import numpy as np

from tests.benchmarks.sockets.measuring import Table, released, today
from tests.benchmarks.sockets.tablets import Room
from tests.shared import SHARED

TABLETS, STROKES = 80, 7
SIZES = [100, 125, 160, 200, 250, 320, 400, 500, 640, 800, 1_000, 1_280, 1_600]
"""Each is twice the third before it."""
RELEASE_GUESS = 320
STROKES_A_SIZE = 3
WITHIN_MS = 100


def carries(room, size):
    result = room.draw(size, STROKES_A_SIZE)
    median, slow = np.percentile(result.latencies_ms, [50, 95])
    used = " + ".join(f"{ms:.2f}" for ms in result.processor_ms_a_stroke[0])
    print(f"  {size} tablets: median {median:.0f} ms, 95th percentile {slow:.0f} ms, processor {used} ms", flush=True)
    return slow <= WITHIN_MS and not result.faults


def most_carried(room, guess):
    """Goes up from the guess if that is carried, and else down."""
    if carries(room, guess):
        return max(takewhile(partial(carries, room), (size for size in SIZES if size > guess)), default=guess)
    return next((size for size in reversed(SIZES) if size < guess and carries(room, size)), 0)


def measure(start, strokes, guess):
    """The processor's milliseconds a stroke, for the sockets and the engine; the most tablets; the strokes lost."""
    print(f"{start.__name__.capitalize()}:", flush=True)
    with start() as server, Room(server) as room:
        first = room.draw(TABLETS, strokes)
        return first.processor_ms_a_stroke[0], guess and most_carried(room, guess), first.faults + room.lost()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strokes", type=int, default=STROKES, help=f"for each of {TABLETS} tablets (%(default)s)")
    parser.add_argument("--no-crowd", action="store_true", help="do not look for the most tablets")
    options = parser.parse_args()
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    old_ms, old_carried, old_lost = measure(released, options.strokes, 0 if options.no_crowd else RELEASE_GUESS)
    ms, carried, lost = measure(today, options.strokes, 2 * old_carried)
    with Table() as table:
        table.row(f"Processor ms for a stroke among {TABLETS} tablets", old_ms.sum(), ms.sum(), most=old_ms.sum() / 2)
        table.row("  in the sockets' process", old_ms[0], ms[0])
        table.row("  in the engine", old_ms[1], ms[1])
        if not options.no_crowd:
            least = max(2 * old_carried, SIZES[0])
            table.row(f"Tablets with the 95th percentile within {WITHIN_MS} ms", old_carried, carried, least=least)
        table.row("Strokes lost, or never answered", old_lost, lost, most=0)


if __name__ == "__main__":
    main()
