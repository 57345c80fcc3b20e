"""Downloading a recogniser, and calling one over HTTP."""

import io
import json
from dataclasses import replace

from django.core.management import call_command
from django.test import Client

from sketchsite import throttle
from sketchsite.review.api import calls
from sketchsite.review.models import Token
from sketchsite.studies.taking.withdrawal import withdraw
from tests.client import SEVEN, TWO_NODES
from tests.sketchsite.review.shapes import SHAPES, url

TOKENS = "/admin/review/token/"
RING = {"strokes": SHAPES["ring"]}


def token(client, name="shapes"):
    return client.post(TOKENS, {"name": name, "title": "A pilot"}).context["secret"]


def call(secret, body=RING, **extra):
    headers = {"Authorization": f"Bearer {secret}", "Origin": "https://lab.example"}
    client = Client(enforce_csrf_checks=True)
    response = client.post("/api/recognize/", body, content_type="application/json", headers=headers, **extra)
    assert response["Access-Control-Allow-Origin"] == "*"
    return response


def printed(tmp_path, body, *arguments):
    (tmp_path / "ink.jsonl").write_text(json.dumps(body))
    call_command("recognize", *map(str, arguments), tmp_path / "ink.jsonl", stdout=(output := io.StringIO()))
    return json.loads(output.getvalue())


def test_a_call_gives_the_graph_that_the_command_prints(owner, tmp_path):
    body = {"strokes": [*TWO_NODES, SEVEN]}
    answer = call(token(owner, "graph"), body).json()
    assert (answer, answer["edges"][0]["weight"]) == (printed(tmp_path, body, "graph"), 7)


def test_a_trained_recogniser_answers_as_its_download_does_while_it_may(study, owner, staff, train, tmp_path):
    train().version.activate()
    (tmp_path / "marks.npz").write_bytes(owner.get(url("download", study, 1)).content)
    secret = token(owner, "trained-marks")
    answer = call(secret).json()
    assert answer == printed(tmp_path, RING, "symbol", "--model", tmp_path / "marks.npz")
    assert answer["candidates"][0]["label"] == "ring"
    other = staff("other", "Researchers")
    assert token(other, "trained-marks") is None
    withdraw(study.participants.first())
    assert (call(secret).status_code, owner.get(url("download", study, 1)).status_code) == (503, 404)
    study.owner = other.user
    study.save()
    assert call(secret).status_code == 403


def test_a_token_is_shown_once_and_ends_when_it_is_revoked_or_its_owner_leaves(owner):
    revoked, kept = token(owner), token(owner)
    assert revoked not in owner.get(TOKENS).text + str(list(Token.objects.values()))
    owner.post(f"{TOKENS}{Token.objects.earliest('id').id}/revoke/")
    assert [call(secret).status_code for secret in (revoked, kept, "")] == [401, 200, 401]
    owner.user.groups.clear()
    assert call(kept).status_code == 403


def test_restoring_a_backup_revives_no_token(transactional_db, owner, tmp_path):
    secret = token(owner)
    call_command("backup", tmp_path / "backup", stdout=io.StringIO())
    Token.objects.update(revoked=True)
    call_command("restore", tmp_path / "backup", "--yes", stdout=io.StringIO())
    assert call(secret).status_code == 401


def test_a_browser_on_another_site_may_ask(client):
    headers = client.options("/api/recognize/", headers={"Origin": "https://lab.example"}).headers
    assert "Authorization" in headers["Access-Control-Allow-Headers"]
    assert (headers["Access-Control-Allow-Origin"], headers.get("Access-Control-Allow-Credentials")) == ("*", None)


def test_bad_and_oversized_ink_is_refused_with_its_cause(owner):
    secret = token(owner)
    for body, status, cause in [
        ("{", 400, "JSON"),
        ({"strokes": []}, 400, "no ink"),
        ({"strokes": [[["a", 1]]]}, 400, "stroke 1"),
        ({"strokes": [[[0, 0]]] * (calls.MAX_STROKES + 1)}, 413, "500 strokes"),
        (" " * (calls.MAX_BYTES + 1), 413, "2 MB"),
    ]:
        response = call(secret, body)
        assert (response.status_code, cause in response.json()["error"]) == (status, True)


def test_a_tokens_calls_are_counted_together_from_every_address(owner, monkeypatch):
    monkeypatch.setattr(calls, "SYMBOL_CALLS", replace(calls.SYMBOL_CALLS, limit=2))
    monkeypatch.setattr(throttle, "time", lambda: 6_000_015)
    secret = token(owner)
    answers = [call(secret, REMOTE_ADDR=f"192.0.2.{number}") for number in range(3)]
    assert ([answer.status_code for answer in answers], answers[-1]["Retry-After"]) == ([200, 200, 429], "45")
    assert call(token(owner)).status_code == 200
