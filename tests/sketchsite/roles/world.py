"""One of everything that an address can name, and a browser for each role."""

import re
from copy import deepcopy
from datetime import timedelta

import numpy as np
from django.contrib.auth.models import Group, User
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.utils import timezone

from recognition.ink.sample import Sample
from recognition.live.access import Access
from recognition.live.sketch import append
from recognition.models import Sketch, StoredEvent
from recognition.sketch.events import Stroke
from sketchsite.accounts.browser import COOKIE, Browser
from sketchsite.boards.ownership import new_board_id, saved_board
from sketchsite.classroom.exercises.registry import exercise_of
from sketchsite.classroom.handouts import catch_up
from sketchsite.classroom.models import Lesson
from sketchsite.classroom.seats import join
from sketchsite.courses.homework.working import work_on
from sketchsite.courses.library import substance
from sketchsite.courses.models import Course
from sketchsite.courses.sets.files import placed
from sketchsite.review.diagrams.copies import copy_of
from sketchsite.review.learning.worker import work
from sketchsite.review.models import BlindRound, Change, Job, Token
from sketchsite.studies.design.editing import add_block
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from sketchsite.studies.taking.enrolment import enrol, new_secret
from sketchsite.symbols import canvases
from sketchsite.symbols.models import Vocabulary
from tests.client import circle, line
from tests.exercises import SPECS, TRIANGLE

ROLES = {
    "stranger": None,
    "owner": None,  # of a board and a vocabulary
    "viewer": None,  # of that board, by its link
    "student": None,
    "classmate": None,
    "participant": None,
    "teacher": "Teachers",
    "other-teacher": "Teachers",
    "reviewer": "Reviewers",
    "researcher": "Researchers",
    "other-researcher": "Researchers",
    "administrator": "",
}
SECRET_TITLE = "Confidential"
"""In the study's title and labels, which nobody outside the study may read."""


