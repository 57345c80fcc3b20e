import csv
import io

import pytest
from django.core.management import call_command

from sketchsite.studies.design.editing import add_block
from sketchsite.studies.exchange import downloads, exporting
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.exchange.tables import RESULTS, Results
from sketchsite.studies.models import Download, DownloadPart, Trial
from sketchsite.studies.results.scoring import prompted_graph, score
from sketchsite.studies.results.summary import outcomes
from sketchsite.studies.taking.withdrawal import withdraw
from tests.client import TWO_NODES, circle, event, of_kind
from tests.sketchsite.studies.people import Person, downloaded, make_study, sample

NOON = 1_798_718_400_000


def table(study, name, **options):
    return list(csv.DictReader(io.StringIO(b"".join(Results(study, name, **options).table()).decode())))


def cells(row, names):
    return [row[name] for name in names.split()]


def log(*actions):
    return [{"at": NOON + at, "what": what, "detail": "".join(detail)} for at, what, *detail in actions]


def timed(start, end):
    return [[10, 10, NOON + start], [90, 90, NOON + end]]


def graph_study(graph="A - B", **settings):
    study = make_study(["pair"], **settings)
    study.prompts.update(graph=graph)
    return study


def test_times_and_counts_come_from_the_participants_clock(person, study):
    tab = person.socket()
    slip, _ = tab.draw(timed(700, 900), timed(2000, 2600))
    undo = tab.submit(event("undo", targets=[slip["id"]]))
    person.step("next", log=log((0, "shown"), (2800, "event", undo["id"]), (3000, "next")))
    (row,) = table(study, "trials")
    assert cells(row, "time_to_first_ink_ms drawing_time_ms trial_time_ms") == ["700", "1900", "3000"]
    assert cells(row, "outcome strokes strokes_kept undos pointer screen") == [
        "done",
        "2",
        "1",
        "1",
        "pen",
        "1180x820@2",
    ]
    assert [cells(each, "action time_ms duration_ms") for each in table(study, "events")] == [
        ["shown", "0", ""],
        ["stroke", "700", "200"],
        ["stroke", "2000", "600"],
        ["undo", "2800", ""],
        ["next", "3000", ""],
    ]


def test_time_on_another_trial_does_not_count_after_going_back(person, study):
    person.answer(timed(100, 200), log=log((0, "shown"), (1000, "next"))).step("back")
    person.answer(timed(9100, 9300), log=log((9000, "shown"), (9500, "next")))
    assert cells(table(study, "trials")[0], "drawing_time_ms trial_time_ms visits") == ["1200", "1500", "2"]


TIMES = "time_to_first_ink_ms drawing_time_ms trial_time_ms away_ms"


@pytest.mark.parametrize(
    ("gap", "times"),
    [
        ([(500, "away"), (60_000, "returned")], ["100", "700", "1500", "59500"]),
        ([(500, "away"), (60_000, "shown")], ["100", "700", "1500", "59500"]),
        ([(60_000, "shown")], ["100", "400", "1200", "59800"]),
    ],
    ids=["hidden", "closed", "killed"],
)
def test_the_clock_stands_still_while_the_page_is_out_of_view(person, study, gap, times):
    person.answer(timed(100, 200), timed(60_100, 60_300), log=log((0, "shown"), *gap, (61_000, "next")))
    assert cells(table(study, "trials")[0], f"{TIMES} visits") == [*times, "1"]
    assert cells(table(study, "events")[-1], "action time_ms") == ["next", times[2]]


@pytest.mark.parametrize(("more", "drawing_time"), [([timed(60_100, 60_300)], ""), ([], "100")])
def test_no_time_is_taken_across_two_devices(person, study, more, drawing_time):
    person.answer(timed(100, 200), *more, log=log((60_000, "shown"), (61_000, "next")))
    assert cells(table(study, "trials")[0], TIMES) == ["", drawing_time, "", ""]


def test_a_timeout_hands_in_what_there_is_and_rules_out_going_back(tabs):
    study = make_study(time_limit=5)
    person, ran_out = Person(study.link(), tabs).start(), log((0, "shown"), (5000, "timeout"))
    person.socket().draw(timed(100, 200))
    person.step("timeout", log=ran_out)
    assert person.step("back").status_code == 422
    person.step("timeout", log=ran_out)
    assert [cells(row, "outcome strokes_kept") for row in table(study, "trials")] == [
        ["timeout", "1"],
        ["timeout", "0"],
    ]


@pytest.mark.parametrize(
    ("feedback", "reading", "shown"), [(True, "Read as: line", ["line", "FALSE"]), (False, None, ["", ""])]
)
def test_a_symbol_is_scored_with_or_without_feedback_apart_from_what_was_shown(tabs, feedback, reading, shown):
    study = make_study(feedback=feedback, recogniser="shapes")
    Person(study.link(), tabs).start().answer(circle(100, 100), reading=reading)
    assert cells(table(study, "trials")[0], "shown_as shown_correct correct") == [*shown, "TRUE"]


def test_a_graph_is_shown_as_far_as_the_network_let_it_be_and_read_with_its_corrections(tabs):
    study = graph_study("Q - B", feedback=True)
    person = Person(study.link(), tabs).start()
    tab = person.socket()
    acks = tab.draw(*TWO_NODES)
    tab.submit(event("text", item=of_kind("node", *acks)[0]["id"], text="Q"))
    person.step("next", reading="", unanswered=acks[-1]["id"])
    (row,) = table(study, "trials")
    assert cells(row, "shown_as shown_correct read_as correct corrections") == ["A; B", "FALSE", "B - Q", "TRUE", "1"]


