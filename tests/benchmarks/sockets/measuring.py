"""What the socket benchmarks share: the two servers to compare, their processor time, round trips and bounds."""

import io
import json
import os
import subprocess
import sys
import tarfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.client import WAIT_SECONDS
from tests.daphne import ROOT, Daphne

RELEASE, RELEASE_COMMIT = "0.2.0", "0630f07"
PING = {"type": "ping", "n": 0}


@contextmanager
def today():
    """This checkout's server, with an empty database."""
    with TemporaryDirectory() as folder, Daphne(folder) as server:
        yield server


@contextmanager
def released():
    """The same for the last release, which is taken from the repository's history."""
    with TemporaryDirectory() as folder:
        code = Path(folder, "code")
        with tarfile.open(
            fileobj=io.BytesIO(subprocess.check_output(["git", "archive", RELEASE_COMMIT], cwd=ROOT))
        ) as tar:
            tar.extractall(code, filter="data")
        with Daphne(folder, env={"PYTHONPATH": str(code)}, command=(sys.executable, str(code / "manage.py"))) as server:
            yield server


@contextmanager
def compared(with_release):
    """Today's server, after the last release's if that is wanted."""
    with ExitStack() as stack:
        yield [stack.enter_context(start()) for start in ((released, today) if with_release else (today,))]


def processor_seconds(server):
    """Those of the sockets' process so far, and those of its children. Linux only."""

    def used(pid):
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    return used(server.process.pid), sum(map(used, server.children()))


def round_trip(socket, message, pause=0.0):
    """The milliseconds until a ping or an event, sent after `pause` seconds of quiet, is answered."""
    text = json.dumps(message)
    time.sleep(pause)
    start = time.perf_counter()
    socket.send(text)
    while (reply := socket.connection.recv(WAIT_SECONDS)).startswith('{"type":"guess"'):
        pass
    elapsed = time.perf_counter() - start
    if json.loads(reply)["type"] not in ("ack", "pong"):
        sys.exit(f"The server answered {reply}")
    return 1000 * elapsed


class Table:
    """Prints figures beside the release's and their bounds. Leaving it fails the script if one is missed."""

    def __enter__(self):
        self.missed = []
        print(f"{'':62}{RELEASE:>8}{'today':>8}{'bound':>8}")
        return self

    def row(self, name, *figures, most=None, least=None):
        """Today's figure comes last, after the release's if there is one."""
        before, now = (None, *figures)[-2:]
        bound = least if most is None else most
        holds = bound is None or (now >= least if most is None else now <= most)
        self.missed += [] if holds else [name]
        cells = "".join(
            f"{'':8}" if value is None else f"{value:8.{0 if value >= 100 else 2}f}" for value in (before, now, bound)
        )
        print(f"{name:62}{cells}{'' if holds else '  MISSED'}", flush=True)

    def __exit__(self, kind, *exception):
        if self.missed and not kind:
            sys.exit(f"Missed: {'; '.join(self.missed)}")
