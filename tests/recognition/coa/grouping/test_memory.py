import pickle

import numpy as np

from recognition.coa.canvas import CanvasReader
from recognition.coa.grouping.memory import Recent, Remembered
from recognition.coa.recognizer import CoaRecognizer


def test_only_the_latest_results_are_kept():
    asked = []
    remembered = Remembered(lambda ink: asked.append(ink[0][0, 0]), most=2)
    for x in (1, 2, 1, 3, 1, 2):
        remembered([np.array([[x, 0.0]])])
    assert asked == [1, 2, 3, 2]


def test_the_same_points_in_other_strokes_are_other_ink():
    points, remembered = np.arange(8.0).reshape(4, 2), Remembered(len, most=5)
    assert [remembered([points]), remembered([points[:2], points[2:]])] == [1, 2]


def test_a_canvas_keeps_no_copies_of_its_ink_as_keys():
    reader, rng = CanvasReader(CoaRecognizer()), np.random.default_rng(0)
    ink = list(rng.normal(0, 3, (6, 5000, 2)).cumsum(axis=1))
    for count in range(1, len(ink) + 1):
        reader.read(ink[:count])
    keys = [key for kept in vars(reader.known).values() if isinstance(kept, Recent) for key in kept._known]
    assert keys
    assert len(pickle.dumps(keys)) < ink[0].nbytes / 10
