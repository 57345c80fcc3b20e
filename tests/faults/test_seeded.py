"""Seeded faults between the page's real outbox, run in Node, and the real application and database.

A killed engine here is one that forgets every sketch, before or after it has read a stroke. test_one_server.py kills
the real process.
"""

import json
import os
import random
import shutil
import subprocess
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from django.db import OperationalError

from recognition.live import remote, store, writer
from recognition.live.engine import held
from recognition.models import StoredEvent, StoredItem
from sketchsite import asgi, crowd
from tests.client import circle, stroke

FAULTS = 10_000
STROKES = 6
STEPS = 150
"""A board's steps with faults. Then the faults stop, and everything must arrive."""
NETWORK = ("dropped", "repeated", "delayed", "closed socket", "closed in mid-commit")
SERVER = ("failed commit", "failed after commit", "killed before reading", "killed after reading")
NETWORK_CHANCE, SERVER_CHANCE, RELOAD_CHANCE = 0.4, 0.2, 0.02
SECOND_MS = 1_000
ABNORMAL = 1006


class World:
    """One board at a time, in one or two tabs of a browser."""

    def __init__(self, page, tabs, client):
        self.page, self.tabs, self.client = page, tabs, client
        self.faults = Counter()

    def run(self, seed):
        self.chance, self.server_chance = random.Random(seed), random.Random(-seed)
        self.config, self.tab_count = self.client.get("/").context["config"], 1 + seed % 2
        self.sockets, self.travelling, self.drawn, self.acknowledged = {}, [], [], {}
        self.is_faulty, self.is_quiet = True, seed % 4 < 2
        self.tell("start", self.config["socket"], self.tab_count)
        for _ in range(STEPS):
            self.step()
        self.is_faulty = False
        for _ in range(10 * STEPS):
            if not (self.unsaved or self.travelling):
                break
            self.step()
        for socket in self.sockets.values():
            socket.close()
        self.tabs.opened.clear()
        self.check()

    def step(self):
        if self.is_faulty and len(self.drawn) < STROKES and (not self.unsaved or self.chance.random() < 0.1):
            self.drawn.append(stroke(circle(200 * len(self.drawn), 0)) | {"id": f"s{len(self.drawn)}_0"})
            self.tell("draw", self.chance.randrange(self.tab_count), self.drawn[-1])
        elif self.is_faulty and not self.unsaved and not self.travelling:
            self.is_faulty = False
        elif self.is_faulty and self.chance.random() < RELOAD_CHANCE:
            self.faults["reloaded page"] += 1
            self.tell("reload", self.chance.randrange(self.tab_count))
        elif self.travelling:
            self.carry(*self.travelling.pop(0))
        elif self.unsaved:
            self.tell("wait", 3 * SECOND_MS)

    def tell(self, *command):
        print(json.dumps(command), file=self.page.stdin, flush=True)
        answer = json.loads(self.page.stdout.readline())
        self.unsaved = answer["unsaved"]
        for said in answer["said"]:
            if (number := said.get("opens")) is not None:
                self.sockets[number] = self.tabs.connect(self.client, self.config)
                self.hear(number, lambda message: message["type"] == "state")
            elif (number := said.get("sends")) is not None:
                self.travelling.append(("up", number, json.loads(said["text"])))
            else:
                self.travelling.append(("up", said["closes"], {"type": "close"}))

    def hear(self, number, is_last):
        while True:
            message = self.sockets[number].receive()
            self.travelling.append(("down", number, message))
            if message["type"] == "ack":
                assert self.acknowledged.setdefault(message["id"], message["seq"]) == message["seq"]
                assert StoredEvent.objects.filter(sketch=self.config["id"], key=message["id"]).exists()
            if message["type"] == "close" or is_last(message):
                return

    def carry(self, way, number, message):
        is_exposed = self.is_faulty and message["type"] in ("event", "ack", "error")
        fault = self.chance.choice(NETWORK) if is_exposed and self.chance.random() < NETWORK_CHANCE else None
        if way == "up" and number not in self.sockets:
            return
        if fault:
            self.faults[fault] += 1
        if fault in ("repeated", "delayed"):
            self.travelling.insert(self.chance.randint(0, len(self.travelling)), (way, number, message))
        if fault == "delayed":
            self.tell("wait", self.chance.choice([1, 9]) * SECOND_MS)
        elif fault in ("closed socket", "closed in mid-commit") or message["type"] == "close":
            if socket := self.sockets.pop(number, None):
                if way == "up" and fault == "closed in mid-commit":
                    socket.send(message)
                socket.close()
            self.tell("cut", number, message.get("code", ABNORMAL))
        elif fault != "dropped" and way == "down":
            self.tell("deliver", number, json.dumps(message))
        elif fault != "dropped":
            self.sockets[number].send(message)
            key = message.get("event", {}).get("id")
            self.hear(number, lambda answer: answer.get("id") == key if key else answer["type"] == "pong")

    def strikes(self, fault):
        if struck := self.is_faulty and self.server_chance.random() < SERVER_CHANCE / 2:
            self.faults[fault] += 1
        return struck

    def check(self):
        """Each stroke is stored once, unchanged, under the number that its acks gave, and has its node."""
        assert not self.unsaved
        rows = StoredEvent.objects.history(self.config["id"])
        stored = [json.loads(row.body) for row in rows]
        assert (stored if self.tab_count == 1 else sorted(stored, key=lambda event: event["id"])) == self.drawn
        assert [row.seq for row in rows] == list(range(1, store.latest(self.config["id"]) + 1))
        assert self.acknowledged.items() <= {row.key: row.seq for row in rows}.items()
        nodes = [json.loads(row.body) for row in StoredItem.objects.filter(sketch=self.config["id"], kind="node")]
        assert sorted(node["strokes"] for node in nodes) == sorted([row.key] for row in rows if not row.failed)


@pytest.fixture
def world(tabs, client, monkeypatch, caplog):
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("Node.js is not installed: .ci/install npm")
    caplog.set_level("CRITICAL")
    commit, apply = writer.commit, held.apply

    def faulty_commit(entries, database):
        failure = [OperationalError("disk I/O error")] * len(entries)
        if world.strikes("failed commit"):
            return failure
        errors = commit(entries, database)
        return failure if world.strikes("failed after commit") else errors

    def die(fault):
        if world.strikes(fault):
            held._sketches.clear()
            raise held.LostError

    def faulty_apply(*arguments):
        die("killed before reading")
        change = apply(*arguments)
        die("killed after reading")
        return change

    monkeypatch.setattr(writer, "commit", faulty_commit)
    monkeypatch.setattr(held, "apply", faulty_apply)
    monkeypatch.setattr(remote.Remote, "has_time_to_spare", lambda remote: world.is_quiet)
    # Hours of the pages' reconnecting pass here in a minute, all from one address.
    monkeypatch.setattr(crowd, "BURST", 10 * FAULTS)
    monkeypatch.setattr(asgi.guarded, "allowances", {})
    command = ["node", Path(__file__).with_name("page.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as page:
        yield (world := World(page, tabs, client))


def test_each_acknowledged_stroke_is_there_exactly_once(world):
    for seed in count():
        world.run(seed)
        if world.faults.total() >= FAULTS:
            break
    print(f"{seed + 1} boards: {dict(world.faults)}")
    assert min(world.faults[fault] for fault in (*NETWORK, *SERVER)) > FAULTS / 50
