"""The export page: tables of results, sketches, and the large downloads that the worker prepares."""

from collections.abc import Iterator

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from sketchsite.downloads import attachment, file_response
from sketchsite.studies.admin.base import study_page
from sketchsite.studies.admin.publishing import PublishingForm
from sketchsite.studies.exchange import downloads
from sketchsite.studies.exchange.archive import piece_by_piece
from sketchsite.studies.exchange.exporting import FORMATS, Export
from sketchsite.studies.exchange.tables import RESULTS, Results
from sketchsite.studies.models import Download, Study

ZIP = "application/zip"


class ExportForm(PublishingForm):
    field_order = ["format", "rejected", "practice"]

    format = forms.ChoiceField(choices=FORMATS, initial="jsonl", widget=forms.RadioSelect)
    rejected = forms.BooleanField(label="Include rejected sketches", required=False)
    practice = forms.BooleanField(label="Include practice sketches", required=False)


def export(request: HttpRequest, study: Study) -> HttpResponseBase:
    form = ExportForm(request.POST or None)
    if form.is_valid():
        chosen = Export(study, **form.cleaned_data)
        if fault := chosen.fault():
            form.add_error(None, fault)
        else:
            _log(request, study, chosen.format)
            if not downloads.is_large(chosen):
                return _streamed(chosen.archive(), ZIP, f"{study.slug}-{chosen.format}.zip")
            downloads.request_download(study, form.cleaned_data)
            return redirect(f"{request.path}#content")
    return study_page(request, study, "export", "Export", {"form": form, "tables": RESULTS, "tab": "export"})


@require_POST
def results(request: HttpRequest, study: Study) -> HttpResponseBase:
    """The button that was pressed names a table, or the table whose data sheet is wanted."""
    name = request.POST.get("table") or request.POST.get("sheet")
    if name not in RESULTS:
        return redirect("admin:studies_study_export", study.pk)
    chosen = Results(study, name, "practice" in request.POST, "parameters" in request.POST)
    if "sheet" in request.POST:
        return file_response(
            chosen.notes()["datasheet.txt"], f"{study.slug}-{name}-datasheet.txt", "text/plain; charset=utf-8"
        )
    _log(request, study, f"{name}, with URL parameters" if chosen.parameters else name)
    return _streamed(chosen.table(), "text/csv; charset=utf-8", f"{study.slug}-{name}.csv")


@require_safe
def progress(request: HttpRequest, study: Study) -> HttpResponse:
    return render(request, "studies/admin/downloads.html", {"study": study})


@require_safe
def download(request: HttpRequest, study: Study, download_id: int) -> HttpResponseBase:
    found = get_object_or_404(study.downloads, id=download_id)
    if found.state != Download.State.READY:
        return redirect("admin:studies_study_export", study.pk)
    response = _streamed(downloads.contents(found), ZIP, f"{study.slug}-{found.options['format']}.zip")
    response["Content-Length"] = found.size  # by which a browser knows a download that broke off
    return response


def _log(request: HttpRequest, study: Study, what: str) -> None:
    admin.site.get_model_admin(Study).log_change(request, study, f"Exported as {what}.")


def _streamed(pieces: Iterator[bytes], media_type: str, name: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(piece_by_piece(pieces), media_type, headers=attachment(name))
