from django.urls import path

from sketchsite.studies.taking import joining, views

app_name = "studies"
urlpatterns = [
    path("study/<slug:token>/", joining.enter, name="enter"),
    path("study/<int:study_id>/preview/", joining.preview, name="preview"),
    path("take/", views.ready, name="ready"),
    path("take/<slug:secret>/", views.take, name="take"),
    path("take/<slug:secret>/step/", views.step, name="step"),
    path("take/<slug:secret>/picture/<int:prompt_id>/", views.picture, name="picture"),
    path("take/<slug:secret>/leave/", views.leave, name="leave"),
    path("take/<slug:secret>/withdraw/", views.withdrawal, name="withdraw"),
]
