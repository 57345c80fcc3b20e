"""The `sketchsite` command and a real Daphne."""

import io
import json
import os
import re
import signal
import stat
import subprocess
import sys
import sysconfig
from contextlib import suppress
from urllib.error import HTTPError

import pytest
from django.core.management import call_command
from websockets.exceptions import ConnectionClosed, InvalidStatus

from recognition.live.limits import MAX_FRAME_BYTES, MAX_MESSAGE_BYTES
from tests.client import SEVEN, TWO_NODES, Visitor, circle, interpretation, of_kind, stroke
from tests.daphne import ROOT, Daphne

pytestmark = pytest.mark.server


def python(*arguments, data):
    env = os.environ | {"SKETCHSITE_DATA": str(data)}
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)


def test_the_first_start_prints_a_working_link_and_keeps_secrets_private(daphne):
    assert "password" in Visitor(daphne.url).get(re.search(r"/setup/[\w-]+/", daphne.output)[0])
    for path in (daphne.data, daphne.data / "secret-key", daphne.data / "setup-token"):
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)


def test_debug_is_off_and_static_files_are_served(daphne):
    visitor = Visitor(daphne.url)
    assets = re.findall(r'"(/static/[^"]+)"', visitor.get("/") + visitor.get("/admin/login/"))
    assert len(assets) > 2
    assert all(visitor.get(asset) for asset in assets)
    with pytest.raises(HTTPError) as missing:
        visitor.get("/missing/")
    assert b"URLconf" not in missing.value.read()


def test_a_foreign_origin_is_logged_without_any_address(daphne):
    visitor = Visitor(daphne.url)
    with pytest.raises(InvalidStatus, match="403"), visitor.connect(visitor.board(), origin="http://elsewhere.test"):
        pass
    log = daphne.output.partition("Ctrl+C")[2]
    assert "elsewhere.test" in log
    assert "127.0.0.1" not in log


def test_oversized_messages_harm_neither_the_board_nor_the_server(daphne):
    visitor = Visitor(daphne.url)
    config = visitor.board()
    with visitor.connect(config) as socket:
        socket.state()
        socket.draw(circle(100, 100))
        assert socket.ask(" " * (MAX_MESSAGE_BYTES + 1))["code"] == "too-large"
        with pytest.raises(ConnectionClosed):
            socket.ask(" " * (MAX_FRAME_BYTES + 1))
    with visitor.connect(config) as socket:
        assert socket.state()["seq"] == 1


def test_deleting_a_board_closes_its_socket(daphne):
    visitor = Visitor(daphne.url)
    config = visitor.board()
    with visitor.connect(config) as socket:
        socket.state()
        visitor.post(config["urls"]["board"] + "delete/")
        assert socket.receive()["code"] == "deleted"
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.receive()


@pytest.mark.faults
def test_kill_9_while_drawing_loses_nothing_and_doubles_nothing(own_daphne):
    visitor = Visitor(own_daphne.url)
    config = visitor.board()
    drawing = [stroke(circle(200 * (i % 10), 200 * (i // 10))) for i in range(60)]
    acknowledged = {}
    for kill_after in (5, 20, None):
        with visitor.connect(config) as socket:
            replies = [socket.state()]
            stored = {event["id"]: seq for seq, event in enumerate(replies[0]["events"], 1)}
            assert acknowledged.items() <= stored.items()
            outbox = [event for event in drawing if event["id"] not in acknowledged]
            for event in outbox:
                socket.send({"type": "event", "event": event})
            replies += [socket.receive() for _ in outbox[:kill_after]]
            if kill_after:
                own_daphne.restart()
                with suppress(ConnectionClosed):
                    while True:
                        replies.append(socket.receive())
            acknowledged |= {ack["id"]: ack["seq"] for ack in replies[1:]}
    assert own_daphne.events(config["id"]) == drawing
    assert len(of_kind("node", *replies)) == 60
    with visitor.connect(config) as socket:
        assert interpretation(socket.state()) == interpretation(*replies)


def test_ctrl_c_stops_the_server_quietly_with_a_board_open(own_daphne):
    visitor = Visitor(own_daphne.url)
    with visitor.connect(visitor.board()) as socket:
        socket.state()
        socket.draw(circle(100, 100))
        own_daphne.process.send_signal(signal.SIGINT)
        assert own_daphne.process.wait(60) == 0
    assert own_daphne.output.endswith("Press Ctrl+C to stop.\n")


def test_a_port_in_use_is_a_clear_error(daphne):
    result = python("manage.py", "serve", "--port", str(daphne.port), data=daphne.data)
    assert result.returncode == 1
    assert "Choose another with --port" in result.stderr
    assert "Traceback" not in result.stderr


def test_commands_on_files_need_no_set_up_and_print_only_their_result(tmp_path):
    (ink := tmp_path / "seven.jsonl").write_text(json.dumps({"strokes": [SEVEN]}))
    result = python("manage.py", "recognize", "text", "--alphabet", "digits", str(ink), data=tmp_path / "data")
    assert json.loads(result.stdout)["candidates"][0]["label"] == "7"
    assert not (tmp_path / "data").exists()


def test_the_server_loads_no_heavy_library_and_keeps_blas_to_one_thread(tmp_path, monkeypatch):
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        monkeypatch.setenv(name, "2")
    script = """
import sys, threadpoolctl, sketchsite.asgi, sketchsite.urls
print({"matplotlib", "networkx", "sklearn", "torch"} & set(sys.modules))
import scipy.linalg
print({pool["num_threads"] for pool in threadpoolctl.threadpool_info()} - {1})
"""
    assert python("-c", script, data=tmp_path).stdout.split() == ["set()", "set()"]


def test_the_models_and_the_migrations_agree(db):
    call_command("makemigrations", "--check", "--dry-run", stdout=(output := io.StringIO()))
    assert "No changes" in output.getvalue()


@pytest.mark.faults
def test_the_wheel_serves_outside_the_checkout(tmp_path):
    built = python("-m", "build", "--wheel", "--no-isolation", "--outdir", str(tmp_path), data=tmp_path)
    assert built.returncode == 0, built.stderr
    installed = tmp_path / "installed"
    wheel = str(next(tmp_path.glob("*.whl")))
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", str(installed), wheel, data=tmp_path)
    # -S leaves out the editable install, so the checkout is on no path.
    command = [sys.executable, "-S", str(installed / "bin" / "sketchsite")]
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    with Daphne(tmp_path, command=command, env={"PYTHONPATH": path}) as server:
        visitor = Visitor(server.url)
        assert all(visitor.get(asset) for asset in re.findall(r'"(/static/[^"]+)"', visitor.get("/")))
        config = visitor.board()
        with visitor.connect(config) as socket:
            socket.state()
            assert of_kind("edge", *socket.draw(*TWO_NODES, SEVEN))[0]["weight"] == 7
        assert "<script" in visitor.get(config["urls"]["export"] + "?format=run-html&algorithm=kruskal")
