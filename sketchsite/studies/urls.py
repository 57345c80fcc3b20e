from django.urls import path

from sketchsite.studies.taking import views

app_name = "studies"
urlpatterns = [
    path("study/<slug:token>/", views.enter, name="enter"),
    path("study/<int:study_id>/preview/", views.preview, name="preview"),
    path("take/", views.ready, name="ready"),
    path("take/<slug:secret>/", views.take, name="take"),
    path("take/<slug:secret>/step/", views.step, name="step"),
    path("take/<slug:secret>/leave/", views.leave, name="leave"),
    path("take/<slug:secret>/withdraw/", views.withdrawal, name="withdraw"),
]
