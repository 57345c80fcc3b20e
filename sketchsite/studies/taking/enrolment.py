"""From consent to a participant with a pseudonym, a link of their own and a place in the plan."""

import hashlib
import random
import secrets
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from sketchsite.studies.design.places import Plan, is_full
from sketchsite.studies.design.sequence import lay_down
from sketchsite.studies.models import Consent, Invitation, Participant, Recruit, Study
from sketchsite.studies.taking.recruiting import has_taken_part

PLAIN_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""None is easily taken for another."""
PREVIEW_AGE = timedelta(days=1)


class Entrant(NamedTuple):
    """What someone comes with. A researcher's preview may ask for a `place` in the plan, and takes none."""

    invitation: Invitation | None = None
    recruit: Recruit | None = None
    preview: bool = False
    place: int | None = None


class TurnedAwayError(Exception):
    """Its arguments are a heading and a sentence for the person."""


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_code(length: int) -> str:
    return "".join(secrets.choice(PLAIN_SIGNS) for _ in range(length))


def find(secret: str) -> Participant | None:
    """Only the hash is stored, so nobody who reads the database can act as a participant."""
    return Participant.with_previews.select_related("study").filter(digest=_digest(secret)).first()


def admit(study: Study, entrant: Entrant) -> None:
    """Raises TurnedAwayError unless there is a way in for them."""
    invitation, recruit = entrant.invitation, entrant.recruit
    if invitation is None and study.entry == Study.Entry.SINGLE:
        raise TurnedAwayError("This study needs a personal link", "Ask the researcher for one.")
    if invitation and not study.invitations.filter(id=invitation.id, used=False).exists():
        raise TurnedAwayError("This link was already used", "It works once. Ask the researcher for another.")
    if recruit is None and (names := study.parameter_names()):
        text = f"It lacks your {names[0]}. Open the study from the site where you signed up for it."
        raise TurnedAwayError("This link is not complete", text)
    if recruit and has_taken_part(recruit):
        text = "Each person can take part once. To go on, use the device that you began on, or the link that you kept."
        raise TurnedAwayError("You have already joined this study", text)
    if is_full(study):
        raise TurnedAwayError("This study is full", "It has all the participants that it needs. Thank you for coming.")


@transaction.atomic
def enrol(consent: Consent, secret: str, entrant: Entrant | None = None) -> Participant:
    """The same secret again gives the same participant, so a repeated form enrols nobody twice."""
    # The lock makes each of several who join at once see the places and prompts that the others were given.
    study = Study.objects.select_for_update(no_key=True).get(id=consent.study_id)
    if participant := find(secret):
        return participant
    entrant = entrant or Entrant()
    if entrant.preview:
        Participant.with_previews.filter(preview=True, seen__lt=timezone.now() - PREVIEW_AGE).delete()
    else:
        admit(study, entrant)
    plan, code = Plan(study), f"P-{new_code(8)}"
    place = entrant.place or plan.next_place()
    participant = Participant.objects.create(
        study=study,
        key=study.key_of(code),
        code=code,
        digest=_digest(secret),
        consent=consent,
        preview=entrant.preview,
        place=place,
    )
    if entrant.invitation:
        study.invitations.filter(id=entrant.invitation.id).update(used=True)
    if entrant.recruit:
        Recruit.objects.create(participant=participant, key=entrant.recruit.key, values=entrant.recruit.values)
    lay_down(participant, plan, place, random.Random())
    return participant


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
