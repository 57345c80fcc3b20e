"""Who may draw under a vocabulary, and how that ink is read."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

import msgspec
from django.urls import path

from recognition.live.access import Access, DeletedError
from recognition.live.consumer import SketchConsumer
from recognition.live.messages import Message
from recognition.live.workers import in_worker
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.sockets import socket_user
from sketchsite.symbols import canvases, choices
from sketchsite.symbols.models import vocabulary_group
from sketchsite.symbols.readers import CanvasReading


class Edition(Message, tag="edition"):
    """A page says which edition of the vocabulary it shows, and is told when there is another."""

    key: str


@dataclass
class CanvasAccess(Access):
    browser: Browser
    choice: choices.Choice
    ignores_ink = True

    def create(self) -> None:
        canvases.save(self.browser, self.choice.slug, self.sketch_id)

    @property
    def grants(self) -> list[str]:
        return [vocabulary_group(self.choice.slug)]

    @property
    def is_told_of_changes(self) -> bool:
        return self.choice in choices.BUILT_IN

    def knowledge(self) -> object:
        return partial(CanvasReading, self.choice.reader())

    def knowledge_version(self) -> Hashable:
        return "canvas", self.choice.slug, self.choice.version()


class CanvasConsumer(SketchConsumer):
    access: CanvasAccess
    shown: str | None = None

    def authorise(self) -> Access:
        slug, sketch_id = (self.scope["url_route"]["kwargs"][name] for name in ("slug", "sketch_id"))
        browser = Browser.from_cookies(self.scope["cookies"])
        choice = choices.find(slug, browser, socket_user(self.scope))
        if not canvases.is_saved(browser, slug, sketch_id) and self.seq:
            raise DeletedError("This canvas was replaced in another tab. Reload the page.")
        return CanvasAccess(sketch_id, True, browser, choice, recogniser="symbol")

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
