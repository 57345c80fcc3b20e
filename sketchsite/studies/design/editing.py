"""Changes to a design that the designer, the examples and a new study all make."""

from typing import Any

import msgspec
from django.db.models import Max

from sketchsite.studies.design.forms import unused
from sketchsite.studies.models import Block, Study
from sketchsite.studies.questionnaires.scales import SCALES

TITLES = {"page": "Instructions", "trials": "Drawing", "questionnaire": "Questions"}
WITH_FEEDBACK = {
    True: "In this round your ink is **tidied as you draw**. If something is misread, tap it to put it right.",
    False: "In this round your ink **stays as you draw it**.",
}
"""A condition's instructions for graphs, by whether it has live feedback."""
NEW_BLOCKS = {"page": "Page", "trials": "Trials", "questionnaire": "Questionnaire"} | {
    name: scale.title for name, scale in SCALES.items()
}


def new_block(study: Study, what: str, **fields: Any) -> Block:
    """One of the NEW_BLOCKS, unsaved, for the end of the study. A scale varies with the trials that it follows."""
    last, scale = study.blocks.last(), SCALES.get(what)
    defaults = {
        "kind": Block.Kind.QUESTIONNAIRE if scale else what,
        "title": unused(scale.heading if scale else TITLES[what], study.blocks.values_list("title", flat=True)),
        "position": (study.blocks.aggregate(last=Max("position"))["last"] or 0) + 1,
        "varies": what == Block.Kind.TRIALS or bool(scale and last and last.varies),
        "scale": what if scale else "",
        "items": msgspec.to_builtins(scale.items) if scale else [],
    }
    return Block(study=study, **defaults | fields)


def add_block(study: Study, what: str, **fields: Any) -> Block:
    block = new_block(study, what, **fields)
    block.save()
    return block


def put_at(block: Block, index: int) -> None:
    """Moves a saved block so that `index` others come before it."""
    blocks = list(block.study.blocks.exclude(id=block.id))
    blocks.insert(max(index, 0), block)
    for position, each in enumerate(blocks, 1):
        each.position = position
    Block.objects.bulk_update(blocks, ["position"])
