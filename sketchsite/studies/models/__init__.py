"""Studies, what they ask for, who took part, and the sketches that came of it."""

from sketchsite.studies.models.drawings import Drawing, DrawingQuerySet
from sketchsite.studies.models.people import Participant, Trial, Withdrawal
from sketchsite.studies.models.studies import MAX_LABEL, Consent, Invitation, Prompt, Question, Study, new_token

__all__ = [
    "MAX_LABEL",
    "Consent",
    "Drawing",
    "DrawingQuerySet",
    "Invitation",
    "Participant",
    "Prompt",
    "Question",
    "Study",
    "Trial",
    "Withdrawal",
    "new_token",
]
