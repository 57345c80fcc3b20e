"""The wall: every student's board at a glance.

The teacher's page asks, and is told what the database has gained since it last asked. So drawing costs no more for
being watched, a stalled wall costs nothing, and it makes no difference which process a student is on.
"""

from functools import reduce
from operator import or_
from typing import Any
from uuid import UUID

import msgspec
import numpy as np
from django.db.models import Q
from msgspec import Raw, Struct

from recognition.graphs.items import Unread
from recognition.ink.geometry import resample
from recognition.live.messages import Message
from recognition.models import Sketch, StoredEvent, StoredItem, check_format
from recognition.sketch.events import Event, Stroke
from recognition.sketch.notes import NOTE_TYPES, thinned
from sketchsite.classroom.models import Lesson
from sketchsite.classroom.presence import Presence
from sketchsite.classroom.roles import Member

SHOWN_KINDS = ("node", "edge", "kind", "unread", "")
"""The empty kind is that of a dropped item."""
STROKE_POINTS = 24
MOST_STROKES = 100
"""Of unread ink, for one board in one answer. A tile is too small for more."""
BOARDS_AN_ANSWER = 50
"""The rest wait their turn, so that a large class's wall holds up nobody's pen."""


class Seat(Struct):
    """`board` is what their tile shows: their own, or the graph that they are marking."""

    id: int
    nickname: str
    board: UUID | None
    marks: list[str]
    correct: bool | None
    answered: bool
    online: bool


class BoardChange(Struct):
    """`ink` has the strokes of the unread items in `put`, and `notes` the events that bear on notes, both thinned."""

    put: list[Raw] = []
    drop: list[str] = []
    ink: dict[str, list[list[float]]] = {}
    notes: list[Event] = []


class WallChange(Message, tag="wall"):
    """`seats` and `state` are null when they are as they were."""

    state: dict[str, Any] | None
    seats: list[Seat] | None
    boards: dict[UUID, BoardChange]


class Wall:
    """What one page has been told."""

    def __init__(self) -> None:
        self.presence = Presence()
        self._known: dict[UUID, int] = {}
        self._seats: list[Seat] | None = None
        self._version = -1

    def look(self, teacher: Member) -> WallChange:
        lesson = teacher.lesson
        seats, latest = _seating(lesson, self.presence)
        kept = {board: seq for board, seq in self._known.items() if board in latest}
        self._known = kept | {board: 0 for board in latest if board not in kept}
        behind = [board for board, seq in self._known.items() if seq < latest[board]]
        boards = _changes({board: self._known[board] for board in behind[:BOARDS_AN_ANSWER]})
        for board in boards:  # to the back of the queue
            del self._known[board]
            self._known[board] = latest[board]
        state = teacher.state() if lesson.version != self._version else None
        change = WallChange(state, seats if seats != self._seats else None, boards)
        self._seats, self._version = seats, lesson.version
        return change


def _seating(lesson: Lesson, presence: Presence) -> tuple[list[Seat], dict[UUID, int]]:
    """The students by name, and the number of the last event on each board that they show."""
    exercise = lesson.answered
    marked = exercise.sketch_id if exercise and exercise.is_marking else None
    students = lesson.students.filter(removed=False).order_by("folded")
    shown = "drawing" if exercise else "board"
    rows = students.values_list("id", "nickname", shown, f"{shown}__sketch__seq", "task_id", "marks")
    outcomes = exercise.outcomes() if exercise else {}
    seats, latest = [], {}
    for id, nickname, board, seq, task, marks in rows:
        if exercise is None or task != exercise.id:
            board, marks = None if exercise else board, []
        seats.append(
            Seat(id, nickname, marked or board, marks, outcomes.get(id), id in outcomes, presence.is_online(id))
        )
        if board and not marked:
            latest[board] = seq
    return seats, {marked: 1} if marked else latest


def _changes(known: dict[UUID, int]) -> dict[UUID, BoardChange]:
    boards = {board: BoardChange() for board in known}
    if not known:
        return boards
    check_format(max(Sketch.objects.filter(id__in=known).values_list("format", flat=True), default=0))
    newer = reduce(or_, (Q(sketch_id=board, seq__gt=seq) for board, seq in known.items()))
    unread: dict[UUID, list[str]] = {}
    items = StoredItem.objects.filter(newer, kind__in=SHOWN_KINDS).values_list("sketch_id", "key", "kind", "body")
    for board, key, kind, body in items:
        if body:
            boards[board].put.append(Raw(body.encode()))
        elif known[board]:
            boards[board].drop.append(key)
        if kind == "unread":
            unread.setdefault(board, []).extend(msgspec.json.decode(body, type=Unread).strokes)
    for row in StoredEvent.objects.filter(newer, type__in=NOTE_TYPES).order_by("seq"):
        boards[row.sketch_id].notes.append(thinned(row.decode(), STROKE_POINTS))
    if unread:
        wanted = reduce(or_, (Q(sketch_id=board, key__in=ids[:MOST_STROKES]) for board, ids in unread.items()))
        for board, body in StoredEvent.objects.filter(wanted, type="stroke").values_list("sketch_id", "body"):
            stroke = msgspec.json.decode(body, type=Stroke)
            boards[board].ink[stroke.id] = resample(np.array(stroke.points), STROKE_POINTS).round(1).tolist()
    return boards
