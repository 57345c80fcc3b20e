"""A server process's work on PostgreSQL and Redis, where one and where two carry the same tablets. Linux only."""

import argparse
import sys
from tempfile import TemporaryDirectory

import numpy as np

from tests.benchmarks.sockets.tablets import Room
from tests.services import Cluster, installed
from tests.shared import SHARED

MOST_SHARE = 0.6
"""Half, and what a process spends whatever its load."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tablets", type=int, default=160)
    parser.add_argument("--strokes", type=int, default=5, help="for each tablet")
    options = parser.parse_args()
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    if not installed():
        return print("Skipped: PostgreSQL and Redis are not installed (.ci/install postgres redis-server).")
    # All at once, since a machine that is less busy takes longer over the same work.
    with (
        TemporaryDirectory() as folder,
        Cluster(folder, ("alone", "first", "second")) as (alone, first, second),
        Room(alone, first, alone, second, alike=2) as room,
    ):
        result = room.draw(2 * options.tablets, options.strokes)
        lost = result.faults + room.lost()
    one, *two = work = 2 * result.processor_ms_a_stroke[[0, 1, 3]]
    for name, (sockets, engine) in zip(("One alone", "The first of two", "The second"), work, strict=True):
        print(f"{name}: {sockets:.2f} + {engine:.2f} ms (sockets + engine) for each of all strokes")
    print(f"The 95th percentile is {np.percentile(result.latencies_ms, 95):.0f} ms.")
    share = max(map(sum, two)) / sum(one)
    print(f"The busier of two processes does {share:.2f} of the work of one (bound {MOST_SHARE}). {lost} strokes lost.")
    if share > MOST_SHARE or lost:
        sys.exit("A bound is missed.")


if __name__ == "__main__":
    main()
