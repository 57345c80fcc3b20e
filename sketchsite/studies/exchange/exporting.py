"""A study's sketches as files. Everything is read in batches and yielded in pieces, so memory stays flat."""

import codecs
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Max, Min, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from recognition.graphs.exports.text import csv_bytes
from recognition.ink.formats import jsonl
from recognition.ink.formats.registry import WRITABLE
from recognition.ink.sample import Sample
from recognition.symbols.features.table import NAMES
from sketchsite.studies.exchange import annotations, publishing
from sketchsite.studies.exchange.archive import Member, zipped
from sketchsite.studies.exchange.clock import from_first_point
from sketchsite.studies.exchange.importing import OWN_KEY
from sketchsite.studies.models import Drawing, Stage, Study
from sketchsite.studies.packing import pack_features, unpack_features

FORMATS = {
    **{name: each.title for name, each in WRITABLE.items() if each.write_record},
    **{name: f"{each.title}, one file a sketch" for name, each in WRITABLE.items() if each.write_document},
    "csv": "Feature table, CSV",
    "arff": "Feature table, ARFF for Weka",
    "graphs": "Corrected graphs with their truth, for scoring a recogniser",
}
TABLES = ("csv", "arff")
BATCH = 100
VERSION = 1
GZIP = 16 + zlib.MAX_WBITS


@dataclass
class Export:
    study: Study
    format: str
    rejected: bool = False
    practice: bool = False
    split: str = ""
    """Percentages of writers, such as "80/20"."""
    seed: int = 0
    licence: str = ""
    on_batch: Callable[[int], None] | None = None
    """Is told how many more sketches are written."""

    def __post_init__(self) -> None:
        self.licence = publishing.licence_name(self.licence)

    @cached_property
    def parts(self) -> dict[str, str]:
        """Each writer's part of the split, the same whichever sketches are exported. Raises SplitError."""
        if not self.split:
            return {}
        writers = self.study.participants.filter(id__in=self.study.drawings.values("participant"))
        return publishing.split_writers(writers.values_list("code", flat=True), self.split, self.seed)

    def part_of(self, writer: str | None) -> list[str]:
        """A cell of a table, or none without a split. Ink of no known writer is never tested on."""
        return [self.parts.get(writer or "", "train")] if self.split else []

    @property
    def ink_format(self) -> str:
        return "jsonl" if self.format == "graphs" else self.format

    @cached_property
    def drawings(self) -> QuerySet[Drawing]:
        """Sketches that arrive meanwhile are left for the next export."""
        rows = self.study.drawings.all()
        rows = rows.filter(id__lte=rows.aggregate(last=Max("id"))["last"] or 0)
        rows = rows if self.rejected else rows.exclude(status=Drawing.Status.REJECTED)
        rows = rows.filter(extra__truth__has_key="nodes") if self.format == "graphs" else rows
        return rows if self.practice else rows.filter(practice=False)

    def fault(self) -> str | None:
        """Why there can be no such export, in words for the user."""
        if not self.drawings.exists():
            what = "graphs that a reviewer has marked correct" if self.format == "graphs" else "sketches"
            return f"{self.study.slug} has no {what} to export, apart from any rejected or practice."
        try:
            self.part_of(None)
        except publishing.SplitError as error:
            return str(error)
        return None

    def archive(self) -> Iterator[bytes]:
        """A zip of the data and its `notes`."""
        return zipped(self._members())

    def notes(self) -> dict[str, bytes]:
        """The files that go with the data, by name."""
        notes = {"datasheet.txt": self._datasheet().encode()}
        if people := list(self.study.participants.exclude(consent=None).select_related("consent").order_by("code")):
            answers = _background(self.study)
            questions = list(dict.fromkeys(question for person in people for question in answers[person.id]))
            rows = [
                [person.code, str(person.consent), "yes" if person.finished else "no"]
                + [answers[person.id].get(question) for question in questions]
                for person in people
            ]
            notes["participants.csv"] = csv_bytes([["writer", "consent", "finished", *questions], *rows])
        return notes | self.publishing_notes()

    def publishing_notes(self) -> dict[str, bytes]:
        notes = {}
        if self.split:
            notes["split.csv"] = csv_bytes([["writer", "split"], *sorted(self.parts.items())])
        if self.licence:
            notes["LICENCE.txt"] = publishing.licence_notice(self.study.title, self.licence).encode()
        return notes

    def samples(self) -> Iterator[Sample]:
        for batch in self._batches("features"):
            for drawing in batch:
                sample = drawing.as_sample()
                sample.extra = annotations.without_removed(drawing.extra) | {OWN_KEY: _details(drawing)}
                if self.split:
                    (sample.extra["split"],) = self.part_of(sample.writer)
                if self.licence:
                    sample.extra.setdefault("licence", self.licence)
                if self.format == "graphs":
                    sample.extra.setdefault("id", f"{self.study.slug}-{drawing.id}")
                if drawing.trial_id:
                    sample.strokes, sample.extra = from_first_point(sample.strokes, sample.extra)
                yield sample

    def table(self) -> Iterator[bytes]:
        return self._csv() if self.format == "csv" else self._arff()

    def _members(self) -> Iterator[Member]:
        yield from ((name, [content]) for name, content in self.notes().items())
        if self.format in TABLES:
            yield f"features.{self.format}", self.table()
        elif self.format == "graphs":
            yield "graphs.jsonl.gz", _gzipped(map(jsonl.write, self.samples()))
        elif (format := WRITABLE[self.format]).write_record:
            yield f"sketches{format.suffixes[0]}", map(format.write_record, self.samples())
        elif format.write_document:
            for number, sample in enumerate(self.samples(), 1):
                yield f"sketches/{number:06}{format.suffixes[0]}", [format.write_document([sample])]

    def _batches(self, *unused: str) -> Iterator[list[Drawing]]:
        """No cursor stays open between batches, however slowly they are taken."""
        rows = self.drawings.select_related("participant").defer("candidates", *unused).order_by("id")
        last = 0
        while batch := list(rows.filter(id__gt=last)[:BATCH]):
            yield batch
            last = batch[-1].id
            if self.on_batch:
                self.on_batch(len(batch))

    def _measured(self) -> Iterator[tuple[Drawing, str | None, list[float | None]]]:
        """Each sketch with its writer and its features, which are measured and stored if they are missing."""
        for batch in self._batches("extra"):
            missing = [drawing for drawing in batch if unpack_features(drawing.features) is None]
            for drawing in missing:
                drawing.features = pack_features(drawing.strokes())
            Drawing.objects.bulk_update(missing, ["features"])
            for drawing in batch:
                values = [float(f"{value:.7g}") for value in drawing.feature_values().values()]
                writer = drawing.participant.code if drawing.participant else None
                yield drawing, writer, [*values] if values else [None] * len(NAMES)

    def _csv(self) -> Iterator[bytes]:
        names = [*self._classes, *self.study.participants.values_list("code", flat=True)]
        mark = b"" if all(name.isascii() for name in names) else codecs.BOM_UTF8
        yield mark + csv_bytes([["sketch", "writer", *(["split"] if self.split else []), *NAMES, "label"]])
        for drawing, writer, values in self._measured():
            yield csv_bytes([[drawing.id, writer, *self.part_of(writer), *values, drawing.label]]).removeprefix(
                codecs.BOM_UTF8
            )

    def _arff(self) -> Iterator[bytes]:
        """It has no column of ids or writers, which Weka would learn from. The class comes last, as Weka expects."""
        classes = {label: _quoted(label) for label in self._classes if label}
        heading = [
            f"@relation {_quoted(self.study.slug)}",
            *([f"@attribute split {{{','.join(publishing.shares_of(self.split))}}}"] if self.split else []),
            *(f"@attribute {_quoted(name)} numeric" for name in NAMES),
            f"@attribute class {{{','.join(classes.values())}}}" if classes else "@attribute class string",
            "@data\n",
        ]
        yield "\n".join(heading).encode()
        for drawing, writer, values in self._measured():
            cells = self.part_of(writer) + ["?" if value is None else repr(value) for value in values]
            yield f"{','.join(cells)},{classes.get(drawing.label, '?')}\n".encode()

    @cached_property
    def _classes(self) -> dict[str, int]:
        return self._counts("label")

    def _counts(self, field: str) -> dict[str, int]:
        return dict(self.drawings.values_list(field).annotate(Count("id")).order_by(field))

    def _datasheet(self) -> str:
        context = {
            "export": self,
            "study": self.study,
            "format": FORMATS[self.format],
            "today": timezone.now(),
            "parts": Counter(self.parts.values()).most_common(),
            "classes": sorted(self._classes.items()),
            "class_count": len(self._classes.keys() - {""}),
            "statuses": [(Drawing.Status(status).label, count) for status, count in self._counts("status").items()],
            "pointers": sorted(self._counts("pointer").items()),
            "consents": self.study.consents.order_by("version"),
            "totals": self.drawings.aggregate(
                sketches=Count("id"),
                collected=Count("trial"),
                writers=Count("participant", distinct=True),
                first=Min("created"),
                last=Max("created"),
            ),
        }
        return render_to_string("studies/sheets/sketches.txt", context)


