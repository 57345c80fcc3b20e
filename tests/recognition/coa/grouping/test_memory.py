import numpy as np

from recognition.coa.grouping.memory import Remembered


def test_only_the_latest_results_are_kept():
    asked = []
    remembered = Remembered(lambda ink: asked.append(ink[0][0, 0]), most=2)
    for x in (1, 2, 1, 3, 1, 2):
        remembered([np.array([[x, 0.0]])])
    assert asked == [1, 2, 3, 2]


def test_the_same_points_in_other_strokes_are_other_ink():
    points, remembered = np.arange(8.0).reshape(4, 2), Remembered(len, most=5)
    assert [remembered([points]), remembered([points[:2], points[2:]])] == [1, 2]
