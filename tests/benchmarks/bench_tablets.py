"""The server's processor time for a stroke, and how many tablets it carries, against the last release. Linux only."""

import argparse
from functools import partial
from itertools import takewhile

import numpy as np

from tests.benchmarks.sockets.measuring import RELEASE, Table, compared
from tests.benchmarks.sockets.tablets import Room
from tests.shared import SHARED

TABLETS, STROKES = 80, 7
SIZES = [100, 125, 160, 200, 250, 320, 400, 500, 640, 800, 1_000, 1_280, 1_600]
"""Each is twice the third before it."""
RELEASE_GUESS, AIM = 320, 1_000
STROKES_A_SIZE = 3
WITHIN_MS = 100


def carries(room, size):
    result = room.draw(size, STROKES_A_SIZE)
    median, slow = np.percentile(result.latencies_ms, [50, 95])
    used = " + ".join(f"{ms:.2f}" for ms in result.processor_ms_a_stroke[0])
    costs = f"processor {used} ms, memory {room.servers[0].megabytes():.0f} MB"
    print(f"  {size} tablets: median {median:.0f} ms, 95th percentile {slow:.0f} ms, {costs}", flush=True)
    return slow <= WITHIN_MS and not result.faults


def most_carried(name, server, guess, enough):
    """Goes up from the guess, as far as `enough`, if that is carried, and else down. Also gives the strokes lost."""
    print(f"{name}:", flush=True)
    with Room(server) as room:
        if carries(room, guess):
            larger = (size for size in SIZES if guess < size <= enough)
            most = max(takewhile(partial(carries, room), larger), default=guess)
        else:
            most = next((size for size in reversed(SIZES) if size < guess and carries(room, size)), 0)
        return most, room.lost()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strokes", type=int, default=STROKES, help=f"for each of {TABLETS} tablets (%(default)s)")
    parser.add_argument("--up-to", type=int, default=AIM, help="tablets, past the bound (%(default)s); 0 for no crowd")
    options = parser.parse_args()
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    with compared(with_release=True) as (old, new), Table() as table:
        # Both at once, since a shared machine's speed changes from minute to minute.
        with Room(old, new, alike=2) as room:
            first = room.draw(2 * TABLETS, options.strokes)
            lost = first.faults + room.lost()
        old_ms, ms = 2 * first.processor_ms_a_stroke
        table.row(f"Processor ms for a stroke among {TABLETS} tablets", old_ms.sum(), ms.sum(), most=old_ms.sum() / 2)
        table.row("  in the sockets' process", old_ms[0], ms[0])
        table.row("  in the engine", old_ms[1], ms[1])
        if options.up_to:
            old_most, _ = most_carried(RELEASE, old, RELEASE_GUESS, SIZES[-1] // 2)
            old.kill()
            least = max(2 * old_most, SIZES[0])
            most, more_lost = most_carried("Today", new, least, options.up_to)
            table.row(f"Tablets with the 95th percentile within {WITHIN_MS} ms", old_most, most, least=least)
            lost += more_lost
        table.row("Strokes lost, or never answered", lost, most=0)


if __name__ == "__main__":
    main()
