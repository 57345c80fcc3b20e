"""A participant without a browser, and the rows that tests start from."""

import io
import zipfile

import msgspec
import numpy as np
from asgiref.sync import async_to_sync
from django.contrib.auth.models import Group, User
from django.test import Client

from recognition.ink.sample import Sample
from sketchsite.studies.design.editing import add_block, put_at
from sketchsite.studies.design.forms import ARRANGEMENT
from sketchsite.studies.models import Prompt, Study
from sketchsite.studies.models.design import SETTINGS
from sketchsite.studies.taking.enrolment import find

PEN_STROKE = [[10 + 9 * i, 20.5 + i * i, 1000 + 5 * i, 0.25, 30, -15] for i in range(8)]


def make_study(labels=("circle", "square", "star"), slug="shapes", **settings):
    """An open study with one block of trials. `settings` are the study's and that block's."""
    own = {name: settings.pop(name) for name in (*ARRANGEMENT, *SETTINGS) if name in settings}
    study = Study.objects.create(**{"title": "Shapes", "slug": slug, "state": "open", **settings})
    study.set_consent("We keep your ink.")
    add_block(study, "trials", **{"order": "fixed", **own})
    Prompt.objects.bulk_create(Prompt(study=study, label=label, position=n) for n, label in enumerate(labels))
    return study


def ask_first(study, *items):
    """Puts a questionnaire before all else."""
    block = add_block(study, "questionnaire", items=msgspec.to_builtins(items))
    put_at(block, 0)
    return block


def signed_in(name, group):
    user = User.objects.create_user(name, is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    client = Client()
    client.force_login(user)
    client.user = user
    return client


def sample(label="ring", writer="ada", size=1.0, **extra):
    return Sample([np.array(PEN_STROKE, dtype=float) * size], label, writer, extra)


def downloaded(response):
    async def read():
        return b"".join([piece async for piece in response.streaming_content])

    return zipfile.ZipFile(io.BytesIO(async_to_sync(read)()))


class Person:
    def __init__(self, link, tabs=None, client=None):
        self.link, self.tabs, self.client = link, tabs, client or Client()
        self.consent_form = {**self.client.get(link).context["form"].initial, "agreed": "on"}
        self.secret = self.consent_form["secret"]
        self.page = f"/take/{self.secret}/"

    @property
    def row(self):
        return find(self.secret)

    @property
    def config(self):
        position = self.row.position
        return {"position": position, "socket": f"/ws/take/{self.secret}/{position}/"}

    def consent(self, **changes):
        return self.client.post(self.link, self.consent_form | changes)

    def start(self, **answers):
        self.consent()
        self.step("next", answers=answers)
        return self

    def socket(self):
        return self.tabs.open(self.client, self.config)

    def step(self, step, **more):
        row = self.row
        body = {"passed": row.passed, "position": row.position, "step": step, "screen": "1180x820@2", **more}
        return self.client.post(f"{self.page}step/", body, "application/json")

    def answer(self, *strokes, **more):
        self.socket().draw(*strokes or [PEN_STROKE])
        assert self.step("next", **more).status_code == 200
        return self

    def withdraw(self):
        return self.client.post(f"{self.page}withdraw/")
