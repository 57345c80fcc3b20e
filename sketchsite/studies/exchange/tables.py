"""A study's results as tidy tables for R or pandas. Participants are read a few at a time, so memory stays flat."""

import codecs
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone

from recognition.graphs.exports.text import csv_bytes
from sketchsite.studies.exchange.archive import zipped
from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.models import Participant, Recruit, Study
from sketchsite.studies.results import columns, rows

PEOPLE_AT_ONCE = 100
ROWS_AT_ONCE = 500
SHEET_WIDTH = 110


class Table(NamedTuple):
    about: str
    columns: dict[str, str]
    rows: Callable[[Participant, bool], Iterator[rows.Row]]


RESULTS = {
    "trials": Table("One row a trial: times, counts, readings and the device", columns.TRIALS, rows.trial_rows),
    "events": Table("One row an action, with its time", columns.EVENTS, rows.event_rows),
    "answers": Table("One row a questionnaire's item, and the scales' scores", columns.ANSWERS, rows.answer_rows),
}


@dataclass
class Results:
    """One of the RESULTS. With `parameters`, each row also has what the recruiting link said of its participant."""

    study: Study
    format: str
    practice: bool = False
    parameters: bool = False
    split: str = ""
    seed: int = 0
    licence: str = ""

    @cached_property
    def sketches(self) -> Export:
        """The ink's export, whose split by writer and whose licence the table shares."""
        return Export(self.study, "jsonl", split=self.split, seed=self.seed, licence=self.licence)

    def fault(self) -> str | None:
        """Why there can be no such export, in words for the user."""
        return self.sketches.fault() if self.split else None

    def table(self) -> Iterator[bytes]:
        """CSV in UTF-8, without a byte-order mark, which R would take for part of the first column's name."""
        names, found = list(self._columns()), self._rows()
        yield csv_bytes([names])
        while batch := [[_cell(row.get(name)) for name in names] for row in islice(found, ROWS_AT_ONCE)]:
            yield csv_bytes(batch).removeprefix(codecs.BOM_UTF8)

    def notes(self) -> dict[str, bytes]:
        """The files that go with the table, by name."""
        explained = [
            textwrap.fill(meaning, SHEET_WIDTH, initial_indent=f"{name:<21} ", subsequent_indent=" " * 22)
            for name, meaning in self._columns().items()
        ]
        context = {
            "export": self,
            "study": self.study,
            "about": RESULTS[self.format].about,
            "today": timezone.now(),
            "columns": explained,
            "joined": self.study.participants.exclude(consent=None).count(),
            "finished": self.study.participants.exclude(finished=None).count(),
        }
        return {
            "datasheet.txt": render_to_string("studies/sheets/results.txt", context).encode()
        } | self.sketches.publishing_notes()

    def archive(self) -> Iterator[bytes]:
        """A zip of the table and its `notes`."""
        return zipped([*((name, [data]) for name, data in self.notes().items()), (f"{self.format}.csv", self.table())])

    def _columns(self) -> dict[str, str]:
        names = self.study.parameter_names() if self.parameters else []
        kept = {
            f"url_{name}": f"The parameter {name} of their recruiting link. It can identify them." for name in names
        }
        split = {"split": "Their part of the split by writer, as in the ink's export."} if self.split else {}
        return RESULTS[self.format].columns | split | kept

    def _rows(self) -> Iterator[rows.Row]:
        people, last = self.study.participants.exclude(consent=None).order_by("id"), 0
        while batch := list(people.filter(id__gt=last)[:PEOPLE_AT_ONCE]):
            recruits = Recruit.objects.filter(participant__in=batch if self.parameters else [])
            known = dict(recruits.values_list("participant", "values"))
            for person in batch:
                theirs = {f"url_{name}": value for name, value in known.get(person.id, {}).items()}
                theirs |= zip(["split"], self.sketches.part_of(person.code), strict=False)
                yield from (row | theirs for row in RESULTS[self.format].rows(person, self.practice))
            last = batch[-1].id


def _cell(value: Any) -> str | float | None:
    """R and pandas both read TRUE and FALSE as truth values."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return str(value) if isinstance(value, int) and value >= 0 else value
