"""Who may draw on a board, and who may watch it."""

from collections.abc import Hashable
from dataclasses import dataclass

from django.db import connection
from django.urls import path

from recognition.ink.sample import Ink, Sample
from recognition.live.access import Access, DeniedError
from recognition.live.consumer import SketchConsumer
from recognition.live.messages import ProtocolError
from recognition.sketch.events import Event, Redo, SetText, Undo
from sketchsite.accounts.browser import Browser, LimitError
from sketchsite.boards.models import Board, Correction, handwriting_of
from sketchsite.boards.ownership import own_board, readable_board, saved_board

# Plain SQL, because it runs for every stroke.
HANDWRITING_VERSION = """
    SELECT id, handwriting_version FROM boards_owner JOIN boards_key ON owner_id = id WHERE digest = %s
"""


@dataclass
class BrowserAccess(Access):
    """Reads with the handwriting that this browser's owner has taught."""

    browser: Browser

    def handwriting(self) -> list[Sample]:
        owner = self.browser.owner()
        return handwriting_of(owner) if owner else []

    def handwriting_version(self) -> Hashable:
        with connection.cursor() as cursor:
            cursor.execute(HANDWRITING_VERSION, [self.browser.digest])
            return cursor.fetchone()


class OwnerAccess(BrowserAccess):
    def create(self) -> None:
        try:
            saved_board(self.browser, self.sketch_id)
        except LimitError as error:
            raise ProtocolError("full", str(error), retry=True) from None

    def on_event(self, event: Event, misread: Ink) -> None:
        if isinstance(event, SetText) and misread:
            strokes = [stroke[:, :2].tolist() for stroke in misread]
            Correction.objects.create(board_id=self.sketch_id, event=event.id, label=event.text, strokes=strokes)
            self.browser.saved_owner().handwriting_changed()
        elif isinstance(event, Undo | Redo):
            corrections = Correction.objects.filter(board_id=self.sketch_id, event__in=event.targets)
            if corrections.update(undone=isinstance(event, Undo)):
                self.browser.saved_owner().handwriting_changed()


class OwnerConsumer(SketchConsumer):
    def authorise(self) -> Access:
        browser = Browser.from_cookies(self.scope["cookies"])
        # A page that has the board already may finish saving to it.
        board = (own_board if self.greeted else readable_board)(browser, self.scope["url_route"]["kwargs"]["board_id"])
        return OwnerAccess(board.pk, may_draw=True, browser=browser)


class ViewerConsumer(SketchConsumer):
    def authorise(self) -> Access:
        board = Board.objects.filter(share_token=self.scope["url_route"]["kwargs"]["token"]).first()
        if board is None:
            raise DeniedError("This board is no longer shared.")
        return Access(board.pk, may_draw=False)


socket_patterns = [
    path("ws/boards/<uuid:board_id>/", OwnerConsumer.as_asgi()),
    path("ws/view/<slug:token>/", ViewerConsumer.as_asgi()),
]
