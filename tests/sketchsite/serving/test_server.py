"""HTTPS, the proxy's settings, the worker, and clients that misbehave."""

import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from ipaddress import ip_address
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.management import CommandError, call_command
from websockets.exceptions import ConnectionClosedError
from websockets.frames import Frame, Opcode

from tests.client import WAIT_SECONDS, Visitor
from tests.daphne import ROOT, Daphne, QuickDaphne
from tests.outbox import LOST, Outbox

pytestmark = pytest.mark.server

PROXY = {"SKETCHSITE_HTTPS_PROXY": "1", "SKETCHSITE_HOSTS": "sketch.test"}
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def certificate_for_loopback(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    pem = serialization.Encoding.PEM
    path.write_bytes(builder.add_extension(names, False).sign(key, hashes.SHA256()).public_bytes(pem))
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.with_suffix(".key").write_bytes(private)


def request(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=WAIT_SECONDS)
    connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    with connection.getresponse() as response:
        connection.close()
        return response


def eventually(condition):
    deadline = time.monotonic() + 2 * WAIT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def test_with_a_certificate_pages_and_sockets_use_tls(tmp_path):
    certificate_for_loopback(chain := tmp_path / "a:b=c.pem")
    with QuickDaphne(tmp_path, "--certificate", str(chain), "--key", str(chain.with_suffix(".key"))) as server:
        visitor = Visitor(server.url, tls=ssl.create_default_context(cafile=chain))
        outbox = Outbox(server, visitor)
        outbox.draw(30)
        outbox.flush()
        outbox.check(server)
        assert {cookie.secure for cookie in visitor.jar} == {True}


def test_a_certificate_without_its_key_is_a_clear_error(tmp_path):
    certificate_for_loopback(chain := tmp_path / "site.pem")
    with pytest.raises(CommandError, match="--key"):
        call_command("serve", "--certificate", str(chain))


def test_behind_a_proxy_everything_is_https_and_the_deployment_check_is_clean(tmp_path):
    with QuickDaphne(tmp_path, env=PROXY) as server:
        assert "no issues" in server.manage("check", "--deploy", "--fail-level", "WARNING")
        assert "https://sketch.test/setup/" in server.output
        assert request(server, "/", Host="sketch.test").headers["Location"] == "https://sketch.test/"
        page = request(server, "/", Host="sketch.test", X_Forwarded_Proto="https")
        assert page.headers["Strict-Transport-Security"] == "max-age=2592000"
        assert {"Secure" in cookie for cookie in page.headers.get_all("Set-Cookie")} == {True}
        assert request(server, "/health/").status == 200


@pytest.mark.parametrize(("name", "value"), [("DATABASE_URL", "mysql://db/x"), ("REDIS_URL", "cache:6379")])
def test_a_wrong_address_is_a_clear_error(tmp_path, name, value):
    env = os.environ | {name: value, "SKETCHSITE_DATA": str(tmp_path)}
    result = subprocess.run([sys.executable, ROOT / "manage.py", "check"], env=env, capture_output=True, text=True)
    assert result.stderr.startswith(f"{name} must start with")


@linux
@pytest.mark.faults
def test_the_worker_is_restarted_and_does_not_outlive_the_server(tmp_path):
    def running(pid):
        with suppress(OSError):
            return b"worker" in Path(f"/proc/{pid}/cmdline").read_bytes()

    def workers():
        processes = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                processes[int(path.parent.name)] = int(path.read_text().rpartition(")")[2].split()[1])
        return {pid for pid, parent in processes.items() if parent == server.process.pid and running(pid)}

    with Daphne(tmp_path, worker=True) as server:
        (first,) = eventually(workers)
        os.kill(first, signal.SIGKILL)
        (second,) = eventually(lambda: workers() - {first})
        assert "stopped with status -9" in server.output
    eventually(lambda: not running(second))


def test_a_huge_upload_is_refused_before_it_is_sent(daphne):
    assert request(daphne, "/", Content_Length=str(2**40)).status == 413


@linux
def test_refusing_a_large_upload_takes_less_memory_than_its_size(daphne):
    def peak_megabytes():
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{daphne.process.pid}/status").read_text())[1]) / 1024

    visitor = Visitor(daphne.url)
    address, head = visitor.board()["urls"]["open"], 'Content-Disposition: form-data; name="file"; filename="a.jsonl"'
    headers = {"Content-Type": "multipart/form-data; boundary=X", "Origin": daphne.url}
    headers["X-CSRFToken"] = next(cookie.value for cookie in visitor.jar if "csrf" in cookie.name)

    def upload(text):
        body = f"--X\r\n{head}\r\n\r\n{text}\r\n--X--\r\n".encode()
        return visitor.opener.open(Request(daphne.url + address, body, headers), timeout=WAIT_SECONDS).read()

    sketch = '{"strokes": [[[1, 2], [3, 4]]]}'
    assert json.loads(upload(sketch.ljust(1_000_000)))["events"]
    Path(f"/proc/{daphne.process.pid}/clear_refs").write_text("5")
    before = peak_megabytes()
    with pytest.raises(HTTPError, match="422") as refusal:
        upload(sketch.ljust(17 * 2**20))
    assert "at most 16 MB" in refusal.value.read().decode()
    assert peak_megabytes() - before < 17


def test_a_message_may_come_in_fragments_and_beside_control_frames(daphne):
    outbox = Outbox(daphne)
    outbox.draw(2)
    first, second = (json.dumps({"type": "event", "event": event}) for event in outbox.drawn)
    with outbox.connect() as drawer:
        drawer.state()
        drawer.connection.send([first[:100], first[100:]])
        assert drawer.connection.ping().wait(WAIT_SECONDS)
        drawer.connection.send(second)
        outbox.take(drawer.receive()), outbox.take(drawer.receive())
    outbox.check(daphne)


def test_a_burst_of_small_messages_is_answered_in_full(daphne):
    pings = [Frame(Opcode.TEXT, b'{"type":"ping","n":%d}' % n).serialize(mask=True) for n in range(1_000)]
    with Outbox(daphne).connect() as hasty:
        hasty.state()
        hasty.connection.socket.sendall(b"".join(pings))
        assert [hasty.receive()["n"] for _ in pings] == list(range(len(pings)))


def test_a_client_that_floods_with_control_frames_is_dropped(daphne):
    with Outbox(daphne).connect() as flood:
        flood.state()
        flood.connection.socket.sendall(b"\x8a\x80\0\0\0\0" * 2_000)  # empty pongs
        with pytest.raises(ConnectionClosedError):
            flood.receive()


def test_a_client_that_floods_is_closed_and_others_go_on(daphne):
    flooder, other = Outbox(daphne), Outbox(daphne)
    with flooder.connect() as flood:
        flood.state()
        with suppress(*LOST):
            for _ in range(10_000):
                flood.send({"type": "points", "stroke": "s", "points": [[1, 2]]})
        other.draw(3)
        other.flush()
        assert flood.receive()["code"] == "rate"
    other.check(daphne)


def test_a_watcher_that_stops_reading_is_spared_the_pen_and_misses_no_event(daphne):
    outbox, batches = Outbox(daphne), 140
    text = json.dumps({"type": "points", "stroke": "s", "points": [[1234.123456789012] * 6] * 700})
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    narrow.connect(("127.0.0.1", daphne.port))
    options = {"sock": narrow, "max_queue": 1, "compression": None, "ping_interval": None}
    with outbox.visitor.connect(outbox.config, **options) as stalled, outbox.connect() as drawer:
        stalled.state(), drawer.state()
        for batch in range(batches):
            drawer.send(text)
            if batch % 10 == 0:
                drawer.settle()
        outbox.draw()
        outbox.send(drawer)
        received = 0
        while (message := stalled.receive())["type"] == "points":
            received += 1
        assert message["event"] == outbox.drawn[0]
        assert received < batches
