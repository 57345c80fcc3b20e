"""Where graphs are recognised: in this process, or after `start` in a child, which has a core to itself.

The child holds only what can be rebuilt from the database, so one that dies is replaced. It runs no query.
"""

import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import LifoQueue, SimpleQueue
from typing import Any, TypeVar, TypeVarTuple

from recognition.live.turns import Turns

logger = logging.getLogger(__name__)

LINES = 8
"""How many calls can be under way at once."""
PATIENCE_SECONDS = 0.03
"""Longer than nearly any stroke takes."""

Args = TypeVarTuple("Args")
Result = TypeVar("Result")

_turns = Turns(PATIENCE_SECONDS)


class LostError(Exception):
    """What a call needs was in a child that has died."""


class Child:
    """It has a thread for each line, and ends when they close, even after kill -9 of its parent."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        spawn = multiprocessing.get_context("spawn")
        ours, theirs = zip(*(spawn.Pipe() for _ in range(LINES)), strict=True)
        self.process = spawn.Process(target=_serve, args=(prepare, theirs), daemon=True)
        self.process.start()
        self._lines: LifoQueue[Connection] = LifoQueue()
        for line, other_end in zip(ours, theirs, strict=True):
            self._lines.put(line)
            other_end.close()
        self.call(os.getpid)  # answered once it is ready

    def call(self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        line = self._lines.get()
        try:
            line.send((function, args))
            result: Result = line.recv()
        except (EOFError, OSError):
            self.process.kill()
            self.process.join()
            raise LostError from None
        finally:
            self._lines.put(line)
        if isinstance(result, Exception):
            raise result
        return result

    def stop(self) -> None:
        """Lets the calls under way finish. Later ones raise LostError."""
        for line in [self._lines.get() for _ in range(LINES)]:
            line.close()
            self._lines.put(line)
        self.process.join()


class Engine:
    """Runs functions that can be pickled, with arguments that can. Any thread may call."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._replacing = threading.Lock()
        self._errands: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def start(self, prepare: Callable[[], None]) -> None:
        """Each child runs `prepare` first."""
        self._prepare = prepare
        self._child = Child(prepare)
        threading.Thread(target=self._run_errands, name="errands", daemon=True).start()

    def call(self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        child = self._child
        if child is None:
            with _turns.take():
                return function(*args)
        try:
            return child.call(function, *args)
        except LostError:
            with self._replacing:
                if self._child is child and not child.process.is_alive():
                    logger.error("The recogniser stopped with status %s, and is started again.", child.process.exitcode)
                    self._child = Child(self._prepare)
            raise

    def renew(self) -> None:
        """Changes to a new child once that is ready. Nothing else gives back all the memory that boards have used."""
        with suppress(LostError, OSError):
            fresh = Child(self._prepare)
            with self._replacing:
                worn, self._child = self._child, fresh
            if worn:
                worn.stop()

    def call_soon(self, errand: Callable[[], None]) -> None:
        """Does not wait and takes no lock, so a finaliser may use it."""
        if self._child is None:
            errand()
        else:
            self._errands.put(errand)

    def _run_errands(self) -> None:
        while True:
            with suppress(LostError):
                self.call(self._errands.get())


engine = Engine()


def _serve(prepare: Callable[[], None], lines: tuple[Connection, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    prepare()
    for line in lines:
        threading.Thread(target=_answer, args=(line,)).start()


def _answer(line: Connection) -> None:
    try:
        while True:
            line.send(_outcome(*line.recv()))
    except (EOFError, OSError):
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def _outcome(function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    try:
        with _turns.take():
            return function(*args)
    except Exception as error:
        error.add_note(traceback.format_exc())
        return error
