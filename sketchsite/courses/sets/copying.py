"""A course for another term or in another time zone. Times keep their place on the clock, across summer time too."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from django.db import transaction

from sketchsite.courses.models import Course, Extension, Problem


def on_the_clock(time: datetime, course: Course) -> datetime:
    """Without a zone."""
    return time.astimezone(course.tzinfo).replace(tzinfo=None)


@transaction.atomic
def copy_course(course: Course, teacher: User, title: str, first: date | None) -> Course:
    """With its teachers, and its sets as drafts, of which the earliest opens on `first`. Nothing of its students."""
    copy, sets = Course.start(teacher, title, course.zone), list(course.sets.all())
    copy.teachers.add(*course.teachers.all())
    later = timedelta()
    if first and sets:
        later = first - on_the_clock(min(each.opens for each in sets), course).date()
    for homework in sets:
        opens, due = (time.astimezone(course.tzinfo) + later for time in (homework.opens, homework.due))
        again = copy.sets.create(title=homework.title, opens=opens, due=due, **homework.rules())
        Problem.objects.bulk_create(
            Problem(
                homework=again,
                source=each.source,
                position=each.position,
                points=each.points,
                **each.wording(),
                **each.substance(),
            )
            for each in homework.problems.all()
        )
    return copy


@transaction.atomic
def move_to_zone(course: Course, zone: str) -> None:
    """What was due at noon stays due at noon."""
    if zone == course.zone:
        return

    def moved(time: datetime) -> datetime:
        return on_the_clock(time, course).replace(tzinfo=ZoneInfo(zone))

    for homework in course.sets.all():
        course.sets.filter(pk=homework.pk).update(opens=moved(homework.opens), due=moved(homework.due))
    for extension in Extension.objects.filter(homework__course=course):
        Extension.objects.filter(pk=extension.pk).update(due=moved(extension.due))
    Course.objects.filter(pk=course.pk).update(zone=zone)
