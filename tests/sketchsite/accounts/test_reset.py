import pytest
from django.test import Client

from sketchsite.accounts.browser import COOKIE, Browser
from sketchsite.accounts.models import Key
from sketchsite.symbols.models import Vocabulary
from tests.client import circle


def titles(client):
    return [entry.board.title for entry in client.get("/boards/").context["entries"]]


def copy_of(client):
    other = Client()
    other.cookies[COOKIE] = client.cookies[COOKIE].value
    return other


@pytest.fixture
def link(client, config):
    """The recovery link of an owner with one board."""
    client.post(config["urls"]["rename"], {"title": "Mine"})
    return client.get("/boards/").context["recovery_url"]


def test_a_reset_keeps_everything_here_and_ends_every_other_way_in(client, config, link):
    phone, overheard = Client(), copy_of(client)
    phone.post(link)
    Vocabulary.start(Browser(phone.cookies[COOKIE].value), Vocabulary.Kind.TAUGHT, "Signs")
    page = client.post("/reset/", follow=True)
    assert titles(client) == ["Mine"]
    assert Vocabulary.objects.of(Browser(client.cookies[COOKIE].value)).get().title == "Signs"
    for other in (phone, overheard):
        assert other.get(config["urls"]["export"] + "?format=csv").status_code == 403
        assert titles(other) == []
    assert Client().post(link).status_code == 404
    phone.post(page.context["recovery_url"])
    assert titles(phone) == ["Mine"]


def test_a_reset_closes_open_sockets_and_the_old_secret_opens_no_new_one(tabs, client, config):
    old, canvas = copy_of(client), client.get("/symbols/").context["config"]
    opened = [tabs.open(old, page) for page in (config, canvas)]
    for tab in opened:
        tab.draw(circle(100, 100))
    client.post("/reset/", follow=True)
    for tab in [*opened, tabs.connect(old, config), tabs.connect(old, canvas)]:
        assert tab.receive()["code"] == "forbidden"
    assert client.get("/symbols/").context["config"]["id"] == canvas["id"]
    assert tabs.open(old, old.get("/symbols/").context["config"]).opening["events"] == []


def test_a_reset_whose_answer_is_lost_shuts_nobody_out(client, link):
    copy_of(client).post("/reset/")
    assert titles(client) == ["Mine"]
    client.post("/reset/", follow=True)
    assert Key.objects.count() == 1


def test_a_late_thumbnail_does_not_bring_back_an_old_secret(client, config, link):
    assert COOKIE not in client.get(config["urls"]["export"] + "?format=svg").cookies
