"""A student's work on an exercise, from opening it to handing it in."""

from django.db import transaction

from recognition.graphs.items import Graph
from recognition.models import Sketch
from sketchsite.classroom.exercises.exercise import Drawing
from sketchsite.classroom.exercises.terms import ExerciseError
from sketchsite.courses.homework.answers import Posed
from sketchsite.courses.homework.release import Terms
from sketchsite.courses.homework.variants import variant
from sketchsite.courses.models import HandIn, Problem, Student, Work


def work_on(student: Student, problem: Problem) -> Work:
    """Their work, with its sketch, which are made when they are first needed."""
    work, _ = student.works.get_or_create(problem=problem, defaults={"varied": problem.homework.variants})
    work.problem = problem
    if work.sketch_id is None:
        sketch_id = Posed.sketch_for(problem.exercise, _graph(work))
        if not Work.objects.filter(pk=work.pk, sketch=None).update(sketch=sketch_id):  # another tab was first
            Sketch.objects.filter(id=sketch_id).delete()
        work.refresh_from_db(fields=["sketch"])
    return work


def posed(work: Work) -> Posed:
    """For work that has its sketch."""
    assert work.sketch_id
    exercise = work.problem.exercise
    return Posed.on(work.sketch_id, exercise, _graph(work) if isinstance(exercise, Drawing) else None)


@transaction.atomic
def record(work: Work, attempt: HandIn, terms: Terms) -> None:
    """Raises ExerciseError if it is too late. The same answer twice in a row is one attempt, so resending is safe."""
    fields = ["attempts", "credit", "waiting"]
    work.refresh_from_db(from_queryset=Work.objects.select_for_update(), fields=fields)
    if (last := work.hand_ins.only("key", "work").last()) and last.key == attempt.key:
        if not terms.why_closed(work):  # It may be drawn differently now, and is then no longer "changed".
            work.hand_ins.filter(pk=last.pk).update(seq=attempt.seq, picture=attempt.picture)
            work.marks = attempt.marks
            work.save(update_fields=["marks"])
        return
    if reason := terms.why_closed(work):
        raise ExerciseError(reason)
    attempt.work, attempt.created = work, terms.now
    attempt.save()
    work.attempts, work.marks, work.waiting = work.attempts + 1, attempt.marks, attempt.credit is None
    if attempt.credit is not None:
        work.credit = max(attempt.credit, work.credit or 0)
    work.save(update_fields=[*fields, "marks"])


def _graph(work: Work) -> Graph:
    problem = work.problem
    if not work.varied:
        return problem.graph()
    return variant(problem.exercise, problem.graph(), f"{problem.pk} {work.student_id}")
