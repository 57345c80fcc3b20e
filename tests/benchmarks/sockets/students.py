"""The sockets of a class under load. They send what the pages send, at the same pace."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count, cycle
from typing import NamedTuple

import numpy as np
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from recognition.ink.files import read_samples
from tests.client import WAIT_SECONDS
from tests.shared import SHARED

HERTZ = 240
BATCH_SECONDS = 0.05
PING_SECONDS = 2.5
WALL_REST_SECONDS = 0.7
BETWEEN_GRAPHS_SECONDS = 2.0
FLOOD_BURST, FLOOD_PAUSE_SECONDS = 25, 0.05
PRESSURE_AND_TILT = (0.5, 25, -15)


class Timed(NamedTuple):
    """A stroke as JSON, with the seconds from the start of its graph at which each part is sent."""

    batches: list[tuple[float, str]]
    lifted: float
    points: str


@dataclass
class Tally:
    """Times are in seconds. `lateness` is how far behind the script these clients themselves sent each stroke."""

    latencies: list[float] = field(default_factory=list)
    lateness: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    drawn: set[str] = field(default_factory=set)
    wall_bytes: int = 0
    flooded: int = 0


@cache
def inks():
    return [sample.strokes for sample in read_samples([SHARED / "ink/graphs/classroom.jsonl.gz"])]


def at_pen_rate(ink):
    """A graph's strokes with their own pauses, each resampled in time."""
    start = ink[0][0, 2]
    for points in ink:
        ms = np.maximum.accumulate(points[:, 2]) - start
        ticks = np.append(np.arange(ms[0], ms[-1], 1000 / HERTZ), ms[-1])
        columns = [np.interp(ticks, ms, points[:, axis]) for axis in (0, 1)]
        rows = [[*row, *PRESSURE_AND_TILT] for row in np.column_stack([*columns, ticks]).round(2).tolist()]
        size = round(HERTZ * BATCH_SECONDS)
        batches = [(ticks[end] / 1000, json.dumps(rows[end - size : end])) for end in range(size, len(rows), size)]
        yield Timed(batches, ms[-1] / 1000, json.dumps(rows))


def points_message(key, points):
    return f'{{"type":"points","stroke":"{key}","points":{points}}}'


def stroke_message(key, stroke):
    return f'{{"type":"event","event":{{"type":"stroke","id":"{key}","pointer":"pen","points":{stroke.points}}}}}'


def dial(visitor, path):
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.jar)
    return connect(
        visitor.url.replace("http", "ws", 1) + path,
        origin=visitor.url,
        additional_headers={"Cookie": cookies},
        proxy=None,
        max_size=None,
        ping_interval=None,
        open_timeout=WAIT_SECONDS,
        close_timeout=1,
    )


async def sleep_until(moment):
    await asyncio.sleep(moment - time.perf_counter())


async def beat(*sockets):
    with suppress(ConnectionClosed):
        for n in count():
            await asyncio.sleep(PING_SECONDS)
            for socket in sockets:
                await socket.send(f'{{"type":"ping","n":{n}}}')


async def listen(socket, tally, lifted):
    """Times each acknowledgement from the moment in `lifted` at which its pen came up."""
    with suppress(ConnectionClosed):
        async for text in socket:
            arrived, message = time.perf_counter(), json.loads(text)
            if message["type"] == "error":
                tally.errors.append(message["message"])
                lifted.pop(message["id"], None)
            elif message["type"] == "ack" and message["id"] in lifted:
                tally.latencies.append(arrived - lifted.pop(message["id"]))


async def student(visitor, config, graphs, start, end, tally):
    """Draws from `start` to `end`. A finished graph is undone, and the next is drawn in its place."""
    lifted, keys = {}, (f"{config['id'][:8]}-{number}" for number in count())
    async with dial(visitor, config["socket"]) as board, dial(visitor, config["lesson"]["socket"]) as told:
        helpers = [
            asyncio.create_task(job)
            for job in (beat(board, told), listen(board, tally, lifted), listen(told, tally, {}))
        ]
        try:
            for graph in cycle(graphs):
                drawn = []
                for stroke in (stroke for stroke in graph if start + stroke.lifted < end):
                    drawn.append(key := next(keys))
                    for moment, points in stroke.batches:
                        await sleep_until(start + moment)
                        await board.send(points_message(key, points))
                    await sleep_until(start + stroke.lifted)
                    lifted[key] = start + stroke.lifted
                    tally.lateness.append(time.perf_counter() - lifted[key])
                    tally.drawn.add(key)
                    await board.send(stroke_message(key, stroke))
                start += graph[-1].lifted + BETWEEN_GRAPHS_SECONDS
                if start >= end:
                    break
                await board.send(
                    json.dumps({"type": "event", "event": {"type": "undo", "id": next(keys), "targets": drawn}})
                )
            await sleep_until(end)
            while lifted and time.perf_counter() < end + WAIT_SECONDS:
                await asyncio.sleep(BATCH_SECONDS)
            tally.errors += ["A stroke was never acknowledged."] * len(lifted)
        except ConnectionClosed as error:
            tally.errors.append(f"A student's socket closed: {error}")
        finally:
            for helper in helpers:
                helper.cancel()


async def wall(teacher, home, end, tally):
    async with dial(teacher, f"/ws{home}wall/") as socket:
        while time.perf_counter() < end:
            text = await socket.recv()
            tally.wall_bytes += len(text)
            if not text.startswith('{"type":"wall"'):
                tally.errors.append(f"The wall was told {text}")
                return
            await asyncio.sleep(WALL_REST_SECONDS)
            await socket.send('{"type":"look"}')


async def flood(visitor, config, graph, end, tally):
    """Sends strokes at five times the allowed rate, waits for nothing, and comes back whenever it is thrown out."""
    strokes = cycle(graph)
    while time.perf_counter() < end:
        with suppress(ConnectionClosed, InvalidHandshake):
            async with dial(visitor, config["socket"]) as socket:
                reading = asyncio.create_task(listen(socket, Tally(), {}))
                while time.perf_counter() < end and not reading.done():
                    for _ in range(FLOOD_BURST):
                        tally.flooded += 1
                        await socket.send(stroke_message(f"flood-{tally.flooded}", next(strokes)))
                    await asyncio.sleep(FLOOD_PAUSE_SECONDS)
        await asyncio.sleep(FLOOD_PAUSE_SECONDS)


async def stall(visitor, path, end):
    """Watches a board, and reads nothing of what it is sent."""
    async with dial(visitor, path) as socket:
        socket.transport.pause_reading()
        await sleep_until(end)
        socket.transport.abort()
