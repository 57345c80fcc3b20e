"""Daphne with flow control. Alone it buffers without limit for a client that stops reading, or never stops sending.

Daphne's pings then drop a stalled or half-open socket within a minute.
"""

import asyncio
from typing import Any

from daphne import server  # installs Twisted's reactor, so it comes first
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

from recognition.live.limits import MAX_FRAME_BYTES, Allowance

MAX_REQUEST_BYTES = 64 * 2**20
TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"
    b"An upload may be at most %d MiB.\n" % (MAX_REQUEST_BYTES // 2**20)
)

SLICE_BYTES = 4096
PARSING_RATE = 1_000
"""Slices and frames a second, which is about a fiftieth of a core."""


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


class PacedSocket(WebSocketProtocol):
    """Reads only while the client reads too, and no faster than PARSING_RATE."""

    def connectionMade(self) -> None:
        self.gate = Gate()
        self.unparsed = bytearray()
        self.parsing = Allowance(PARSING_RATE, PARSING_RATE)
        self.resting: asyncio.Task[None] | None = None
        super().connectionMade()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self.gate, True)

    def dataReceived(self, data: bytes) -> None:
        self.unparsed += data
        while self.unparsed and not self.resting:
            if self.parsing.spend(0) and self.gate.open.is_set():
                piece = bytes(self.unparsed[:SLICE_BYTES])
                del self.unparsed[:SLICE_BYTES]
                self.parsing.spend(1)
                super().dataReceived(piece)
            else:
                self.transport.pauseProducing()
                self.resting = asyncio.create_task(self.rest())

    def onFrameBegin(self) -> None:
        self.parsing.spend(1)
        super().onFrameBegin()

    async def rest(self) -> None:
        await asyncio.sleep(-self.parsing.left / PARSING_RATE)
        await self.gate.open.wait()
        self.resting = None
        self.transport.resumeProducing()
        self.dataReceived(b"")

    def dropConnection(self, abort: bool = False) -> None:
        # Twisted keeps a connection open for its producer.
        self.transport.unregisterProducer()
        self.gate.stopProducing()
        super().dropConnection(abort)

    def connectionLost(self, reason: Any) -> None:
        self.gate.stopProducing()
        if self.resting:
            self.resting.cancel()
        super().connectionLost(reason)


class PacedRequest(WebRequest):
    """Refuses a huge body before it fills the disk, and makes a streamed response wait for its reader."""

    def gotLength(self, length: int | None) -> None:
        self.gate = Gate()
        self.room = MAX_REQUEST_BYTES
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


class Server(server.Server):
    def __init__(self, application: Any, endpoints: list[str], on_ready: Any) -> None:
        def ready() -> None:
            self.ws_factory.protocol = PacedSocket
            self.http_factory.buildProtocol = self._paced(self.http_factory.buildProtocol)
            on_ready()

        super().__init__(
            application,
            endpoints,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=ready,
        )

    async def handle_reply(self, protocol: PacedSocket | PacedRequest, message: dict[str, Any]) -> None:
        await protocol.gate.open.wait()
        # Autobahn raises for a message to a socket that is closing.
        if not isinstance(protocol, PacedSocket) or protocol.state in (protocol.STATE_CONNECTING, protocol.STATE_OPEN):
            await super().handle_reply(protocol, message)

    def sockets(self) -> list[PacedSocket]:
        return [protocol for protocol in self.connections.copy() if isinstance(protocol, PacedSocket)]

    def drop_sockets(self) -> None:
        """From any thread. Clients reconnect, and get the state anew."""
        for socket in self.sockets():
            server.twisted_loop.call_soon_threadsafe(socket.dropConnection, True)

    @staticmethod
    def _paced(build: Any) -> Any:
        def build_paced(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = PacedRequest
            return channel

        return build_paced
