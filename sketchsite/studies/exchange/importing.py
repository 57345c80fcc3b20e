"""Adding the sketches of ink files to a study."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import msgspec
import numpy as np
from django.db import transaction

from recognition.ink.sample import Ink, Sample
from sketchsite.studies.exchange import annotations
from sketchsite.studies.models import MAX_LABEL, Drawing, Participant, Study, Withdrawal
from sketchsite.studies.packing import pack_ink, unpack_bytes

BATCH = 250
OWN_KEY = "sketchsite"
"""Where an exported sample holds what the study knew of it."""
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
ESCAPED_NUL = re.compile(rb"(?<!\\)(\\\\)*\\u0000")


@dataclass
class Outcome:
    added: int = 0
    known: int = 0
    annotated: int = 0
    clashes: int = 0
    withdrawn: int = 0
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        sentences = {
            f"Added {self.added:,} {'sketch' if self.added == 1 else 'sketches'}.": True,
            f"Already in the study: {self.known:,}.": self.known,
            f"Of those, given the file's groups or truth: {self.annotated:,}.": self.annotated,
            f"Labelled otherwise here, and left as they are: {self.clashes:,}.": self.clashes,
            f"Left out because their writers withdrew: {self.withdrawn:,}.": self.withdrawn,
        }
        return " ".join(sentence for sentence, applies in sentences.items() if applies)


class Row(NamedTuple):
    drawing: Drawing
    writer: str
    alias: str
    exported: object
    """The fingerprints of its annotations when a study exported it."""


def import_samples(study: Study, samples: Iterable[Sample]) -> Outcome:
    """Commits batch by batch, so that nobody's drawing waits, and an interrupted import can simply be run again."""
    outcome = Outcome()
    copies: Counter[str] = Counter()
    aliases: Counter[str] = Counter()
    numbered = enumerate(samples, 1)
    while batch := list(islice(numbered, BATCH)):
        rows = []
        for number, sample in batch:
            if fault := _fault(sample):
                outcome.faults.append(f"sketch {number:,}: {fault}")
                continue
            drawing, writer = _drawing(study, sample), sample.writer or ""
            drawing.digest = _next_digest(drawing, drawing.prompted_label, writer, copies)
            # A relabelled sketch may be in the study from a file that gave only its new label.
            alias = _next_digest(drawing, drawing.reviewed_label, writer, aliases) if drawing.reviewed_label else ""
            rows.append(Row(drawing, writer, alias, _past(sample).get("annotations")))
        _store(study, rows, outcome)
    return outcome


def content_digest(drawing: Drawing, writer: str, copy: int) -> str:
    """`copy` tells apart sketches that are alike in all else, such as two dots by one writer."""
    heading = msgspec.json.encode([drawing.prompted_label, writer, copy])
    return hashlib.sha256(heading + unpack_bytes(drawing.ink)).hexdigest()


def _next_digest(drawing: Drawing, label: str, writer: str, copies: Counter[str]) -> str:
    """Under `label`, for the next copy of it that `copies` has not counted."""
    labelled = Drawing(prompted_label=label, ink=drawing.ink)
    first = content_digest(labelled, writer, 0)
    copy, copies[first] = copies[first], copies[first] + 1
    return content_digest(labelled, writer, copy) if copy else first


def sampling_rate(ink: Ink) -> float | None:
    """Points a second, from the usual time between two."""
    gaps = np.concatenate([np.diff(stroke[:, 2]) if stroke.shape[1] > 2 else [] for stroke in ink])
    usual = float(np.median(gaps)) if len(gaps) else 0
    return round(1000 / usual, 1) if usual > 1e-3 else None


def _is_name(text: object) -> bool:
    return isinstance(text, str) and len(text) <= MAX_LABEL and not CONTROL_CHARACTER.search(text)


def _fault(sample: Sample) -> str | None:
    for name, text in [("label", sample.label or ""), ("writer", sample.writer or "")]:
        if not _is_name(text):
            return f"its {name} {text[:40]!r} must be at most {MAX_LABEL} characters, without control characters"
    if ESCAPED_NUL.search(msgspec.json.encode(sample.extra)):
        return "one of its keys holds a NUL character"
    return None


def _past(sample: Sample) -> dict[str, Any]:
    return past if isinstance(past := sample.extra.get(OWN_KEY), dict) else {}


def _drawing(study: Study, sample: Sample) -> Drawing:
    """A sketch that another study exported as practice, as reviewed or as a graph stays so."""
    past = _past(sample)
    extra = {key: value for key, value in sample.extra.items() if value is not past}
    label, prompted = sample.label or "", past.get("prompted_label", "")
    relabelled = label != prompted and label == past.get("reviewed_label") and _is_name(prompted)
    accepted = label == prompted and past.get("status") == Drawing.Status.ACCEPTED
    status = (
        Drawing.Status.RELABELLED if relabelled else Drawing.Status.ACCEPTED if accepted else Drawing.Status.PENDING
    )
    return Drawing(
        study=study,
        prompted_label=prompted if relabelled else label,
        reviewed_label=label if relabelled else "",
        practice=past.get("practice") is True,
        is_graph=past.get("graph") is True or annotations.is_truth(extra.get(annotations.TRUTH)),
        status=Drawing.Status.REJECTED if past.get("status") == Drawing.Status.REJECTED else status,
        sampling_rate=sampling_rate(sample.strokes),
        extra=extra,
        ink=pack_ink(sample.strokes),
    )


@transaction.atomic
def _store(study: Study, rows: list[Row], outcome: Outcome) -> None:
    Study.objects.select_for_update(no_key=True).get(id=study.id)
    writers = {study.key_of(row.writer): row.writer for row in rows if row.writer}
    gone = {writers.pop(key) for key in Withdrawal.objects.filter(key__in=list(writers)).values_list("key", flat=True)}
    people = [Participant(study=study, key=key, code=writer) for key, writer in writers.items()]
    Participant.objects.bulk_create(people, ignore_conflicts=True)
    ids = dict(study.participants.filter(code__in=writers.values()).values_list("code", "id"))
    digests = [digest for row in rows for digest in (row.drawing.digest, row.alias) if digest]
    known = dict(study.drawings.filter(digest__in=digests).values_list("digest", "id"))
    new = []
    for drawing, writer, alias, exported in rows:
        if writer in gone:
            outcome.withdrawn += 1
        elif drawing.digest in known or alias in known:
            outcome.known += 1
            if annotations.fingerprints(drawing.extra):
                _annotate(known.get(drawing.digest) or known[alias], drawing, exported, outcome)
        else:
            drawing.participant_id = ids.get(writer)
            new.append(drawing)
    outcome.added += len(Drawing.objects.bulk_create(new))


def _annotate(drawing_id: int, imported: Drawing, exported: object, outcome: Outcome) -> None:
    """Gives a sketch that the study has the groups and the truth that were made for it elsewhere."""
    stored = Drawing.objects.filter(id=drawing_id)
    for here in stored.select_for_update().values_list("extra", flat=True):
        extra, clash = annotations.merged(here, imported.extra, exported)
        outcome.clashes += clash
        if extra != here:
            outcome.annotated += stored.update(extra=extra, **({"is_graph": True} if imported.is_graph else {}))
