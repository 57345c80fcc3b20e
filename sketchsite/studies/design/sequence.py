"""What one participant is given: the blocks in order, once for each of their conditions where they vary."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sketchsite.studies.design.ordering import prompts_for
from sketchsite.studies.design.places import Plan
from sketchsite.studies.models import Block, Condition, Participant, Stage, Trial


class Part(NamedTuple):
    """`turn` is where the condition comes in the participant's order, from 1."""

    block: Block
    condition: Condition | None = None
    turn: int | None = None


def runs(blocks: Sequence[Block]) -> list[tuple[bool, list[Block]]]:
    """Neighbouring blocks that vary, or that do not."""
    return [(varies, list(run)) for varies, run in groupby(blocks, attrgetter("varies"))]


def sequence(blocks: Sequence[Block], conditions: Sequence[Condition]) -> Iterator[Part]:
    """`conditions` are one participant's, in their order."""
    for varies, run in runs(blocks):
        if varies and conditions:
            yield from (Part(block, each, turn) for turn, each in enumerate(conditions, 1) for block in run)
        else:
            yield from map(Part, run)


def lay_down(participant: Participant, plan: Plan, place: int, rng: random.Random) -> None:
    """Stores all of a new participant's stages and trials."""
    conditions, trials = plan.conditions_at(place), list[Trial]()
    for number, (block, condition, turn) in enumerate(sequence(list(plan.study.blocks.all()), conditions), 1):
        draws = block.kind == Block.Kind.TRIALS
        # Between participants, even a closing questionnaire is answered by someone in a condition.
        group = conditions[0] if plan.between and conditions and not draws else None
        stage = Stage.objects.create(
            participant=participant,
            number=number,
            block=block,
            condition=condition or group,
            turn=1 if group else turn,
            kind=block.kind,
            title=block.title,
            text="\n\n".join(filter(None, [block.text, condition.text if condition and draws else ""])),
            items=block.items,
            scale=block.scale,
            **(condition or block).settings(),
        )
        # The row of the prompts' square must not go with the row of the conditions' square.
        row = (place - 1) // plan.cycle + (turn or 1) - 1
        for index, prompt in enumerate(prompts_for(block, condition, row, rng) if draws else []):
            practice = index < block.practice_trials
            trials.append(
                Trial(
                    participant=participant, stage=stage, position=len(trials) + 1, prompt_id=prompt, practice=practice
                )
            )
    Trial.objects.bulk_create(trials)
