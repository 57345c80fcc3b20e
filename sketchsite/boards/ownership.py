"""Which boards are a browser's, and which an account's. A blank one has no rows, and its id proves whose it is."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from recognition.live.access import DeletedError, DeniedError
from recognition.models import Sketch
from recognition.pages.book import Book
from sketchsite.accounts.browser import Browser, LimitError, with_browser
from sketchsite.accounts.models import Key, Owner
from sketchsite.boards.bars import why_withheld
from sketchsite.boards.models import Board, DeletedBoard

MAX_BOARDS = 2_000
NONCE_BYTES = 8
HAS_KEY = """
    SELECT 1 FROM boards_board JOIN boards_key USING (owner_id)
    WHERE digest = %s AND sketch_id = COALESCE((SELECT root_id FROM pages_page WHERE sketch_id = %s), %s)
"""


class SignedOutError(DeniedError):
    """The board is an account's, and whoever asks is not signed in to that."""


@dataclass(frozen=True)
class SignedIn(Browser):
    """A browser whose user is signed in. What they save is the account's, and what the browser has stays in reach."""

    user_id: int

    def owner(self) -> Owner | None:
        return Owner.objects.filter(account=self.user_id).first()

    def saved_owner(self) -> Owner:
        return Owner.objects.get_or_create(account_id=self.user_id)[0]


def as_user(browser: Browser, user: User | AnonymousUser) -> Browser:
    return SignedIn(browser.secret, user.pk) if user.pk else browser


def with_account(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Like `with_browser`, but the view gets a `SignedIn` where the user is."""

    @with_browser
    @wraps(view)
    def wrapper(request: HttpRequest, browser: Browser, **kwargs: Any) -> HttpResponse:
        return view(request, as_user(browser, request.user), **kwargs)

    return wrapper


def owners_of(browser: Browser) -> QuerySet[Owner]:
    """The browser's own owner and the account's, as far as they exist."""
    theirs = Q(id__in=Key.objects.filter(digest=browser.digest).values("owner"))
    return Owner.objects.filter(theirs | Q(account=browser.user_id) if isinstance(browser, SignedIn) else theirs)


def new_board_id(browser: Browser) -> UUID:
    """Half random and half the browser's signature."""
    return _signed(browser, secrets.token_bytes(NONCE_BYTES))


def own_board(browser: Browser, page_id: UUID) -> Board:
    """The browser's board with this page, which is unsaved while it is blank. Raises DeniedError or DeletedError."""
    board_id = Book.of(page_id).root
    if board := Board.objects.filter(pk=board_id, owner__in=owners_of(browser)).first():
        return board
    if DeletedBoard.objects.filter(id=page_id).exists():
        raise DeletedError("This board was deleted.")
    is_signed = secrets.compare_digest(board_id.bytes, _signed(browser, board_id.bytes[:NONCE_BYTES]).bytes)
    # A saved board is its owner's, whoever signed its id.
    others = Board.objects.filter(pk=board_id).exclude(owner__in=owners_of(browser))
    if others.exclude(owner__account=None).exists():
        raise SignedOutError("This board belongs to an account. Sign in to that account to reach it.")
    if not is_signed or others.exists():
        raise DeniedError("This board belongs to another browser. Open your recovery link here to reach it.")
    return Board(sketch_id=board_id)


def has_key_to(browser: Browser, page_id: UUID) -> bool:
    """The commonest way to own a saved board, in plain SQL: every open socket asks again and again."""
    page = Sketch._meta.pk.get_db_prep_value(page_id, connection)
    with connection.cursor() as cursor:
        cursor.execute(HAS_KEY, [browser.digest, page, page])
        return cursor.fetchone() is not None


def readable_board(browser: Browser, page_id: UUID) -> Board:
    """Like `own_board`, for whatever shows what is on it."""
    board = own_board(browser, page_id)
    if reason := Board.objects.filter(pk=board.pk).values_list(why_withheld(), flat=True).first():
        raise DeniedError(reason)
    return board


@transaction.atomic
def saved_board(browser: Browser, page_id: UUID) -> Board:
    """Like `own_board`, but makes the rows of a blank one. May also raise LimitError."""
    board = own_board(browser, page_id)
    if board.owner_id is not None:
        return board
    owner = browser.saved_owner()
    if owner.boards.count() >= MAX_BOARDS:
        raise LimitError(f"You have {MAX_BOARDS:,} boards, which is the limit. Delete some to save this one.")
    sketch, _ = Sketch.objects.get_or_create(id=board.pk)
    return Board.objects.get_or_create(sketch=sketch, defaults={"owner": owner})[0]


def shared_page(token: str, page_id: UUID | None) -> tuple[Board, UUID]:
    """The board behind a view-only link, and one of its pages. Raises DeletedError, or Board.DoesNotExist."""
    board = Board.objects.get(share_token=token)
    page = board.book.opens_at(page_id or board.pk)
    if page_id not in (None, page):
        raise DeletedError("This page is no longer on the board.")
    return board, page


def _signed(browser: Browser, nonce: bytes) -> UUID:
    return UUID(bytes=nonce + salted_hmac(browser.secret, nonce, algorithm="sha256").digest()[: 16 - NONCE_BYTES])
