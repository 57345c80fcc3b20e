"""Saying which sketches are graphs, since an ink file does not."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from sketchsite.review.diagrams.copies import HAS_TRUTH
from sketchsite.review.models import Change
from sketchsite.review.verdicts.deciding import AT_ONCE
from sketchsite.studies.models import Drawing

UNRANKED: dict[str, Any] = {"prediction": "", "confidence": None, "stage": "", "candidates": [], "suspicion": None}


def set_kind(drawings: QuerySet[Drawing], is_graph: bool, user: Any) -> int:
    """Returns how many changed. A graph trial, or a graph with a truth, stays a graph."""
    others = drawings.filter(is_graph=not is_graph).order_by()
    fixed = others.none() if is_graph else others.filter(HAS_TRUTH | Q(extra__has_key="graph_to_copy"))
    ids = list(others.exclude(id__in=fixed.values("id")).values_list("id", flat=True))
    note = f"treated it as a {'graph' if is_graph else 'symbol'}"
    for first in range(0, len(ids), AT_ONCE):
        part = Drawing.objects.filter(id__in=ids[first : first + AT_ONCE])
        with transaction.atomic():
            locked = part.select_for_update().only("study", "status", "reviewed_label")
            Change.objects.bulk_create(Change.of(each, each.status, each.reviewed_label, user, note) for each in locked)
            part.update(is_graph=is_graph, **UNRANKED)
    return len(ids)
