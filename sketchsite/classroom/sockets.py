"""A class's sockets: one that says what to show, the wall's, and one for each sketch that the class watches."""

from contextlib import suppress
from time import monotonic
from typing import Any

import msgspec
from django.urls import path
from msgspec import Struct

from recognition.live.access import Access, DeniedError
from recognition.live.base import LiveConsumer
from recognition.live.consumer import SketchConsumer
from recognition.live.messages import Message, Pong
from recognition.live.origin import Scope
from recognition.live.workers import in_worker
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.sockets import socket_user
from sketchsite.boards.ownership import as_user
from sketchsite.boards.sockets import BrowserAccess
from sketchsite.classroom.models import Lesson
from sketchsite.classroom.presence import ANNOUNCE_SECONDS
from sketchsite.classroom.roles import CLOSED, ClassClosedError, Member
from sketchsite.classroom.wall import Wall, WallChange

LOOK_COST = 10
"""In messages, so that a wall is looked at ten times a second at most."""


class Look(Struct, tag="look", tag_field="type"):
    pass


def _member(scope: Scope) -> Member:
    browser = Browser.from_cookies(scope["cookies"])
    return Member.as_either(scope["url_route"]["kwargs"]["lesson_id"], socket_user(scope), browser)


class StandingAccess(BrowserAccess):
    def create(self) -> None:
        """The sketch was made with its class or its exercise, and must not come back once that is deleted."""


class ClassSketchConsumer(SketchConsumer):
    def authorise(self) -> Access:
        member, sketch_id = _member(self.scope), self.scope["url_route"]["kwargs"]["sketch_id"]
        member.check_sketch(sketch_id)
        if member.draws_on(sketch_id):
            return StandingAccess(sketch_id, may_draw=True, browser=as_user(member.browser, socket_user(self.scope)))
        return Access(sketch_id, may_draw=False)


class ClassConsumer(LiveConsumer):
    """Sends the class's state whenever it changes. An announcement carries it, so a step costs no query for each."""

    member: Member
    version = -1
    announced = -ANNOUNCE_SECONDS

    async def connect(self) -> None:
        await self.accept()
        self.member = await in_worker(_member, self.scope)
        await self.join(self.member.lesson.group)
        await self.check()
        await self.announce_presence()

    async def reply(self, message: Message) -> None:
        if isinstance(message, Pong):
            await self.announce_presence()
        await super().reply(message)

    async def announce_presence(self) -> None:
        if (student := self.member.student) and monotonic() - self.announced >= ANNOUNCE_SECONDS:
            self.announced = monotonic()
            here = {"type": "student.here", "student": student.id}
            await self.channel_layer.group_send(self.member.lesson.wall_group, here)

    async def check(self) -> None:
        self.member = await in_worker(_member, self.scope)
        await self.send_state(self.member.state())

    async def class_check(self, announcement: dict[str, Any]) -> None:
        await self.check()

    async def class_changed(self, announcement: dict[str, Any]) -> None:
        await self.send_state(self.member.pick(announcement["states"]))

    async def send_state(self, state: dict[str, Any]) -> None:
        if state["version"] > self.version:
            self.version = state["version"]
            await self.send(msgspec.json.encode(state).decode())


class WaitingConsumer(LiveConsumer):
    """Tells the student of a closed class when it is open, and nothing else."""

    async def connect(self) -> None:
        await self.accept()
        await self.join(Lesson(id=self.scope["url_route"]["kwargs"]["lesson_id"]).group)
        await self.check()

    async def check(self) -> None:
        with suppress(ClassClosedError):
            await in_worker(_member, self.scope)
            await self.send('{"type": "open"}')

    async def class_check(self, announcement: dict[str, Any]) -> None:
        self.check_soon()

    class_changed = class_check


class WallConsumer(LiveConsumer):
    """Answers on connecting, and then to each `look`."""

    def __init__(self) -> None:
        super().__init__()
        self.wall = Wall()

    async def connect(self) -> None:
        await self.accept()
        await self.join((await in_worker(self.teacher)).lesson.wall_group)
        await self.reply(await in_worker(self.look))

    async def student_here(self, announcement: dict[str, Any]) -> None:
        self.wall.presence.hear(announcement["student"])

    async def check(self) -> None:
        await in_worker(self.teacher)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            msgspec.json.decode(text_data or "", type=Look)
        except (msgspec.DecodeError, RecursionError):
            await super().receive(text_data, bytes_data)
        else:
            self.allowance.spend(LOOK_COST)
            await self.reply(await in_worker(self.look))

    def teacher(self) -> Member:
        browser = Browser.from_cookies(self.scope["cookies"])
        member = Member.as_teacher(self.scope["url_route"]["kwargs"]["lesson_id"], socket_user(self.scope), browser)
        if not member.lesson.is_open:
            raise DeniedError(CLOSED)
        return member

    def look(self) -> WallChange:
        return self.wall.look(self.teacher())


socket_patterns = [
    path("ws/classes/<uuid:lesson_id>/", ClassConsumer.as_asgi()),
    path("ws/classes/<uuid:lesson_id>/waiting/", WaitingConsumer.as_asgi()),
    path("ws/classes/<uuid:lesson_id>/wall/", WallConsumer.as_asgi()),
    path("ws/classes/<uuid:lesson_id>/sketches/<uuid:sketch_id>/", ClassSketchConsumer.as_asgi()),
]
