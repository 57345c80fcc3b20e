"""A study's labelled groups of strokes, which each sketch keeps as an ink file does."""

from collections import Counter
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.defaultfilters import pluralize

from recognition.ink.formats.groups import Group, groups_of
from recognition.ink.sample import Sample
from sketchsite.review.models import Change, Job, lock_study
from sketchsite.review.verdicts.deciding import ConflictError
from sketchsite.studies.exchange.annotations import GROUPS, fingerprint
from sketchsite.studies.models import Drawing, Study

HAS_GROUPS = Q(extra__groups__0__has_key="label")


def grouped(study_id: int) -> QuerySet[Drawing]:
    return Drawing.objects.filter(HAS_GROUPS, study=study_id).usable()


def teaching(study_id: int, source: str) -> QuerySet[Drawing]:
    """The sketches that a training would learn something from."""
    whole = Q(is_graph=False) & ~Q(label="")
    rules: dict[str, Q] = {Job.Source.WHOLE: whole, Job.Source.GROUPS: HAS_GROUPS, Job.Source.BOTH: whole | HAS_GROUPS}
    return Drawing.objects.filter(rules[source], study=study_id).usable()


def to_group(study: Study) -> QuerySet[Drawing]:
    """Sketches whose groups nobody has saved or imported."""
    return study.drawings.usable().exclude(extra__has_key=GROUPS).order_by("id")


def group_classes(study: Study) -> Counter[str]:
    """How many groups have each label."""
    lists = grouped(study.id).values_list("extra__groups", flat=True).iterator()
    labels = (group.get("label") for groups in lists for group in groups if isinstance(group, dict))
    return Counter(label for label in labels if isinstance(label, str) and label)


def stored_groups(drawing: Drawing) -> list[Group]:
    return groups_of(Sample(drawing.strokes(), extra=drawing.extra))


@transaction.atomic
def store_groups(drawing: Drawing, groups: list[Group], seen: str, user: Any) -> str:
    """Replaces the groups whose fingerprint is `seen`, or raises ConflictError. Gives the new fingerprint."""
    lock_study(drawing.study_id)
    rows = Drawing.objects.filter(id=drawing.id)
    current = rows.select_for_update().defer("ink", "features").first()
    if current is None:
        raise ConflictError("This sketch has been removed, so nothing was saved.")
    new, old = msgspec.to_builtins(groups), current.extra.get(GROUPS)
    if new != old:
        if fingerprint(old) != seen:
            raise ConflictError(
                "Someone has changed these groups meanwhile, so yours were not saved. Reload to see theirs."
            )
        rows.update(extra=current.extra | {GROUPS: new})
        Change.record(current, user, f"labelled {len(groups):,} group{pluralize(len(groups))}")
    return fingerprint(new)
