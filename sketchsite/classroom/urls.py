from django.urls import include, path

from sketchsite.classroom import joining, learning, pages, results, teaching

app_name = "classroom"

in_a_class = [
    path("", teaching.teach, name="teach"),
    path("prepare/", teaching.prepare, name="prepare"),
    path("wall/", teaching.wall, name="wall"),
    path("student/", teaching.student, name="student"),
    path("projector/", teaching.projector, name="projector"),
    path("show/", teaching.show, name="show"),
    path("hand-out/", teaching.hand_out, name="hand-out"),
    path("end-exercise/", teaching.end_exercise, name="end-exercise"),
    path("end-discussion/", teaching.end_discussion, name="end-discussion"),
    path("grade/", teaching.grade, name="grade"),
    path("project/", teaching.project, name="project"),
    path("remove/", teaching.remove, name="remove"),
    path("readmit/", teaching.readmit, name="readmit"),
    path("code/", teaching.change_code, name="code"),
    path("close/", teaching.close, name="close"),
    path("delete/", teaching.delete, name="delete"),
    path("results/", results.page, name="results"),
    path("results/<int:task_id>/<int:seat_id>/", results.answers, name="answers"),
    path("results.csv", results.download, name="csv"),
    path("follow/", learning.follow, name="follow"),
    path("work/", learning.work, name="work"),
    path("copy/", learning.copy, name="copy"),
    path("handout/", learning.handout, name="handout"),
    path("leave/", joining.leave, name="leave"),
    path("marks/", learning.marks, name="marks"),
    path("answer/", learning.answer, name="answer"),
    path("sketches/<uuid:sketch_id>/pages/", pages.board_pages, name="pages"),
    path("sketches/<uuid:sketch_id>/run/", pages.run, name="run"),
    path("sketches/<uuid:sketch_id>/export/", pages.export, name="export"),
]

urlpatterns = [
    path("join/", joining.join, name="join"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("classes/", teaching.classes, name="classes"),
    path("classes/<uuid:lesson_id>/", include(in_a_class)),
]