def test_a_graph_without_feedback_is_scored_and_not_shown(tabs):
    study = graph_study("A - B 3")
    Person(study.link(), tabs).start().answer(*TWO_NODES)
    scores = cells(table(study, "trials")[0], "shown_as nodes_correct edges_correct weights_correct matrix_correct")
    assert scores == ["", "TRUE", "TRUE", "FALSE", "FALSE"]


@pytest.mark.parametrize(
    ("read", "wrong"),
    [
        ("B -> C 2\nA -> B 1", ""),
        ("A -> B 1\nB -> C 7", "weights matrix whole"),
        ("A -> B 1\nC -> B 2", "edges weights matrix whole"),
        ("A -> B 1\nB -> X 2", "nodes matrix whole"),
        ("C -> B 2\nB -> A 1", "edges weights matrix whole"),
        ("A -> B 1\nB -> C 2\nB -> C 2", "edges weights matrix whole"),
    ],
)
def test_each_kind_of_error_is_told_apart(read, wrong):
    scored = score(prompted_graph(read), prompted_graph("A -> B 1\nB -> C 2"))._asdict()
    assert [name for name, right in scored.items() if not right] == wrong.split()


@pytest.fixture
def experiment(tabs):
    """Two participants, who take 1 s and 3 s in condition a, and 2 s and 4 s in b."""
    study = graph_study()
    study.conditions.create(name="a")
    study.conditions.create(name="b")
    add_block(study, "sus", confirmed=True)
    for seconds in ([1, 2], [4, 3]):
        person = Person(study.link(), tabs)
        person.consent()
        for each in seconds:
            person.step("next")
            person.answer(timed(0, 1000 * each))
            person.step("next", answers={f"sus_{number}": "3" for number in range(1, 11)})
    return study


def test_the_commands_write_each_table_with_a_sheet_that_explains_every_column(experiment, tmp_path):
    for name in RESULTS:
        call_command("study", "export", "shapes", "--to", name, "--out", tmp_path / name, stderr=io.StringIO())
        rows, sheet = list(csv.DictReader((tmp_path / name).open())), (tmp_path / f"{name}.datasheet.txt").read_text()
        assert [column for column in rows[0] if f"\n{column} " not in sheet] == []
        assert {row["condition"] for row in rows} == {"a", "b"}
    assert [cells(row, "place condition value") for row in rows if row["item"] == "sus_score"] == [
        [*where, "50"] for where in ("1a", "1b", "2b", "2a")
    ]


def test_the_dashboard_plots_time_and_errors_by_condition(experiment, admin_client):
    found = {each.title: [(group.name, group.mean) for group in each.groups] for each in outcomes(experiment)}
    assert found["Drawing time"] == [("a", 2), ("b", 3)]
    assert found["Errors: trials read as wrong"] == [("a", 100), ("b", 100)]
    assert "Drawing time" in admin_client.get(f"/admin/studies/drawing/study/{experiment.id}/dashboard/").text


def test_a_trial_without_a_log_or_measures_is_measured_from_its_ink(person, study):
    person.answer(timed(700, 900))
    Trial.objects.update(measures=None)
    assert cells(table(study, "trials")[0], "time_to_first_ink_ms drawing_time_ms strokes") == ["", "200", "1"]
    assert [cells(row, "action time_ms") for row in table(study, "events")] == [["stroke", "0"]]


@pytest.fixture
def large(researcher, study, monkeypatch):
    """The export page, after asking it for a table that is too large to send at once."""
    monkeypatch.setattr(downloads, "MOST_TO_MEASURE", 1)
    monkeypatch.setattr(exporting, "BATCH", 1)
    import_samples(study, [sample(writer="ada"), sample(writer="bo")])
    page = f"/admin/studies/study/{study.id}/export/"
    assert [researcher.post(page, {"format": "csv"}).url for _ in range(2)] == [f"{page}#content"] * 2
    return page


def features(researcher, study):
    response = researcher.get(f"/admin/studies/study/{study.id}/downloads/{Download.objects.get().id}/")
    return downloaded(response).read("features.csv").decode()


def test_a_large_table_is_left_to_the_worker_which_says_how_far_it_is(large, researcher, study, monkeypatch):
    assert not study.drawings.exclude(features=None).exists()
    assert "Waiting for the worker" in researcher.get(large).text
    seen, measure = [], exporting.pack_features
    monkeypatch.setattr(exporting, "pack_features", lambda ink: seen.append(researcher.get(large).text) or measure(ink))
    assert [downloads.prepare_next(), downloads.prepare_next()] == [True, False]
    assert "1 of 2 sketches" in seen[-1]
    assert len(features(researcher, study).splitlines()) == 3


def test_a_withdrawal_deletes_a_prepared_table_which_is_written_again_without_them(large, researcher, study):
    downloads.prepare_next()
    withdraw(study.participants.get(code="ada"))
    assert not DownloadPart.objects.exists()
    downloads.prepare_next()
    assert [line.split(",")[1] for line in features(researcher, study).splitlines()] == ["writer", "bo"]


def test_a_withdrawal_stops_a_table_that_is_being_written(large, study, monkeypatch):
    measure = exporting.pack_features
    monkeypatch.setattr(exporting, "pack_features", lambda ink: withdraw(study.participants.first()) or measure(ink))
    downloads.prepare_next()
    assert (Download.objects.get().state, DownloadPart.objects.count()) == ("queued", 0)
