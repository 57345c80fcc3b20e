"""A page whose socket a benchmark plays, and the work of its main thread."""

import json
import shutil
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from queue import SimpleQueue
from threading import Thread
from urllib.parse import urlsplit

import msgspec
from playwright.sync_api import sync_playwright
from websockets import ConnectionClosed, Headers, Response
from websockets.sync.server import serve

from tests.browser.conftest import FLAGS
from tests.browser.tablet import PATIENCE_MS

FRAME_MS = 1000 / 60
TABLET = {"width": 1180, "height": 820}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=FLAGS)


class PlayedPage:
    """At `url` are the pages of a site, with a socket that opens with the greeting. It is a real socket: Playwright's
    own hands over each message as a script, which costs the page many times its own work.
    """

    def __init__(self, browser, site, greeting, **settings):
        self.events = SimpleQueue()
        self._site, self._greeting = urlsplit(site).netloc, msgspec.json.encode(greeting)
        self._server = serve(self._talk, "127.0.0.1", 0, compression=None, process_request=self._forward)
        Thread(target=self._server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.socket.getsockname()[1]}"
        self.page = browser.new_context(viewport=TABLET, **settings).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def _forward(self, _, request):
        if "Upgrade" in request.headers:
            return None
        with closing(HTTPConnection(self._site)) as site:
            site.request("GET", request.path, headers={"Cookie": request.headers.get("Cookie", "")})
            answer = site.getresponse()
            return Response(
                answer.status, answer.reason, Headers(answer.getheaders(), Connection="close"), answer.read()
            )

    def _talk(self, socket):
        self._socket = socket
        try:
            socket.send(self._greeting, text=True)
            for message in map(json.loads, socket):
                if message["type"] == "ping":
                    self.send(message | {"type": "pong"})
                elif message["type"] == "event":
                    self.events.put(message["event"])
        except ConnectionClosed:
            pass

    def send(self, message):
        self._socket.send(msgspec.json.encode(message), text=True)

    def throttle(self, rate):
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    def frame(self, script=""):
        """Runs a script, and waits for the next frame."""
        expression = f"{script}; new Promise(requestAnimationFrame)"
        self.devtools.send("Runtime.evaluate", {"expression": expression, "awaitPromise": True})

    def spent(self):
        """Milliseconds of the main thread's processor time so far."""
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def close(self):
        self.page.context.close()
        self._server.shutdown()
