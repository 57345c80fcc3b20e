"""Taking a seat in a class, leaving it, and taking it up again in another browser. Its boards go with it."""

import re
import secrets
import unicodedata
from typing import Any

from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.crypto import constant_time_compare, salted_hmac

from recognition.live.announce import access_changed, grant_ended
from recognition.models import Sketch
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.models import Owner, key_group, keys_replaced
from sketchsite.boards.models import Board
from sketchsite.classroom.bars import revoke_links
from sketchsite.classroom.models import CODE_LENGTH, CODE_LETTERS, MAX_NICKNAME, Lesson, Student

INVISIBLE = re.compile("[\u034f\u115f\u1160\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
"""Joiners, variation selectors and fillers. Persian spelling and emoji need some, but they make no name differ."""
MAX_STUDENTS = 500
REMOVED = "The teacher has removed you from this class."


class JoinError(Exception):
    """The message is for whoever asked."""


class TakenError(JoinError):
    """The nickname is someone's, and their seat code was not given."""


class OccupiedError(JoinError):
    """The browser has a seat under another nickname, and it is not known whether the same person is asking."""

    def __init__(self, student: Student) -> None:
        super().__init__(f"This device is in the class as {student.nickname}.")
        self.student = student


def visible_part(nickname: str) -> str:
    return " ".join(INVISIBLE.sub("", nickname).split())


def seat_code(student: Student) -> str:
    """What proves that a seat is theirs. It follows from the site's secret key, and is not stored."""
    digest = salted_hmac("seat", f"{student.lesson_id} {student.id}", algorithm="sha256").digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:CODE_LENGTH])


@transaction.atomic
def join(lesson: Lesson, browser: Browser, nickname: str, code: str = "", same_person: bool | None = None) -> Student:
    """Seats the browser under a nickname, or raises JoinError.

    `code` is the seat code, for a nickname that another browser has had. `same_person` says whether a seat that this
    browser holds under another nickname is to be renamed, or left for its student to come back to.
    """
    Lesson.objects.select_for_update().get(id=lesson.id)
    folded = unicodedata.normalize("NFKC", visible_part(nickname)).casefold()[: 2 * MAX_NICKNAME]
    held = lesson.students.filter(digest=browser.digest).first()
    if held and held.removed:
        raise JoinError(REMOVED)
    named = lesson.students.filter(removed=False, folded=folded).first()
    if named and named != held:
        if not constant_time_compare(code, seat_code(named)):
            raise TakenError(
                "That is not the seat code of this nickname."
                if code
                else "Someone in this class has that nickname. Choose another, or if it is you, enter your seat code."
            )
        if held:
            leave(held)
        _move(named, browser.digest, browser.saved_owner())
        return named
    if held and not named and same_person is None:
        raise OccupiedError(held)
    if not (held and (named or same_person)):
        _check_room(lesson)
        if held:
            leave(held)
    return lesson.students.update_or_create(digest=browser.digest, defaults={"nickname": nickname, "folded": folded})[0]


@transaction.atomic
def leave(student: Student) -> None:
    """The seat and its boards wait, in no browser, for its seat code."""
    _move(student, f"vacant-{secrets.token_hex(16)}", Owner.objects.create())


@transaction.atomic
def readmit(student: Student) -> None:
    """Raises JoinError."""
    lesson = Lesson.objects.select_for_update().get(id=student.lesson_id)
    if lesson.students.filter(removed=False, folded=student.folded).exclude(id=student.id).exists():
        raise JoinError(f"Someone else is in the class as {student.nickname} now. Remove them first.")
    _check_room(lesson)
    Student.objects.filter(id=student.id).update(removed=False)
    if lesson.is_open:
        revoke_links(lesson)


def _check_room(lesson: Lesson) -> None:
    if lesson.students.filter(removed=False).count() >= MAX_STUDENTS:
        raise JoinError(f"This class is full: it has {MAX_STUDENTS} students.")


def _move(student: Student, digest: str, owner: Owner) -> None:
    boards = list(student.boards.values_list("pk", flat=True))
    for affected in [owner, *Owner.objects.filter(boards__in=boards).distinct()]:
        affected.handwriting_changed()  # corrections go with their boards
    Board.objects.filter(pk__in=boards).update(owner=owner)
    for board in boards:
        access_changed(board)
    grant_ended(key_group(student.digest))
    student.digest = digest
    student.save(update_fields=["digest"])


@receiver(pre_delete, sender=Student)
def _delete_waiting_boards(instance: Student, **kwargs: Any) -> None:
    """Those of a seat that was left, which nobody could ever reach again."""
    Sketch.objects.filter(board__students=instance, board__owner__keys=None).delete()


@receiver(keys_replaced)
def _follow_the_new_key(old: list[str], new: str, **kwargs: Any) -> None:
    """A browser has one seat in a class, so of several the first stays."""
    for student in Student.objects.filter(digest__in=old).order_by("id"):
        if not Student.objects.filter(lesson=student.lesson_id, digest=new).exists():
            Student.objects.filter(id=student.id).update(digest=new)