class World:
    def __init__(self):
        self.browsers = {role: Browser.from_cookies({}) for role in ROLES}
        self.users, self.cookies = {}, {}
        for role, group in ROLES.items():
            client = Client()
            client.cookies[COOKIE] = self.browsers[role].secret
            if group is not None:
                user = self.users[role] = User.objects.create_user(
                    role, is_staff=group != "Teachers", is_superuser=not group
                )
                user.groups.set([Group.objects.get_or_create(name=group)[0]] if group else [])
                client.force_login(user)
            self.cookies[role] = client.cookies
        self.names = {**self._board(), **self._class(), **self._course(), **self._study()}

    def client(self, role, **options):
        client = Client(headers={"Authorization": f"Bearer {role}"}, **options)
        client.cookies = deepcopy(self.cookies[role])
        return client

    def path(self, route, role, **chosen):
        """The route, filled in. A secret link is right for those who were given it, and a guess for the others."""
        section = route.removeprefix("ws/").split("/")[0]
        names = self.names | chosen
        if "/blind/" in route:
            names["study_id"] = self.in_blind_round.pk
        if section in self.links:
            secret, holders = self.links[section]
            names["token"] = names["secret"] = secret if role in holders else secret[::-1]
        if model := re.match(r"admin/\w+/(\w+)/", route):
            names["object_id"] = names["id"] = self.rows.get(model[1])
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(names[part[1]]), route)

    def _board(self):
        owner = self.browsers["owner"]
        self.board = saved_board(owner, new_board_id(owner))
        self.board.share(True)
        self.board.refresh_from_db()
        append(Access(self.board.pk, may_draw=True), Stroke("ring", circle(100, 100)))
        vocabulary = Vocabulary.start(owner, Vocabulary.Kind.TAUGHT, "Mine")
        self.canvas = canvases.current_id(owner, vocabulary.slug)
        file = vocabulary.files.create(name="a.xml", data=b"")
        ids = {"board_id": self.board.pk, "page_id": self.board.book.add(self.board.pk)}
        return ids | {"vocabulary_id": vocabulary.pk, "slug": vocabulary.slug, "file_id": file.pk}

    def _class(self):
        self.lesson = Lesson.start(self.users["teacher"], "Graphs")
        for role in ("classmate", "student"):
            self.student = join(self.lesson, self.browsers[role], role)
            catch_up(self.student, self.browsers[role])
        task = self.lesson.tasks.create(sketch=Sketch.objects.create(), spec=SPECS["free"])
        ids = {"task_id": task.pk, "seat_id": self.student.pk}
        return ids | {"lesson_id": self.lesson.pk, "sketch_id": self.lesson.sketch_id, "code": self.lesson.code}

    def _course(self):
        teacher, now = self.users["teacher"], timezone.now()
        course = Course.start(teacher, "Graphs", "UTC")
        course.sittings.create(lesson=self.lesson)
        homework = course.sets.create(title="Week 1", opens=now, due=now + timedelta(days=1), published=True)
        self.enrolled = course.students.create(name="student")
        for kind in ("tree", "matrix"):
            sketches = {"sketch": Sketch.objects.create(), "preview": Sketch.objects.create()}
            exercise = teacher.exercises.create(**substance(exercise_of(SPECS[kind]), placed(TRIANGLE)), **sketches)
            work_on(self.enrolled, homework.add(exercise))
        self.marked, drawn = homework.problems.all()
        return {
            "course": course.slug,
            "set_id": homework.pk,
            "student_id": self.enrolled.pk,
            "problem_id": drawn.pk,
            "exercise_id": exercise.pk,
        }

    def _study(self):
        researcher, secret = self.users["researcher"], new_secret()
        study = Study.objects.create(title=SECRET_TITLE, slug="study", owner=researcher, state=Study.State.OPEN)
        study.reviewers.add(self.users["reviewer"])
        self.in_blind_round = Study.objects.create(title=SECRET_TITLE, slug="blind", owner=researcher)
        self.in_blind_round.reviewers.add(self.users["reviewer"])
        BlindRound.objects.create(study=self.in_blind_round)
        study.set_consent("Agreed?")
        prompt = study.prompts.create(label=SECRET_TITLE, picture=b"picture", picture_type="image/png")
        block = add_block(study, "trials")
        condition, _ = [study.conditions.create(name=name) for name in "ab"]
        participant = enrol(study.consent(), secret)
        shapes = {SECRET_TITLE: lambda n: circle(0, 0, 40 + n), "hook": lambda n: line((0, 0), (50, n), (50, 50))}
        samples = [
            Sample([np.array(draw(n), float)], label, f"w{n}") for label, draw in shapes.items() for n in range(3)
        ]
        import_samples(study, samples)
        Job.objects.enqueue(study.pk, Job.Kind.TRAIN)
        work()
        version = study.reports.get().version
        version.activate()
        drawing = study.drawings.earliest("id")
        (change := Change.of(drawing, "accepted", "", researcher)).save()
        self.graph_copy = copy_of(drawing).sketch_id
        token = Token.objects.create(owner=researcher, name="shapes", digest=Token.digest_of("researcher"))
        self.trained = f"trained-{version.recogniser.name}"
        self.links = {
            "view": (self.board.share_token, {"viewer"}),
            "recover": (self.browsers["owner"].secret, {"owner"}),
            "study": (study.token, {"participant"}),
            "take": (secret, {"participant"}),
            "learn": (self.enrolled.token, {"student"}),
            "setup": ("guess", set()),
        }
        rows = [study, prompt, participant, drawing, change, version.recogniser, researcher, researcher.groups.get()]
        rows += [self.board, self.board.sketch, StoredEvent.objects.get(key="ring")]
        self.rows = {row._meta.model_name: row.pk for row in rows}
        return {
            "study_id": study.pk,
            "drawing_id": drawing.pk,
            "token_id": token.pk,
            "prompt_id": prompt.pk,
            "block_id": block.pk,
            "condition_id": condition.pk,
            "what": "page",
            "download_id": study.downloads.create(options={"format": "csv"}).pk,
            "position": 1,
            "object_id": self.lesson.pk,
            "number": version.number,
            "job_id": study.jobs.create(kind=Job.Kind.TRAIN, state=Job.State.FAILED).pk,
            "content_type_id": ContentType.objects.get_for_model(Lesson).pk,
        }
