"""A user without a browser: cookies, forms and a board's socket, against a real server."""

import json
import re
import secrets
from email.message import Message
from http.cookiejar import CookieJar
from io import BytesIO
from itertools import chain, pairwise
from math import cos, sin, tau
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener
from urllib.response import addinfourl

import numpy as np
from websockets.sync.client import connect

WAIT_SECONDS = 30


def page_config(html):
    return json.loads(re.search(r'<script[^>]*type="application/json"[^>]*>(.*?)</script>', html, re.DOTALL)[1])


def event(kind, **fields):
    return {"type": kind, "id": secrets.token_hex(8), **fields}


def stroke(points):
    return event("stroke", points=points, pointer="pen")


def circle(x, y, radius=40):
    return [[round(x + radius * cos(tau * i / 40), 2), round(y + radius * sin(tau * i / 40), 2)] for i in range(41)]


def line(*corners, steps=12):
    between = [np.linspace(start, end, steps, endpoint=False).round(2).tolist() for start, end in pairwise(corners)]
    return [*chain.from_iterable(between), list(corners[-1])]


TWO_NODES = [circle(100, 200), circle(400, 200), line((140, 200), (360, 200))]
SEVEN = line((238, 158), (260, 158), (246, 190))
"""Written above the edge of TWO_NODES."""


def interpretation(*messages):
    """The items, by id, that a client holds after these messages."""
    items = {}
    for message in messages:
        for key in message.get("drop", []):
            items.pop(key, None)
        items |= {item["id"]: item for item in message.get("items", []) + message.get("put", [])}
    return items


def of_kind(kind, *messages):
    return [item for item in interpretation(*messages).values() if item["kind"] == kind]


class Visitor:
    """One browser's worth of cookies."""

    def __init__(self, url, jar=None, tls=None):
        self.url = url
        self.jar = CookieJar() if jar is None else jar
        self.tls = tls
        self.opener = build_opener(
            ProxyHandler({}), HTTPCookieProcessor(self.jar), *([HTTPSHandler(context=tls)] if tls else [])
        )

    @classmethod
    def with_cookies(cls, url, cookies):
        visitor, headers = cls(url), Message()
        for name, value in cookies.items():
            headers["Set-Cookie"] = f"{name}={value}; Path=/"
        visitor.jar.extract_cookies(addinfourl(BytesIO(), headers, url), Request(url))
        return visitor

    def at(self, url):
        """The same browser, at another process of the site."""
        return Visitor(url, self.jar, self.tls)

    def sign_in(self, name, password):
        self.get("/sign-in/")
        self.post("/sign-in/", {"username": name, "password": password})
        assert any("session" in cookie.name for cookie in self.jar)

    def get(self, path, **headers):
        with self.opener.open(Request(self.url + path, headers=headers), timeout=WAIT_SECONDS) as response:
            return response.read().decode()

    def post(self, path, form=None, body=None, patience=WAIT_SECONDS):
        data = urlencode(form or {}) if body is None else json.dumps(body)
        headers = {
            "X-CSRFToken": next(cookie.value for cookie in self.jar if "csrf" in cookie.name),
            "Origin": self.url,
        }
        if body is not None:
            headers["Content-Type"] = "application/json"
        with self.opener.open(Request(self.url + path, data.encode(), headers), timeout=patience) as response:
            return response.read().decode()

    def board(self, path="/"):
        """The config of a board's page; by default a new board's."""
        return page_config(self.get(path))

    def connect(self, config, origin=None, **options):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.jar)
        address = self.url.replace("http", "ws", 1) + config["socket"]
        headers = {"Cookie": cookies}
        return Socket(
            connect(
                address,
                origin=origin or self.url,
                additional_headers=headers,
                proxy=None,
                max_size=None,
                ssl=self.tls,
                **options,
            )
        )


class Conversation:
    """The protocol, over a subclass's `send_frame` and `receive`."""

    def send(self, message):
        self.send_frame(message if isinstance(message, str | bytes) else json.dumps(message))

    def ask(self, message):
        self.send(message)
        return self.receive()

    def submit(self, event):
        return self.ask({"type": "event", "event": event})

    def state(self):
        """The opening messages, joined."""
        state = self.receive()
        assert state["type"] == "state", state
        while state["more"]:
            part = self.receive()
            state = part | {"events": state["events"] + part["events"], "items": state["items"] + part["items"]}
        return state

    def settle(self):
        """Waits until the server has handled all that was sent, and checks that it had nothing more to say."""
        assert self.ask({"type": "read", "n": 0, "strokes": []})["type"] == "reading"

    def draw(self, *strokes):
        """Submits each list of points as a stroke, and gives the acknowledgements."""
        acks = [self.submit(stroke(points)) for points in strokes]
        assert all(ack["type"] == "ack" for ack in acks), acks
        return acks


class Socket(Conversation):
    def __init__(self, connecting):
        self.connecting = connecting

    def __enter__(self):
        self.connection = self.connecting.__enter__()
        return self

    def __exit__(self, *exception):
        self.connecting.__exit__(*exception)

    def send_frame(self, data):
        self.connection.send(data)

    def receive(self):
        return json.loads(self.connection.recv(WAIT_SECONDS))
