"""A large course's gradebook, and the rush before a due time: `python -m tests.benchmarks.bench_course [SECONDS]`.

The students are simulated. Each of 300 hands in once during the last SECONDS (default 10) of the minute in which
the set is due, as the page does it: first to see what is read, then to confirm. Every third sends the confirmation
twice. Half mark a spanning tree on their own variant, and half hand in a drawing. The server is then killed, and the
database is counted.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from urllib.error import URLError

import numpy as np

from tests.benchmarks.review_site import set_up
from tests.benchmarks.sockets.measuring import processor_seconds, today
from tests.client import TWO_NODES, Visitor

SETS, EXERCISES, SIZES, RUSHING = 12, 8, (5, 500), 300
BROWSER_WAITS = 300
"""Seconds, for an answer."""


def exercise(teacher, kind, place):
    from sketchsite.classroom.exercises.registry import exercise_of
    from sketchsite.courses.library import substance
    from sketchsite.courses.sets.files import placed

    return teacher.exercises.create(title=kind, **substance(exercise_of({"kind": kind}), placed(place)))


def course_of(teacher, size, sets):
    from django.utils import timezone

    from sketchsite.courses.models import Course, Student

    course, now = Course.start(teacher, "Course", "UTC"), timezone.now()
    students = Student.objects.bulk_create(Student(course=course, name=f"Student {n}") for n in range(size))
    rules = {"opens": now, "due": now + timedelta(days=1), "published": True, "variants": True}
    return course, students, [course.sets.create(title=f"Week {week}", **rules) for week in range(sets)]


def gradebooks(teacher):
    """Whether each page takes as many queries for the large course as for the small one."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from sketchsite.courses.models import Work
    from tests.exercises import TRIANGLE

    client, tree, counts = Client(headers={"host": "localhost"}), exercise(teacher, "tree", TRIANGLE), {}
    client.force_login(teacher)
    client.get("/courses/")
    print(f"{'Page':16}{'Students':>10}{'Queries':>10}{'Processor, ms':>15}")
    for size in SIZES:
        course, students, sets = course_of(teacher, size, SETS)
        problems = [homework.add(tree) for homework in sets for _ in range(EXERCISES)]
        works = (
            Work(problem=p, student=s, attempts=1, credit=(p.pk + s.pk) % 4 / 3) for p in problems for s in students
        )
        Work.objects.bulk_create(works)
        pages = {"gradebook": "gradebook/", "its CSV": "gradebook.csv", "one set": f"sets/{sets[0].pk}/grades/"}
        for name, page in pages.items():
            start = time.process_time()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(course.get_absolute_url() + page).status_code == 200
            counts.setdefault(name, []).append(len(queries))
            print(f"{name:16}{size:10}{len(queries):10}{1000 * (time.process_time() - start):15.0f}", flush=True)
    return all(large <= small for small, large in counts.values())


def prepared(teacher):
    """The set, and each student's address with the marks of their answer."""
    from recognition.pages.book import copy_sketch
    from recognition.sketch.events import Place, PlacedEdge, Stroke
    from sketchsite.classroom.handouts import new_sketch, place_on
    from sketchsite.courses.homework.working import posed, work_on
    from tests.exercises import CORNERS, TRIANGLE

    _, students, (homework,) = course_of(teacher, RUSHING, 1)
    tree = homework.add(exercise(teacher, "tree", TRIANGLE))
    matrix = homework.add(exercise(teacher, "matrix", Place("p", CORNERS[:2], [PlacedEdge(0, 1)])))
    place_on(drawing := new_sketch(""), *(Stroke(str(n), points) for n, points in enumerate(TWO_NODES)))
    answers = []
    for student in students:
        problem = tree if student.pk % 2 else matrix
        sketch_id, kind, graph = posed(work_on(student, problem))
        if problem is matrix:
            copy_sketch(drawing, sketch_id)
        answers.append((f"{student.get_absolute_url()}{problem.pk}/", kind.solution(graph) if problem is tree else []))
    return homework, answers


def rush(server, teacher, seconds):
    """Whether every answer was taken once, and graded right."""
    from django.utils import timezone

    from sketchsite.courses.models import HandIn

    homework, answers = prepared(teacher)
    visitor = Visitor(server.url)
    visitor.get(answers[0][0])
    homework.due = timezone.now() + timedelta(seconds=seconds, minutes=-1)  # The whole minute is on time.
    homework.save()
    opened, before = time.monotonic(), sum(processor_seconds(server))

    def hand_in(number):
        address, marks = answers[number]
        post = partial(visitor.post, f"{address}hand-in/", patience=BROWSER_WAITS)
        time.sleep(max(0, opened + seconds * number / RUSHING - time.monotonic()))
        start = time.monotonic()
        try:
            seq = json.loads(post(body={"marks": marks}))["seq"]
            for _ in range(1 + (number % 3 == 0)):
                post(body={"marks": marks, "seq": seq, "confirmed": True})
        except (URLError, TimeoutError):
            return np.nan
        return time.monotonic() - start

    with ThreadPoolExecutor(RUSHING) as pool:
        waits = np.array(list(pool.map(hand_in, range(RUSHING))))
    spent = sum(processor_seconds(server)) - before
    server.kill()
    stored = HandIn.objects.filter(work__problem__homework=homework)
    right = stored.filter(credit=1, work__credit=1, work__attempts=1).count()
    refused, each = np.isnan(waits).sum(), 1000 * spent / RUSHING
    print(f"\n{RUSHING} students in the last {seconds:g} s: {refused} refused, {stored.count()} stored, {right} right.")
    print(f"The server's processor time for each: {each:.0f} ms. The longest wait: {np.nanmax(waits):.1f} s.")
    return right == stored.count() == RUSHING and not refused


def main():
    with today() as server:
        set_up(server.data)
        from django.contrib.auth.models import User

        teacher = User.objects.create_superuser("teacher")
        kept = [gradebooks(teacher), rush(server, teacher, float(sys.argv[1]) if len(sys.argv) > 1 else 10)]
    sys.exit(not all(kept) and "Missed: the queries grow with the course, or a hand-in was lost")


if __name__ == "__main__":
    main()
