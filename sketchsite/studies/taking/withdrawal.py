"""Deleting all that a participant gave, and keeping it deleted."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from sketchsite.studies.models import Participant, Recruit, Study, Withdrawal


@transaction.atomic
def withdraw(participant: Participant) -> None:
    """The review app hears of the deletion, and deletes the models that were trained on them."""
    Study.objects.select_for_update(no_key=True).get(id=participant.study_id)
    if not Participant.with_previews.select_for_update().filter(key=participant.key):
        return
    if not participant.preview:
        for key in [participant.key, *Recruit.objects.filter(participant=participant).values_list("key", flat=True)]:
            Withdrawal.objects.get_or_create(key=key)
    participant.delete()


def withdrawn_keys() -> list[UUID]:
    """Read these before restoring a backup, and hand them to `withdraw_again` after."""
    return list(Withdrawal.objects.values_list("key", flat=True))


@transaction.atomic
def withdraw_again(keys: Iterable[UUID | str]) -> int:
    """Returns how many participants the database still held."""
    Withdrawal.objects.bulk_create([Withdrawal(key=key) for key in keys], ignore_conflicts=True)
    revived = list(Participant.objects.filter(key__in=Withdrawal.objects.values("key")))
    for participant in revived:
        withdraw(participant)
    return len(revived)
