"""What stands between a design and its first participant."""

from collections.abc import Iterator

from sketchsite.studies.design.sequence import Part, sequence
from sketchsite.studies.models import Block, Study
from sketchsite.studies.models.design import MAX_TRIALS


def problems(study: Study) -> list[str]:
    """Why nobody can take part yet, as sentences for the researcher."""
    return list(dict.fromkeys(_problems(study)))


def _problems(study: Study) -> Iterator[str]:
    blocks, conditions = list(study.blocks.all()), list(study.conditions.all())
    parts = list(sequence(blocks, conditions))
    if study.consent() is None:
        yield "It has no consent text."
    if not blocks:
        yield "It has no blocks."
    if len(conditions) == 1:
        yield "It has one condition: add another to compare it with."
    if conditions and not any(block.varies for block in blocks):
        yield "No block is run in each condition."
    for block in blocks:
        if block.kind == Block.Kind.QUESTIONNAIRE and not block.items:
            yield f"“{block}” has no questions."
        if block.scale and not block.confirmed:
            yield f"The wording of “{block}” is not confirmed."
    drawn = [part for part in parts if part.block.kind == Block.Kind.TRIALS]
    if drawn and not study.prompts.filter(in_use=True).exists():
        yield "It has no prompts."
    else:
        yield from _trial_problems(study, drawn)


def _trial_problems(study: Study, parts: list[Part]) -> Iterator[str]:
    counts = {part: part.block.trial_count(part.condition) for part in parts}
    for (block, condition, _), trials in counts.items():
        setting = condition or block
        if not trials:
            yield f"“{block}” has no prompts{f' in the condition “{condition}”' if condition else ''}."
        # An open study goes on without the feedback rather than shut, unless feedback is what it compares.
        unread = setting.feedback and not setting.recogniser and (condition or study.state != Study.State.OPEN)
        if unread and block.prompts_in(condition).filter(graph="").exists():
            yield f"The live feedback of “{setting}” has no recogniser, and not all of its prompts are graphs."
    most = sum(counts.values())
    if study.assignment == Study.Assignment.BETWEEN:
        groups = {part.condition for part in parts}
        most = max((sum(n for part, n in counts.items() if part.condition in (None, own)) for own in groups), default=0)
    if most > MAX_TRIALS:
        yield f"A participant would get {most:,} trials, and the limit is {MAX_TRIALS:,}. Set a quota."
