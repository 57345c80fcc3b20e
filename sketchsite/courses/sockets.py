"""The sockets of a library exercise's board, of its preview, and of a student's work."""

from uuid import UUID

from django.urls import path

from recognition.live.access import Access, DeniedError
from recognition.live.consumer import SketchConsumer
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.sockets import socket_user
from sketchsite.boards.ownership import as_user
from sketchsite.classroom.exercises.exercise import Drawing
from sketchsite.classroom.sockets import StandingAccess
from sketchsite.courses import roles


class CourseConsumer(SketchConsumer):
    def find(self) -> tuple[UUID | None, bool]:
        """The sketch, and whether it may be drawn on. Raises DeniedError."""
        raise NotImplementedError

    def authorise(self) -> Access:
        sketch_id, may_draw = self.find()
        if sketch_id is None or (self.greeted and sketch_id != self.access.sketch_id):
            raise DeniedError("Load the page again.")
        browser = as_user(Browser.from_cookies(self.scope["cookies"]), socket_user(self.scope))
        return StandingAccess(sketch_id, may_draw=may_draw, browser=browser)


class LibraryConsumer(CourseConsumer):
    def find(self) -> tuple[UUID | None, bool]:
        return roles.exercise_of(socket_user(self.scope), **self.scope["url_route"]["kwargs"]).sketch_id, True


class PreviewConsumer(CourseConsumer):
    def find(self) -> tuple[UUID | None, bool]:
        saved = roles.exercise_of(socket_user(self.scope), **self.scope["url_route"]["kwargs"])
        return saved.preview_id, bool(saved.spec) and isinstance(saved.exercise, Drawing)


class WorkConsumer(CourseConsumer):
    """Takes strokes after the due time too, so that none is lost. A hand-in is not changed by later ones."""

    def find(self) -> tuple[UUID | None, bool]:
        route = self.scope["url_route"]["kwargs"]
        student = roles.student_of(route["token"])
        problem = roles.problem_for(student, route["problem_id"])
        sketch_id = student.works.filter(problem=problem).values_list("sketch", flat=True).first()
        return sketch_id, isinstance(problem.exercise, Drawing)


socket_patterns = [
    path("ws/library/<uuid:exercise_id>/", LibraryConsumer.as_asgi()),
    path("ws/library/<uuid:exercise_id>/preview/", PreviewConsumer.as_asgi()),
    path("ws/learn/<slug:token>/<int:problem_id>/", WorkConsumer.as_asgi()),
]
