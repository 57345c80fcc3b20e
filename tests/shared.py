"""Real ink beside the checkout, for tests that skip without it."""

import gzip
import json
import runpy
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def drawings(name, first=None):
    """The samples of a set of graphs, with their truth. The large sets take a second to parse whole."""
    with gzip.open(SHARED / "ink" / "graphs" / f"{name}.jsonl.gz") as lines:
        return [json.loads(line) for line in islice(lines, first)]


@cache
def scorer():
    """The functions of the shared scorer, by name."""
    return runpy.run_path(str(SHARED / "score.py"))
