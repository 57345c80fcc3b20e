"""Peak memory of a study's download at two sizes, on simulated ink: `python -m tests.benchmarks.bench_export`."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path

import django
import numpy as np

from recognition.ink.sample import Sample

SKETCHES = 1_000
GROWTH = 10
CLASSES = 491
WRITERS = 340
MOST_GROWTH = 1.1
FORMATS = ("jsonl", "sketchml", "inkml", "csv", "arff")


def samples():
    rng = np.random.default_rng(0)
    for number in count():
        strokes = [rng.integers(-9, 10, (12, 2)).cumsum(axis=0).astype(float) for _ in range(3)]
        yield Sample(strokes, f"class {number % CLASSES}", f"writer {number % WRITERS}")


def fill(size):
    """Every sketch gets the first one's features, as if the worker had been through."""
    from django.core.management import call_command

    from sketchsite.studies.exchange.importing import import_samples
    from sketchsite.studies.models import Study
    from sketchsite.studies.packing import pack_features

    call_command("migrate", verbosity=0)
    for slug, sketches in [("small", size), ("large", size * GROWTH)]:
        study = Study.objects.create(slug=slug, title=slug)
        import_samples(study, islice(samples(), sketches))
        study.drawings.update(features=pack_features(next(samples()).strokes))


def download(slug, format):
    """In a process of its own. Linux's VmHWM, unlike ru_maxrss, does not start at the parent's."""
    from sketchsite.studies.exchange.exporting import Export
    from sketchsite.studies.models import Study

    start = time.process_time()
    size = sum(map(len, Export(Study.objects.get(slug=slug), format).archive()))
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    print(int(status["VmHWM"].split()[0]) / 1024, size / 2**20, time.process_time() - start)


def measured(slug, format):
    command = [sys.executable, "-m", __spec__.name, "--download", slug, format]
    return [float(value) for value in subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=SKETCHES, help="of the smaller study")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    parser.add_argument("--download", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "sketchsite.settings"
    if options.download:
        django.setup()
        return download(*options.download)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKETCHSITE_DATA"] = folder
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        django.setup()
        fill(options.size)
        print(f"Peak memory at {options.size:,} and {options.size * GROWTH:,} sketches (bound: {MOST_GROWTH} times)")
        ratios = []
        for format in options.formats:
            (small, _, _), (large, size, seconds) = measured("small", format), measured("large", format)
            ratios.append(large / small)
            print(
                f"{format:9} {small:4.0f} MB {large:4.0f} MB  {ratios[-1]:.2f} times."
                f" The larger zip: {size:.0f} MB in {seconds:.0f} s of processor time",
                flush=True,
            )
    return "Memory grew past its bound." if max(ratios) > MOST_GROWTH else None


if __name__ == "__main__":
    sys.exit(main())
