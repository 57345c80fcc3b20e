"""An owner has one canvas for each vocabulary. Like a board, it has no rows until it is drawn on."""

import secrets
from uuid import UUID

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.crypto import salted_hmac

from recognition.live.access import DeniedError
from recognition.live.limits import MAX_EVENTS, MAX_SKETCH_BYTES
from recognition.models import Sketch, StoredItem
from sketchsite.accounts.browser import Browser
from sketchsite.symbols.models import Canvas

RESUMED_EVENTS = 1_000
"""A canvas keeps all that was ever cleared from it, for undo. Past this, a clear one is replaced by a new one."""
NEARLY_FULL = 0.9
NONCE_BYTES = 8


def _signed(browser: Browser, slug: str, nonce: bytes) -> UUID:
    signature = salted_hmac(f"{browser.secret} {slug}", nonce, algorithm="sha256").digest()
    return UUID(bytes=nonce + signature[: 16 - NONCE_BYTES])


def _is_worn(sketch: Sketch) -> bool:
    size = sketch.events.aggregate(size=Sum(Length("body"), default=0))["size"]
    if max(sketch.seq / MAX_EVENTS, size / MAX_SKETCH_BYTES) > NEARLY_FULL:
        return True
    return sketch.seq >= RESUMED_EVENTS and StoredItem.objects.answer(sketch.id) is None


def current_id(browser: Browser, slug: str) -> UUID:
    canvas = Canvas.objects.of(browser).filter(vocabulary=slug).order_by("sketch__updated").last()
    if canvas and not _is_worn(canvas.sketch):
        return canvas.pk
    # The id follows from the last one, so tabs agree on it and an outbox left by a closed page is found again.
    return _signed(browser, slug, canvas.pk.bytes[NONCE_BYTES:] if canvas else bytes(NONCE_BYTES))


def is_saved(browser: Browser, slug: str, sketch_id: UUID) -> bool:
    """Raises DeniedError unless the canvas is this browser's."""
    if Canvas.objects.of(browser).filter(pk=sketch_id, vocabulary=slug).exists():
        return True
    if not secrets.compare_digest(sketch_id.bytes, _signed(browser, slug, sketch_id.bytes[:NONCE_BYTES]).bytes):
        raise DeniedError("This canvas belongs to another browser.")
    return False


def save(browser: Browser, slug: str, sketch_id: UUID) -> None:
    """Makes the canvas's rows, and deletes the worn ones that it replaces."""
    browser.saved_owner()
    for canvas in Canvas.objects.of(browser).filter(vocabulary=slug):
        if _is_worn(canvas.sketch):
            canvas.sketch.delete()
    sketch, _ = Sketch.objects.get_or_create(id=sketch_id)
    Canvas.objects.get_or_create(sketch=sketch, defaults={"key_id": browser.digest, "vocabulary": slug})
