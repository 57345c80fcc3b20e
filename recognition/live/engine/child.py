"""The engine's process: one fair queue of calls.

While another waits, a call runs for SLICE_SECONDS at a time. Then a timer's signal sets it aside, in its greenlet, and
the call that is due first goes on. Threads could not do this: Python gives each the same share, and none can be made
to wait.
"""

import fcntl
import gc
import heapq
import os
import pickle
import select
import signal
import socket
import struct
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic, thread_time
from types import FrameType
from typing import cast

from greenlet import getcurrent, greenlet

SLICE_SECONDS = 0.002
DELAY_A_SECOND_USED = 20
"""Of processor time. A long call gets a twentieth of the time among quick ones, which pass it meanwhile."""
DELAY_A_BYTE = 1e-7
"""A large call, such as a whole sketch, is known to be long before it starts."""
IDLE_SECONDS, NEVER = 5, 2**31 - 1
"""A full collection of garbage walks every open sketch, a second for 100,000 strokes, so it waits for such a pause."""
YOUNG_OBJECTS = 4_000
"""Collecting these takes less than a slice."""
UNINTERRUPTED = ("importlib", "numba.core.dispatcher", "logging")
"""Modules whose locks let in any greenlet of the thread that holds them."""
READ_BYTES = 2**16

_HEADER = struct.Struct("!QQ")


def packet(number: int, content: object) -> bytes:
    """A call or its answer, as it travels between the two processes."""
    data = pickle.dumps(content, pickle.HIGHEST_PROTOCOL)
    return _HEADER.pack(number, len(data)) + data


def whole_packets(received: bytearray) -> Iterator[tuple[int, bytearray]]:
    """Takes the number and the pickle of each packet that is complete out of `received`."""
    while len(received) >= _HEADER.size:
        number, size = _HEADER.unpack_from(received)
        if len(received) < (end := _HEADER.size + size):
            return
        data = received[_HEADER.size : end]
        del received[:end]
        yield number, data


class _Slice:
    """The timer, which is costly on a virtual machine. It runs only once another call has come or is waiting."""

    def __init__(self) -> None:
        self.started, self.is_limited = 0.0, False

    def limit(self, *signalled: object) -> None:
        if not self.is_limited:
            self.is_limited = True
            signal.setitimer(signal.ITIMER_REAL, max(self.started + SLICE_SECONDS - monotonic(), 1e-6), SLICE_SECONDS)

    def end(self) -> None:
        if self.is_limited:
            signal.setitimer(signal.ITIMER_REAL, 0)
            self.is_limited = False


_slice = _Slice()


def serve(prepare: Callable[[], None], line: socket.socket) -> None:
    """Answers calls until the line closes, which it does even at kill -9 of the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    signal.signal(signal.SIGALRM, _set_aside)
    prepare()
    signal.signal(signal.SIGIO, _slice.limit)
    fcntl.fcntl(line, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(line, fcntl.F_SETFL, fcntl.fcntl(line, fcntl.F_GETFL) | os.O_ASYNC)
    # Linux sends no signal to one who waits in `recv`, as it would in `poll`.
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", IDLE_SECONDS, 0))
    gc.set_threshold(YOUNG_OBJECTS, 1, NEVER)
    with suppress(ConnectionError):
        _take_turns(line)
    os._exit(0)


def _take_turns(line: socket.socket) -> None:
    queue: list[tuple[float, int, greenlet | None, bytearray]] = []
    spare: greenlet | None = None  # a new one maps memory for its frames, so one is used again
    received, arrivals = bytearray(), select.poll()
    arrivals.register(line, select.POLLIN)
    while True:
        _slice.end()
        _slice.started = monotonic()
        if not queue or received or arrivals.poll(0):  # a stroke may be behind a call that is half here
            if not (data := _receive(line)):
                return
            received += data
            for number, call in whole_packets(received):
                heapq.heappush(queue, (monotonic() + DELAY_A_BYTE * len(call), number, None, call))
            continue
        due, number, work, call = heapq.heappop(queue)
        if work is None:
            work, spare = spare or greenlet(_answer_each), None
        started = thread_time()
        if queue:
            _slice.limit()
        if answer := work.switch(number, call):
            line.sendall(answer)
            spare = work
        else:
            due = max(due, monotonic()) + DELAY_A_SECOND_USED * (thread_time() - started)
            heapq.heappush(queue, (due, number, work, call))


def _receive(line: socket.socket) -> bytes:
    while True:
        try:
            return line.recv(READ_BYTES)
        except BlockingIOError:
            if gc.get_count()[2]:
                gc.collect()


def _answer_each(number: int, call: bytearray) -> None:
    scheduler = cast(greenlet, getcurrent().parent)
    while True:
        number, call = scheduler.switch(_answer(number, call))


def _answer(number: int, call: bytearray) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return packet(number, function(*arguments))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return packet(number, error)


def _set_aside(signal_number: int, frame: FrameType | None) -> None:
    while frame:
        if frame.f_globals.get("__name__", "").startswith(UNINTERRUPTED):
            return
        frame = frame.f_back
    if (scheduler := getcurrent().parent) is not None:
        scheduler.switch()
