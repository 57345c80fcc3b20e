"""Which of a block's prompts a new participant gets, and in what order."""

import random
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle, islice

from django.db.models import Count, Q
from django.utils import timezone

from sketchsite.studies.models import Block, Condition, Trial


def prompts_for(block: Block, condition: Condition | None, row: int, rng: random.Random) -> list[int]:
    """The ids of a block's prompts, the practice first. `row` is of the Latin square, if the block uses one."""
    chosen = _choose(block, condition, rng)
    practice = chosen if block.order == Block.Order.FIXED else rng.sample(chosen, len(chosen))
    prompts = list(islice(cycle(practice), block.practice_trials))
    for repetition in range(block.repetitions):
        if block.order == Block.Order.SHUFFLED:
            prompts += rng.sample(chosen, len(chosen))
        elif block.order == Block.Order.LATIN:
            prompts += [chosen[index] for index in latin_row(len(chosen), row + repetition)]
        else:
            prompts += chosen
    return prompts


def latin_row(size: int, number: int) -> Sequence[int]:
    """A row of Williams's square, where each item follows each other equally often. Odd sizes take twice the rows.

    >>> [latin_row(4, number) for number in range(4)]
    [[0, 1, 3, 2], [1, 2, 0, 3], [2, 3, 1, 0], [3, 0, 2, 1]]
    """
    row = [(number + ((place + 1) // 2 if place % 2 else -place // 2)) % size for place in range(size)]
    return row[::-1] if size % 2 and number // size % 2 else row


def _choose(block: Block, condition: Condition | None, rng: random.Random) -> list[int]:
    """Prompt ids as listed. Under a quota, those that bring the least covered classes level."""
    labels = dict(block.prompts_in(condition).values_list("id", "label"))
    if not block.quota or block.quota >= len(labels):
        return list(labels)
    covered = _coverage(block, condition)
    of_class: Counter[str] = Counter()
    for prompt, label in labels.items():
        of_class[label] += covered[prompt]
    rank = {}
    for prompt in sorted(rng.sample(list(labels), len(labels)), key=covered.__getitem__):
        rank[prompt] = of_class[labels[prompt]]
        of_class[labels[prompt]] += 1
    chosen = set(sorted(rank, key=rank.__getitem__)[: block.quota])
    return [prompt for prompt in labels if prompt in chosen]


def _coverage(block: Block, condition: Condition | None) -> Counter[int]:
    """How many participants drew each prompt here, or are about to."""
    since = timezone.now() - timedelta(minutes=block.study.patience)
    coming = Q(state=Trial.State.WAITING, participant__seen__gt=since, participant__dropped=False)
    trials = Trial.objects.filter(stage__block=block, stage__condition=condition, practice=False)
    trials = trials.filter(Q(state=Trial.State.DONE) | coming, participant__preview=False)
    return Counter(dict(trials.values_list("prompt").annotate(Count("participant", distinct=True))))
