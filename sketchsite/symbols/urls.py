from django.urls import path

from sketchsite.symbols import library, views

app_name = "symbols"
urlpatterns = [
    path("symbols/", views.draw, name="index"),
    path("symbols/<slug:slug>/", views.draw, name="draw"),
    path("symbols/<slug:slug>/guide/", views.guide, name="guide"),
    path("vocabularies/", library.index, name="library"),
    path("vocabularies/teach/", views.teach, name="teach"),
    path("vocabularies/example/", library.example, name="example"),
    path("vocabularies/<uuid:vocabulary_id>/", library.detail, name="vocabulary"),
    path("vocabularies/<uuid:vocabulary_id>/rename/", library.rename, name="rename"),
    path("vocabularies/<uuid:vocabulary_id>/delete/", library.delete, name="delete"),
    path("vocabularies/<uuid:vocabulary_id>/forget/", library.forget, name="forget"),
    path("vocabularies/<uuid:vocabulary_id>/export/", library.export, name="export"),
    path("vocabularies/<uuid:vocabulary_id>/files/<int:file_id>/", library.download, name="download"),
]
