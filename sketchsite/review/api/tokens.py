"""The page on which a researcher makes and revokes tokens."""

import secrets
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST

from recognition.ink.formats.common import MB
from recognition.trained.models import Recogniser
from sketchsite.lan import link_for_others
from sketchsite.review import access
from sketchsite.review.api import calls
from sketchsite.review.models import Token
from sketchsite.review.reading import readers

SECRET_BYTES = 24
MAX_TOKENS = 50


class TokenForm(forms.Form):
    name = forms.ChoiceField(label="Recogniser")
    title = forms.CharField(label="What it is for", max_length=80)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None, initial={"name": request.GET.get("recogniser")}, label_suffix="")
        self.user: Any = request.user
        self.fields["name"].choices = readers.choices(self.user)  # type: ignore[attr-defined]

    def clean(self) -> None:
        if Token.objects.filter(owner=self.user, revoked=False).count() >= MAX_TOKENS:
            raise forms.ValidationError(f"You have {MAX_TOKENS} tokens. Revoke one first.")

    def save(self) -> str:
        """Gives the secret, which is not kept."""
        secret, name = secrets.token_urlsafe(SECRET_BYTES), self.cleaned_data["name"]
        trained = None if name in readers.BUILT_IN else Recogniser.objects.get(name=name.removeprefix(readers.TRAINED))
        Token.objects.create(owner=self.user, trained=trained, digest=Token.digest_of(secret), **self.cleaned_data)
        return secret


class TokenAdmin(admin.ModelAdmin):
    """Researchers reach their own tokens, and administrators everyone's."""

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("", guarded(self.tokens), name="review_token_changelist"),
            path("<int:token_id>/revoke/", guarded(self.revoke), name="review_token_revoke"),
        ]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": request.user.has_perm(access.CALL)}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Token]:
        if not request.user.has_perm(access.CALL):
            raise PermissionDenied("Only researchers have tokens.")
        return Token.objects.all() if request.user.is_superuser else Token.objects.filter(owner=request.user.pk)

    def tokens(self, request: HttpRequest) -> HttpResponse:
        tokens, form = self.get_queryset(request), TokenForm(request)
        secret = form.save() if form.is_valid() else None
        context = {
            "title": "API tokens",
            "form": form,
            "secret": secret,
            "tokens": tokens.select_related("owner", "trained").order_by("revoked", "-id"),
            "address": link_for_others(request, reverse("recognize")),
            "calls": calls,
            "megabytes": calls.MAX_BYTES // MB,
        }
        return render(request, "review/tokens.html", self.admin_site.each_context(request) | context)

    @method_decorator(require_POST)
    def revoke(self, request: HttpRequest, token_id: int) -> HttpResponse:
        token = get_object_or_404(self.get_queryset(request), id=token_id)
        Token.objects.filter(id=token.id).update(revoked=True)
        messages.success(request, f"The token “{token}” no longer works.")
        return redirect("admin:review_token_changelist")
