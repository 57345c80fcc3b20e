"""Large feature tables, which the worker writes while the export page shows how far it is."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from sketchsite.studies.exchange.exporting import TABLES, Export
from sketchsite.studies.models import Download, DownloadPart, Study

MOST_TO_MEASURE = 100
MOST_ROWS = 2_000
"""A table within both of these takes about a second, and is sent at once."""
SILENCE = timedelta(minutes=2)
"""A download that has not advanced for this long has lost its worker."""
KEPT_FOR = timedelta(days=1)

logger = logging.getLogger(__name__)


class SupersededError(Exception):
    """The download was deleted or begun again meanwhile."""


def is_large(export: Export) -> bool:
    if export.format not in TABLES:
        return False
    return export.drawings.count() > MOST_ROWS or export.drawings.filter(features=None).count() > MOST_TO_MEASURE


@transaction.atomic
def request_download(study: Study, options: dict[str, Any]) -> Download:
    """Asking again joins one that is under way, and replaces one that is finished."""
    Study.objects.select_for_update(no_key=True).get(id=study.id)
    for same in [each for each in study.downloads.all() if each.options == options]:
        if same.state in (Download.State.QUEUED, Download.State.RUNNING):
            return same
        same.delete()
    return study.downloads.create(options=options)


def start_over(study_id: int) -> None:
    """Throws away all that was written of a study's downloads, and queues them again. Call it in a transaction."""
    _reset(Download.objects.filter(study=study_id))


def prepare_next() -> bool:
    """Writes one waiting download. Returns whether there was any."""
    now = timezone.now()
    if (old := Download.objects.filter(touched__lt=now - KEPT_FOR)).exists():
        old.delete()
    waiting = Q(state=Download.State.QUEUED) | Q(state=Download.State.RUNNING, touched__lt=now - SILENCE)
    download = Download.objects.filter(waiting).select_related("study").order_by("id").first()
    if download is None:
        return False
    with transaction.atomic():
        if not _reset(_this_attempt(download), Download.State.RUNNING):
            return True  # another worker has taken it
    download.attempt += 1
    try:
        _write(download)
    except SupersededError:
        pass
    except Exception:
        logger.exception("%s failed", download)
        _this_attempt(download).update(state=Download.State.FAILED)
    except KeyboardInterrupt:
        _this_attempt(download).update(state=Download.State.QUEUED)
        raise
    return True


def contents(download: Download) -> Iterator[bytes]:
    """A finished download's zip. It breaks off if a withdrawal comes meanwhile."""
    parts, last = download.parts.filter(download__attempt=download.attempt).order_by("id"), 0
    while part := parts.filter(id__gt=last).first():
        yield bytes(part.data)
        last = part.id


def _write(download: Download) -> None:
    def advance(**changes: Any) -> None:
        if not _this_attempt(download).update(touched=timezone.now(), **changes):
            raise SupersededError

    export = Export(download.study, **download.options, on_batch=lambda size: advance(done=F("done") + size))
    advance(total=export.drawings.count())
    for piece in export.archive():
        with transaction.atomic():
            advance(size=F("size") + len(piece))
            download.parts.create(data=piece)
    advance(state=Download.State.READY)


def _this_attempt(download: Download) -> QuerySet[Download]:
    return Download.objects.filter(id=download.id, attempt=download.attempt)


def _reset(downloads: QuerySet[Download], state: str = Download.State.QUEUED) -> int:
    ids = list(downloads.select_for_update().values_list("id", flat=True))
    DownloadPart.objects.filter(download__in=ids).delete()
    fresh = {"state": state, "attempt": F("attempt") + 1, "done": 0, "size": 0, "touched": timezone.now()}
    return Download.objects.filter(id__in=ids).update(**fresh)
