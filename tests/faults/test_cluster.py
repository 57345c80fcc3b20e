"""Two servers on a real PostgreSQL and Redis."""

import json
import time
from urllib.error import HTTPError

import pytest

from tests.client import WAIT_SECONDS, Visitor
from tests.outbox import Outbox


def health(server):
    try:
        return json.loads(Visitor(server.url).get("/health/"))["status"]
    except HTTPError as error:
        return error.code


def wait_until_well(cluster):
    deadline = time.monotonic() + 4 * WAIT_SECONDS
    while [health(server) for server in cluster] != ["ok", "ok"]:
        assert time.monotonic() < deadline
        time.sleep(0.2)


def sees_the_pen_move(drawer, watcher):
    """Points are not stored, so they can only have come through Redis. A batch may be lost."""
    for _ in range(5 * WAIT_SECONDS):
        drawer.send({"type": "points", "stroke": "moving", "points": [[1, 2]]})
        try:
            if json.loads(watcher.connection.recv(0.2))["type"] == "points":
                return True
        except TimeoutError:
            pass
    return False


def test_a_board_is_live_across_processes(cluster):
    outbox = Outbox(cluster[0])
    with outbox.connect(cluster[0]) as drawer, outbox.connect(cluster[1]) as watcher:
        drawer.state(), watcher.state()
        outbox.draw()
        outbox.send(drawer)
        assert watcher.receive()["event"] == outbox.drawn[0]
        assert sees_the_pen_move(drawer, watcher)


def test_deleting_a_board_closes_its_socket_in_the_other_process(cluster):
    outbox = Outbox(cluster[0])
    with outbox.connect(cluster[1]) as socket:
        socket.state()
        outbox.visitor.post(outbox.config["urls"]["board"] + "delete/")
        assert socket.receive()["code"] == "deleted"


def test_drawing_goes_on_while_redis_restarts(cluster):
    outbox = Outbox(cluster[0])
    with outbox.connect(cluster[0]) as drawer, outbox.connect(cluster[1]) as watcher:
        drawer.state(), watcher.state()
        cluster.redis.stop()
        try:
            outbox.draw(3)
            outbox.send(drawer)
            outbox.draw(3)
            outbox.flush()
            assert outbox.errors == []
            assert health(cluster[0]) == "degraded"
            assert [watcher.receive()["event"] for _ in outbox.drawn] == outbox.drawn
        finally:
            cluster.redis.start()
        assert sees_the_pen_move(drawer, watcher)
    wait_until_well(cluster)
    outbox.check(cluster[0])


def test_strokes_wait_while_postgresql_restarts(cluster):
    outbox = Outbox(cluster[0])
    with outbox.connect() as socket:
        socket.state()
        outbox.draw(3)
        outbox.send(socket)
        cluster.postgres.stop()
        try:
            outbox.draw(3)
            outbox.send(socket, outbox.unsaved[:1])
            assert (outbox.errors[0]["code"], len(outbox.acknowledged)) == ("storage", 3)
            assert health(cluster[0]) == 503
        finally:
            cluster.postgres.start()
    outbox.flush()
    outbox.check(cluster[0])
    wait_until_well(cluster)
    for server in cluster:
        # No worker thread is left with a dead connection for a later user to trip over.
        later = Outbox(server)
        later.draw(20)
        later.flush()
        assert later.errors == []


@pytest.mark.parametrize("index", [0, 1])
def test_no_process_keeps_data_of_its_own(cluster, index):
    outbox = Outbox(cluster[index])
    outbox.draw()
    outbox.flush()
    assert {path.name for path in cluster[index].data.iterdir()} <= {"setup-token"}
