"""Which boards are a browser's. A blank one has no rows, and its id proves whose it is."""

import secrets
from uuid import UUID

from django.db import transaction
from django.utils.crypto import salted_hmac

from recognition.live.access import DeletedError, DeniedError
from recognition.models import Sketch
from sketchsite.accounts.browser import Browser, LimitError
from sketchsite.boards.bars import why_withheld
from sketchsite.boards.models import Board, DeletedBoard

MAX_BOARDS = 2_000
NONCE_BYTES = 8


def new_board_id(browser: Browser) -> UUID:
    """Half random and half the browser's signature."""
    return _signed(browser, secrets.token_bytes(NONCE_BYTES))


def own_board(browser: Browser, board_id: UUID) -> Board:
    """The browser's board, which is unsaved while it is blank. Raises DeniedError or DeletedError."""
    if board := Board.objects.filter(pk=board_id, owner__keys=browser.digest).first():
        return board
    if DeletedBoard.objects.filter(id=board_id).exists():
        raise DeletedError("This board was deleted.")
    is_signed = secrets.compare_digest(board_id.bytes, _signed(browser, board_id.bytes[:NONCE_BYTES]).bytes)
    # A saved board is its owner's, whoever signed its id.
    if not is_signed or Board.objects.filter(pk=board_id).exclude(owner__keys=browser.digest).exists():
        raise DeniedError("This board belongs to another browser. Open your recovery link here to reach it.")
    return Board(sketch_id=board_id)


def readable_board(browser: Browser, board_id: UUID) -> Board:
    """Like `own_board`, for whatever shows what is on it."""
    board = own_board(browser, board_id)
    if reason := Board.objects.filter(pk=board_id).values_list(why_withheld(), flat=True).first():
        raise DeniedError(reason)
    return board


@transaction.atomic
def saved_board(browser: Browser, board_id: UUID) -> Board:
    """Like `own_board`, but makes the rows of a blank one. May also raise LimitError."""
    board = own_board(browser, board_id)
    if board.owner_id is not None:
        return board
    owner = browser.saved_owner()
    if owner.boards.count() >= MAX_BOARDS:
        raise LimitError(f"You have {MAX_BOARDS:,} boards, which is the limit. Delete some to save this one.")
    sketch, _ = Sketch.objects.get_or_create(id=board_id)
    return Board.objects.get_or_create(sketch=sketch, defaults={"owner": owner})[0]


def _signed(browser: Browser, nonce: bytes) -> UUID:
    return UUID(bytes=nonce + salted_hmac(browser.secret, nonce, algorithm="sha256").digest()[: 16 - NONCE_BYTES])
