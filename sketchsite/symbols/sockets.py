"""Who may draw under a vocabulary, and how that ink is read."""

from dataclasses import dataclass

import msgspec
import numpy as np
from channels.db import database_sync_to_async
from django.urls import path

from recognition.ink.sample import Ink
from recognition.live.access import Access, DeletedError
from recognition.live.consumer import SketchConsumer
from recognition.live.messages import Message
from recognition.live.workers import in_worker
from recognition.shapes.ink.strokes import TooMuchInkError
from recognition.symbols.model import SymbolError
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.sockets import socket_user
from sketchsite.symbols import canvases, choices
from sketchsite.symbols.answers import Answer, Memory
from sketchsite.symbols.models import vocabulary_group

WARM_UP = [np.array([[0.0, 0.0], [90.0, 0.0], [90.0, 60.0], [0.0, 60.0], [0.0, 0.0]]), np.array([[0.0, 60], [90, 0]])]


class Edition(Message, tag="edition"):
    """A page says which edition of the vocabulary it shows, and is told when there is another."""

    key: str


@dataclass
class CanvasAccess(Access):
    browser: Browser
    choice: choices.Choice
    memory: Memory

    def create(self) -> None:
        canvases.save(self.browser, self.choice.slug, self.sketch_id)

    def read_symbol(self, ink: Ink) -> Answer:
        try:
            return self.choice.read(ink, self.memory)
        except (TooMuchInkError, SymbolError) as error:
            return Answer(message=f"{error} Erase some of it, or clear the canvas.")


class CanvasConsumer(SketchConsumer):
    access: CanvasAccess
    shown: str | None = None

    def __init__(self) -> None:
        super().__init__()
        self.memory = Memory()

    def authorise(self) -> Access:
        slug, sketch_id = (self.scope["url_route"]["kwargs"][name] for name in ("slug", "sketch_id"))
        browser = Browser.from_cookies(self.scope["cookies"])
        choice = choices.find(slug, browser, socket_user(self.scope))
        if not canvases.is_saved(browser, slug, sketch_id) and self.seq:
            raise DeletedError("This canvas was replaced in another tab. Reload the page.")
        return CanvasAccess(sketch_id, True, browser, choice, self.memory, recogniser="symbol")

    async def connect(self) -> None:
        await super().connect()
        await self.join(vocabulary_group(self.access.choice.slug))
        # Loads the vocabulary while the user is still picking up the pen. A large one takes seconds to fit,
        # so this keeps out of the threads that other sockets' strokes need.
        await database_sync_to_async(self.access.read_symbol, thread_sensitive=False)(WARM_UP)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            self.shown = msgspec.json.decode(text_data or "", type=Edition).key
        except (msgspec.DecodeError, RecursionError):
            await super().receive(text_data, bytes_data)
        else:
            await self.check_edition()

    async def check(self) -> None:
        await super().check()
        await self.check_edition()

    async def check_edition(self) -> None:
        if self.shown is not None and (key := await in_worker(self.access.choice.edition)) != self.shown:
            await self.reply(Edition(key))


socket_patterns = [path("ws/symbols/<slug:slug>/<uuid:sketch_id>/", CanvasConsumer.as_asgi())]
