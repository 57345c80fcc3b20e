"""Daphne with flow control. Alone it buffers without limit for a client that stops reading, or never stops sending.

Daphne's pings then drop a stalled or half-open socket within a minute.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from io import BytesIO
from socket import SO_ERROR, SOL_SOCKET
from time import time
from types import SimpleNamespace
from typing import IO, Any

from sketchsite.serving.loop import loop  # isort: skip
from daphne import server
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import main, tcp

from recognition.live import limits
from recognition.live.base import DIVERT
from recognition.live.limits import MAX_FRAME_BYTES, Allowance
from recognition.live.origin import Receive, Scope, Send
from sketchsite.serving import frames

MAX_REQUEST_BYTES = 64 * 2**20
TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"
    b"An upload may be at most %d MiB.\n" % (MAX_REQUEST_BYTES // 2**20)
)

BODY, BODY_PIECE_BYTES = "sketchsite.body", 2**18
FIRST_CONTROL_OPCODE = 8
READ_BYTES = 8192
"""What one connection may have parsed before the others have their turn."""
MANY_TEXTS, REST_SECONDS = 32, 0.03
"""A turn with more messages than a pen could have sent takes as long as a stroke, so the next one comes late."""


class Gate:
    """A Twisted push producer. It is shut while the connection's send buffer is full."""

    def __init__(self) -> None:
        self.open = asyncio.Event()
        self.open.set()

    def pauseProducing(self) -> None:
        self.open.clear()

    def resumeProducing(self) -> None:
        self.open.set()

    stopProducing = resumeProducing


class SocketGate(Gate):
    """A socket is read only while its client reads too."""

    def __init__(self, transport: Any) -> None:
        super().__init__()
        self.transport = transport

    def pauseProducing(self) -> None:
        super().pauseProducing()
        self.transport.pauseProducing()

    def resumeProducing(self) -> None:
        super().resumeProducing()
        self.transport.resumeProducing()

    def rest(self) -> None:
        self.transport.pauseProducing()
        loop.call_later(REST_SECONDS, lambda: self.open.is_set() and self.transport.resumeProducing())


class PacedSocket(WebSocketProtocol):
    def connectionMade(self) -> None:
        self.gate = SocketGate(self.transport)
        self.begun = b""
        self.scraps = Allowance(limits.SCRAP_BURST, limits.SCRAP_RATE)
        super().connectionMade()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self.gate, True)

    def divert(self, take: Callable[[dict[str, Any]], None]) -> None:
        self.application_queue = SimpleNamespace(put_nowait=take)

    def dataReceived(self, data: bytes) -> None:
        """Leaves to Autobahn all that `read_text` does not take."""
        data, self.begun, start, texts = self.begun + data, b"", 0, 0
        is_open = self.state in (self.STATE_OPEN, self.STATE_CLOSING)
        # Any frame answers Daphne's ping, and only Autobahn can take note of that.
        if is_open and not (self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall):
            while start < len(data):
                text, end = frames.read_text(data, start)
                if text is None:
                    self.begun = data[start:] if end > start else b""
                    break
                self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
                start, texts, self.last_ping = end, texts + 1, time()
        if texts > MANY_TEXTS:
            self.gate.rest()
        if start < len(data) and not self.begun:
            self._dataReceived(data[start:])

    def onFrameBegin(self) -> None:
        """The consumer counts messages, but never sees control frames and fragments."""
        frame = self.current_frame
        is_scrap = frame.opcode >= FIRST_CONTROL_OPCODE or not frame.fin
        if is_scrap and frame.length < limits.SCRAP_BYTES and not self.scraps.spend(1):
            self.dropConnection(abort=True)
        super().onFrameBegin()

    def dropConnection(self, abort: bool = False) -> None:
        # Twisted keeps a connection open for its producer.
        self.transport.unregisterProducer()
        self.gate.stopProducing()
        super().dropConnection(abort)

    def connectionLost(self, reason: Any) -> None:
        self.gate.stopProducing()
        super().connectionLost(reason)


