"""The two kinds of job: ranking a study's queue, and training a recogniser from it."""

from collections.abc import Mapping

import msgspec
from django.db import transaction

from recognition.symbols.dataset import Dataset
from recognition.symbols.methods import train
from recognition.symbols.model import Answer
from recognition.trained.packing import pack
from sketchsite.review.figures import Figures
from sketchsite.review.learning.heldout import Examiner, Progress
from sketchsite.review.learning.material import Material
from sketchsite.review.learning.scoring import figures_of
from sketchsite.review.models import Cells, Job, Report, Series, lock_study
from sketchsite.studies.models import Participant

MAX_IN_CELL = 10_000  # ids that one query can take


def rank(job: Job, progress: Progress) -> None:
    material = Material.of(job.study_id)
    held_out, model = {}, None
    if material.lessons:
        data = Dataset.of(material.lessons.values())
        held_out = Examiner(data, job.method, progress).across_writers()
        model = train(data, job.method) if material.others else None
    progress("Storing predictions", 0)
    material.predict(held_out, model)
    job.still_running().end(Job.State.DONE)
    Job.objects.filter(study=job.study_id, kind=Job.Kind.RANK, finished__lt=job.started).delete()


def learn(job: Job, progress: Progress) -> None:
    material = Material.of(job.study_id, job.source)
    data = Dataset.of(sample for _, sample in material.rows)
    examiner = Examiner(data, job.method, progress)
    held_out, within_writer = examiner.across_writers(), examiner.within_writers()
    progress("Training on all sketches", 0)
    model = train(data, job.method)
    progress("Storing predictions", 0)
    material.predict(held_out, model)
    figures = figures_of(data, examiner.folds, held_out, within_writer, model.pictures)
    report = _report(job, figures, _cells(material, held_out))
    _store(job, report, pack(model), len(model.labels), {int(writer) for writer in data.writers if writer})


def _cells(material: Material, held_out: Mapping[int, Answer]) -> Cells:
    cells: Cells = {}
    for row, (id, sample) in enumerate(material.rows):
        if row in held_out:
            cell = cells.setdefault(str(sample.label), {}).setdefault(held_out[row].candidates[0].label, [])
            if len(cell) < MAX_IN_CELL and id not in cell[-1:]:
                cell.append(id)
    return cells


def _report(job: Job, figures: Figures, cells: Cells) -> Report:
    return Report(
        study_id=job.study_id,
        method=job.method,
        source=job.source,
        sketches=figures.sketches,
        top1=figures.held_out.top1 if figures.held_out else None,
        top3=figures.held_out.top3 if figures.held_out else None,
        body=msgspec.json.encode(figures).decode(),
        cells=msgspec.json.encode(cells).decode(),
    )


@transaction.atomic
def _store(job: Job, report: Report, model: bytes, classes: int, participants: set[int]) -> None:
    """A withdrawal either comes first, and the model is never stored, or comes after and finds it."""
    study = lock_study(job.study_id)
    if study is None or not job.still_running().select_for_update().first():
        return
    if not participants <= set(Participant.objects.filter(study=study).values_list("id", flat=True)):
        job.start_over()
        return
    recogniser = Series.of(study).recogniser
    report.version = recogniser.add_packed(model, classes)
    report.save()
    report.participants.add(*participants)
    if job.activate and not recogniser.active_version():
        report.version.activate()
    job.still_running().end(Job.State.DONE, f"Made version {report.version.number}.")
