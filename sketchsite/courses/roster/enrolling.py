"""Adding people to a course. Nobody is ever taken off by a newer list, and those already on it keep their links."""

from collections import Counter

from django.db import transaction

from sketchsite.courses.models import Course, Student
from sketchsite.courses.roster.cells import RosterError
from sketchsite.courses.roster.reading import MAX_STUDENTS, Person

FIELDS = ("name", "number", "email", "canvas_id")


@transaction.atomic
def enrol(course: Course, people: list[Person]) -> tuple[int, int]:
    """Gives how many were added, and how many were on the roster already. Raises RosterError, and changes nothing.

    Someone is known by their ID, else by their address, else by their name if no ID or address says otherwise.
    """
    Course.objects.select_for_update().get(pk=course.pk)
    students = list(course.students.all())
    index: dict[tuple[str, str], list[Student]] = {}
    for student in students:
        for field in FIELDS:
            index.setdefault((field, getattr(student, field).casefold()), []).append(student)
    namesakes = Counter(person.name.casefold() for person in people)
    added, known = [], {}
    for person in people:
        if (match := _known(person, index, namesakes[person.name.casefold()])) and match.pk not in known:
            known[match.pk] = student = match
            for field in FIELDS:
                setattr(student, field, getattr(person, field) or getattr(student, field))
        else:
            added.append(Student(course=course, **{field: getattr(person, field) for field in FIELDS}))
    if len(students) + len(added) > MAX_STUDENTS:
        raise RosterError(f"A course holds {MAX_STUDENTS:,} students.")
    Student.objects.bulk_update(known.values(), FIELDS, batch_size=50)
    Student.objects.bulk_create(added)
    return len(added), len(known)


def _known(person: Person, index: dict[tuple[str, str], list[Student]], namesakes: int) -> Student | None:
    def agrees(student: Student, *fields: str) -> bool:
        pairs = [(getattr(student, field).casefold(), getattr(person, field).casefold()) for field in fields]
        return all(ours == theirs or not (ours and theirs) for ours, theirs in pairs)

    for field, others in (("number", ()), ("email", ("number",)), ("name", ("number", "email"))):
        value = getattr(person, field).casefold()
        found = [student for student in index.get((field, value), []) if value and agrees(student, *others)]
        if len(found) > 1 or (found and field == "name" and namesakes > 1):
            raise RosterError(
                f"Line {person.line}: it is not clear which {person.name} this is. Give each an ID first."
            )
        if found and field == "number" and not _is_alike(found[0], person):
            raise RosterError(f"Line {person.line}: {person.number} is the ID of {found[0].name} on the roster.")
        if found:
            return found[0]
    return None


def _is_alike(student: Student, person: Person) -> bool:
    """In their address, or a word of their name. Someone else, in a list numbered afresh, would get their grades."""
    ours, theirs = (
        {*each.name.casefold().replace(",", " ").split(), each.email.casefold()} for each in (student, person)
    )
    return bool(ours & theirs - {""})
