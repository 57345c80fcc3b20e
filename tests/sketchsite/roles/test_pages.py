"""Every address against every role."""

import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from tests.sketchsite.roles.table import API, MANAGERS, PAGES, TEAM
from tests.sketchsite.roles.world import ROLES, SECRET_TITLE

FILLED = {"app_label": "studies", "url": "nothing/"}
FORM = {"label": "x", "shared": "1"}
QUIET = "vocabularies/<uuid:vocabulary_id>/delete/"
"""It treats someone else's vocabulary like one that is already deleted."""


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + re.sub(r"\^?\(\?P(<\w+>).*\)(/?)\$", r"\1\2", str(pattern.pattern))
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def visit(client, method, path):
    """Gives the response, and whether it wrote to the database. Nothing that it wrote stays."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = client.post(path, FORM) if method == "post" else client.get(path)
        wrote = any(query["sql"].lstrip().startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
        transaction.set_rollback(True)
    return response, wrote


def is_refusal(response, wrote, route):
    """The admin panel goes to its first page for a row that the user may not see, and when a stranger signs out."""
    target = response.get("Location", "")
    turned_away = "?next=" in target or (target == "/admin/" and ("object_id" in route or route == "admin/logout/"))
    return turned_away or (route == QUIET and not wrote) or response.status_code in (401, 403, 404, 405)


def test_every_address_is_in_the_table():
    assert set(routes(get_resolver().url_patterns)) == set(PAGES)


@pytest.mark.parametrize("role", ROLES)
def test_a_role_reaches_what_the_table_says_and_nothing_else(world, role):
    faults = []
    for route, (method, allowed) in PAGES.items():
        path = world.path(route, role, **FILLED)
        for tried in [method] if role in allowed else ["get", "post"]:
            response, wrote = visit(world.client(role), tried, path)
            checks = {
                "is wrongly answered": is_refusal(response, wrote, route) == (role in allowed),
                "changes data": wrote and role not in allowed,
                "shows the study": role not in TEAM | {"participant"} and SECRET_TITLE.encode() in response.getvalue(),
                "has no policy": "default-src 'self'" not in response["Content-Security-Policy"],
            }
            faults += [f"{tried} {route} ({response.status_code}) {fault}" for fault, found in checks.items() if found]
    assert faults == []


def test_no_address_takes_a_post_without_its_token_or_from_another_site(world, caplog):
    taken = []
    for route, (_, allowed) in PAGES.items():
        role = min(allowed or ROLES)
        client, path = world.client(role, enforce_csrf_checks=True), world.path(route, role, **FILLED)
        token = client.cookies["sketchsite_csrf"] = "a" * 32
        for headers in ({}, {"X-CSRFToken": token, "Origin": "http://elsewhere.test"}):
            caplog.clear()
            if client.post(path, headers=headers).status_code != 403 or "django.security.csrf" not in caplog.text:
                taken.append(route)
    assert set(taken) == {API, API.rstrip("/")}


def test_an_unpublished_recogniser_is_for_its_researchers(world):
    assert {
        role for role in ROLES if world.client(role).get(f"/symbols/{world.trained}/").status_code == 200
    } == MANAGERS


def test_a_students_board_is_for_them_and_their_teacher(world):
    board = world.student.board_id
    paths = {"student": f"/boards/{board}/export/", "teacher": f"/classes/{world.lesson.pk}/sketches/{board}/export/"}
    for allowed, path in paths.items():
        assert {role for role in ROLES if world.client(role).get(path).status_code != 403} == {allowed}
