"""A course to look round. Its students are simulated, and their answers go through the real grader."""

from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from random import Random

import numpy as np
from django.contrib.auth.models import User
from django.utils import timezone

from recognition.graphs.imports.files import read_networks
from recognition.graphs.imports.placing import place_network
from recognition.graphs.items import Graph
from recognition.ink.plane import to_points
from recognition.live.messages import ProtocolError
from recognition.models import Sketch, StoredItem
from recognition.sketch.events import Confirm, Stroke
from sketchsite.classroom.example import GRAPH
from sketchsite.classroom.exercises.exercise import UNANSWERABLE, Exercise, Filling, Marking
from sketchsite.classroom.exercises.grading import doubts
from sketchsite.classroom.exercises.kinds.draw_matrix import DrawMatrix
from sketchsite.classroom.exercises.kinds.fill_matrix import FillMatrix
from sketchsite.classroom.exercises.kinds.minimum_cut import MinimumCut
from sketchsite.classroom.exercises.kinds.shortest_path import ShortestPath
from sketchsite.classroom.exercises.kinds.spanning_tree import SpanningTree
from sketchsite.classroom.exercises.kinds.step_by_step import StepByStep
from sketchsite.classroom.handouts import place_on
from sketchsite.courses.homework.answers import Offer, Posed
from sketchsite.courses.homework.release import Terms
from sketchsite.courses.homework.working import posed, record, work_on
from sketchsite.courses.library import substance
from sketchsite.courses.models import Course, HomeworkSet, Problem, Student
from sketchsite.courses.sets.files import placed

TITLE = "Demo course"
SLUG = "demo-course"
SKILLS = (1.0, 0.8, 0.7, 0.6, 0.5, 0.4, 0.25, 0.1)
"""For each student, the chance that an attempt is right."""
SQUARE = b"A-B\nB-C\nC-D\nA-D\nA-C"
PIPES = b"S->A 5\nS->B 4\nA->B 2\nA->T 3\nB->T 5"
SETS: dict[str, list[tuple[str, Exercise, bytes, int]]] = {
    "Week 1: graphs and matrices": [
        ("From a matrix to a drawing", DrawMatrix(), SQUARE, 2),
        ("From a drawing to a matrix", FillMatrix(), PIPES, 2),
        ("Searching by levels", StepByStep("bfs", "A"), GRAPH, 3),
    ],
    "Week 2: paths, trees and cuts": [
        ("The quickest way", ShortestPath("A", "F"), GRAPH, 2),
        ("The cheapest network", SpanningTree(), GRAPH, 2),
        ("Dijkstra by hand", StepByStep("dijkstra", "A"), GRAPH, 4),
        ("The bottleneck", MinimumCut("S", "T"), PIPES, 2),
    ],
}
CORNERS = (150 + 150j, 450 + 150j, 450 + 450j, 150 + 450j)
RADIUS = 36
PEN_MS, STROKE_MS = 15, 1_000


def example_course(teacher: User) -> Course:
    """A set that is over and one that is open, which the last student has not started."""
    course, now = Course.start(teacher, TITLE, "UTC"), timezone.now().replace(minute=0, second=0, microsecond=0)
    students = [
        course.students.create(name=f"Simulated student {number}", number=f"{1000 + number}")
        for number in range(1, len(SKILLS) + 1)
    ]
    for week, (title, exercises) in enumerate(SETS.items()):
        opens = now + timedelta(days=7 * week - 9)
        homework = course.sets.create(
            title=title, opens=opens, due=opens + timedelta(days=7), attempts=2, published=True
        )
        for name, exercise, edges, points in exercises:
            graph = placed(place_network("graph", read_networks(edges)[0]))
            problem = homework.add(teacher.exercises.create(title=name, **substance(exercise, graph)), Decimal(points))
            for student, skill in zip(students[: len(students) - week], SKILLS, strict=False):
                _simulate(student, homework, problem, skill)
    return course


def _simulate(student: Student, homework: HomeworkSet, problem: Problem, skill: float) -> None:
    random, work = Random(f"{student.name} {problem.title}"), work_on(student, problem)
    exercise, terms = posed(work), Terms.of(student, homework, homework.opens + timedelta(days=1))
    is_right = random.random() < skill
    if isinstance(exercise.exercise, Marking):
        offer = Offer(_marks(exercise.exercise, exercise.graph, is_right, random))
    else:
        offer = Offer(seq=_draw(exercise, is_right, random))
    with suppress(*UNANSWERABLE):  # Simulated ink that is not read stays a drawing that was not handed in.
        record(work, exercise.read(offer), terms)


def _marks(exercise: Marking, graph: Graph, is_right: bool, random: Random) -> list[str]:
    """The solution, or that with one of two slips."""
    marks, slip = exercise.solution(graph), random.randrange(2)
    if is_right:
        return marks
    if isinstance(exercise, Filling):
        marks[[cell for cell, text in enumerate(marks) if text][-1 - slip]] = ""
        return marks
    return [*marks[:-1], [id for id in exercise.options(graph) if id not in marks][slip]]


def _draw(exercise: Posed, is_right: bool, random: Random) -> int:
    """Rings and lines, less an edge if it is to be wrong. Confirms any doubts, and gives the last event's number."""
    at = dict(zip((node.id for node in exercise.graph.nodes), CORNERS, strict=True))
    paths = [centre + RADIUS * np.exp(1j * np.linspace(0, 6.4, 40)) for centre in at.values()]
    for edge in exercise.graph.edges[: None if is_right else -1]:
        rim = RADIUS * np.exp(1j * np.angle(at[edge.target] - at[edge.source]))
        paths.append(np.linspace(at[edge.source] + rim, at[edge.target] - rim, 30))
    strokes = []
    for number, path in enumerate(paths):
        wobble = 1.5 * (1 + 1j) * np.sin(np.linspace(0, 5, len(path)) + 6 * random.random())
        times = number * STROKE_MS + PEN_MS * np.arange(len(path))
        strokes.append(Stroke(f"s{number}", np.c_[to_points(path + wobble), times].round(1).tolist()))
    place_on(exercise.sketch_id, *strokes)
    for number, item in enumerate(doubts(StoredItem.objects.interpretation(exercise.sketch_id))):
        with suppress(ProtocolError):
            place_on(exercise.sketch_id, Confirm(f"c{number}", item))
    return Sketch.objects.get(id=exercise.sketch_id).seq
