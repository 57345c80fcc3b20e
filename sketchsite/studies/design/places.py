"""The plan: the conditions that go with each place in a study, and which place the next participant takes."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import count

from django.db.models import Q, QuerySet
from django.utils import timezone

from sketchsite.studies.design.ordering import latin_row
from sketchsite.studies.models import Condition, Participant, Stage, Study


class Plan:
    """Places count from 1. Between participants they take the conditions in turn, and within, the rows of a square."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.conditions = list(study.conditions.all())
        self.between = study.assignment == Study.Assignment.BETWEEN

    @property
    def cycle(self) -> int:
        """After how many places the plan is balanced, and begins again."""
        size = len(self.conditions)
        return max(size, 1) if self.between or size < 2 else size * (1 + size % 2)

    def conditions_at(self, place: int) -> list[Condition]:
        """In the order in which that place's participant meets them."""
        if not self.conditions:
            return []
        row = latin_row(len(self.conditions), place - 1)
        return (
            [self.conditions[(place - 1) % self.cycle]] if self.between else [self.conditions[index] for index in row]
        )

    def rows(self, participants: int) -> Iterator[tuple[int, int, str]]:
        """Place, position and condition."""
        for place in range(1, participants + 1):
            for position, condition in enumerate(self.conditions_at(place), 1):
                yield place, position, condition.name

    def assigned(self) -> QuerySet[Participant]:
        """Everyone who joined under this plan. Those from before the study had conditions did not."""
        people = self.study.participants.exclude(place=None)
        given = Stage.objects.filter(condition__in=self.conditions).values("participant")
        return people.filter(id__in=given) if self.conditions else people

    def holders(self) -> QuerySet[Participant]:
        return self.assigned().filter(holding(self.study))

    def is_fixed(self) -> bool:
        """Whether another set of conditions would spoil the balance among those who have joined."""
        return bool(self.conditions) and self.assigned().exists()

    def next_place(self) -> int:
        """The first free one in the rows with the fewest holders, since a drop-out who returns shares their place."""
        held = list(self.holders().values_list("place", flat=True))
        taken, in_row = set(held), Counter(place % self.cycle for place in held if place)
        fewest = min(in_row[row] for row in range(self.cycle))
        return next(place for place in count(1) if place not in taken and in_row[place % self.cycle] == fewest)


def holding(study: Study) -> Q:
    """Participants who finished or are still at it. The others have dropped out."""
    return Q(finished__isnull=False) | Q(dropped=False, seen__gt=timezone.now() - timedelta(minutes=study.patience))


def is_full(study: Study) -> bool:
    return bool(study.cap and study.participants.exclude(place=None).filter(holding(study)).count() >= study.cap)
