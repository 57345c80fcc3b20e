from sketchsite.classroom.exercises.kinds.free_drawing import FreeDrawing
from tests.sketchsite.classroom.exercises.answers import FORK


def test_the_teacher_grades_it():
    assert FreeDrawing("Draw a tree.").grade(FORK, FORK).correct is None
