"""A real PostgreSQL and Redis of the tests' own, on free loopback ports and in temporary folders.

`python -m tests.services COMMAND...` runs a command with their addresses in TEST_DATABASE_URL and TEST_REDIS_URL.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psycopg
import redis

from tests.daphne import START_SECONDS, Daphne


def program(name):
    """Debian keeps PostgreSQL's server programs off PATH."""
    return shutil.which(name) or max(map(str, Path("/usr/lib/postgresql").glob(f"*/bin/{name}")), default=None)


def installed():
    return all(map(program, ["initdb", "postgres", "redis-server"]))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    """`stop` is as abrupt as a crash, and `start` comes back on the same port and folder."""

    run_as = {}
    stop_signal = signal.SIGKILL

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sketchsite-service-"))
        self.password = secrets.token_hex(12)
        self.prepare()
        self.port = free_port()
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "output.txt"
        with log.open("a") as output:
            self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=output, stderr=output, **self.run_as)
        deadline = time.monotonic() + START_SECONDS
        while True:
            try:
                return self.ping()
            except (psycopg.Error, redis.RedisError):
                if self.process.poll() is not None or time.monotonic() > deadline:
                    self.stop()
                    raise RuntimeError(f"{self.command[0]} did not start:\n{log.read_text()}") from None
                time.sleep(0.1)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Service):
    run_as = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root
    stop_signal = signal.SIGQUIT

    @property
    def url(self):
        return f"postgres://sketchsite:{self.password}@127.0.0.1:{self.port}/postgres"

    @property
    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def prepare(self):
        (self.folder / "password").write_text(self.password)
        if self.run_as:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, **self.run_as)
        options = ["-U", "sketchsite", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "-N"]
        command = [program("initdb"), "-D", "data", *options]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.run_as)

    def ping(self):
        psycopg.connect(self.url).close()


class Redis(Service):
    @property
    def url(self):
        return f"redis://:{self.password}@127.0.0.1:{self.port}"

    @property
    def command(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--requirepass", self.password, "--save", ""]
        return [program("redis-server"), *options]

    def ping(self):
        with redis.from_url(self.url) as client:
            client.ping()


class Cluster:
    """Daphne processes that share nothing but the two services and a secret key."""

    def __init__(self, folder, names=("first", "second")):
        self.folder, self.names = Path(folder), names

    def __enter__(self):
        with ExitStack() as stack:
            self.postgres, self.redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            env = {
                "DATABASE_URL": self.postgres.url,
                "REDIS_URL": self.redis.url,
                "SKETCHSITE_SECRET_KEY": secrets.token_urlsafe(48),
            }
            self.servers = []
            for name in self.names:
                (self.folder / name).mkdir()
                self.servers.append(stack.enter_context(Daphne(self.folder / name, env=env)))
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self.stack.close()

    def __getitem__(self, index):
        return self.servers[index]


if __name__ == "__main__":
    with Postgres() as database, Redis() as layer:
        addresses = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": layer.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | addresses).returncode)
