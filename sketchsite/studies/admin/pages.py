"""A study's own pages in the admin panel: opening, links, prompts in bulk, import and export."""

from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

import segno
from asgiref.sync import sync_to_async
from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from recognition.graphs.exports.text import csv_bytes
from recognition.ink.files import MAX_UPLOAD_BYTES, InkFileError, read_upload
from recognition.ink.formats.common import MB
from recognition.ink.formats.registry import TITLES
from sketchsite.lan import is_local, link_for_others
from sketchsite.studies.admin.fields import FilesField
from sketchsite.studies.admin.prompt_forms import BulkPromptsForm
from sketchsite.studies.admin.publishing import PublishingForm
from sketchsite.studies.exchange.exporting import FORMATS, Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Invitation, Study, new_token

MAX_NEW_LINKS = 2_000
QR_SCALE = 8
FAULTS_SHOWN = 10

Page = Callable[[HttpRequest, Study], HttpResponseBase]


class LinksForm(forms.Form):
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_NEW_LINKS, initial=20)


class ImportForm(forms.Form):
    ink_files = FilesField(
        help_text=f"{TITLES}, Quick, Draw! or a zip of them, each up to"
        f" {MAX_UPLOAD_BYTES // MB} MB unpacked. For more, use: sketchsite study import"
    )


class ExportForm(PublishingForm):
    field_order = ["format", "rejected", "practice"]

    format = forms.ChoiceField(choices=FORMATS, initial="jsonl", widget=forms.RadioSelect)
    rejected = forms.BooleanField(label="Include rejected sketches", required=False)
    practice = forms.BooleanField(label="Include practice sketches", required=False)


def urls(site: admin.AdminSite) -> list[Any]:
    pages: dict[str, tuple[Page, str]] = {
        "open": (open_study, "change_study"),
        "close": (close_study, "change_study"),
        "links": (links, "change_study"),
        "relink": (relink, "change_study"),
        "invitations": (invitations, "change_study"),
        "prompts": (add_prompts, "add_prompt"),
        "import": (import_files, "add_drawing"),
        "export": (export, "export_study"),
    }
    return [
        path(f"<int:study_id>/{name}/", site.admin_view(_for_researchers(*page)), name=f"studies_study_{name}")
        for name, page in pages.items()
    ]


def _for_researchers(page: Page, permission: str) -> Callable[..., Any]:
    def view(request: HttpRequest, study_id: int) -> HttpResponseBase:
        study = get_object_or_404(Study.objects.visible_to(request.user), id=study_id)
        managed = Study.objects.managed_by(request.user).filter(id=study_id).exists()
        if not (managed and request.user.has_perm(f"studies.{permission}")):
            raise PermissionDenied("Only the study's researchers can do that.")
        return page(request, study)

    return view


@require_POST
def open_study(request: HttpRequest, study: Study) -> HttpResponse:
    if problems := study.problems():
        messages.error(request, f"The study cannot open yet. {' '.join(problems)}")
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
        "qr": segno.make_qr(link).svg_data_uri(scale=QR_SCALE, light="white"),
        "is_local": is_local(link),
        "unused": _unused_links(request, study),
        "used": study.invitations.filter(used=True).count(),
    }
    return _render(request, study, "links", "Links", context)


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
    return HttpResponse(table, "text/csv", headers=_attachment(f"{study.slug}-links.csv"))


def _unused_links(request: HttpRequest, study: Study) -> list[str]:
    return [link_for_others(request, each.link()) for each in study.invitations.filter(used=False).order_by("id")]


def add_prompts(request: HttpRequest, study: Study) -> HttpResponse:
    form = BulkPromptsForm(*_posted(request))
    if not form.is_valid():
        return _render(request, study, "form", "Add prompts", {"form": form, "button": "Add prompts"})
    added, repeated = form.save(study)
    also = f" Left out as repeats: {repeated:,}." if repeated else ""
    messages.success(request, f"Added {added:,} {'prompt' if added == 1 else 'prompts'}.{also}")
    if request.user.has_perm("studies.view_prompt"):
        return redirect(reverse("admin:studies_prompt_changelist", query={"study__id__exact": study.pk}))
    return redirect("admin:studies_study_change", study.pk)


def import_files(request: HttpRequest, study: Study) -> HttpResponse:
    form = ImportForm(*_posted(request))
    if not form.is_valid():
        return _render(request, study, "form", "Import sketches", {"form": form, "button": "Import"})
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


def export(request: HttpRequest, study: Study) -> HttpResponseBase:
    form = ExportForm(request.POST or None)
    if form.is_valid():
        chosen = Export(study, **form.cleaned_data)
        if not (fault := chosen.fault()):
            admin.site.get_model_admin(Study).log_change(request, study, f"Exported as {chosen.format}.")
            headers = _attachment(f"{study.slug}-{chosen.format}.zip")
            return StreamingHttpResponse(_piece_by_piece(chosen.archive()), "application/zip", headers=headers)
        form.add_error(None, fault)
    about = "The download is a zip of the sketches, a data sheet and the participants' answers."
    return _render(request, study, "form", "Export", {"form": form, "button": "Download", "about": about})


async def _piece_by_piece(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before sending any of it."""
    while piece := await sync_to_async(next)(pieces, b""):  # type: ignore[call-arg]
        yield piece


def _posted(request: HttpRequest) -> tuple[Any, Any]:
    return (request.POST, request.FILES) if request.method == "POST" else (None, None)


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def _render(request: HttpRequest, study: Study, template: str, title: str, context: dict[str, Any]) -> HttpResponse:
    shared = {**admin.site.each_context(request), "study": study, "title": title}
    return render(request, f"studies/admin/{template}.html", shared | context)
