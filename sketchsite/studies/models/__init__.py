"""Studies, what they ask for, who took part, and the sketches that came of it."""

from sketchsite.studies.models.design import Block, Condition
from sketchsite.studies.models.downloads import Download, DownloadPart
from sketchsite.studies.models.drawings import Drawing, DrawingQuerySet
from sketchsite.studies.models.people import Participant, Recruit, Stage, Trial, Withdrawal
from sketchsite.studies.models.studies import MAX_LABEL, Consent, Invitation, Prompt, Study, new_token

__all__ = [
    "MAX_LABEL",
    "Block",
    "Condition",
    "Consent",
    "Download",
    "DownloadPart",
    "Drawing",
    "DrawingQuerySet",
    "Invitation",
    "Participant",
    "Prompt",
    "Recruit",
    "Stage",
    "Study",
    "Trial",
    "Withdrawal",
    "new_token",
]
