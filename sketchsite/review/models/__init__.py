"""What reviewers did, what the worker trains, and who may call a recogniser."""

from sketchsite.review.models.labels import BlindLabel, BlindRound, Change, GraphCopy
from sketchsite.review.models.tokens import Token
from sketchsite.review.models.training import SILENCE, Cells, Job, Report, Series, lock_study

__all__ = [
    "SILENCE",
    "BlindLabel",
    "BlindRound",
    "Cells",
    "Change",
    "GraphCopy",
    "Job",
    "Report",
    "Series",
    "Token",
    "lock_study",
]
