"""A student's ink as it was when they handed in."""

from typing import Any
from uuid import UUID

import numpy as np

from recognition.ink.timeline import Timeline
from recognition.models import StoredEvent
from recognition.sketch.notes import Notes
from recognition.sketch.visible import VisibleInk


def replay(sketch_id: UUID, seq: int | None) -> dict[str, Any]:
    """For static/js/ink/replay.js: the strokes and notes that the events up to `seq`, or all, leave in view."""
    events = [each.decode() for each in StoredEvent.objects.history(sketch_id)[:seq]]
    ink = VisibleInk(events).strokes | {note.id: np.array(note.points, float) for note in Notes.of(events).ink}
    timeline = Timeline([ink[event.id] for event in events if event.id in ink])
    return {"strokes": timeline.replay(), "duration": timeline.duration}
