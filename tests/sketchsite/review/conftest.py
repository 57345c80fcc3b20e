import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from sketchsite.review.learning import heldout
from sketchsite.review.learning.worker import work
from sketchsite.review.models import Job
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from tests.sketchsite.review.shapes import samples


@pytest.fixture(autouse=True)
def few_fits(monkeypatch):
    """Every fold is a fit, and fits are most of these tests' time."""
    monkeypatch.setattr(heldout, "MAX_OWN_WRITERS", 0)


@pytest.fixture
def staff(db):
    """Makes a member of a group, and gives their signed-in client."""

    def staff(name, group):
        client = Client()
        client.user = User.objects.create_user(name, is_staff=True)
        client.user.groups.add(Group.objects.get(name=group))
        client.force_login(client.user)
        return client

    return staff


@pytest.fixture
def owner(staff):
    return staff("owner", "Researchers")


@pytest.fixture
def study(owner):
    """Three writers have each drawn a ring, a cross and a zigzag twice."""
    study = Study.objects.create(slug="marks", title="Marks", owner=owner.user)
    import_samples(study, samples())
    return study


@pytest.fixture
def reviewer(staff, study):
    client = staff("reviewer", "Reviewers")
    study.reviewers.add(client.user)
    return client


@pytest.fixture
def drawing(study):
    return study.drawings.filter(label="ring").earliest("id")


@pytest.fixture
def train(study):
    """Trains a version, and gives its report."""

    def train(method="default"):
        Job.objects.enqueue(study.id, Job.Kind.TRAIN, method)
        work()
        return study.reports.latest("id")

    return train