class PacedRequest(WebRequest):
    """Refuses a huge body before it fills the disk, and makes a streamed response wait for its reader."""

    content: IO[bytes]

    def gotLength(self, length: int | None) -> None:
        self.gate = Gate()
        self.room = MAX_REQUEST_BYTES
        self._parsePOSTFormSubmission = False  # Twisted's copy of a form, which nobody reads, takes ten times its size
        super().gotLength(length)
        if (length or 0) > self.room:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if len(data) <= self.room:
            self.room -= len(data)
            super().handleContentChunk(data)
        elif self.room >= 0:
            self.refuse()

    def refuse(self) -> None:
        self.room = -1
        self.transport.write(TOO_LARGE)
        self.channel.loseConnection()

    def process(self) -> None:
        if self.room >= 0:
            # Daphne would copy all of the body into memory. It is left an empty one, which ends what `_fed` reads.
            self.body, self.content = self.content, BytesIO()
            super().process()

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message.get("more_body") and self.channel and not self.producer:
            self.registerProducer(self.gate, True)
        super().handle_reply(message)

    def finish(self) -> None:
        if self.producer and self.channel:
            self.unregisterProducer()
        self.gate.stopProducing()
        super().finish()


def _read_unless_reset(connection: tcp.Server) -> Exception | None:
    """After a reset uvloop calls a reader only once more, and Twisted would miss it behind any data still unread."""
    return (
        main.CONNECTION_LOST
        if connection.socket.getsockopt(SOL_SOCKET, SO_ERROR)
        else tcp.Connection.doRead(connection)
    )


async def _fed(application: Any, scope: Scope, receive: Receive, send: Send) -> None:
    """Gives the application a request's body piece by piece, from Twisted's temporary file."""
    if BODY not in scope:
        return await application(scope, receive, send)

    async def receive_body() -> dict[str, Any]:
        if piece := body.read(BODY_PIECE_BYTES):
            await asyncio.sleep(0)
            return {"type": "http.request", "body": piece, "more_body": True}
        return await receive()

    with scope.pop(BODY) as body:
        await application(scope, receive_body, send)


class Server(server.Server):
    def __init__(self, application: Any, endpoints: list[str], on_ready: Any) -> None:
        def ready() -> None:
            tcp.Server.bufferSize = READ_BYTES
            tcp.Server.doRead = _read_unless_reset
            self.ws_factory.protocol = PacedSocket
            self.http_factory.buildProtocol = self._paced(self.http_factory.buildProtocol)
            on_ready()

        super().__init__(
            partial(_fed, application),
            endpoints,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=ready,
        )

    def create_application(self, protocol: PacedSocket | PacedRequest, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, PacedSocket):
            scope["extensions"] = {DIVERT: {"divert": protocol.divert}}
        else:
            scope[BODY] = protocol.body
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: PacedSocket | PacedRequest, message: dict[str, Any]) -> None:
        await protocol.gate.open.wait()
        if isinstance(protocol, PacedSocket) and protocol.state == protocol.STATE_OPEN and message.get("text"):
            protocol.transport.write(frames.text_frame(message["text"]))
        # Autobahn raises for a message to a socket that is closing.
        elif not isinstance(protocol, PacedSocket) or protocol.state in (
            protocol.STATE_CONNECTING,
            protocol.STATE_OPEN,
        ):
            await super().handle_reply(protocol, message)

    def sockets(self) -> list[PacedSocket]:
        return [protocol for protocol in self.connections.copy() if isinstance(protocol, PacedSocket)]

    def drop_sockets(self) -> None:
        """From any thread. Clients reconnect, and get the state anew."""
        for socket in self.sockets():
            loop.call_soon_threadsafe(socket.dropConnection, True)

    @staticmethod
    def _paced(build: Any) -> Any:
        def build_paced(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = PacedRequest
            return channel

        return build_paced
