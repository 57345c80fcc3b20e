"""Stored pages, to be pictured."""

from uuid import UUID

from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.models import StoredEvent, StoredItem


def drawing_of(sketch_id: UUID, as_drawn: bool = False) -> Drawing:
    """Raises NewerDataError."""
    events = map(StoredEvent.decode, StoredEvent.objects.history(sketch_id))
    return Drawing.of(events, StoredItem.objects.interpretation(sketch_id), as_drawn)
