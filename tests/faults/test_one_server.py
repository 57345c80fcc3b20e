"""Faults on a real server, with a look at its database afterwards. bench_faults repeats kill -9 many times."""

import os
import random
import resource
import signal
import socket as sockets
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError

import pytest

from tests.client import WAIT_SECONDS, Visitor
from tests.outbox import Outbox


def test_sockets_reset_in_mid_stroke_lose_nothing(daphne):
    outbox = Outbox(daphne)
    for _ in range(5):
        outbox.draw(4)
        with outbox.connect() as socket:
            assert outbox.open(socket)
            for event in outbox.unsaved:
                socket.send({"type": "event", "event": event})
            socket.connection.socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_LINGER, struct.pack("ii", 1, 0))
            socket.connection.socket.shutdown(sockets.SHUT_RDWR)
    outbox.flush()
    outbox.check(daphne)


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="counts the server's open files, as Linux lists them")
def test_a_socket_that_is_reset_behind_unread_strokes_is_closed(own_daphne):
    def open_sockets():
        links = (os.path.realpath(file) for file in Path(f"/proc/{own_daphne.process.pid}/fd").iterdir())
        return {link for link in links if "socket:" in link}

    outbox = Outbox(own_daphne)
    outbox.draw()
    outbox.flush()
    before = open_sockets()
    outbox.draw(30)
    with outbox.connect() as socket:
        assert outbox.open(socket)
        own_daphne.process.send_signal(signal.SIGSTOP)
        for event in outbox.unsaved:
            socket.send({"type": "event", "event": event})
        socket.connection.socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_LINGER, struct.pack("ii", 1, 0))
        socket.connection.socket.shutdown(sockets.SHUT_RD)
        socket.connection.recv_events_thread.join(WAIT_SECONDS)
    own_daphne.process.send_signal(signal.SIGCONT)
    outbox.flush()
    deadline = time.monotonic() + 10
    while open_sockets() - before:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    outbox.check(own_daphne)
    assert "Exception" not in own_daphne.output


def test_a_half_open_socket_that_comes_back_to_life_doubles_nothing(daphne):
    outbox = Outbox(daphne)
    with outbox.connect() as forgotten:
        assert outbox.open(forgotten)
        outbox.draw(5)
        outbox.flush()
        outbox.send(forgotten, outbox.drawn)
    outbox.check(daphne)


def test_duplicated_and_reordered_resends_are_stored_once(daphne):
    outbox = Outbox(daphne)
    outbox.draw(10)
    with outbox.connect() as socket:
        assert outbox.open(socket)
        outbox.send(socket, random.Random(0).sample(outbox.drawn * 3, 30))
    outbox.check(daphne)


@pytest.mark.parametrize("site", ["daphne", "cluster"])
def test_two_tabs_that_race_with_the_same_outbox_store_it_once(request, site):
    found = request.getfixturevalue(site)
    first, second = (found, found) if site == "daphne" else found.servers
    outbox = Outbox(first)
    outbox.draw(15)
    with outbox.connect(first) as one, outbox.connect(second) as other, ThreadPoolExecutor() as pool:
        assert outbox.open(one)
        assert outbox.open(other)
        list(pool.map(outbox.send, [one, other], [outbox.drawn, outbox.drawn[::-1]]))
    outbox.flush()
    outbox.check(first)


def recogniser(server):
    (pid,) = [pid for pid, command in server.children().items() if "spawn_main" in command]
    return pid


def is_running(pid):
    state = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def test_a_recogniser_that_is_killed_is_replaced_once_and_misses_no_stroke(own_daphne):
    outboxes = [Outbox(own_daphne), Outbox(own_daphne)]
    with outboxes[0].connect() as one, outboxes[1].connect() as other:
        tabs = list(zip(outboxes, (one, other), strict=True))
        assert all(outbox.open(socket) for outbox, socket in tabs)
        for _ in range(2):
            for outbox, socket in tabs:
                outbox.draw(2)
                outbox.send(socket)
            os.kill(recogniser(own_daphne), signal.SIGKILL)
        assert own_daphne.output.count("The recogniser stopped") == 1
    for outbox in outboxes:
        outbox.check(own_daphne)


def test_a_server_that_is_killed_leaves_no_process_behind(own_daphne):
    children = own_daphne.children()
    assert recogniser(own_daphne) in children
    own_daphne.kill()
    deadline = time.monotonic() + WAIT_SECONDS
    while any(map(is_running, children)):
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process's files")
def test_on_a_full_disk_strokes_are_called_unsaved_and_arrive_later(own_daphne):
    outbox = Outbox(own_daphne)
    with outbox.connect() as socket:
        assert outbox.open(socket)
        outbox.draw(3)
        outbox.send(socket)
        before = resource.prlimit(own_daphne.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(own_daphne.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        outbox.draw(3)
        outbox.send(socket, outbox.unsaved[:1])
        assert "not saved" in outbox.errors[0]["message"]
        assert len(own_daphne.events(outbox.config["id"])) == len(outbox.acknowledged) == 3
        resource.prlimit(own_daphne.process.pid, resource.RLIMIT_FSIZE, before)
    outbox.flush()
    outbox.check(own_daphne)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process's files")
def test_on_a_full_disk_health_is_down_and_a_change_is_refused_in_words(own_daphne):
    visitor = Visitor(own_daphne.url)
    rename = visitor.board()["urls"]["rename"]
    visitor.post(rename, {"title": "Before"})
    before = resource.prlimit(own_daphne.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(own_daphne.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    for request, words in [
        (lambda: visitor.get("/health/"), '"status": "down"'),
        (lambda: visitor.post(rename, {"title": "After"}), "disk may be full"),
    ]:
        with pytest.raises(HTTPError, match="503") as refusal:
            request()
        assert words in refusal.value.read().decode()
    resource.prlimit(own_daphne.process.pid, resource.RLIMIT_FSIZE, before)
    assert '"status": "ok"' in visitor.get("/health/")
    assert "Before" in visitor.get("/boards/")
