"""The server's processor time for a stroke, and how many tablets it carries, against the last release. Linux only."""

import argparse

import numpy as np

from tests.benchmarks.sockets.measuring import Table, released, today
from tests.benchmarks.sockets.tablets import Room

TABLETS, STROKES = 80, 7
SIZES = [125, 160, 200, 250, 320, 400, 500, 640, 800, 1_000, 1_280]
"""Each is twice the third before it."""
STROKES_A_SIZE = 3
WITHIN_MS = 100


def measure(start, sizes):
    """The processor's milliseconds a stroke, for the sockets and the engine, and the most tablets that are carried."""
    with start() as server, Room(server) as room:
        first, carried = room.draw(TABLETS, STROKES), TABLETS
        for size in sizes:
            result = room.draw(size, STROKES_A_SIZE)
            median, slow = np.percentile(result.latencies_ms, [50, 95])
            print(
                f"  {start.__name__}, {size} tablets: median {median:.0f} ms, 95th percentile {slow:.0f} ms", flush=True
            )
            if slow > WITHIN_MS or result.faults:
                break
            carried = size
        return first.processor_ms_a_stroke[0], carried, first.faults + room.lost()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most", type=int, default=1_000, help="the most tablets to try (%(default)s)")
    most = parser.parse_args().most
    sizes = [size for size in SIZES if size <= most]
    old_ms, old_carried, old_lost = measure(released, sizes)
    ms, carried, lost = measure(today, [size for size in sizes if size >= old_carried])
    with Table() as table:
        table.row(f"Processor ms for a stroke among {TABLETS} tablets", old_ms.sum(), ms.sum(), most=old_ms.sum() / 2)
        table.row("  in the sockets' process", old_ms[0], ms[0])
        table.row("  in the engine", old_ms[1], ms[1])
        if sizes:
            table.row(
                f"Tablets with the 95th percentile within {WITHIN_MS} ms", old_carried, carried, least=2 * old_carried
            )
        table.row("Strokes lost", old_lost, lost, most=0)


if __name__ == "__main__":
    main()
