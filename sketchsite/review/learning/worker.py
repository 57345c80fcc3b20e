"""The worker's round: write a waiting download, run a waiting job, or else fill in what new sketches lack.

The database is the only queue.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial

from django.db import DatabaseError, connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from recognition.symbols.model import SymbolError
from sketchsite.review.learning import jobs
from sketchsite.review.learning.results import measure_some
from sketchsite.review.models import Job
from sketchsite.studies.exchange.downloads import prepare_next
from sketchsite.studies.models import Drawing, Study

HEARTBEAT_SECONDS = 10
LEAST_REST = timedelta(seconds=10)
REST_A_SECOND_OF_WORK = 5
REST_AFTER_FAILURE = timedelta(minutes=10)

logger = logging.getLogger(__name__)


class StoppedError(Exception):
    """The job is no longer this worker's to finish."""


def work() -> bool:
    """Does one piece of work. Returns whether there was any."""
    if prepare_next():
        return True
    Job.objects.fail_silent()
    queue_rankings()
    if job := Job.objects.claim():
        run(job)
        return True
    return measure_some()


def queue_rankings() -> None:
    """For studies with new sketches. A ranking goes over the whole study, so a large one is ranked less often."""
    new = Drawing.objects.filter(study=OuterRef("id"), stage="", is_graph=False)
    studies = Study.objects.filter(Exists(new)).exclude(id__in=Job.objects.unfinished().values("study"))
    for study_id in list(studies.values_list("id", flat=True)):
        if _has_rested(Job.objects.filter(study=study_id, kind=Job.Kind.RANK).order_by("id").last()):
            Job.objects.enqueue(study_id, Job.Kind.RANK)


def _has_rested(last: Job | None) -> bool:
    if last is None:
        return True
    if last.started is None or last.finished is None:
        return False
    rest = max(LEAST_REST, REST_A_SECOND_OF_WORK * (last.finished - last.started))
    return timezone.now() - last.finished >= (REST_AFTER_FAILURE if last.state == Job.State.FAILED else rest)


def run(job: Job) -> None:
    try:
        with _beating(job):
            _progress(job, "Reading sketches", 0)
            (jobs.learn if job.kind == Job.Kind.TRAIN else jobs.rank)(job, partial(_progress, job))
    except StoppedError:
        pass
    except SymbolError as error:
        job.still_running().end(Job.State.FAILED, str(error))
    except Exception as error:
        logger.exception("%s failed", job)
        job.still_running().end(Job.State.FAILED, f"{type(error).__name__}. The server's log has the details.")
    except KeyboardInterrupt:
        job.still_running().update(state=Job.State.QUEUED, message="", progress=0)
        raise


def _progress(job: Job, step: str, share: float) -> None:
    if not job.still_running().update(message=step, progress=share, heartbeat=timezone.now()):
        raise StoppedError


@contextmanager
def _beating(job: Job) -> Iterator[None]:
    """Shows from a thread that the worker lives, since one step of a job can take minutes."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError):
                job.still_running().update(heartbeat=timezone.now())
            connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
