"""What odd ink, reopened boards and clients that misbehave do to another's wait and to the server's memory."""

import argparse
import json
import multiprocessing
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count, cycle
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from tests.benchmarks.bench_board import graphs
from tests.benchmarks.sockets.measuring import today
from tests.client import line, stroke
from tests.outbox import LOST, Outbox
from tests.shared import SHARED, drawings

SLOWDOWN, GROWTH_MB = 4, 60
PAUSE_SECONDS = 0.05
HALF_OPEN_SECONDS = 90
REOPENED = 8
WIDE = json.dumps({"type": "points", "stroke": "s", "points": [[1234.123456789012] * 6] * 700})


def hatching(outbox, socket):
    for turn in count():
        x, slant = 3 * (turn % 100), 200 if turn // 100 % 2 else -200
        socket.submit(stroke(line((x, turn // 200), (x + slant, 200), steps=40)))


def dense_scribbles(outbox, socket):
    for seed in count():
        walk = np.random.default_rng(seed).normal(0, 10, (2_000, 2)).cumsum(axis=0).round(1)
        socket.submit(stroke(walk.tolist()))


def prose(outbox, socket):
    for points in cycle(points for page in drawings("prose") for points in page["strokes"]):
        socket.submit(stroke(points))


def scribbles_on_a_map(outbox, socket):
    with outbox.visitor.connect(outbox.visitor.board("/symbols/coa/")) as canvas:
        canvas.state()
        for seed in count():
            canvas.submit(stroke(np.random.default_rng(seed).normal(0, 20, (60, 2)).cumsum(axis=0).round(1).tolist()))


def tiny_frames(outbox, socket):
    while True:
        socket.connection.socket.sendall(b"\x89\x80\0\0\0\0" * 10_000)  # empty WebSocket pings


def messages(outbox, socket):
    while True:
        socket.send({"type": "points", "stroke": "s", "points": [[1, 2]]})


def stalled_watchers(outbox, socket):
    with ExitStack() as stack:
        for _ in range(10):
            stack.enter_context(outbox.visitor.connect(outbox.config, max_queue=1))
        while True:
            socket.send(WIDE)
            time.sleep(0.09)  # just within the rate


def misbehave(url, behaviour):
    while True:
        outbox = Outbox(SimpleNamespace(url=url))
        with suppress(*LOST), outbox.connect() as socket:
            socket.state()
            behaviour(outbox, socket)


def large_boards(server):
    """REOPENED boards of 100 nodes. One is drawn, and its rows are copied."""
    first, *others = boards = [Outbox(server) for _ in range(REOPENED)]
    for board in boards:
        with board.connect() as socket:
            socket.state()
            socket.draw(*graphs()[100][: None if board is first else 1])
    columns = {"storedevent": 'seq, key, type, body, failed, "before", created', "storeditem": "key, kind, body, seq"}
    with closing(sqlite3.connect(server.data / "sketchsite.sqlite3")) as database, database:
        for board in others:
            ids = {"copy": board.config["id"].replace("-", ""), "first": first.config["id"].replace("-", "")}
            for table, names in columns.items():
                database.execute(f"DELETE FROM recognition_{table} WHERE sketch_id = :copy", ids)
                rows = f"SELECT :copy, {names} FROM recognition_{table} WHERE sketch_id = :first"
                database.execute(f"INSERT INTO recognition_{table} (sketch_id, {names}) {rows}", ids)
            latest = "SELECT seq FROM recognition_sketch WHERE id = :first"
            database.execute(f"UPDATE recognition_sketch SET seq = ({latest}) WHERE id = :copy", ids)
    return boards


def reopen_together(boards):
    """Every second, as after a restart."""

    def reopen(board):
        with board.connect() as socket:
            while '"more":true' in socket.connection.recv()[-20:]:
                pass
            socket.settle()

    with ThreadPoolExecutor(len(boards)) as pool:
        while True:
            list(pool.map(reopen, boards))
            time.sleep(1)


def latency(server, seconds):
    """The 95th percentile and the worst from sending a stroke to its answer, in ms, and the memory afterwards."""
    outbox, waits = Outbox(server), []
    with outbox.connect() as socket:
        socket.state()
        for _ in range(round(seconds / PAUSE_SECONDS)):
            time.sleep(PAUSE_SECONDS)
            outbox.draw()
            started = time.perf_counter()
            outbox.send(socket)
            waits.append(time.perf_counter() - started)
    outbox.check(server)
    return *(1000 * np.percentile(waits[1:], [95, 100])), server.megabytes()


def drop_a_crowd(server, size):
    """Seconds until sockets are dropped that fall silent without closing, as if their network had gone. Linux only."""
    files = Path(f"/proc/{server.process.pid}/fd")
    with ExitStack() as stack:
        for _ in range(size):
            outbox = Outbox(server)
            socket = stack.enter_context(outbox.visitor.connect(outbox.config, ping_interval=None, close_timeout=0))
            socket.state()
            socket.connection.protocol.send_frame = lambda frame: None  # so that it answers no ping
        open_files, started = len(list(files.iterdir())), time.monotonic()
        while len(list(files.iterdir())) > open_files - size * 0.9:
            assert time.monotonic() < started + HALF_OPEN_SECONDS, "half-open sockets were kept"
            time.sleep(1)
        return time.monotonic() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="for each kind of client (%(default)s)")
    parser.add_argument("--crowd", type=int, help="also let so many sockets go half-open, which takes a minute")
    options = parser.parse_args()
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    missed = []
    with today() as server:
        kinds = hatching, dense_scribbles, prose, scribbles_on_a_map, tiny_frames, messages, stalled_watchers
        neighbours = {kind.__name__: partial(misbehave, server.url, kind) for kind in kinds}
        neighbours["reopen_together"] = partial(reopen_together, large_boards(server))
        alone, worst, level = latency(server, options.seconds)
        print(
            f"{'Beside':20}95th, ms  times  worst, ms    MB\n{'nobody':20}{alone:8.1f}{1:7.1f}{worst:11.1f}{level:6.0f}"
        )
        for name, neighbour in neighbours.items():
            client = multiprocessing.get_context("fork").Process(target=neighbour, daemon=True)
            client.start()
            time.sleep(1)
            wait, worst, memory = latency(server, options.seconds)
            assert client.is_alive()
            client.kill()
            print(f"{name:20}{wait:8.1f}{wait / alone:7.1f}{worst:11.1f}{memory:6.0f}", flush=True)
            growth = 0 if name == "reopen_together" else memory - level
            missed += [name] if wait > SLOWDOWN * alone or growth > GROWTH_MB else []
        if options.crowd:
            print(f"{options.crowd} half-open sockets were dropped after {drop_a_crowd(server, options.crowd):.0f} s.")
    if missed:
        sys.exit(f"Over {SLOWDOWN} times the wait, or {GROWTH_MB} MB more, beside: {', '.join(missed)}")


if __name__ == "__main__":
    main()
