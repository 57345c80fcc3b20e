import pytest
from django.test import RequestFactory

from sketchsite import crowd, throttle
from sketchsite.accounts import sign_in
from sketchsite.asgi import application
from sketchsite.models import Tally
from sketchsite.throttle import Throttle

pytestmark = pytest.mark.django_db
TWICE = Throttle("test", limit=2, seconds=60)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [6000.0]
    monkeypatch.setattr(throttle, "time", lambda: now[0])
    return now


@pytest.fixture
def teacher(django_user_model):
    return django_user_model.objects.create_user("ada", password="right")


def tries(*addresses, forwarded=""):
    requests = [RequestFactory().get("/", REMOTE_ADDR=a, HTTP_X_FORWARDED_FOR=forwarded) for a in addresses]
    return [TWICE.allow(request) for request in requests]


def attempt(client, password, path="/sign-in/", name="ada", address="192.0.2.1"):
    return client.post(path, {"username": name, "password": password}, REMOTE_ADDR=address)


def test_each_address_has_its_own_count():
    assert tries(*["192.0.2.1"] * 3, "192.0.2.2") == [True, True, False, True]


def test_one_ipv6_network_is_one_address():
    assert tries("2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:1::1") == [True, True, False, True]


@pytest.mark.parametrize(("proxy", "header"), [(False, "192.0.2.{}"), (True, "192.0.2.{}, 198.51.100.1")])
def test_a_forged_forwarding_header_gains_nothing(settings, proxy, header):
    settings.BEHIND_PROXY = proxy
    assert [tries("127.0.0.1", forwarded=header.format(n))[0] for n in range(3)] == [True, True, False]


def test_behind_a_proxy_its_clients_are_told_apart(settings):
    settings.BEHIND_PROXY = True
    assert [tries("127.0.0.1", forwarded=f"192.0.2.{n}")[0] for n in range(3)] == [True] * 3


def test_counts_end_with_their_period_and_cannot_be_linked_to_the_next(clock):
    tries(*["192.0.2.1"] * 3)
    old = Tally.objects.get().key
    clock[0] += 60
    assert tries("192.0.2.1") == [True]
    throttle.forget_expired()
    assert Tally.objects.get().key != old


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_guessing_a_password_is_stopped_for_a_while(client, teacher, clock, path):
    for _ in range(sign_in.BY_NAME.limit):
        assert attempt(client, "wrong", path).status_code == 200
    refused = attempt(client, "right", path, name=" ａda")
    assert refused.status_code == 429
    clock[0] += int(refused["Retry-After"])
    assert attempt(client, "right", path).status_code == 302


def test_guesses_lock_out_neither_the_owner_elsewhere_nor_others_at_that_address(client, teacher, django_user_model):
    django_user_model.objects.create_user("bo", password="right")
    for _ in range(sign_in.BY_ADDRESS.limit + 1):
        attempt(client, "wrong")
    assert attempt(client, "right", address="192.0.2.2").status_code == 302
    assert attempt(client, "right", name="bo").status_code == 302


def test_guessing_across_names_is_stopped(client, monkeypatch):
    monkeypatch.setattr(sign_in, "BY_ADDRESS", TWICE)
    assert [attempt(client, "wrong", name=name).status_code for name in "abc"] == [200, 200, 429]


def test_signing_in_often_is_not_throttled(client, teacher):
    assert {attempt(client, "right").status_code for _ in range(2 * sign_in.BY_NAME.limit)} == {302}


def test_signing_in_never_leads_to_another_site(client, teacher):
    assert attempt(client, "right", "/sign-in/?next=https://elsewhere.test/").url.startswith("/")


@pytest.mark.django_db(transaction=True)
def test_an_address_has_only_so_many_sockets_open(tabs, client, config, monkeypatch):
    monkeypatch.setattr(crowd, "MAX_OPEN", 2)
    first, _ = tabs.open(client, config), tabs.open(client, config)
    assert tabs.connect(client, config) is None
    first.close()
    assert tabs.connect(client, config)


@pytest.mark.django_db(transaction=True)
def test_an_address_opens_sockets_only_so_fast(tabs, client, config, monkeypatch):
    monkeypatch.setattr(application.application_mapping["websocket"], "allowances", {})
    monkeypatch.setattr(crowd, "BURST", 1.5)
    monkeypatch.setattr(crowd, "RATE", 1e-6)
    assert [tabs.connect(client, config) is not None for _ in range(3)] == [True, True, False]
