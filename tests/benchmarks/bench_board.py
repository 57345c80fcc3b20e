"""One client on a board: the wait for a stroke, its growth with the board, and reopening.

The graphs are those of ../shared/ink/graphs/large. With the last release, the two servers take each stroke in turn.
"""

import argparse
import time
from contextlib import ExitStack, contextmanager
from itertools import count

import numpy as np

from tests.benchmarks.sockets.measuring import PING, Table, compared, round_trip
from tests.client import Visitor, stroke
from tests.shared import SHARED, drawings

POINTS_A_BATCH = 12
BATCH_PAUSE, LIFT_PAUSE = 0.01, 0.025
"""Seconds between batches, and from the last to pen-up. The page sends one every 50 ms, so it is 25 ms on average."""
MANY_STROKES = 3_000
STROKES_A_SOCKET = 1_000
"""Without pauses, more would meet the limit on a socket's messages."""
SPACING = 20_000
LARGE_BOARDS, REOPENINGS = 4, 3
SLANTS = count(1)

MEDIAN_PINGS, SLOW_PINGS, GROWTH, REOPENING_STROKES = 6, 12, 1.3, 60


def graphs():
    """The strokes of each, by its number of nodes."""
    return {len(drawing["truth"]["nodes"]): drawing["strokes"] for drawing in drawings("large")}


def beside(ink, place):
    return [[[x + SPACING * place, *rest] for x, *rest in points] for points in ink]


def afresh(ink):
    """Slanted by a hair, and each time differently, since the reader remembers the very ink that it has seen."""
    slant = next(SLANTS) / 10_000
    return [[[round(x + slant * y, 2), y, *rest] for x, y, *rest in points] for points in ink]


class Board:
    """A new board on a server."""

    def __init__(self, server):
        self.visitor = Visitor(server.url)
        self.config = self.visitor.board()

    @contextmanager
    def opened(self):
        with self.visitor.connect(self.config) as socket:
            socket.state()
            yield socket


def timed(socket, points):
    return round_trip(socket, {"type": "event", "event": stroke(points)})


def at_drawing_pace(socket, points, rests):
    """The milliseconds of a ping and of a stroke. A pen that `rests` before it lifts has streamed all of its points."""
    ping, event = round_trip(socket, PING, LIFT_PAUSE), stroke(points)
    for first in range(0, len(points) if rests else len(points) - POINTS_A_BATCH, POINTS_A_BATCH):
        time.sleep(BATCH_PAUSE)
        socket.send({"type": "points", "stroke": event["id"], "points": points[first : first + POINTS_A_BATCH]})
    return ping, round_trip(socket, {"type": "event", "event": event}, LIFT_PAUSE)


def report_waits(table, servers, ink):
    with ExitStack() as stack:
        sockets = [stack.enter_context(Board(server).opened()) for server in servers]
        times = [[at_drawing_pace(socket, points, index % 2) for socket in sockets] for index, points in enumerate(ink)]
    pings, waits = np.transpose(times, (2, 0, 1))
    ping = np.median(pings, axis=0)
    table.row("A ping, ms", *ping)
    for name, chosen in (("in motion", waits[::2]), ("at rest", waits[1::2])):
        median, slow = np.percentile(chosen, [50, 95], axis=0) / ping
        table.row(f"Pen-up {name} to ack, median, pings", *median, most=MEDIAN_PINGS)
        table.row("  95th percentile", *slow, most=SLOW_PINGS)


def in_step(board, ink, server, small):
    """Draws `ink`, and `small` again and again on new boards, a stroke of each in turn. Gives the two mean times."""
    times = []
    with board.opened() as large_socket:
        for first in range(0, len(ink), len(small)):
            with Board(server).opened() as socket:
                pairs = zip(ink[first:], afresh(small), strict=False)
                times += [(timed(large_socket, one), timed(socket, other)) for one, other in pairs][1:]
    return np.mean(times, axis=0)  # a board's first stroke, which makes its rows, is left out


def reopening_ms(board, points):
    start = time.perf_counter()
    with board.opened() as socket:
        timed(socket, points)
        return 1000 * (time.perf_counter() - start)


def growth(server, small, large):
    """A board of the large graph, its strokes' time against the small one's, and reopening it in its strokes' time."""
    *_, board = boards = [Board(server) for _ in range(LARGE_BOARDS)]
    on_large, on_small = np.mean([in_step(each, afresh(large), server, small) for each in boards], axis=0)
    reopening = np.median([reopening_ms(board, points) for points in beside(small, -1)[:REOPENINGS]])
    return board, on_large / on_small, reopening / on_large


def growth_to_many(server, board, small, large):
    """The small graph beside MANY_STROKES against the same on a blank board, and the milliseconds to reopen those."""
    filling = [points for place in (1, 2) for points in beside(large, place)][: MANY_STROKES - len(large)]
    for first in range(0, len(filling), STROKES_A_SOCKET):
        with board.opened() as socket:
            socket.draw(*filling[first : first + STROKES_A_SOCKET])
    again = [points for place in (-2, -3, -4) for points in beside(afresh(small), place)]
    on_large, on_small = in_step(board, again, server, small)
    return on_large / on_small, reopening_ms(board, beside(small, -5)[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", action="store_true", help="also measure the last release")
    options = parser.parse_args()
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    inks = graphs()
    with compared(options.release) as servers, Table() as table:
        report_waits(table, servers, inks[30])
        boards, growths, reopenings = zip(*(growth(server, inks[10], inks[100]) for server in servers), strict=True)
        table.row("A stroke of 100 nodes against one of 10", *growths, most=GROWTH)
        table.row("Reopening 100 nodes up to the first ack, in strokes' time", *reopenings, most=REOPENING_STROKES)
        ratio, ms = growth_to_many(servers[-1], boards[-1], inks[10], inks[100])
        table.row(f"The 10 nodes beside {MANY_STROKES:,} strokes, against alone", ratio)
        table.row("Reopening those, ms", ms)


if __name__ == "__main__":
    main()
