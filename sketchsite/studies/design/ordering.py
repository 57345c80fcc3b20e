"""Which prompts a new participant gets, and in what order."""

import random
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle, islice

from django.db.models import Count, Q
from django.utils import timezone

from sketchsite.studies.models import Study, Trial

RESERVED_FOR = timedelta(hours=2)
"""After this long without a step, a participant's remaining prompts are offered to others."""


def plan(study: Study, number: int, rng: random.Random) -> list[Trial]:
    """The unsaved trials of the study's participant `number`, counted from 0."""
    chosen = _choose(study, rng)
    practice = chosen if study.order == Study.Order.FIXED else rng.sample(chosen, len(chosen))
    prompts = list(islice(cycle(practice), study.practice_trials))
    for repetition in range(study.repetitions):
        if study.order == Study.Order.SHUFFLED:
            prompts += rng.sample(chosen, len(chosen))
        elif study.order == Study.Order.LATIN:
            prompts += [chosen[index] for index in latin_row(len(chosen), number + repetition)]
        else:
            prompts += chosen
    return [
        Trial(position=position, prompt_id=prompt, practice=position <= study.practice_trials)
        for position, prompt in enumerate(prompts, 1)
    ]


def latin_row(size: int, number: int) -> Sequence[int]:
    """A row of Williams's square, where each item follows each other equally often. Odd sizes take twice the rows.

    >>> [latin_row(4, number) for number in range(4)]
    [[0, 1, 3, 2], [1, 2, 0, 3], [2, 3, 1, 0], [3, 0, 2, 1]]
    """
    row = [(number + ((place + 1) // 2 if place % 2 else -place // 2)) % size for place in range(size)]
    return row[::-1] if size % 2 and number // size % 2 else row


def _choose(study: Study, rng: random.Random) -> list[int]:
    """Prompt ids as listed. Under a quota, those that bring the least covered classes level."""
    labels = dict(study.prompts.filter(in_use=True).values_list("id", "label"))
    if not study.quota or study.quota >= len(labels):
        return list(labels)
    covered = _coverage(study)
    of_class: Counter[str] = Counter()
    for prompt, label in labels.items():
        of_class[label] += covered[prompt]
    rank = {}
    for prompt in sorted(rng.sample(list(labels), len(labels)), key=covered.__getitem__):
        rank[prompt] = of_class[labels[prompt]]
        of_class[labels[prompt]] += 1
    chosen = set(sorted(rank, key=rank.__getitem__)[: study.quota])
    return [prompt for prompt in labels if prompt in chosen]


def _coverage(study: Study) -> Counter[int]:
    """How many participants drew each prompt, or are about to."""
    coming = Q(state=Trial.State.WAITING, participant__seen__gt=timezone.now() - RESERVED_FOR)
    trials = Trial.objects.filter(
        Q(state=Trial.State.DONE) | coming, participant__study=study, participant__preview=False, practice=False
    )
    return Counter(dict(trials.values_list("prompt").annotate(Count("participant", distinct=True))))
