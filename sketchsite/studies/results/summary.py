"""Time, errors and scores by condition. The participant is the unit: each counts once, with their own mean."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import scipy

from sketchsite.studies.models import Stage, Study, Trial
from sketchsite.studies.questionnaires.scales import SCALES

CONFIDENCE = 0.95
TRIALS_AT_ONCE = 2_000


class Group(NamedTuple):
    """One condition's participants, each as their mean."""

    name: str
    means: list[float]

    @property
    def mean(self) -> float | None:
        return fmean(self.means) if self.means else None

    @property
    def margin(self) -> float | None:
        """Half the width of Student's confidence interval.

        >>> round(Group("a", [1, 2, 3]).margin, 2)
        2.48
        """
        count = len(self.means)
        return (
            float(scipy.special.stdtrit(count - 1, (1 + CONFIDENCE) / 2)) * stdev(self.means) / sqrt(count)
            if count > 1
            else None
        )


class Outcome(NamedTuple):
    """`most` is the top of its scale, if it has one."""

    title: str
    unit: str
    most: float | None
    groups: list[Group]


OUTCOMES = {
    "drawing": ("Drawing time", "s", None),
    "first": ("Time to first ink", "s", None),
    "wrong": ("Errors: trials read as wrong", "%", 100),
    "repairs": ("Undos, erasures and corrections", "a trial", None),
    **{name: (scale.title, "of 100", 100) for name, scale in SCALES.items()},
}

Value = tuple[str, str, int, float]
"""The outcome, the group, the participant and the number."""


def outcomes(study: Study) -> list[Outcome]:
    """By condition, or by block in a study without conditions. Practice and trials without a sketch are left out."""
    conditions = list(study.conditions.values_list("name", flat=True))
    by = "condition__name" if conditions else "block__title"
    sums: defaultdict[tuple[str, str], dict[int, tuple[float, int]]] = defaultdict(dict)
    for outcome, group, person, value in _values(study, by):
        total, count = sums[outcome, group].get(person, (0, 0))
        sums[outcome, group][person] = total + value, count + 1
    found = []
    for key, (title, unit, most) in OUTCOMES.items():
        names = conditions or [title for title in study.blocks.values_list("title", flat=True) if sums[key, title]]
        groups = [Group(name, [total / count for total, count in sums[key, name].values()]) for name in names]
        if any(group.means for group in groups):
            found.append(Outcome(title, unit, most, groups))
    return found


def _values(study: Study, by: str) -> Iterator[Value]:
    theirs = {"participant__study": study, "participant__preview": False}
    trials = Trial.objects.filter(**theirs, practice=False, state=Trial.State.DONE, measures__isnull=False)
    for group, person, measures in trials.values_list(f"stage__{by}", "participant", "measures").iterator(
        TRIALS_AT_ONCE
    ):
        yield from ((outcome, group, person, value) for outcome, value in _of_trial(measures))
    scored = Stage.objects.filter(**theirs, scale__in=SCALES, answers__isnull=False)
    for group, person, scale, answers in scored.values_list(by, "participant", "scale", "answers").iterator():
        if (score := SCALES[scale].score(answers)) is not None:
            yield scale, group, person, score


def _of_trial(measures: dict[str, float]) -> Iterable[tuple[str, float]]:
    for outcome, key in [("drawing", "drawing_time_ms"), ("first", "time_to_first_ink_ms")]:
        if key in measures:
            yield outcome, measures[key] / 1000
    if "correct" in measures:
        yield "wrong", 0 if measures["correct"] else 100
    yield "repairs", sum(measures.get(key, 0) for key in ("undos", "erasures", "corrections"))
