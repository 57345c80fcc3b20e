"""Firefox and WebKit, which is Safari's engine, as Debian builds them. Playwright drives only builds of its own."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver

from tests.daphne import ROOT, Daphne
from tests.engines.window import Window


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}{ROOT / '.venv/gecko/bin'}")
    if not found:
        pytest.skip(f"{name} is not installed: make test-engines")
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def webkit():
    """It has no headless mode, and so gets a screen of its own."""
    driver_path, command = (
        program("WebKitWebDriver"),
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"],
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            with webdriver.WebKitGTK(
                webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver_path, env=env)
            ) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="package", params=[firefox, webkit])
def engine(request):
    yield from request.param()


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """Neither driver can take a page offline, so the tests stop this server, and start it again."""
    with Daphne(tmp_path_factory.mktemp("engines")) as server:
        yield server


@pytest.fixture
def window(engine, site):
    """A blank board."""
    if site.process.poll() is not None:
        site.start()
    engine.set_window_size(1280, 920)
    return Window(engine).visit(site.url).says("Saved")
