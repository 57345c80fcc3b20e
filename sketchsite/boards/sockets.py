"""Who may draw on a board, and who may watch it."""

from collections.abc import Hashable
from dataclasses import dataclass

from django.db import connection
from django.urls import path

from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink
from recognition.live.access import Access, ClosedError, DeniedError
from recognition.live.base import TRY_AGAIN_LATER
from recognition.live.consumer import SketchConsumer
from recognition.live.messages import ProtocolError
from recognition.pages.book import Book
from recognition.sketch.events import Event, Redo, SetText, Undo
from sketchsite.accounts.browser import Browser, LimitError
from sketchsite.accounts.models import account_group
from sketchsite.accounts.sockets import socket_user
from sketchsite.boards.models import Board, Correction, handwriting_of
from sketchsite.boards.ownership import (
    SignedIn,
    SignedOutError,
    as_user,
    has_key_to,
    own_board,
    owners_of,
    readable_board,
    saved_board,
    shared_page,
)

# Plain SQL, because it runs for every socket's regular check.
HANDWRITING_VERSION = """
    SELECT id, handwriting_version FROM boards_owner
    WHERE id = (SELECT owner_id FROM boards_key WHERE digest = %s) OR account_id = %s ORDER BY id
"""


@dataclass
class BrowserAccess(Access):
    """Reads with the handwriting that this browser's owner, or the account, has taught."""

    browser: Browser
    ignores_ink = True

    @property
    def grants(self) -> list[str]:
        return [account_group(self.browser.user_id)] if isinstance(self.browser, SignedIn) else []

    def knowledge(self) -> Reader:
        return Reader(personal=handwriting_of(*owners_of(self.browser)))

    def knowledge_version(self) -> Hashable:
        user_id = self.browser.user_id if isinstance(self.browser, SignedIn) else None
        with connection.cursor() as cursor:
            cursor.execute(HANDWRITING_VERSION, [self.browser.digest, user_id])
            owners = cursor.fetchall()
        return (self.browser.digest, *owners) if any(version for _, version in owners) else None


class OwnerAccess(BrowserAccess):
    def create(self) -> None:
        try:
            saved_board(self.browser, self.sketch_id)
        except LimitError as error:
            raise ProtocolError("full", str(error), retry=True) from None

    def on_event(self, event: Event, misread: Ink) -> None:
        if isinstance(event, SetText) and misread:
            strokes = [stroke[:, :2].tolist() for stroke in misread]
            Correction.objects.create(
                board_id=Book.of(self.sketch_id).root, event=event.id, label=event.text, strokes=strokes
            )
            self._handwriting_changed()
        elif isinstance(event, Undo | Redo):
            corrections = Correction.objects.filter(board_id=Book.of(self.sketch_id).root, event__in=event.targets)
            if corrections.update(undone=isinstance(event, Undo)):
                self._handwriting_changed()

    def _handwriting_changed(self) -> None:
        for owner in owners_of(self.browser):
            owner.handwriting_changed()


class ReconnectError(ClosedError):
    """A socket knows only the cookies that it was opened with. Its user may have signed in since, in another tab."""

    code = "sign-in"
    close_code = TRY_AGAIN_LATER


class OwnerConsumer(SketchConsumer):
    access: OwnerAccess

    def authorise(self) -> Access:
        is_anonymous = self.greeted and not isinstance(self.access.browser, SignedIn)
        if is_anonymous and has_key_to(self.access.browser, self.access.sketch_id):
            return self.access
        user, page = socket_user(self.scope), self.scope["url_route"]["kwargs"]["board_id"]
        browser = as_user(Browser.from_cookies(self.scope["cookies"]), user)
        try:
            # A page that has the board already may finish saving to it.
            (own_board if self.greeted else readable_board)(browser, page)
        except SignedOutError as error:
            if self.greeted:
                raise ReconnectError(str(error)) from None
            raise
        return OwnerAccess(page, may_draw=True, browser=browser)


class ViewerConsumer(SketchConsumer):
    def authorise(self) -> Access:
        names = self.scope["url_route"]["kwargs"]
        try:
            _, page = shared_page(names["token"], self.access.sketch_id if self.greeted else names.get("page_id"))
        except Board.DoesNotExist:
            raise DeniedError("This board is no longer shared.") from None
        return Access(page, may_draw=False)


socket_patterns = [
    path("ws/boards/<uuid:board_id>/", OwnerConsumer.as_asgi()),
    path("ws/view/<slug:token>/", ViewerConsumer.as_asgi()),
    path("ws/view/<slug:token>/<uuid:page_id>/", ViewerConsumer.as_asgi()),
]
