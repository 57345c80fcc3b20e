"""A set as a file: JSON with its rules and its exercises, and nothing of any student."""

import binascii
import io
from base64 import b64decode
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from msgspec import Meta, Struct

from recognition.graphs.board import Board
from recognition.graphs.imports.placing import place_graph
from recognition.graphs.items import Graph
from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.text import decode_text
from recognition.sketch.events import Place, RefusedEventError
from sketchsite.boards.models import MAX_TITLE
from sketchsite.classroom.exercises.exercise import UNANSWERABLE
from sketchsite.classroom.exercises.registry import exercise_of
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.courses.library import picture_of, substance
from sketchsite.courses.limits import MAX_NODES, MAX_PROBLEMS, MAX_WORDS
from sketchsite.courses.models import Course, HomeworkSet, LibraryExercise, Problem
from sketchsite.courses.models.sets import MAX_POINTS
from sketchsite.courses.sets.copying import on_the_clock
from sketchsite.courses.sets.forms import SetForm, free_title

VERSION = 1
MAX_BYTES = 200 * MB
NO_NUL = r"^[^\x00]*\Z"

Title = Annotated[str, Meta(max_length=MAX_TITLE, pattern=NO_NUL)]


class SetFileError(ValueError):
    """The message is for the user."""


class ExerciseEntry(Struct, forbid_unknown_fields=True):
    """`graph` has the `nodes`, `edges` and `radius` of a `place` event."""

    exercise: dict[str, Any]
    title: Title = ""
    points: Annotated[float, Meta(ge=0, le=MAX_POINTS)] = 1
    words: Annotated[str, Meta(max_length=MAX_WORDS, pattern=NO_NUL)] = ""
    graph: dict[str, Any] | None = None
    picture: str = ""


class SetFile(Struct, forbid_unknown_fields=True):
    """The times are on the clock of whichever course has the set."""

    version: int
    title: Title
    opens: datetime
    due: datetime
    exercises: Annotated[list[ExerciseEntry], Meta(max_length=MAX_PROBLEMS)]
    attempts: int = 3
    feedback: str = HomeworkSet.Feedback.AT_ONCE.value
    solutions: str = HomeworkSet.Solutions.DUE.value
    variants: bool = False


def write_set(homework: HomeworkSet) -> bytes:
    opens, due = (on_the_clock(time, homework.course) for time in (homework.opens, homework.due))
    exercises = list(map(_entry, homework.problems.all()))
    rules: dict[str, Any] = {
        name: str(rule) if isinstance(rule, str) else rule for name, rule in homework.rules().items()
    }
    return msgspec.json.format(msgspec.json.encode(SetFile(VERSION, homework.title, opens, due, exercises, **rules)))


def import_set(course: Course, teacher: User, data: bytes) -> HomeworkSet:
    """Adds a draft to the course, and its exercises to the teacher's library. Raises SetFileError, and adds nothing.

    Call it with the course's time zone current.
    """
    file = _parsed(data)
    settings = msgspec.structs.asdict(file) | {"title": free_title(course, " ".join(file.title.split()))}
    if not (form := SetForm(HomeworkSet(course=course), settings)).is_valid():
        raise SetFileError(" ".join(f"Its “{name}”: {errors[0]}" for name, errors in form.errors.items()))
    exercises = [_checked(teacher, number, entry) for number, entry in enumerate(file.exercises, 1)]
    with transaction.atomic():
        homework = form.save()
        for exercise, entry in zip(exercises, file.exercises, strict=True):
            exercise.save()
            homework.add(exercise, round(Decimal(str(entry.points)), 2))
    return homework


def placed(place: Place) -> Graph:
    """The graph that a board would hold. Raises RefusedEventError."""
    board = Board(gestures=False)
    board.apply(place)
    return board.graph


def _entry(problem: Problem) -> ExerciseEntry:
    graph = problem.graph()
    place = msgspec.to_builtins(place_graph("graph", graph)) if graph.nodes else None
    return ExerciseEntry(
        msgspec.to_builtins(problem.exercise),
        points=float(problem.points),
        graph=place and {name: place[name] for name in ("nodes", "edges", "radius")},
        **problem.wording(),
    )


def _parsed(data: bytes) -> SetFile:
    if len(data) > MAX_BYTES:
        raise SetFileError(f"A set's file may be at most {MAX_BYTES // MB} MB.")
    try:
        document = msgspec.json.decode(decode_text(data))
        if isinstance(document, dict) and isinstance(document.get("version"), int) and document["version"] > VERSION:
            raise SetFileError("It comes from a newer release of Sketchsite. Upgrade Sketchsite to import it.")
        return msgspec.convert(document, SetFile, strict=False)
    except (FormatError, msgspec.DecodeError, RecursionError) as error:
        raise SetFileError(f"This is not a set as Export writes it: {error}.") from None


def _checked(teacher: User, number: int, entry: ExerciseEntry) -> LibraryExercise:
    try:
        place = entry.graph and msgspec.convert(entry.graph | {"id": "graph"}, Place, strict=False)
        if place and len(place.nodes) > MAX_NODES:
            raise ExerciseError(f"Its graph has more than {MAX_NODES} nodes.")
        content = substance(exercise_of(entry.exercise), placed(place) if place else Graph((), ()))
        picture = entry.picture and picture_of(io.BytesIO(b64decode(entry.picture.rpartition(",")[2].encode())))
    except ValidationError as error:
        raise SetFileError(f"Exercise {number}: {error.messages[0]}") from None
    except (*UNANSWERABLE, RefusedEventError, msgspec.ValidationError, binascii.Error) as error:
        raise SetFileError(f"Exercise {number}: {error}") from None
    title = " ".join(entry.title.split())
    return LibraryExercise(owner=teacher, title=title, words=entry.words, picture=picture, **content)
