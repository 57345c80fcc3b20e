import shutil

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from tests.browser import ink
from tests.browser.profiles import Profiles
from tests.browser.tablet import INSECURE_HOST, PATIENCE_MS, TRIANGLE, Tablet
from tests.classes import accounts

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]

expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: Playwright keeps an event loop running, in which Django and asyncio tests cannot work.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        # The shell has no windows or toolbars to build, and opens a page in a third of the time.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=FLAGS)


@pytest.fixture(scope="package")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture
def visit(profiles, monkeypatch):
    """Opens an address in a browser profile of its own. A script error or a breach of the security policy fails."""
    profiles.faults.clear()
    profiles.watch(monkeypatch)
    yield lambda url, script=None, **settings: Tablet(profiles.new_page(url, script, settings), url)
    profiles.take_back()
    assert not profiles.faults


@pytest.fixture(scope="package")
def spare_accounts(daphne):
    return accounts(daphne, at_once=40)


@pytest.fixture
def account(spare_accounts):
    """A teacher's name that no other test has used, since an account remembers its options."""
    return next(spare_accounts)


@pytest.fixture
def tablet(visit, daphne):
    """A blank board."""
    return visit(daphne.url).saved()


@pytest.fixture
def triangle(tablet):
    tablet.preload(ink.triangle()).shows_matrix(TRIANGLE)
    return tablet


@pytest.fixture(autouse=True)
def act_on_loaded_pages(monkeypatch):
    """Playwright presses a button as soon as it shows, which can be before the page's modules have run."""

    def once_loaded(action):
        def act(locator, *arguments, **options):
            locator.page.wait_for_load_state()
            return action(locator, *arguments, **options)

        return act

    for name in ("click", "fill", "check", "select_option", "set_input_files"):
        monkeypatch.setattr(Locator, name, once_loaded(getattr(Locator, name)))
