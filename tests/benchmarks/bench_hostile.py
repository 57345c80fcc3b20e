"""What one misbehaving client does to another's latency and to the server's memory. Linux only."""

import argparse
import json
import multiprocessing
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from tests.client import stroke
from tests.daphne import Daphne
from tests.outbox import LOST, Outbox

SLOWDOWN, FLOOR_MS, GROWTH_MB, LEFT_MB = 4, 100, 60, 25
PAUSE_SECONDS = 0.2
HALF_OPEN_SECONDS = 90
WIDE = json.dumps({"type": "points", "stroke": "s", "points": [[1234.123456789012] * 6] * 700})


def tiny_frames(outbox, socket):
    while True:
        socket.connection.socket.sendall(b"\x89\x80\0\0\0\0" * 10_000)  # empty WebSocket pings


def messages(outbox, socket):
    while True:
        socket.send({"type": "points", "stroke": "s", "points": [[1, 2]]})


def heavy_strokes(outbox, socket):
    for seed in count():
        walk = np.random.default_rng(seed).normal(0, 10, (2_000, 2)).cumsum(axis=0).round(1)
        socket.submit(stroke(walk.tolist()))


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


def latency(server, seconds):
    """The 95th percentile from sending a stroke to its answer, in milliseconds, and the most memory meanwhile."""
    outbox, waits, peak = Outbox(server), [], 0
    with outbox.connect() as socket:
        socket.state()
        for _ in range(round(seconds / PAUSE_SECONDS)):
            time.sleep(PAUSE_SECONDS)
            outbox.draw()
            started = time.perf_counter()
            outbox.send(socket)
            waits.append(time.perf_counter() - started)
            peak = max(peak, server.megabytes())
    outbox.check(server)
    return 1000 * np.percentile(waits[1:], 95), peak


def crowd_leaves(server, size):
    """The memory before, with and after a crowd that falls silent without closing, as if its network had gone."""
    before, files = server.megabytes(), Path(f"/proc/{server.process.pid}/fd")
    with ExitStack() as stack:
        for _ in range(size):
            outbox = Outbox(server)
            socket = stack.enter_context(outbox.visitor.connect(outbox.config, ping_interval=None, close_timeout=0))
            socket.state()
            outbox.draw(20)
            outbox.send(socket)
            socket.connection.protocol.send_frame = lambda frame: None  # so that it answers no ping
        during, open_files = server.megabytes(), len(list(files.iterdir()))
        deadline = time.monotonic() + HALF_OPEN_SECONDS
        while len(list(files.iterdir())) > open_files - size * 0.9:
            assert time.monotonic() < deadline, "half-open sockets were kept"
            time.sleep(1)
        time.sleep(10)
        return before, during, server.megabytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="for each kind of client")
    parser.add_argument("--crowd", type=int, default=100)
    options = parser.parse_args()
    missed = False
    with tempfile.TemporaryDirectory() as folder, Daphne(folder) as server:
        alone, level = latency(server, options.seconds)
        print(f"{'alone':18} p95 {alone:6.1f} ms          {level:4.0f} MB")
        before, during, after = crowd_leaves(server, options.crowd)
        print(f"{options.crowd} half-open sockets: {before:.0f} MB before, {during:.0f} with, {after:.0f} after")
        missed |= after - before > LEFT_MB
        for behaviour in (tiny_frames, messages, heavy_strokes, stalled_watchers):
            client = multiprocessing.Process(target=misbehave, args=(server.url, behaviour), daemon=True)
            client.start()
            time.sleep(1)
            wait, peak = latency(server, options.seconds)
            assert client.is_alive()
            client.kill()
            print(f"{behaviour.__name__:18} p95 {wait:6.1f} ms  {wait / alone:4.1f} x  {peak:4.0f} MB", flush=True)
            missed |= wait > max(SLOWDOWN * alone, FLOOR_MS) or peak - level > GROWTH_MB
    sys.exit("A bound was missed." if missed else 0)


if __name__ == "__main__":
    main()
