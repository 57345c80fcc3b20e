"""What a study has to learn from at one moment: whole sketches, and labelled groups of their strokes."""

from collections.abc import Mapping
from typing import NamedTuple

from recognition.ink.formats.groups import groups_of, split_groups
from recognition.ink.sample import Sample
from recognition.symbols.model import Answer, Model, SymbolError, checked
from sketchsite.review.diagrams.groups import grouped
from sketchsite.review.learning.heldout import CANDIDATES
from sketchsite.review.learning.results import store_answers
from sketchsite.review.models import Job
from sketchsite.studies.models import Drawing
from sketchsite.studies.packing import unpack_ink


class Material(NamedTuple):
    """Samples by their sketch's id. A sample's writer is the id of its participant."""

    lessons: dict[int, Sample]
    others: dict[int, Sample]
    """Practice, rejected and unlabelled sketches, which nothing learns from."""
    unreadable: list[int]
    groups: list[tuple[int, Sample]]

    @classmethod
    def of(cls, study_id: int, source: str = Job.Source.WHOLE) -> "Material":
        material = cls({}, {}, [], [])
        if source != Job.Source.WHOLE:
            material._add_groups(study_id)
        if source != Job.Source.GROUPS:
            material._add_sketches(study_id)
        return material

    @property
    def rows(self) -> list[tuple[int, Sample]]:
        """All that is learnt from, whole sketches first."""
        return [*self.lessons.items(), *self.groups]

    def _add_groups(self, study_id: int) -> None:
        rows = grouped(study_id).order_by("id").values_list("id", "participant", "ink", "extra__groups")
        for id, participant, ink, groups in rows.iterator():
            sketch = Sample(unpack_ink(ink), None, _writer(participant), {"groups": groups})
            parts = split_groups(sketch) if groups_of(sketch) else ()
            self.groups.extend((id, part) for part in parts if part.label and _is_symbol(part))

    def _add_sketches(self, study_id: int) -> None:
        in_groups = {id for id, _ in self.groups}
        drawings = Drawing.objects.filter(study=study_id, is_graph=False).order_by("id")
        for row in drawings.values("id", "label", "participant", "practice", "status", "ink").iterator():
            if row["id"] in in_groups:
                continue
            try:
                strokes = checked(unpack_ink(row["ink"]))
            except SymbolError:
                self.unreadable.append(row["id"])
                continue
            teaches = row["label"] and not row["practice"] and row["status"] != Drawing.Status.REJECTED
            (self.lessons if teaches else self.others)[row["id"]] = Sample(
                strokes, row["label"], _writer(row["participant"])
            )

    def predict(self, held_out: Mapping[int, Answer], model: Model | None) -> None:
        """Stores the answers for the lessons, which are by row, and the model's for the other sketches."""
        store_answers((id, str(each.label), held_out.get(row)) for row, (id, each) in enumerate(self.lessons.items()))
        store_answers(
            (id, str(each.label), model.recognize(each.strokes, CANDIDATES) if model else None)
            for id, each in self.others.items()
        )
        store_answers((id, "", None) for id in self.unreadable)


def _writer(participant: int | None) -> str | None:
    return str(participant) if participant else None


def _is_symbol(sample: Sample) -> bool:
    try:
        return bool(checked(sample.strokes))
    except SymbolError:
        return False
