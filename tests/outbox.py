"""A client that keeps to "Losing nothing" in docs/reference/protocol.md, and a check of the database afterwards."""

import json
import time

from websockets.exceptions import WebSocketException

from tests.client import Visitor, circle, stroke

GIVE_UP_SECONDS = 120
LOST = (OSError, WebSocketException)


class Outbox:
    """One new board, on which each stroke is a node."""

    def __init__(self, server, visitor=None):
        self.visitor = visitor or Visitor(server.url)
        self.config = self.visitor.board()
        self.drawn = []
        self.acknowledged = {}
        self.errors = []

    @property
    def unsaved(self):
        return [event for event in self.drawn if event["id"] not in self.acknowledged]

    def draw(self, count=1):
        places = range(len(self.drawn), len(self.drawn) + count)
        self.drawn += [stroke(circle(200 * (place % 10), 200 * (place // 10))) for place in places]

    def connect(self, server=None):
        return (self.visitor.at(server.url) if server else self.visitor).connect(self.config)

    def send(self, socket, events=None):
        """Sends the whole outbox, or these events, and waits for an answer to each. Raises if the socket is lost."""
        events = self.unsaved if events is None else events
        for event in events:
            socket.send({"type": "event", "event": event})
        for _ in events:
            while (reply := socket.receive())["type"] == "event":
                pass
            self.take(reply)

    def take(self, reply):
        if reply["type"] == "ack":
            assert self.acknowledged.setdefault(reply["id"], reply["seq"]) == reply["seq"]
        else:
            assert reply["retry"], reply
            self.errors.append(reply)

    def open(self, socket):
        """Takes the state, which must hold all that was ever acknowledged. False if the server sent an error."""
        if (first := socket.receive())["type"] == "error":
            self.take(first)
            return False
        events = first["events"] + (socket.state()["events"] if first["more"] else [])
        assert self.acknowledged.items() <= {event["id"]: seq for seq, event in enumerate(events, 1)}.items()
        return True

    def flush(self):
        """Reconnects and resends until everything is acknowledged."""
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while self.unsaved:
            assert time.monotonic() < deadline, self.errors[-1:]
            try:
                with self.connect() as socket:
                    if self.open(socket):
                        self.send(socket)
            except LOST:
                pass
            if self.unsaved:
                time.sleep(0.1)

    def check(self, server):
        """Each stroke is stored once, unchanged, under the number that its ack gave, and has its node."""
        assert not self.unsaved
        assert server.events(self.config["id"]) == sorted(self.drawn, key=lambda event: self.acknowledged[event["id"]])
        assert sorted(self.acknowledged.values()) == list(range(1, len(self.drawn) + 1))
        sql = "SELECT body FROM recognition_storeditem WHERE sketch_id = ? AND kind = 'node'"
        nodes = [json.loads(body) for (body,) in server.query(sql, self.config["id"].replace("-", ""))]
        assert sorted(node["strokes"] for node in nodes) == sorted([event["id"]] for event in self.drawn)
