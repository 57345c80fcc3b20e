"""Joining one of the course's live classes under one's name on the roster, with no code."""

from contextlib import suppress
from itertools import count

from django.db import transaction

from sketchsite.accounts.browser import Browser
from sketchsite.classroom import seats
from sketchsite.classroom.models import MAX_NICKNAME, Lesson
from sketchsite.classroom.models import Student as Seat
from sketchsite.courses.models import Student

ROOM_FOR_A_NUMBER = 4


@transaction.atomic
def attend(student: Student, lesson: Lesson, browser: Browser) -> Seat:
    """Their seat, which comes along from any other device. A namesake's gets a number. Raises JoinError."""
    Lesson.objects.select_for_update().get(id=lesson.id)
    if seat := student.seats.filter(lesson=lesson).first():
        if seat.removed:
            raise seats.JoinError(seats.REMOVED)
        return seats.join(lesson, browser, seat.nickname, seats.seat_code(seat))
    if others := lesson.students.filter(digest=browser.digest, removed=False).exclude(enrolled=None).first():
        seats.leave(others)
    numbered = student.name[: MAX_NICKNAME - ROOM_FOR_A_NUMBER].strip()
    numbers = count(1)
    while seat is None:
        nickname = f"{numbered} {number}" if (number := next(numbers)) > 1 else student.name[:MAX_NICKNAME].strip()
        with suppress(seats.TakenError):
            seat = seats.join(lesson, browser, nickname, same_person=False)
    student.seats.add(seat)
    return seat
