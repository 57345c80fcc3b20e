import gc
import os

import psycopg
import pytest
from django.db import connection
from hypothesis import settings

from recognition.live.engine.parent import engine
from tests.daphne import QuickDaphne
from tests.services import Cluster, installed

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def engine_in_this_process(monkeypatch):
    """A test that runs `serve` here must not leave the later ones its recogniser's child."""
    monkeypatch.setattr(engine, "_child", None)


@pytest.fixture(scope="session")
def daphne(tmp_path_factory):
    """One real server for all the tests that leave it running. It began with no data folder."""
    with QuickDaphne(tmp_path_factory.mktemp("daphne"), fresh=True) as server:
        yield server


@pytest.fixture
def own_daphne(tmp_path):
    """A real server with an empty database, which the test may kill and restart."""
    with QuickDaphne(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """Two real servers, cluster[0] and cluster[1], on one PostgreSQL and one Redis. Leave all four running."""
    if not installed() and not os.environ.get("CI"):
        pytest.skip("PostgreSQL and Redis are not installed: .ci/install postgres redis-server")
    with Cluster(tmp_path_factory.mktemp("cluster")) as servers:
        yield servers


@pytest.fixture
def tabs(transactional_db):
    from tests.tabs import Tabs  # loads the whole site, which most tests do without

    opener = Tabs()
    yield opener
    opener.close()


@pytest.fixture
def config(client, db):
    """The page config of a blank board that belongs to `client`."""
    return client.get("/").context["config"]


@pytest.fixture
def tab(tabs, client, config):
    """The owner's socket on that board."""
    return tabs.open(client, config)


def pytest_collection_finish():
    gc.freeze()  # Else every full collection walks all the modules and the tests.
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
        is_fault = (
            item.path.parent.name == "faults" or item.get_closest_marker("faults") or "cluster" in item.fixturenames
        )
        if is_fault:
            item.add_marker("faults")
        if item.path.parent.name == "engines":
            item.add_marker("engines")
        if is_fault or {"daphne", "own_daphne", "browser", "window"} & set(item.fixturenames):
            item.add_marker("server")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """PostgreSQL drops the test database only once the sockets' worker threads have let go of it."""
    yield
    if connection.vendor == "postgresql":
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        connection.close_pool()
        with psycopg.connect(os.environ["DATABASE_URL"], dbname=connection.settings_dict["NAME"]) as database:
            database.execute(f"SELECT pg_terminate_backend(pid) {others}")


def pytest_make_parametrize_id(val, argname):
    """Workers must agree on every test's name, and an archive's bytes hold the time at which it was made."""
    return argname if isinstance(val, bytes) else None
