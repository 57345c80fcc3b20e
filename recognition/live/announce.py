"""Telling open sockets to look at the database again."""

from functools import partial
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer
from django.db import transaction

from recognition.live.layers import Announcement
from recognition.models import Sketch

GRANTS = "grants"
"""In a socket's scope: groups that stand for what its rights may rest on, such as a sign-in."""


def group_name(sketch_id: UUID) -> str:
    return f"sketch.{sketch_id.hex}"


def tell(group: str, announcement: Announcement) -> None:
    """Announces once the transaction commits, from any thread or process. The announcement may be lost."""
    transaction.on_commit(partial(get_channel_layer().tell, group, announcement))


def access_changed(sketch_id: UUID) -> None:
    """Once the transaction commits, closes the sockets that may no longer see the sketch."""
    tell(group_name(sketch_id), {"type": "sketch.check"})


def grant_ended(group: str) -> None:
    """Once the transaction commits, the sockets with this among their GRANTS ask for leave again."""
    tell(group, {"type": "grant.ended"})


def on_sketch_deleted(instance: Sketch, **kwargs: Any) -> None:
    access_changed(instance.id)
