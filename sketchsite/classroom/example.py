"""A class to look round, with made-up students and answers."""

from django.contrib.auth.models import Group, User
from msgspec.structs import replace

from recognition.graphs.imports.files import read_networks
from recognition.graphs.imports.placing import place_network
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.roles import TEACHERS
from sketchsite.classroom.exercises.kinds.shortest_path import ShortestPath
from sketchsite.classroom.handouts import catch_up, hand_out, place_on
from sketchsite.classroom.models import Lesson
from sketchsite.classroom.seats import join

GRAPH = b"A-B 4\nA-C 2\nB-C 2\nB-D 5\nC-D 8\nC-E 10\nD-E 2\nD-F 5\nE-F 3"
ROUTES = ("ABDF", "ACBDF", "ACEF ABDEF", "ACDF", "ACEF ACDF ABDF", "")
"""Each student's attempts at the shortest path, for which four routes tie."""


def example_class(teacher: User) -> Lesson:
    """An open class with a graph on its board, a finished exercise, and part of the graph on each student's board."""
    teacher.groups.add(Group.objects.get_or_create(name=TEACHERS)[0])
    lesson, exercise = Lesson.start(teacher, "Example class"), ShortestPath("A", "F")
    placed = place_network("example", read_networks(GRAPH)[0])
    place_on(lesson.sketch_id, placed)
    task = hand_out(lesson, lesson.graph(), exercise)
    lesson.set_task(None)
    graph = task.graph()
    label = {node.id: node.label for node in graph.nodes}
    names = {edge.id: label[edge.source] + label[edge.target] for edge in graph.edges}
    for index, routes in enumerate(ROUTES):
        browser = Browser.new()
        student = join(lesson, browser, f"Example student {index + 1}")
        catch_up(student, browser)
        assert student.board_id
        place_on(student.board_id, replace(placed, edges=placed.edges[: len(placed.edges) - index]))
        for route in routes.split():
            marks = [id for id, name in names.items() if name in route or name[::-1] in route]
            student.record(task, exercise.grade(graph, marks), marks)
    return lesson
