"""The addresses of a study's own pages in the admin panel, and the permission that each takes."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path

from sketchsite.studies.admin import designer, exports, pages
from sketchsite.studies.models import Study

Page = Callable[..., HttpResponseBase]
CHANGE, EXPORT = "change_study", "export_study"

PAGES: dict[str, tuple[str, Page, str]] = {
    "open": ("open/", pages.open_study, CHANGE),
    "close": ("close/", pages.close_study, CHANGE),
    "links": ("links/", pages.links, CHANGE),
    "relink": ("relink/", pages.relink, CHANGE),
    "invitations": ("invitations/", pages.invitations, CHANGE),
    "prompts": ("prompts/", pages.add_prompts, "add_prompt"),
    "import": ("import/", pages.import_files, "add_drawing"),
    "export": ("export/", exports.export, EXPORT),
    "results": ("results/", exports.results, EXPORT),
    "downloads": ("downloads/", exports.progress, EXPORT),
    "download": ("downloads/<int:download_id>/", exports.download, EXPORT),
    "design": ("design/", designer.design, CHANGE),
    "arrange": ("design/arrange/", designer.arrange, CHANGE),
    "design_file": ("design/file/", designer.download_design, CHANGE),
    "new_block": ("blocks/new/<slug:what>/", designer.block, CHANGE),
    "block": ("blocks/<int:block_id>/", designer.block, CHANGE),
    "new_condition": ("conditions/new/", designer.condition, CHANGE),
    "condition": ("conditions/<int:condition_id>/", designer.condition, CHANGE),
}


def study_urls(site: admin.AdminSite) -> list[URLPattern]:
    own = [
        path(f"<int:study_id>/{route}", site.admin_view(_for_researchers(page, needs)), name=f"studies_study_{name}")
        for name, (route, page, needs) in PAGES.items()
    ]
    return [path("from-design/", site.admin_view(designer.from_design), name="studies_study_from_design"), *own]


def _for_researchers(page: Page, permission: str) -> Page:
    def view(request: HttpRequest, study_id: int, **more: Any) -> HttpResponseBase:
        study = get_object_or_404(Study.objects.visible_to(request.user), id=study_id)
        managed = Study.objects.managed_by(request.user).filter(id=study_id).exists()
        if not (managed and request.user.has_perm(f"studies.{permission}")):
            raise PermissionDenied("Only the study's researchers can do that.")
        return page(request, study, **more)

    return view
