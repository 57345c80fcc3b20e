from django.contrib import admin
from django.urls import URLPattern

from sketchsite.review.api.tokens import TokenAdmin
from sketchsite.review.browsing.gallery import Gallery
from sketchsite.review.models import Change, Token
from sketchsite.review.urls import study_urls
from sketchsite.review.verdicts.history import ChangeAdmin
from sketchsite.studies.models import Drawing


@admin.register(Drawing)
class DrawingAdmin(Gallery):
    def get_urls(self) -> list[URLPattern]:
        return study_urls(self.admin_site) + super().get_urls()


admin.site.register(Change, ChangeAdmin)
admin.site.register(Token, TokenAdmin)
