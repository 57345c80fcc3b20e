"""A scratch installation in this process, for the benchmarks of reviewing."""

import os

import django
from django.core.management import call_command

from recognition.ink.files import read_samples
from tests.shared import SHARED


def set_up(data_folder):
    os.environ |= {"DJANGO_SETTINGS_MODULE": "sketchsite.settings", "SKETCHSITE_DATA": str(data_folder)}
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    django.setup()
    call_command("migrate", verbosity=0)


def omniglot(*parts):
    return list(read_samples([SHARED / "ink" / "symbols" / f"omniglot491-{part}.jsonl.gz" for part in parts]))


def imported(samples):
    from sketchsite.studies.exchange.importing import import_samples
    from sketchsite.studies.models import Study

    study = Study.objects.create(slug="omniglot", title="Omniglot")
    import_samples(study, samples)
    return study


def run_job(study, kind):
    from sketchsite.review.learning.worker import run
    from sketchsite.review.models import Job

    Job.objects.enqueue(study.id, kind)
    run(Job.objects.claim())
    assert not study.jobs.exclude(state=Job.State.DONE).exists()
