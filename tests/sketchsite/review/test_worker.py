import time
from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone

from recognition.ink.sample import Sample
from recognition.trained.models import Recogniser, Version
from sketchsite.review.learning import jobs, worker
from sketchsite.review.models import Job
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from sketchsite.studies.taking.withdrawal import withdraw
from tests.sketchsite.review.shapes import SHAPES, samples, url


def drain():
    while worker.work():
        pass


def states():
    return list(Job.objects.filter(kind="train").order_by("id").values_list("state", flat=True))


def writers(report):
    return {each.code for each in report.participants.all()}


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something once, when a training job has only the storing of its model left."""

    def meanwhile(action):
        def pack(model):
            monkeypatch.setattr(jobs, "pack", real)
            action()
            return real(model)

        real = jobs.pack
        monkeypatch.setattr(jobs, "pack", pack)

    return meanwhile


def raiser(error):
    def action():
        raise error

    return action


def test_new_sketches_get_features_and_predictions(study):
    import_samples(study, [Sample([np.array(SHAPES["ring"][0])], None, "w9")])
    drain()
    assert not study.drawings.filter(features=None).exists()
    assert set(study.drawings.values_list("label", "prediction")) == {*((name, name) for name in SHAPES), ("", "ring")}


def test_sketches_that_cannot_be_predicted_are_not_tried_for_ever(study):
    dots = [np.zeros((1, 2))]
    import_samples(study, [Sample(dots, "lone", "w1"), Sample(dots * 2001, "ring", "w1")])
    drain()
    assert study.drawings.filter(stage="untested").count() == 2


def test_ranking_rests_between_runs(study):
    drain()
    import_samples(study, samples(["w4"]))
    Job.objects.update(finished=timezone.now() + timedelta(hours=1))
    drain()
    assert study.drawings.filter(stage="").count() == 6
    Job.objects.update(started=timezone.now() - timedelta(hours=1), finished=timezone.now() - timedelta(hours=1))
    drain()
    assert (study.drawings.filter(stage="").count(), Job.objects.count()) == (0, 1)


def test_workers_never_share_a_job_or_a_study(study):
    other = Study.objects.create(slug="other")
    first, _, third = (
        Job.objects.enqueue(*job) for job in [(study.id, "train"), (study.id, "rank"), (other.id, "rank")]
    )
    assert [Job.objects.claim() for _ in range(3)] == [first, third, None]


def test_an_error_leaves_a_failed_job_that_can_be_retried(owner, study, meanwhile):
    meanwhile(raiser(MemoryError()))
    owner.post(url("train", study))
    drain()
    assert "MemoryError" in owner.get(url("training", study)).text
    owner.post(url("retry", study, Job.objects.get().id))
    drain()
    assert (states(), Version.objects.count()) == (["failed", "done"], 1)


def test_a_killed_worker_leaves_a_failed_job(owner, study):
    Job.objects.enqueue(study.id, "train")
    job = Job.objects.claim()
    Job.objects.update(heartbeat=timezone.now() - timedelta(minutes=2))
    assert "Retry" in owner.get(url("training", study)).text
    worker.run(job)  # as if it had only been asleep
    assert (states(), Version.objects.count()) == (["failed"], 0)


def test_a_long_step_keeps_its_job_alive(transactional_db, study, meanwhile, monkeypatch):
    def wait_for_a_beat():
        last, deadline = Job.objects.get().heartbeat, time.monotonic() + 60
        while Job.objects.get().heartbeat == last:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    monkeypatch.setattr(worker, "HEARTBEAT_SECONDS", 0.05)
    meanwhile(wait_for_a_beat)
    Job.objects.enqueue(study.id, "train")
    worker.work()
    assert states() == ["done"]


def test_a_worker_that_is_told_to_stop_hands_its_job_back(study, meanwhile):
    meanwhile(raiser(KeyboardInterrupt()))
    Job.objects.enqueue(study.id, "train")
    with pytest.raises(KeyboardInterrupt):
        worker.work()
    assert states() == ["queued"]


def test_withdrawal_deletes_only_the_models_that_learnt_from_them(study, train):
    early = train()
    import_samples(study, samples(["late"]))
    train(), train()
    withdraw(study.participants.get(code="late"))
    assert list(Version.objects.all()) == [early.version]
    assert states() == ["done", "done", "done", "queued"]


@pytest.mark.parametrize("active", [True, False])
def test_the_retrained_version_is_active_if_the_deleted_one_was(study, train, active):
    version = train().version
    if active:
        version.activate()
    withdraw(study.participants.get(code="w1"))
    drain()
    report = study.reports.get()
    assert (report.version.number, report.version.active, writers(report)) == (2, active, {"w2", "w3"})


def test_withdrawal_during_training_stores_no_model_of_theirs(study, meanwhile):
    meanwhile(lambda: withdraw(study.participants.get(code="w1")))
    Job.objects.enqueue(study.id, "train")
    worker.work()
    assert not Version.objects.exists()
    drain()
    assert (states(), writers(study.reports.get())) == (["stopped", "done"], {"w2", "w3"})


def test_a_withdrawal_that_missed_the_running_job_is_caught_at_the_end(study, meanwhile):
    def withdraw_unseen():
        Job.objects.update(state="queued")
        withdraw(study.participants.get(code="w1"))
        Job.objects.update(state="running")

    meanwhile(withdraw_unseen)
    Job.objects.enqueue(study.id, "train")
    worker.work()
    assert (states(), Version.objects.count()) == (["stopped", "queued"], 0)


def test_deleting_a_study_deletes_its_recogniser_and_queues_nothing(study, train):
    train().version.activate()
    study.delete()
    assert (Recogniser.objects.count(), Version.objects.count(), Job.objects.count()) == (0, 0, 0)
