"""The work of each server process on PostgreSQL and Redis, when one and when two share the same tablets. Linux only."""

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
    work, lost = [], 0
    with TemporaryDirectory() as folder, Cluster(folder) as cluster:
        for servers in (cluster.servers[:1], cluster.servers):
            with Room(*servers) as room:
                result = room.draw(options.tablets, options.strokes)
                lost += result.faults + room.lost()
            work.append(result.processor_ms_a_stroke.sum(axis=1))
            each = " and ".join(f"{sockets:.2f} + {engine:.2f}" for sockets, engine in result.processor_ms_a_stroke)
            slow = np.percentile(result.latencies_ms, 95)
            print(
                f"{len(servers)}: {each} ms (sockets + engine) for each of all strokes; 95th percentile {slow:.0f} ms"
            )
    share = work[1].max() / work[0][0]
    print(f"The busier of two processes does {share:.2f} of the work of one (bound {MOST_SHARE}). {lost} strokes lost.")
    if share > MOST_SHARE or lost:
        sys.exit("A bound is missed.")


if __name__ == "__main__":
    main()
