"""A study's own pages in the admin panel: opening, links, prompts in bulk and import."""

import segno
from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from recognition.graphs.exports.text import csv_bytes
from recognition.ink.files import MAX_UPLOAD_BYTES, InkFileError, read_upload
from recognition.ink.formats.common import MB
from recognition.ink.formats.registry import TITLES
from sketchsite.downloads import file_response
from sketchsite.lan import is_local, link_for_others
from sketchsite.studies.admin.base import posted, study_page
from sketchsite.studies.admin.fields import FilesField
from sketchsite.studies.admin.prompt_forms import BulkPromptsForm
from sketchsite.studies.design.checks import problems
from sketchsite.studies.design.recruiting import query_to_hand_out
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Invitation, Study, new_token

MAX_NEW_LINKS = 2_000
QR_SCALE = 8
FAULTS_SHOWN = 10


class LinksForm(forms.Form):
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_NEW_LINKS, initial=20)


class ImportForm(forms.Form):
    ink_files = FilesField(
        help_text=f"{TITLES}, Quick, Draw! or a zip of them, each up to"
        f" {MAX_UPLOAD_BYTES // MB} MB unpacked. For more, use: sketchsite study import"
    )


@require_POST
def open_study(request: HttpRequest, study: Study) -> HttpResponse:
    if found := problems(study):
        messages.error(request, f"The study cannot open yet. {' '.join(found)}")
        return redirect("admin:studies_study_change", study.pk)
    _set_state(request, study, Study.State.OPEN)
    return redirect("admin:studies_study_links", study.pk)


@require_POST
def close_study(request: HttpRequest, study: Study) -> HttpResponse:
    _set_state(request, study, Study.State.CLOSED)
    return redirect("admin:studies_study_change", study.pk)


def _set_state(request: HttpRequest, study: Study, state: str) -> None:
    Study.objects.filter(id=study.id).update(state=state)
    admin.site.get_model_admin(Study).log_change(request, study, f"The study is now {state}.")
    messages.success(request, f"The study is {state}.")


def links(request: HttpRequest, study: Study) -> HttpResponse:
    form = LinksForm(request.POST or None)
    if form.is_valid():
        Invitation.objects.bulk_create(Invitation(study=study) for _ in range(form.cleaned_data["count"]))
        return redirect(request.path)
    link = link_for_others(request, study.link())
    context = {
        "form": form,
        "link": link,
        "query": query_to_hand_out(study),
        "qr": segno.make_qr(link).svg_data_uri(scale=QR_SCALE, light="white"),
        "is_local": is_local(link),
        "unused": _unused_links(request, study),
        "used": study.invitations.filter(used=True).count(),
    }
    return study_page(request, study, "links", "Links", context)


@require_POST
def relink(request: HttpRequest, study: Study) -> HttpResponse:
    """For links that reached the wrong people. Those who already joined keep their own."""
    if study.entry == Study.Entry.SHARED:
        Study.objects.filter(id=study.id).update(token=new_token())
        messages.success(request, "The study has a new link. The old one no longer works.")
    else:
        study.invitations.filter(used=False).delete()
        messages.success(request, "The unused links no longer work.")
    return redirect("admin:studies_study_links", study.pk)


def invitations(request: HttpRequest, study: Study) -> HttpResponse:
    table = csv_bytes([["link"], *([link] for link in _unused_links(request, study))])
    return file_response(table, f"{study.slug}-links.csv", "text/csv")


def _unused_links(request: HttpRequest, study: Study) -> list[str]:
    unused, query = study.invitations.filter(used=False).order_by("id"), query_to_hand_out(study)
    return [link_for_others(request, each.link()) + query for each in unused]


def add_prompts(request: HttpRequest, study: Study) -> HttpResponse:
    form = BulkPromptsForm(*posted(request))
    if not form.is_valid():
        return study_page(request, study, "form", "Add prompts", {"form": form, "button": "Add prompts"})
    added, repeated = form.save(study)
    also = f" Left out as repeats: {repeated:,}." if repeated else ""
    messages.success(request, f"Added {added:,} {'prompt' if added == 1 else 'prompts'}.{also}")
    if request.user.has_perm("studies.view_prompt"):
        return redirect(reverse("admin:studies_prompt_changelist", query={"study__id__exact": study.pk}))
    return redirect("admin:studies_study_change", study.pk)


def import_files(request: HttpRequest, study: Study) -> HttpResponse:
    form = ImportForm(*posted(request))
    if not form.is_valid():
        return study_page(request, study, "form", "Import sketches", {"form": form, "button": "Import"})
    errors: list[InkFileError] = []
    files = ((file.name, file.read(MAX_UPLOAD_BYTES + 1)) for file in form.cleaned_data["ink_files"])
    outcome = import_samples(study, (sample for file in files for sample in read_upload(*file, errors.append)))
    faults = [*map(str, errors), *outcome.faults]
    messages.add_message(request, messages.WARNING if faults else messages.SUCCESS, str(outcome))
    for fault in faults[:FAULTS_SHOWN]:
        messages.error(request, f"Not imported: {fault}")
    if faults[FAULTS_SHOWN:]:
        messages.error(request, f"And {len(faults) - FAULTS_SHOWN:,} more.")
    return redirect(request.path if faults else reverse("admin:studies_study_change", args=[study.pk]))
