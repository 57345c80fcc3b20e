"""Who may do what with a study's sketches. A study that is not shared with the user does not exist for them."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from sketchsite.review.models import BlindLabel
from sketchsite.studies.models import Drawing, Study

SEE = "studies.view_drawing"
LABEL = "studies.change_drawing"
DELETE = "studies.delete_drawing"
MANAGE = "studies.change_study"
EXPORT = "studies.export_study"
TRAIN = "review.add_job"
CALL = "review.add_token"
FOR_MANAGERS = (DELETE, MANAGE, EXPORT, TRAIN)


def may(request: HttpRequest, permission: str, study: Study) -> bool:
    """For a study that the user can see."""
    return request.user.has_perm(permission) and (
        permission not in FOR_MANAGERS or Study.objects.managed_by(request.user).filter(id=study.id).exists()
    )


def unblinded(user: Any) -> QuerySet[Study]:
    """The studies whose labels the user may see: in a blind round, only researchers who are no labellers do."""
    labels = Exists(BlindLabel.objects.filter(study=OuterRef("id"), labeller=user.pk))
    looks_on = Q(id__in=Study.objects.managed_by(user)) & ~labels
    return Study.objects.visible_to(user).filter(Q(blind_round=None) | looks_on)


def is_blind_for(study: Study, user: Any) -> bool:
    return not unblinded(user).filter(id=study.id).exists()


def study_for(request: HttpRequest, study_id: int, permission: str, blind: bool = False) -> Study:
    """`blind` is for the pages that show no sketch's label."""
    study = None if blind else unblinded(request.user).filter(id=study_id).first()
    if study is None:
        study = get_object_or_404(Study.objects.visible_to(request.user), id=study_id)
        if not blind:
            raise PermissionDenied("This study is being labelled blind. This page opens when the round ends.")
    if not may(request, permission, study):
        raise PermissionDenied("Your role in this study does not allow that.")
    return study


def drawing_for(request: HttpRequest, study_id: int, drawing_id: int) -> Drawing:
    """A sketch that the user may label."""
    return get_object_or_404(study_for(request, study_id, LABEL).drawings, id=drawing_id)
