"""The manual's links lead somewhere, and the examples in it and in docstrings run."""

import doctest
import re
import shutil
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from recognition.ink.files import write_samples
from recognition.ink.sample import Sample

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md"))
}
CODE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
EXAMPLES = {
    f"{page}:{text.count(chr(10), 0, block.start()) + 1}": block[2]
    for page, text in PAGES.items()
    for block in CODE.finditer(text)
    if block[1] == "python"
}
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("recognition", "sketchsite")
    for path in sorted((ROOT / package).rglob("*.py"))
    if b">>> " in path.read_bytes()
]
SITE = "127.0.0.1:8000"
RING = 30 * np.column_stack((np.cos(turn := np.linspace(0, 6.3, 40)), np.sin(turn)))
LINE = np.linspace((30, 0), (170, 0), 20)


def links(page):
    """The file and the heading of each link within the project."""
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", CODE.sub("", PAGES[page])):
        yield ((ROOT / page).parent / path if path else ROOT / page).resolve(), heading


def anchors(path):
    headings = re.findall(r"^#+ (.*)", CODE.sub("", path.read_text("utf-8")), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_its_heading(page):
    assert [(path, to) for path, to in links(page) if not path.exists() or (to and to not in anchors(path))] == []


def test_every_page_and_picture_is_linked_from_another():
    linked = {path for page in PAGES for path, _ in links(page) if path != (ROOT / page).resolve()}
    assert {path.resolve() for path in ROOT.glob("docs/*/*")} - linked == set()


@pytest.fixture
def files(tmp_path, monkeypatch):
    """What the examples take a reader to have."""
    monkeypatch.chdir(tmp_path)
    samples = [
        Sample([ink * (1, 1 + writer / 10)], label, str(writer))
        for label, ink in (("ring", RING), ("line", LINE))
        for writer in range(3)
    ]
    for format, path in (("inkml", "sketches"), ("jsonl", "study.zip"), ("sketchml", "sketch.xml")):
        write_samples(samples, format, path)
    write_samples([Sample([RING, np.add(RING, (200, 0)), LINE])], "inkml", "drawing.inkml")
    shutil.copy(ROOT / "recognition/shapes/examples/houses.xml", tmp_path)


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("place", [place for place, code in EXAMPLES.items() if SITE not in code])
def test_an_example_runs(place):
    exec(compile(EXAMPLES[place], place, "exec"), {"strokes": [RING], "sketches": [[RING], [LINE]]})


@pytest.mark.parametrize("place", [place for place, code in EXAMPLES.items() if SITE in code])
def test_an_example_that_talks_to_the_site_runs(place, daphne, capsys):
    exec(compile(EXAMPLES[place].replace(SITE, f"127.0.0.1:{daphne.port}"), place, "exec"), {})
    assert '"type":"error"' not in capsys.readouterr().out


@pytest.mark.parametrize("module", MODULES)
def test_the_examples_in_docstrings_hold(module):
    failed, attempted = doctest.testmod(import_module(module), optionflags=doctest.NORMALIZE_WHITESPACE)
    assert attempted
    assert not failed
