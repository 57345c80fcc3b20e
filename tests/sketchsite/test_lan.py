import io
from types import SimpleNamespace
from unittest.mock import Mock

import ifaddr
import pytest
import segno
from django.core.management import CommandError, call_command

from sketchsite.lan import lan_addresses
from sketchsite.management.commands import serve


def machine_with(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.fixture
def run_serve(monkeypatch, settings, transactional_db):
    """Runs the command up to where Daphne would listen, and gives its endpoints and what it printed."""
    settings.ALLOWED_HOSTS = list(settings.ALLOWED_HOSTS)
    endpoints = []

    def server(application, wanted, ready):
        endpoints.extend(wanted)
        return SimpleNamespace(run=ready, listening_addresses=[("", 8000)])

    monkeypatch.setattr(serve, "Server", server)
    monkeypatch.setattr(serve, "Chores", Mock())
    monkeypatch.setattr(serve, "tune", Mock())

    def run(*arguments):
        call_command("serve", "--no-worker", *arguments, stdout=(output := io.StringIO()))
        return endpoints, output.getvalue()

    return run


def test_the_real_network_comes_before_containers_and_self_assigned_addresses(monkeypatch):
    machine_with(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.4", wlan0="192.168.1.20")
    assert lan_addresses() == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]


def test_by_default_only_this_machine_is_served(run_serve, monkeypatch, settings):
    machine_with(monkeypatch, wlan0="192.168.1.20")
    assert run_serve()[0] == ["tcp:port=8000:interface=127.0.0.1:backlog=1024"]
    assert "192.168.1.20" not in settings.ALLOWED_HOSTS


def test_lan_serves_the_network_and_prints_its_address_and_code(run_serve, monkeypatch, settings):
    machine_with(monkeypatch, wlan0="192.168.1.20")
    endpoints, output = run_serve("--lan")
    segno.make_qr("http://192.168.1.20:8000/").terminal(code := io.StringIO(), compact=True)
    assert endpoints == ["tcp:port=8000:interface=0.0.0.0:backlog=1024"]
    assert "http://192.168.1.20:8000/" in output
    assert code.getvalue() in output
    assert "192.168.1.20" in settings.ALLOWED_HOSTS


def test_lan_without_a_network_says_so(run_serve, monkeypatch):
    machine_with(monkeypatch, lo="127.0.0.1")
    with pytest.raises(CommandError, match="no network"):
        run_serve("--lan")


@pytest.mark.parametrize(
    ("opened", "served", "given"),
    [
        ("localhost:8000", True, "192.168.1.20:8000"),
        ("[::1]:8000", True, "192.168.1.20:8000"),
        ("127.0.0.1:8000", False, "127.0.0.1:8000"),
        ("testserver", True, "testserver"),
    ],
)
def test_a_view_only_link_names_an_address_that_others_reach(
    client, config, settings, monkeypatch, opened, served, given
):
    monkeypatch.setattr("sketchsite.lan.lan_addresses", lambda: ["192.168.1.20"])
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *["192.168.1.20"] * served]
    link = client.post(config["urls"]["share"], {"shared": "1"}, HTTP_HOST=opened).json()["shareUrl"]
    assert link.startswith(f"http://{given}/view/")
