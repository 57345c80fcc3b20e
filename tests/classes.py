"""Starting and joining a class on a real server, for tests and benchmarks."""

import re
import secrets

from tests.client import Visitor, page_config

PASSWORD = "a teacher's password"
CREATE = """
from django.contrib.auth.models import Group, User
for name in {names!r}:
    User.objects.create_user(name, password={password!r}).groups.add(Group.objects.get(name="Teachers"))
"""


def accounts(server, at_once=1):
    """The names of new teachers, without end. Making any number takes one start of Django."""
    while True:
        names = [f"teacher-{secrets.token_hex(4)}" for _ in range(at_once)]
        server.manage("shell", "-c", CREATE.format(names=names, password=PASSWORD))
        yield from names


def create_teacher(server):
    teacher = Visitor(server.url)
    teacher.sign_in(next(accounts(server)), PASSWORD)
    return teacher


def start_class(teacher):
    """The class's address, and its code."""
    page = teacher.post("/classes/", {"title": "Graphs"})
    return page_config(page)["urls"]["board"], re.search(r"/join/(\w+)/", page)[1]


def join(student, code, nickname):
    """The config of the page that the student lands on."""
    student.get("/join/")
    return page_config(student.post("/join/", {"code": code, "nickname": nickname}))
