"""Tablets that each draw a stroke every 1.5 s on a board of their own, streaming its points as the page does.

Their frames are made beforehand, so that a thousand of them leave the machine to the server.
"""

import asyncio
import gc
import json
import random
import time
from itertools import count, islice
from typing import NamedTuple

import numpy as np
import uvloop
from websockets.frames import Frame, Opcode

from sketchsite.serving.tuning import allow_many_sockets
from tests.benchmarks.sockets import students
from tests.benchmarks.sockets.measuring import processor_seconds
from tests.client import WAIT_SECONDS, Visitor

PERIOD_SECONDS = 1.5
LONGEST_STROKE_SECONDS = 1.2
GRAPH_STEP, GRAPH_SPACING = 137, 4_000
CONNECTING_AT_ONCE = 4


class Stroke(NamedTuple):
    """`batches` has the seconds before pen-up at which each is sent."""

    key: str
    batches: list[tuple[float, bytes]]
    event: bytes


class Round(NamedTuple):
    """The processor times are for each server: those of its sockets' process and of its children."""

    latencies_ms: np.ndarray
    faults: int
    processor_ms_a_stroke: np.ndarray


def framed(text):
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=True)


def script(number):
    """Composed graphs side by side. They are slanted by a hair, since the reader remembers ink that it has seen."""
    keys, inks = (f"s{index}" for index in count()), students.inks()
    for place in count():
        ink = [points.copy() for points in inks[(number + GRAPH_STEP * place) % len(inks)]]
        for points in ink:
            points[:, 0] += GRAPH_SPACING * place + points[:, 1] * number / 100_000
        for timed, key in zip(students.at_pen_rate(ink), keys, strict=False):
            batches = [
                (min(timed.lifted - moment, LONGEST_STROKE_SECONDS), framed(students.points_message(key, points)))
                for moment, points in timed.batches
            ]
            yield Stroke(key, batches, framed(students.stroke_message(key, timed)))


class Tablet:
    def __init__(self, server, number, strokes):
        self.server, self.strokes = server, strokes
        self.phase = random.Random(number).uniform(0, PERIOD_SECONDS)
        self.lifted, self.latencies, self.acknowledged = {}, [], []

    async def connect(self):
        """The first stroke, which makes the board's rows, is not timed."""
        visitor = Visitor(self.server.url)
        self.config = await asyncio.to_thread(visitor.board)
        self.socket = await students.dial(visitor, self.config["socket"])
        await self.socket.recv()
        self.socket.transport.write(next(self.strokes).event)
        self.acknowledged.append(json.loads(await self.socket.recv())["id"])
        self.listening = asyncio.create_task(self.listen())

    async def listen(self):
        async for text in self.socket:
            if text.startswith('{"type":"ack"'):
                key = text.split('"', 8)[7]
                self.latencies.append(time.monotonic() - self.lifted.pop(key))
                self.acknowledged.append(key)

    def draw(self, start, strokes):
        """Plans one stroke at a time. Its wait counts from when it was due, so this client's own delay counts too."""
        loop, stroke = asyncio.get_running_loop(), strokes.pop(0)
        self.lifted[stroke.key] = lifted = start + LONGEST_STROKE_SECONDS
        for before, frame in [*stroke.batches, (0, stroke.event)]:
            loop.call_at(lifted - before, self.socket.transport.write, frame)
        if strokes:
            loop.call_at(lifted, self.draw, start + PERIOD_SECONDS, strokes)


class Room:
    """Tablets shared out among servers. So many in a row draw `alike`. They stay connected between rounds."""

    def __init__(self, *servers, alike=1):
        self.servers, self.alike, self.tablets = servers, alike, []

    def __enter__(self):
        allow_many_sockets()
        self.runner = asyncio.Runner(loop_factory=uvloop.new_event_loop)
        return self

    def __exit__(self, *exception):
        for tablet in self.tablets:
            tablet.listening.cancel()
            tablet.socket.transport.abort()
        self.runner.close()

    def draw(self, size, strokes):
        """Has `size` tablets draw so many strokes each, after connecting those that it lacks."""
        return self.runner.run(self._draw(size, strokes))

    def lost(self):
        """How many acknowledged strokes the database lacks, or holds twice."""
        databases = {server.env.get("DATABASE_URL") or server.data: server for server in self.servers}.values()
        rows = [
            row for server in databases for row in server.query("SELECT sketch_id, key FROM recognition_storedevent")
        ]
        stored = [(str(sketch).replace("-", ""), key) for sketch, key in rows]
        told = {(tablet.config["id"].replace("-", ""), key) for tablet in self.tablets for key in tablet.acknowledged}
        return len(told.difference(stored)) + len(stored) - len(set(stored))

    async def _draw(self, size, strokes):
        while (known := len(self.tablets)) < size:
            numbers = range(known, min(known + CONNECTING_AT_ONCE, size))
            more = [Tablet(self.servers[n % len(self.servers)], n, script(n // self.alike)) for n in numbers]
            await asyncio.gather(*(tablet.connect() for tablet in more))
            self.tablets += more
        drawing = {tablet: list(islice(tablet.strokes, strokes)) for tablet in self.tablets[:size]}
        gc.freeze()  # or a collection in this process would count against the server
        used, start = np.array(list(map(processor_seconds, self.servers))), time.monotonic() + 0.1
        for tablet, planned in drawing.items():
            tablet.latencies.clear()
            tablet.draw(start + tablet.phase, planned)
        await asyncio.sleep(PERIOD_SECONDS * strokes + LONGEST_STROKE_SECONDS)
        deadline = time.monotonic() + WAIT_SECONDS
        while any(tablet.lifted for tablet in drawing) and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        used = np.array(list(map(processor_seconds, self.servers))) - used
        latencies = 1000 * np.concatenate([tablet.latencies for tablet in drawing])
        return Round(latencies, size * strokes - len(latencies), 1000 * used / (size * strokes))
