import subprocess
import sys

import pytest

from recognition.registry import Entry, declared

NEW_FILES = {
    "recognition.graphs.algorithms": """
from recognition.graphs.algorithms.algorithm import Algorithm
def solve(trace):
    trace.step(0, "Counted.")
    return {"total": len(trace.labels)}
ALGORITHM = Algorithm("count", "Count the nodes", ["count"], solve)
""",
    "recognition.graphs.imports": """
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.network import Network
def read(content):
    return [Network("Names", content.text.split()[1:])] if content.data.startswith(b"NAMES") else None
IMPORTER = Importer("names", "a row of names", read)
""",
    "recognition.graphs.exports": """
from recognition.graphs.exports.exporter import Exporter
SIZE = Exporter("size", "Size", "Graph", "txt", "text/plain", lambda graph: b"%d nodes" % len(graph.nodes))
""",
    "recognition.ink.formats": """
import numpy as np
from recognition.ink.formats.format import InkFormat
from recognition.ink.sample import Sample
def read(stream):
    return [Sample([np.ones((2, 2))], "dot")] if stream.peek(3).startswith(b"DOT") else None
FORMAT = InkFormat("dots", "Dots", (".dots",), read_stream=read, write_record=lambda sample: b"DOT again")
""",
}
COMMANDS = """
import django
from django.core.management import call_command
django.setup()
call_command("export", "graph.txt", "--to=size", "--out=size.txt")
call_command("export", "graph.txt", "--to=run-json", "--algorithm=count", "--out=run.json")
call_command("convert", "ink", "--to=dots", "--out=again.dots")
"""


def test_one_new_file_is_a_new_algorithm_or_format_to_the_commands(tmp_path, monkeypatch, pytestconfig):
    script = ""
    for package, source in NEW_FILES.items():
        (tmp_path / package).mkdir()
        (tmp_path / package / "added.py").write_text(source)
        script += f"import {package}\n{package}.__path__.append({str(tmp_path / package)!r})\n"
    (tmp_path / "graph.txt").write_text("NAMES a b c")
    (tmp_path / "ink").mkdir()
    (tmp_path / "ink/one.dots").write_text("DOT")
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")

    subprocess.run([sys.executable, "-c", script + COMMANDS], cwd=tmp_path, check=True)

    assert (tmp_path / "size.txt").read_text() == "3 nodes"
    assert '"result": {"total": 3}' in (tmp_path / "run.json").read_text()
    assert (tmp_path / "again.dots").read_text() == "DOT again"


def test_a_name_is_declared_once(tmp_path, monkeypatch):
    (tmp_path / "twice").mkdir()
    for name in ("a", "b"):
        (tmp_path / f"twice/{name}.py").write_text("from recognition.registry import Entry\nONE = Entry('x', 'X')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ValueError, match=r"twice\.b declares a second Entry called 'x'"):
        declared("twice", Entry)
