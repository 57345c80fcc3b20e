"""From consent to a participant with a pseudonym, a link of their own and a list of trials."""

import hashlib
import random
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from sketchsite.studies.design.ordering import plan
from sketchsite.studies.models import Consent, Invitation, Participant, Study, Trial

PLAIN_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""None is easily taken for another."""
PREVIEW_AGE = timedelta(days=1)


class UsedLinkError(Exception):
    pass


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_code(length: int) -> str:
    return "".join(secrets.choice(PLAIN_SIGNS) for _ in range(length))


def find(secret: str) -> Participant | None:
    """Only the hash is stored, so nobody who reads the database can act as a participant."""
    return Participant.with_previews.select_related("study").filter(digest=_digest(secret)).first()


@transaction.atomic
def enrol(consent: Consent, secret: str, invitation: Invitation | None = None, preview: bool = False) -> Participant:
    """The same secret again gives the same participant, so a repeated form enrols nobody twice."""
    # The lock makes each of several who join at once see the prompts that the others were given.
    study = Study.objects.select_for_update(no_key=True).get(id=consent.study_id)
    if participant := find(secret):
        return participant
    if invitation and not study.invitations.filter(id=invitation.id, used=False).update(used=True):
        raise UsedLinkError
    if preview:
        Participant.with_previews.filter(preview=True, seen__lt=timezone.now() - PREVIEW_AGE).delete()
    else:
        Study.objects.filter(id=study.id).update(enrolled=F("enrolled") + 1)
    code = f"P-{new_code(8)}"
    participant = Participant.objects.create(
        study=study,
        key=study.key_of(code),
        code=code,
        digest=_digest(secret),
        consent=consent,
        preview=preview,
        feedback=study.feedback,
    )
    trials = plan(study, study.enrolled, random.Random())
    for trial in trials:
        trial.participant = participant
    Trial.objects.bulk_create(trials)
    return participant


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
