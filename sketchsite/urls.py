from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.urls import include, path

from sketchsite import health
from sketchsite.accounts import first_run, reset, sign_in
from sketchsite.review.api import calls
from sketchsite.review.panel import corrections

# Here and not at start-up, so that commands on files do not import every admin page and its recognisers.
admin.autodiscover()
admin.site.site_header = admin.site.site_title = "Sketchsite"
admin.site.index_title = "Home"
admin.site.index_template = "review/home.html"
admin.site.enable_nav_sidebar = False

urlpatterns = [
    path("", include("sketchsite.boards.urls")),
    path("", include("sketchsite.symbols.urls")),
    path("", include("sketchsite.studies.urls")),
    path("", include("sketchsite.classroom.urls")),
    path("", include("sketchsite.courses.urls")),
    path("setup/<slug:token>/", first_run.setup, name="setup"),
    path("health/", health.health, name="health"),
    path("sign-in/", sign_in.SignIn.as_view(), name="sign-in"),
    path("password/", sign_in.ChangePassword.as_view(), name="password"),
    path("sign-out/", LogoutView.as_view(next_page="sign-in"), name="sign-out"),
    path("reset/", reset.begin, name="reset"),
    path("reset/finish/", reset.finish, name="reset-finish"),
    path("api/recognize/", calls.recognize, name="recognize"),
    path("api/recognize", calls.recognize),  # curl would print nothing for a redirect, and a browser drop the ink
    path("admin/corrections/", admin.site.admin_view(corrections.corrections), name="corrections"),
    path("admin/login/", sign_in.admin_sign_in),
    path("admin/", admin.site.urls),
]
