from django.urls import path

from sketchsite.boards import library, opening, paging, results, trainer, views

app_name = "boards"

urlpatterns = [
    path("", views.new, name="new"),
    path("boards/", library.board_list, name="list"),
    path("boards/adopt/", library.adopt, name="adopt"),
    path("boards/<uuid:board_id>/", views.board, name="board"),
    path("boards/<uuid:board_id>/rename/", views.rename, name="rename"),
    path("boards/<uuid:board_id>/delete/", views.delete, name="delete"),
    path("boards/<uuid:board_id>/share/", views.share, name="share"),
    path("boards/<uuid:board_id>/duplicate/", library.duplicate, name="duplicate"),
    path("boards/<uuid:board_id>/pages/", paging.own_pages, name="pages"),
    path("boards/<uuid:board_id>/run/", results.run, name="run"),
    path("boards/<uuid:board_id>/export/", results.download, name="export"),
    path("view/<slug:token>/", views.view, name="view"),
    path("view/<slug:token>/run/", results.run, name="run"),
    path("view/<slug:token>/export/", results.download, name="export"),
    path("view/<slug:token>/<uuid:page_id>/", views.view, name="view"),
    path("view/<slug:token>/<uuid:page_id>/pages/", paging.shared_pages, name="pages"),
    path("view/<slug:token>/<uuid:page_id>/run/", results.run, name="run"),
    path("view/<slug:token>/<uuid:page_id>/export/", results.download, name="export"),
    path("open/", opening.open_file, name="open"),
    path("options/", views.options, name="options"),
    path("recover/<slug:token>/", views.recover, name="recover"),
    path("handwriting/", trainer.page, name="trainer"),
    path("handwriting/add/", trainer.add, name="trainer-add"),
    path("handwriting/clear/", trainer.clear, name="trainer-clear"),
]
