"""Every kind of exercise. Pages, forms and files learn of one from here."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from recognition.graphs.algorithms.run import ALGORITHMS
from recognition.registry import declared
from sketchsite.classroom.exercises.exercise import Exercise, Kind
from sketchsite.classroom.exercises.worksheets.worksheet import inputs_of

KINDS = declared("sketchsite.classroom.exercises.kinds", Kind)
_ANY: Any = reduce(or_, (kind.exercise for kind in KINDS.values()))


def exercise_of(spec: object) -> Exercise:
    """From its JSON. Raises msgspec.ValidationError.

    >>> exercise_of({"kind": "path", "source": "A", "target": "F"})
    ShortestPath(source='A', target='F')
    """
    exercise: Exercise = msgspec.convert(spec, _ANY)
    return exercise


def catalogue() -> dict[str, Any]:
    """What a form needs to offer every kind with its fields."""
    kinds = [
        {
            "kind": name,
            "title": kind.title,
            "about": kind.about,
            "follows": kind.exercise.follows,
            "fields": kind.exercise.__struct_fields__,
        }
        for name, kind in KINDS.items()
    ]
    algorithms = [{"name": name, "title": each.title, "takes": inputs_of(name)} for name, each in ALGORITHMS.items()]
    return {"kinds": kinds, "algorithms": algorithms}
