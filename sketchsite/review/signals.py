"""Keeping trained models in step with their study: who may use them, and whose ink they may hold."""

from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete, pre_save
from django.dispatch import receiver

from recognition.models import Sketch
from recognition.trained.models import Recogniser, Version
from sketchsite.accounts.sockets import on_account_changed
from sketchsite.review.diagrams.groups import teaching
from sketchsite.review.models import BlindRound, GraphCopy, Job, Report, Series, lock_study
from sketchsite.studies.models import Participant, Study


@receiver(pre_delete, sender=Participant)
def forget(instance: Participant, origin: Any, **kwargs: Any) -> None:
    """In the deletion's own transaction: deletes the models that learnt from a participant, and queues another."""
    whole_study = origin.model is Study if isinstance(origin, QuerySet) else isinstance(origin, Study)
    if instance.preview or whole_study:
        return
    lock_study(instance.study_id)
    reports = Report.objects.filter(participants=instance).order_by("version__active", "id")
    lost = list(reports.values_list("version", "version__active", "method", "source"))
    if lost:
        Version.objects.filter(id__in=[version for version, *_ in lost]).delete()
        _, was_active, method, source = lost[-1]
        Job.objects.enqueue(instance.study_id, Job.Kind.TRAIN, method, activate=was_active, source=source)
    running = Job.objects.filter(study=instance.study_id, kind=Job.Kind.TRAIN, state=Job.State.RUNNING).first()
    if running and instance.drawings.exists():
        running.start_over()
    waiting = Job.objects.filter(study=instance.study_id, kind=Job.Kind.TRAIN, state=Job.State.QUEUED)
    for source in set(waiting.values_list("source", flat=True)):
        if not teaching(instance.study_id, source).exclude(participant=instance).exists():
            waiting.filter(source=source).end(Job.State.STOPPED, "No sketches are left to train on.")


@receiver(post_delete, sender=GraphCopy)
def delete_board(instance: GraphCopy, **kwargs: Any) -> None:
    """It holds a copy of the sketch's ink."""
    Sketch.objects.filter(id=instance.sketch_id).delete()


@receiver(post_save, sender=Study)
@receiver(post_save, sender=BlindRound)
@receiver(m2m_changed, sender=Study.researchers.through)
@receiver(m2m_changed, sender=Study.reviewers.through)
def recheck_reviewers(**kwargs: Any) -> None:
    """Closes the boards of those who may no longer correct a study's graphs."""
    on_account_changed()


@receiver(post_delete, sender=Series)
def delete_recogniser(instance: Series, **kwargs: Any) -> None:
    Recogniser.objects.filter(id=instance.recogniser_id).delete()


@receiver(post_save, sender=Study)
@receiver(m2m_changed, sender=Study.researchers.through)
def share_recogniser(instance: Study, raw: bool = False, **kwargs: Any) -> None:
    if not raw and (series := Series.objects.filter(study=instance).first()):
        series.share()


@receiver(pre_save, sender=Study)
def rename_recogniser(instance: Study, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """Unless a researcher has given the recogniser a title of its own."""
    if instance.pk and (update_fields is None or "title" in update_fields):
        old = Study.objects.filter(pk=instance.pk).values("title")
        Recogniser.objects.filter(series__study=instance.pk, title__in=old).update(title=instance.title)
