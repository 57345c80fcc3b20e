from django.urls import URLPattern, URLResolver, include, path

from sketchsite.courses import library, views
from sketchsite.courses.grades import views as grades
from sketchsite.courses.homework import views as homework
from sketchsite.courses.roster import views as roster
from sketchsite.courses.sets import views as sets

app_name = "courses"

in_a_set = [
    path("", sets.page, name="set"),
    path("add/", sets.add, name="set-add"),
    path("arrange/", sets.arrange, name="set-arrange"),
    path("extend/", sets.extend, name="set-extend"),
    path("export/", sets.export, name="set-export"),
    path("delete/", sets.delete, name="set-delete"),
    path("grades/", grades.of_set, name="set-grades"),
]

in_a_course: list[URLPattern | URLResolver] = [
    path("", views.course, name="course"),
    path("classes/", views.classes, name="classes"),
    path("settings/", views.settings, name="settings"),
    path("teachers/", views.teachers, name="teachers"),
    path("copy/", views.copy, name="copy"),
    path("delete/", views.delete, name="delete"),
    path("roster/", roster.page, name="roster"),
    path("roster/cards/", roster.cards, name="cards"),
    path("roster/links.csv", roster.links, name="links"),
    path("roster/<int:student_id>/", roster.student, name="student"),
    path("roster/<int:student_id>/relink/", roster.relink, name="relink"),
    path("roster/<int:student_id>/delete/", roster.delete, name="student-delete"),
    path("sets/new/", sets.new, name="set-new"),
    path("sets/import/", sets.import_file, name="set-import"),
    path("sets/<int:set_id>/", include(in_a_set)),
    path("gradebook/", grades.page, name="gradebook"),
    path("gradebook.csv", grades.download, name="csv"),
    path("answers/<int:problem_id>/", grades.answers, name="answers"),
    path("answers/<int:problem_id>/<int:student_id>/", grades.work, name="work"),
]

of_an_exercise = [
    path("", library.edit, name="exercise"),
    path("save/", library.save, name="exercise-save"),
    path("run/", library.run, name="exercise-run"),
    path("export/", library.export, name="exercise-export"),
    path("preview/", library.preview, name="preview"),
    path("preview/hand-in/", library.try_out, name="preview-hand-in"),
    path("live/", library.use_live, name="exercise-live"),
    path("delete/", library.delete, name="exercise-delete"),
]

of_a_student = [
    path("", homework.home, name="learn"),
    path("join/<uuid:lesson_id>/", homework.join, name="learn-join"),
    path("<int:problem_id>/", homework.work, name="learn-work"),
    path("<int:problem_id>/marks/", homework.marks, name="learn-marks"),
    path("<int:problem_id>/hand-in/", homework.hand_in, name="learn-hand-in"),
]

urlpatterns = [
    path("courses/", views.courses, name="courses"),
    path("courses/<slug:course>/", include(in_a_course)),
    path("library/", library.page, name="library"),
    path("library/<uuid:exercise_id>/", include(of_an_exercise)),
    path("learn/<slug:token>/", include(of_a_student)),
]
