"""A class drawing at once on one Daphne with SQLite, while its teacher watches the wall.

Each student replays composed graphs from ../shared/ink/graphs/classroom. The clients run on the server's machine.
"""

import argparse
import asyncio
import gc
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np

from tests.benchmarks.sockets import students as clients
from tests.benchmarks.sockets.measuring import today
from tests.benchmarks.sockets.students import inks
from tests.classes import create_teacher, join, start_class
from tests.client import Visitor
from tests.shared import SHARED

TIMES_ALONE, MAX_MB = 4, 600
GRAPHS_EACH = 3
CONNECTING_SECONDS_EACH = 0.03
STAGGER_SECONDS = 2
HEADER = "students  strokes  median ms  95th ms  errors  lost  peak MB  wall kB/s  clients late, 95th ms"


class Outcome(NamedTuple):
    p95_ms: float
    faults: int
    peak_mb: float


@cache
def graph(index):
    return list(clients.at_pen_rate(inks()[index]))


def enrol(server, home, code, nickname):
    visitor = Visitor(server.url)
    join(visitor, code, nickname)
    return visitor, visitor.board(f"{home}work/")


async def draw(server, teacher, home, students, troublemaker, seconds):
    scripts = [
        [graph((index + 40 * turn) % len(inks())) for turn in range(GRAPHS_EACH)] for index in range(len(students))
    ]
    gc.freeze()  # or a collection in this process would count against the server
    tally, offsets = clients.Tally(), random.Random(0)
    start = time.perf_counter() + 1 + CONNECTING_SECONDS_EACH * len(students)
    end = start + STAGGER_SECONDS + seconds
    jobs = [clients.wall(teacher, home, end, tally)]
    for (visitor, config), script in zip(students, scripts, strict=True):
        jobs.append(clients.student(visitor, config, script, start + offsets.uniform(0, STAGGER_SECONDS), end, tally))
    if troublemaker:
        visitor, config = troublemaker
        jobs.append(clients.flood(visitor, config, graph(0), end, tally))
        jobs.append(clients.stall(visitor, config["socket"], end))
    running, peak = asyncio.gather(*jobs, return_exceptions=True), 0
    while not running.done():
        peak = max(peak, await asyncio.to_thread(server.megabytes))
        await asyncio.wait([running], timeout=2)
    tally.errors += [repr(result) for result in running.result() if result]
    return tally, peak


def run_class(server, teacher, size, seconds, trouble=False):
    home, code = start_class(teacher)
    with ThreadPoolExecutor(4) as pool:
        students = list(pool.map(lambda index: enrol(server, home, code, f"Student {index}"), range(size)))
    troublemaker = enrol(server, home, code, "Flood") if trouble else None
    tally, peak = asyncio.run(draw(server, teacher, home, students, troublemaker, seconds))
    teacher.post(f"{home}close/")
    lost = tally.drawn - {key for (key,) in server.query("SELECT key FROM recognition_storedevent")}
    median, p95 = 1000 * np.percentile(tally.latencies or [np.nan], [50, 95])
    outcome = Outcome(p95, len(tally.errors) + len(lost), peak)
    print(
        f"{size:8} {len(tally.drawn):8} {median:10.1f} {p95:8.1f} {len(tally.errors):7} {len(lost):5} {peak:8.0f}"
        f" {tally.wall_bytes / 1000 / seconds:10.1f}"
        f" {1000 * np.percentile(tally.lateness or [np.nan], 95):22.1f}",
        flush=True,
    )
    if trouble:
        print(f"{'':9}with one client that sent {tally.flooded:,} strokes, and one on the same board that read nothing")
    for error in sorted(set(tally.errors)):
        print(f"{'':9}{error}")
    return outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=40, help="the class that must keep the bounds (%(default)s)")
    parser.add_argument("--seconds", type=int, default=8, help="how long each class draws (%(default)s)")
    options = parser.parse_args()
    if options.students < 1 or options.seconds < 1:
        parser.error("a class has a student at least, and draws for a second at least")
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    with today() as server:
        teacher = create_teacher(server)
        print(HEADER)
        alone = run_class(server, teacher, 1, options.seconds)
        classes = [run_class(server, teacher, options.students, options.seconds, trouble) for trouble in (False, True)]
    slowdown = max(outcome.p95_ms for outcome in classes) / alone.p95_ms
    print(f"The 95th percentile is up to {slowdown:.1f} times one student's.")
    if slowdown > TIMES_ALONE or any(outcome.faults or outcome.peak_mb > MAX_MB for outcome in classes):
        sys.exit(f"The bounds are {TIMES_ALONE} times, no error, nothing lost and {MAX_MB} MB.")


if __name__ == "__main__":
    main()
