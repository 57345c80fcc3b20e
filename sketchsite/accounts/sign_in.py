"""The one sign-in page, for teachers and staff alike."""

from typing import Any

from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache

from sketchsite.accounts.browser import Browser
from sketchsite.throttle import Throttle

# Failures at one name. Counting them by address too means that nobody elsewhere can lock its owner out.
BY_NAME = Throttle("sign-in name", limit=10, seconds=300)
BY_ADDRESS = Throttle("sign-in", limit=300, seconds=300)


class SignIn(LoginView):
    template_name = "sign_in.html"
    http_method_names = ["get", "head", "post"]

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        name = str(form.fields["username"].to_python(request.POST.get("username", ""))).casefold()
        if not BY_ADDRESS.blocked(request) and not BY_NAME.allow(request, name):
            return BY_NAME.refusal(request)
        if not BY_ADDRESS.allow(request):
            return BY_ADDRESS.refusal(request)
        if not form.is_valid():
            return self.form_invalid(form)
        BY_NAME.forgive(request, name)
        BY_ADDRESS.forgive(request)
        return self.form_valid(form)

    def get_success_url(self) -> str:
        """By way of the offer to move the browser's boards into the account, if it has any."""
        onward, browser = super().get_success_url(), Browser.from_cookies(self.request.COOKIES)
        has_boards = (owner := browser.owner()) and owner.boards.exists()
        return reverse("boards:adopt", query={"next": onward}) if has_boards else onward

    def get_default_redirect_url(self) -> str:
        user = self.request.user
        return reverse("admin:index" if user.is_staff and user.get_all_permissions() else "classroom:classes")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):
    """For teachers, who cannot reach the admin panel's page."""

    template_name = "password.html"
    http_method_names = ["get", "head", "post"]
    success_url = reverse_lazy("classroom:classes")
    success_message = "Your password is changed."


@never_cache
def admin_sign_in(request: HttpRequest) -> HttpResponseBase:
    """Stands where the admin panel's own page would take passwords without a limit."""
    if request.user.is_active and request.user.is_staff and request.method != "POST":
        return HttpResponseRedirect(reverse("admin:index"))
    return SignIn.as_view()(request)
