"""A real `sketchsite serve` in its own process, for tests and benchmarks. tests/conftest.py makes it a fixture."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psycopg

ROOT = Path(__file__).resolve().parents[1]
START_SECONDS = 120
MANAGE = (sys.executable, str(ROOT / "manage.py"))
QUICK_MANAGE = (sys.executable, str(ROOT / "tests/quick_manage.py"))
DATABASE = "sketchsite.sqlite3"
SETTINGS = ("SKETCHSITE_", "DATABASE_URL", "REDIS_URL")

# A shell's background job ignores Ctrl+C, and so would every server that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Daphne:
    """Serves on a free loopback port, with its data and its output under `folder`.

    with Daphne(folder) as server:
        ...               # server.url is like "http://127.0.0.1:41234"
        server.kill()     # kill -9
        server.start()    # the same port and data
    """

    def __init__(self, folder, *arguments, env=None, worker=False, command=MANAGE):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.command = command
        self.arguments = ["serve", *arguments, *([] if worker else ["--no-worker"])]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
        self.env = {**inherited, "SKETCHSITE_DATA": str(self.data), **(env or {})}
        self.port = 0
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    @property
    def url(self):
        return f"{'https' if '--certificate' in self.arguments else 'http'}://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that the latest process has printed or logged."""
        return (self.folder / "output.txt").read_text()

    def start(self):
        with (self.folder / "output.txt").open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, *self.arguments, "--port", str(self.port)],
                cwd=self.folder,
                env=self.env,
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + START_SECONDS
        while not (ready := re.search(r"ready at https?://127.0.0.1:(\d+)/.*Ctrl\+C", self.output, re.DOTALL)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.port = int(ready[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def children(self):
        """The process id and command of each process that the server has started."""
        rows = subprocess.check_output(["ps", "-axww", "-o", "ppid=,pid=,command="], text=True).splitlines()
        fields = (row.split(maxsplit=2) for row in rows)
        return {int(pid): command for parent, pid, command in fields if int(parent) == self.process.pid}

    def megabytes(self):
        """The resident memory of the server and its children, with the libraries that they share once. Linux only."""
        own, libraries = 0, 0
        for pid in (self.process.pid, *self.children()):
            status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
            anonymous, mapped = (int(status[name].split()[0]) for name in ("RssAnon", "RssFile"))
            own, libraries = own + anonymous, max(libraries, mapped)
        return (own + libraries) / 1024

    def restart(self):
        self.kill()
        self.start()

    def manage(self, *arguments):
        """Runs another `sketchsite` command on this installation, and gives what it printed."""
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=START_SECONDS,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def query(self, sql, *parameters):
        """Parameters are marked with ?, on either database."""
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url) as database:
                return database.execute(sql.replace("?", "%s"), parameters).fetchall()
        with closing(sqlite3.connect(self.data / DATABASE)) as database:
            return database.execute(sql, parameters).fetchall()

    def events(self, board_id):
        """The board's events as the database holds them, in order."""
        sql = "SELECT body FROM recognition_storedevent WHERE sketch_id = ? ORDER BY seq"
        return [json.loads(body) for (body,) in self.query(sql, str(board_id).replace("-", ""))]


class QuickDaphne(Daphne):
    """Unless it is `fresh`, it skips the migrations by starting from a copy of an earlier server's empty database."""

    empty = None

    def __init__(self, folder, *arguments, fresh=False, **options):
        super().__init__(folder, *arguments, command=QUICK_MANAGE, **options)
        if self.empty and not fresh:
            self.data.mkdir(0o700)
            (self.data / DATABASE).write_bytes(self.empty)

    def start(self):
        super().start()
        if not self.empty:
            with closing(sqlite3.connect(self.data / DATABASE)) as database:
                QuickDaphne.empty = database.serialize()
