import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recognition.live import limits
from recognition.live.messages import ProtocolError, Submit, event_id, parse
from recognition.models import StoredEvent
from recognition.sketch.events import MAX_POINTS
from tests.client import SEVEN, TWO_NODES, circle, event, interpretation, of_kind, stroke


def submit(**fields):
    return json.dumps({"type": "event", "event": {"type": "stroke", "id": "s", "points": [[0, 0]]} | fields})


BAD = {
    "empty": ("", "malformed", "cannot be read"),
    "not JSON": ("{type: ping}", "malformed", "cannot be read"),
    "binary": (b'{"type": "ping"}', "malformed", "text frames"),
    "no object": ("[1, 2]", "invalid", "object"),
    "no type": ("{}", "invalid", "type"),
    "unknown type": ('{"type": "shout"}', "invalid", "shout"),
    "a reply's type": ('{"type": "ack"}', "invalid", "ack"),
    "deep nesting": ('{"x":' + "[" * 100_000, "malformed", "nested"),
    "half a surrogate": ('{"type": "\\ud800"}', "malformed", "cannot be read"),
    "NaN": (submit(points=[[float("nan"), 0]]), "malformed", "finite"),
    "NaN as JavaScript sends it": (submit(points=[[None, 0]]), "invalid", "points[0][0]"),
    "overflow": (submit().replace("[[0,", "[[1e999,"), "invalid", "range"),
    "far away": (submit(points=[[1e12, 0]]), "invalid", "within"),
    "no points": (submit(points=[]), "invalid", "points"),
    "ragged points": (submit(points=[[0, 0], [1, 1, 1]]), "invalid", "same number"),
    "too many points": (submit(points=[[0, 0]] * (MAX_POINTS + 1)), "invalid", str(MAX_POINTS)),
    "bad id": (submit(id="a b"), "invalid", "id"),
    "null in text": (submit(type="text", item="n", text="\0"), "invalid", "null"),
    "oversized": (submit(padding="é" * (limits.MAX_MESSAGE_BYTES // 2)), "too-large", "2 MiB"),
    "far away while moving": ('{"type": "points", "stroke": "s", "points": [[1e12, 0]]}', "invalid", "within"),
    "too much to read": (json.dumps({"type": "read", "n": 1, "strokes": [[[0, 0]] * 9000] * 3}), "invalid", "at most"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_message_gets_its_cause_and_the_board_goes_on(tab, name):
    message, code, cause = BAD[name]
    error = tab.ask(message)
    assert (error["type"], error["code"], error["retry"]) == ("error", code, False)
    assert cause in error["message"]
    assert tab.draw(circle(100, 100))[0]["seq"] == 1


def test_an_error_names_the_event_so_that_it_leaves_the_outbox(tab):
    assert tab.ask(submit(id="mine", points=[[None, 0]]))["id"] == "mine"


@pytest.mark.parametrize("points", [[[5, 5]], [[5, 5]] * 50, [[-1e7, -1e7], [1e7, 1e7]]], ids=["one", "still", "vast"])
def test_a_degenerate_stroke_is_saved_and_read(tab, points):
    tab.draw(*TWO_NODES, points)
    assert not StoredEvent.objects.filter(failed=True).exists()


def test_the_longest_stroke_fits_in_a_message():
    point = [-1234567.1234567891, -1234567.1234567891, 1234567890123.4567, 1.2345678901234567e-05, -89.1, -89.1]
    assert isinstance(parse(submit(points=[point] * MAX_POINTS)), Submit)


def test_an_edit_ahead_of_its_item_is_refused_and_may_come_again(tabs, client, tab):
    drawn = stroke(circle(100, 100))
    (node,) = of_kind("node", tabs.open(client, client.get("/").context["config"]).submit(drawn))
    rename = event("text", item=node["id"], text="Q")
    error = tab.submit(rename)
    assert (error["code"], error["id"]) == ("refused", rename["id"])
    assert [tab.submit(drawn)["seq"], tab.submit(rename)["seq"]] == [1, 2]


def test_an_undo_ahead_of_its_stroke_is_refused_and_may_come_again(tab):
    drawn = stroke(circle(100, 100))
    undo = event("undo", targets=[drawn["id"]])
    assert tab.submit(undo)["code"] == "refused"
    assert not of_kind("node", tab.submit(drawn), tab.submit(undo))


def test_points_that_come_after_their_stroke_change_nothing(tab):
    (ack,) = tab.draw(circle(100, 100))
    tab.send({"type": "points", "stroke": ack["id"], "points": [[0, 0]]})
    tab.settle()
    assert StoredEvent.objects.get().decode().points == circle(100, 100)


@pytest.mark.parametrize(("limit", "value"), [("MAX_EVENTS", 1), ("MAX_SKETCH_BYTES", 1000)])
def test_a_full_board_refuses_more(tab, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    first = stroke(circle(100, 100))
    tab.submit(first)
    assert tab.submit(stroke(circle(300, 100)))["code"] == "full"
    assert tab.submit(first)["type"] == "ack"


def test_a_flood_closes_the_socket(tabs, client, config, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 5.5)
    monkeypatch.setattr(limits, "RATE", 0)
    tab = tabs.open(client, config)
    replies = [tab.ask({"type": "ping", "n": n}) for n in range(6)]
    assert [reply["type"] for reply in replies] == ["pong"] * 5 + ["error"]
    assert (replies[-1]["code"], replies[-1]["retry"]) == ("rate", True)
    assert tab.receive() == {"type": "close", "code": 4429}


def test_a_pen_that_never_stops_is_within_the_rate(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    allowance = limits.Allowance(limits.BURST, limits.RATE)
    for _ in range(10 * limits.BURST):
        now[0] += 1 / 60
        assert allowance.spend(1.1)


@pytest.mark.parametrize(
    ("host", "origin", "reason"),
    [
        ("testserver", "http://elsewhere.test", "elsewhere.test"),
        ("testserver", "http://testserver:9999", "9999"),
        ("testserver", "null", "'null'"),
        ("rebound.test", "http://rebound.test", "SKETCHSITE_HOSTS"),
    ],
)
def test_a_foreign_origin_is_refused_and_the_reason_logged(tabs, client, config, caplog, host, origin, reason):
    assert tabs.connect(client, config, host=host, origin=origin) is None
    assert reason in caplog.text


def test_a_program_needs_no_origin(tabs, client, config):
    assert tabs.connect(client, config, origin=None).state()["seq"] == 0


def test_an_unknown_path_is_refused(tabs, client):
    assert tabs.connect(client, {"socket": "/ws/nowhere/"}) is None


WORDS = st.sampled_from(["type", "event", "id", "points", "stroke", "strokes", "n", "ping", "read", "text", "item"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=300)
@given(st.text() | ANY_JSON.map(json.dumps) | st.builds(lambda key, value: submit(**{key: value}), WORDS, ANY_JSON))
def test_any_text_is_a_message_or_a_protocol_error(text):
    try:
        message = parse(text)
    except ProtocolError as error:
        message = error.reply(event_id(text))
    assert json.loads(message.encode())["type"] in ("points", "event", "ping", "read", "error")


def any_event(events, items):
    some_events = st.lists(st.sampled_from([*events, "unknown"]), min_size=1, max_size=3)
    item = st.sampled_from([*items, "unknown"])
    number = st.floats(0, 500) | st.floats(-1e7, 1e7)
    points = st.lists(st.lists(number, min_size=2, max_size=2), min_size=1, max_size=8)
    kinds = {
        "stroke": {"points": points | st.builds(circle, number, number, st.floats(0, 300))},
        "erase": {"strokes": some_events},
        "move": {"nodes": st.lists(item, min_size=1, max_size=2), "dx": number, "dy": number},
        "text": {"item": item, "text": st.text(max_size=4) | st.sampled_from(["12", "-0.5", "nan", "1e999", "A"])},
        "role": {"strokes": some_events, "role": st.sampled_from(["node", "edge", "weight", "ink"])},
        "reverse": {"item": item},
        "confirm": {"item": item},
        "kind": {"directed": st.none() | st.booleans(), "weighted": st.none() | st.booleans()},
        "undo": {"targets": some_events},
        "redo": {"targets": some_events},
    }
    return st.one_of(st.fixed_dictionaries({"type": st.just(kind), **fields}) for kind, fields in kinds.items())


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.data())
def test_any_events_leave_the_client_and_the_database_in_step(tabs, client, data):
    config = client.get("/").context["config"]
    tab = tabs.open(client, config)
    acks = [tab.submit(stroke(points) | {"id": f"s{i}"}) for i, points in enumerate([*TWO_NODES, SEVEN])]
    for number in range(10):
        sent = data.draw(any_event([ack["id"] for ack in acks], sorted(interpretation(*acks)))) | {"id": f"e{number}"}
        reply = tab.submit(sent)
        assert reply["id"] == sent["id"]
        if reply["type"] == "ack":
            acks.append(reply)
        else:
            assert reply["code"] in ("refused", "invalid")
    tab.close()
    again = tabs.open(client, config)
    assert [stored["id"] for stored in again.opening["events"]] == [ack["id"] for ack in acks]
    assert interpretation(again.opening) == interpretation(*acks)
    assert not StoredEvent.objects.filter(failed=True).exists()
    again.draw(circle(9000, 9000))
    assert not StoredEvent.objects.filter(failed=True).exists()
    assert client.get(config["urls"]["export"], {"format": "json"}).status_code in (200, 422)
    again.close()
