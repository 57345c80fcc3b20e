"""The one-time link that creates the administrator, so that there is never a default password."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from sketchsite.data_folder import data_folder, stored_secret

TOKEN_FILE = "setup-token"


def setup_path() -> str | None:
    """The link's path, or None once there is an administrator."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return reverse("setup", args=[stored_secret(TOKEN_FILE)])


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    """The page behind the one-time link that creates the first administrator."""
    if not constant_time_compare(request.path, setup_path() or ""):
        raise Http404
    form: UserCreationForm[User] = UserCreationForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "setup.html", {"form": form})
    user = form.save(commit=False)
    user.is_staff = user.is_superuser = True
    with transaction.atomic():
        if setup_path() != request.path:
            raise Http404
        user.save()
        (data_folder() / TOKEN_FILE).unlink()
    login(request, user)
    return redirect("admin:index")
