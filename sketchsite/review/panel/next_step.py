"""What each of a user's studies needs from them next."""

from typing import NamedTuple

from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse

from sketchsite.review import access
from sketchsite.review.agreement.blind import Blind
from sketchsite.review.agreement.disagreements import Disagreements
from sketchsite.review.diagrams.copies import to_correct
from sketchsite.review.diagrams.groups import teaching
from sketchsite.review.models import BlindRound, Job
from sketchsite.studies.design.checks import problems
from sketchsite.studies.models import Block, Drawing, Study


class Step(NamedTuple):
    situation: str
    action: str
    url: str


def next_step(request: HttpRequest, study: Study) -> Step | None:
    """In the order of a study's life: setting up, recruiting, labelling, training and exporting."""
    if not request.user.has_perm(access.LABEL):
        return None
    manages = access.may(request, access.MANAGE, study)
    if not study.drawings.exists():
        return _to_begin(study) if manages else None
    if BlindRound.objects.filter(study=study).exists():
        if access.is_blind_for(study, request.user) and (left := Blind(request.user, study).waiting().count()):
            return _step(study, f"{_sketches(left)} for you to label.", "Label blind", "review_blind")
        return _step(study, "It is being labelled blind.", "See how far it is", "review_agreement")
    return _to_label(request, study) or (_to_finish(study) if manages else None)


def _to_begin(study: Study) -> Step:
    if study.state == Study.State.OPEN:
        return _step(study, "It is open, and has no sketches yet.", "Share its link", "studies_study_links")
    if found := problems(study):
        if not study.prompts.exists() and study.blocks.filter(kind=Block.Kind.TRIALS).exists():
            return _step(study, "It has nothing to draw yet.", "Add prompts", "studies_study_prompts")
        page = "studies_study_design" if study.consent() else "studies_study_change"
        return _step(study, " ".join(found), "Finish setting it up", page)
    return _step(study, "It is ready for participants.", "Preview and open it", "studies_study_change")


def _to_label(request: HttpRequest, study: Study) -> Step | None:
    if count := Disagreements(request.user, study).waiting().count():
        return _step(study, f"Labellers disagree on {_sketches(count)}.", "Settle them", "review_disagreements")
    if first := to_correct(study).values_list("id", flat=True).first():
        return _step(study, "Some graphs have not been checked.", "Correct graphs", "review_graph", first)
    if count := study.drawings.filter(status=Drawing.Status.PENDING).count():
        return _step(study, f"{_sketches(count)} not reviewed.", "Review sketches", "review_queue")
    return None


def _to_finish(study: Study) -> Step:
    if not study.reports.exists():
        if not study.conditions.exists() and teaching(study.id, Job.Source.BOTH).exists():
            return _step(study, "Every sketch is reviewed.", "Train a recogniser", "review_training")
    elif not study.reports.filter(version__active=True).exists():
        return _step(study, "Its recogniser is trained, but not in use.", "Activate a version", "review_training")
    return _step(study, "Every sketch is reviewed.", "Export the data", "studies_study_export")


def _step(study: Study, situation: str, action: str, page: str, *more: int) -> Step:
    return Step(situation, action, reverse(f"admin:{page}", args=[study.id, *more]))


def _sketches(count: int) -> str:
    return f"{count:,} sketch{pluralize(count, 'es')}"
