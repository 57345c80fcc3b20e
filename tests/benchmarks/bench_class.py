"""A class drawing at once on one Daphne with SQLite, while its teacher watches the wall.

Each student replays composed graphs from ../shared/ink/graphs/classroom. The clients run on the server's machine.
"""

import argparse
import asyncio
import gc
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np

from recognition.ink.files import read_samples
from tests.benchmarks import class_clients as clients
from tests.classes import create_teacher, join, start_class
from tests.client import Visitor
from tests.daphne import Daphne
from tests.shared import SHARED

TIMES_ALONE, FLOOR_MS, MAX_MB = 4, 100, 600
SAME_LEVEL = 1.05
"""Memory is back at its level if it is within this many times what it was."""
MOST_STUDENTS, RESOLUTION = 500, 10
GRAPHS_EACH = 3
CONNECTING_SECONDS_EACH = 0.03
STAGGER_SECONDS = 5
SETTLING_SECONDS = 15
HEADER = "students  strokes  median ms  95th ms  errors  lost  peak MB  after MB  wall kB/s  clients late, 95th ms"


class Outcome(NamedTuple):
    p95_ms: float
    faults: int
    peak_mb: float
    after_mb: float


@cache
def inks():
    return [sample.strokes for sample in read_samples([SHARED / "ink/graphs/classroom.jsonl.gz"])]


@cache
def graph(index):
    return clients.at_pen_rate(inks()[index])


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
    time.sleep(min(SETTLING_SECONDS, seconds))
    lost = tally.drawn - {key for (key,) in server.query("SELECT key FROM recognition_storedevent")}
    median, p95 = 1000 * np.percentile(tally.latencies or [np.nan], [50, 95])
    outcome = Outcome(p95, len(tally.errors) + len(lost), peak, server.megabytes())
    print(
        f"{size:8} {len(tally.drawn):8} {median:10.1f} {p95:8.1f} {len(tally.errors):7} {len(lost):5} {peak:8.0f}"
        f" {outcome.after_mb:9.0f} {tally.wall_bytes / 1000 / seconds:10.1f}"
        f" {1000 * np.percentile(tally.lateness or [np.nan], 95):22.1f}",
        flush=True,
    )
    if trouble:
        print(f"{'':9}with one client that sent {tally.flooded:,} strokes, and one on the same board that read nothing")
    for error in sorted(set(tally.errors)):
        print(f"{'':9}{error}")
    return outcome


def largest_class(carries, carried):
    """Doubles the class until it is too large, and then halves the gap. `carried` is a size that is known to do."""
    too_many = None
    while carried < MOST_STUDENTS and (too_many is None or too_many - carried > RESOLUTION):
        size = min(2 * carried, MOST_STUDENTS) if too_many is None else (carried + too_many) // 2
        carried, too_many = (size, too_many) if carries(size) else (carried, size)
    return carried


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=40, help="the class that must keep the bounds (%(default)s)")
    parser.add_argument("--seconds", type=int, default=60, help="how long each class draws (%(default)s)")
    parser.add_argument("--no-search", action="store_true", help="do not look for the largest class")
    options = parser.parse_args()
    if not 0 < options.students < MOST_STUDENTS or options.seconds < 1:
        parser.error(f"a class has 1 to {MOST_STUDENTS - 1} students, and draws for a second at least")

    with tempfile.TemporaryDirectory() as folder, Daphne(folder) as server:
        teacher = create_teacher(server)

        def run(size, trouble=False):
            return run_class(server, teacher, size, options.seconds, trouble)

        print(HEADER)
        alone = run(1)
        bound = max(TIMES_ALONE * alone.p95_ms, FLOOR_MS)

        def within(outcome):
            return outcome.p95_ms <= bound and not outcome.faults and outcome.peak_mb < MAX_MB

        together, troubled = run(options.students), run(options.students, trouble=True)
        checks = {
            f"95th percentile within {bound:.0f} ms, no error, nothing lost, under {MAX_MB} MB": within(together),
            "the same beside a flooding and a stalled client": within(troubled),
            f"memory back within {SAME_LEVEL} times the {alone.after_mb:.0f} MB of before": (
                together.after_mb <= SAME_LEVEL * alone.after_mb
            ),
        }
        if within(together) and not options.no_search:
            largest = largest_class(lambda size: within(run(size)), options.students)
            print(f"The largest class within those bounds has {largest} students.")
    print(f"{options.students} students take {together.p95_ms / alone.p95_ms:.1f} times as long as one alone.")
    for claim, holds in checks.items():
        print(f"  {'yes' if holds else 'NO '}  {claim}")
    if not all(checks.values()):
        sys.exit("A bound is missed.")


if __name__ == "__main__":
    main()