def _background(study: Study) -> defaultdict[int, dict[str, Any]]:
    """Each participant's answers by the question's text, from the questionnaires that they got only once."""
    stages = Stage.objects.filter(participant__study=study, answers__isnull=False, scale="").only(
        "participant", "title", "items", "answers"
    )
    answers: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    asked_in: dict[str, str] = {}
    for stage in stages.filter(condition=None) if study.assignment == Study.Assignment.WITHIN else stages:
        for item in stage.questions():
            again = asked_in.setdefault(item.text, stage.title) != stage.title
            if stage.answers and item.name in stage.answers:
                answers[stage.participant_id][f"{item.text} ({stage.title})" if again else item.text] = stage.answers[
                    item.name
                ]
    return answers


def _details(drawing: Drawing) -> dict[str, Any]:
    details = {
        "version": VERSION,
        "sketch": drawing.id,
        "prompted_label": drawing.prompted_label,
        "reviewed_label": drawing.reviewed_label,
        "status": drawing.status,
        "practice": drawing.practice,
        "graph": drawing.is_graph,
        "pointer": drawing.pointer,
        "screen": drawing.screen,
        "sampling_rate": drawing.sampling_rate,
        "annotations": annotations.fingerprints(drawing.extra),
    }
    return {key: value for key, value in details.items() if value}


def _gzipped(lines: Iterator[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=GZIP)
    yield from map(packer.compress, lines)
    yield packer.flush()


def _quoted(text: str) -> str:
    return "'" + text.translate({ord(sign): "\\" + sign for sign in "\\'%"} | {10: "\\n", 13: "\\r"}) + "'"
