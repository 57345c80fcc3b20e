"""The admin panel's lists with omniglot491 and with ten times as much, and drawing while a recogniser trains."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.benchmarks.bench_board import Board, graphs
from tests.benchmarks.review_site import imported, omniglot, run_job, set_up
from tests.benchmarks.sockets.measuring import round_trip
from tests.client import stroke
from tests.daphne import Daphne
from tests.shared import SHARED

ROUNDS = 5
BOUND = 3
PAUSE_SECONDS = 0.03
TRAINING_BOUND = 2


def pages(study):
    gallery = f"/admin/studies/drawing/?study={study.id}"
    drawing = study.drawings.earliest("id")
    cell = f"report={study.reports.get().id}&truth={drawing.label}&answer={drawing.label}"
    return {
        "gallery, all studies": "/admin/studies/drawing/",
        "gallery, one study": gallery,
        "  its last full page": f"{gallery}&p={study.drawings.count() // 60}",
        "  not reviewed": f"{gallery}&status=pending",
        "  one participant": f"{gallery}&participant={drawing.participant.code}",
        "  one class": f"{gallery}&label={drawing.label}",
        "  low confidence": f"{gallery}&confidence=low",
        "  prediction differs": f"{gallery}&differs=on",
        "  symbols": f"{gallery}&kind=symbol",
        "  graphs (none)": f"{gallery}&kind=graph",
        "  a confusion cell": f"{gallery}&{cell}",
        "history": "/admin/review/change/",
        "studies": "/admin/studies/study/",
        "participants": "/admin/studies/participant/",
        "the queue's next sketch": reverse("admin:review_queue_next", args=[study.id]),
        "one sketch": f"/admin/studies/drawing/{drawing.id}/change/",
        "dashboard": reverse("admin:review_dashboard", args=[study.id]),
        "training": reverse("admin:review_training", args=[study.id]),
    }


def measure(client, address):
    """Queries, and the median processor time in milliseconds."""
    client.get(address)
    times = []
    for _ in range(ROUNDS):
        with CaptureQueriesContext(connection) as queries:
            start = time.process_time()
            response = client.get(address)
            times.append(time.process_time() - start)
        assert response.status_code == 200, address
    return len(queries), 1000 * np.median(times)


def copy_rows(model, last, **changed):
    """Inserts a copy of each row up to the id `last`, with the given columns set by SQL."""
    columns = [field.column for field in model._meta.concrete_fields if not field.generated]
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    names, table = ", ".join(f'"{column}"' for column in columns), model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE id <= {last}")


@transaction.atomic
def multiply(times):
    """Copies the participants, their sketches and the history."""
    from sketchsite.review.models import Change
    from sketchsite.studies.models import Drawing, Participant

    people, drawings, changes = (model.objects.latest("id").id for model in (Participant, Drawing, Change))
    for copy in range(1, times):
        person, drawing = f"+ {copy * people}", f"+ {copy * drawings}"
        copy_rows(Participant, people, id=f"id {person}", code=f"code || '-{copy}'", key="lower(hex(randomblob(16)))")
        copy_rows(
            Drawing, drawings, id=f"id {drawing}", participant_id=f"participant_id {person}", digest=f"id {drawing}"
        )
        copy_rows(Change, changes, id="NULL", drawing_id=f"drawing_id {drawing}")


def report_lists(study, times):
    from django.contrib.auth.models import Group, User

    from sketchsite.review.verdicts.deciding import decide_all
    from sketchsite.studies.packing import pack_features

    study.owner = User.objects.create_user("researcher", is_staff=True)
    study.owner.groups.add(Group.objects.get(name="Researchers"))
    study.save()
    client = Client(HTTP_HOST="localhost")
    client.force_login(study.owner)
    # One sketch's values stand in for all, so that rows have their real size.
    study.drawings.update(features=pack_features(study.drawings.earliest("id").strokes()))
    decide_all(study.drawings.filter(id__lte=study.drawings.count() // 2), "accept", "", study.owner)

    sizes, figures = [], []
    for factor in (1, times):
        multiply(factor)
        sizes.append(study.drawings.count())
        figures.append({name: measure(client, address) for name, address in pages(study).items()})
    print(f"{'':26}{'queries':>16}{'CPU ms':>18}\n{'sketches':26}" + 2 * f"{sizes[0]:9,}{sizes[1]:8,}" + "   ratio")
    within = True
    for name, (few, quick) in figures[0].items():
        many, slow = figures[1][name]
        print(f"{name:26}{few:9}{many:8}{quick:9.1f}{slow:8.1f}{slow / quick:8.2f}")
        within &= many == few and slow <= BOUND * quick
    return within


def draw(server, ink, pause):
    with Board(server).opened() as socket:
        return [round_trip(socket, {"type": "event", "event": stroke(points)}, pause) for points in ink]


def report_drawing(study, folder):
    from sketchsite.review.models import Job

    ink = graphs()[10]
    study.drawings.update(features=b"")  # leaves the worker idle
    with Daphne(folder, worker=True) as server:
        draw(server, ink, 0)
        idle = [ms for _ in range(2) for ms in draw(server, ink, PAUSE_SECONDS)]
        job, busy = Job.objects.enqueue(study.id, "train"), []
        while study.jobs.unfinished().exists():
            busy += draw(server, ink, PAUSE_SECONDS)
    job.refresh_from_db()
    assert job.state == Job.State.DONE, job.message
    report = study.reports.get()
    print(
        f"Training on {report.sketches:,} sketches took {(job.finished - job.started).total_seconds():.0f} s:", end=" "
    )
    print(f"top-1 {report.top1:.1%} and top-3 {report.top3:.1%} with writers separated.")
    print("Pen-up to interpretation, ms   median    95th   worst")
    for name, timings in {"worker idle": idle, "while training": busy}.items():
        print(f"  {name:26}" + "".join(f"{value:8.1f}" for value in np.percentile(timings, [50, 95, 100])))
    return np.percentile(busy, 95) <= TRAINING_BOUND * np.percentile(idle, 95)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sketches", type=int, default=1_500, help="take the first so many of 8,887 (%(default)s)")
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "data").mkdir()
        set_up(Path(folder) / "data")
        study = imported(omniglot("train", "test")[: options.sketches])
        run_job(study, "rank")
        within = [report_drawing(study, folder), report_lists(study, options.times)]
    if not all(within):
        sys.exit("A bound is missed.")


if __name__ == "__main__":
    main()
