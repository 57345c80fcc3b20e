"""Pen-up to interpretation through a real Daphne, on the composed graphs of ../shared/ink/graphs/large."""

import json
import os
import sys
import tempfile
import time
from typing import NamedTuple

import django
import msgspec
import numpy as np
from django.core.management import call_command
from django.db import transaction

from recognition.graphs.board import Board
from recognition.ink.files import read_samples
from recognition.sketch.events import Stroke
from tests.client import WAIT_SECONDS, Visitor, stroke
from tests.daphne import Daphne
from tests.shared import SHARED

DRAWING_PAUSE = 0.1
"""Seconds of quiet before each timed message: long enough for the server to fall asleep, as between real strokes."""
QUICK_PAUSE = 0.002
POINTS_A_BATCH = 12
ROUNDS = 3

PING_TIMES, FLOOR_MS, GROWTH = 8, 25, 3


class Timing(NamedTuple):
    ping_ms: float
    stroke_ms: float
    reply_bytes: int


def round_trip(socket, message, pause):
    text = json.dumps(message)
    time.sleep(pause)
    start = time.perf_counter()
    socket.send(text)
    reply = socket.connection.recv(WAIT_SECONDS)
    elapsed = time.perf_counter() - start
    if json.loads(reply)["type"] not in ("ack", "pong"):
        sys.exit(f"The server answered {reply}")
    return 1000 * elapsed, len(reply)


def draw(server, ink, pause):
    """Draws on a new board, timing a ping and the finished stroke for each stroke."""
    visitor, timings = Visitor(server.url), []
    config = visitor.board()
    with visitor.connect(config) as socket:
        socket.state()
        for points in ink:
            event = stroke(points.tolist())
            for first in range(0, len(points), POINTS_A_BATCH):
                batch = event["points"][first : first + POINTS_A_BATCH]
                socket.send({"type": "points", "stroke": event["id"], "points": batch})
            ping_ms, _ = round_trip(socket, {"type": "ping", "n": 0}, pause)
            timings.append(Timing(ping_ms, *round_trip(socket, {"type": "event", "event": event}, pause)))
    if len(server.events(config["id"])) != len(ink):
        sys.exit("Strokes are missing from the database")
    return timings


def shares(ink):
    """A stroke's mean processor time in the recogniser, and in its commit and reply, outside any server."""
    from recognition.live.interpreter import Outcome

    from recognition.live import store
    from recognition.models import Sketch

    board, sketch, marks = Board(), Sketch.objects.create(), []
    for seq, points in enumerate(ink, 1):
        event = Stroke(f"s{seq}", points.tolist())
        start = time.process_time()
        patch = board.apply(event)
        recognised = time.process_time()
        with transaction.atomic():
            store.append(sketch.id, seq, event, msgspec.json.encode(event), Outcome(patch.put, patch.drop)).encode()
        marks.append((start, recognised, time.process_time()))
    return 1000 * np.diff(marks).mean(axis=0)


def report_latency(timings):
    ping, pen_up, _ = np.percentile(timings, [50, 95], axis=0).T
    print(f"30 nodes, {len(timings)} strokes at drawing pace   median     95th")
    print(f"  {'a ping, ms':<36}{ping[0]:8.2f} {ping[1]:8.2f}")
    print(f"  {'pen-up to interpretation, ms':<36}{pen_up[0]:8.2f} {pen_up[1]:8.2f}")
    bound = max(PING_TIMES * ping[0], FLOOR_MS)
    print(f"  The 95th percentile is {pen_up[1] / ping[0]:.1f} median pings. The bound is {bound:.0f} ms.")
    return pen_up[1] <= bound


def report_growth(server, graphs):
    rounds = [{nodes: draw(server, ink, QUICK_PAUSE) for nodes, ink in graphs.items()} for _ in range(ROUNDS)]
    # A stroke's median over the rounds drops the machine's hiccups and keeps the strokes that are always slow.
    costs = {nodes: np.median([timed[nodes] for timed in rounds], axis=0)[:, 1:] for nodes in graphs}
    print("\nMean cost of a stroke   round trip, ms   reply, bytes   recogniser, CPU ms   commit and reply, CPU ms")
    for nodes, ink in graphs.items():
        ms, size = costs[nodes].mean(axis=0)
        recogniser, commit = shares(ink)
        print(f"  {nodes:>3} nodes {ms:26.2f} {size:14.0f} {recogniser:20.2f} {commit:26.2f}")
    small = costs[10].mean(axis=0)
    whole, last = costs[100].mean(axis=0) / small, costs[100][-len(costs[10]) :].mean(axis=0) / small
    print(f"  100 nodes against 10: {whole[0]:.2f} times the time and {whole[1]:.2f} times the bytes.")
    print(f"  Its last {len(costs[10])} strokes alone: {last[0]:.2f} and {last[1]:.2f}. The bound is {GROWTH}.")
    return max(*whole, *last) <= GROWTH


def main():
    samples = read_samples([SHARED / "ink/graphs/large.jsonl.gz"])
    graphs = {len(sample.extra["truth"]["nodes"]): sample.strokes for sample in samples}
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    shares(graphs[10])  # loads the weights
    with tempfile.TemporaryDirectory() as folder, Daphne(folder) as server:
        within = [report_latency(draw(server, graphs[30], DRAWING_PAUSE)), report_growth(server, graphs)]
    if not all(within):
        sys.exit("A bound is missed.")


if __name__ == "__main__":
    main()
