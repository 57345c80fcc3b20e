"""Peak memory of a study's downloads at two sizes, on simulated ink: `python -m tests.benchmarks.bench_export`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

import django
import numpy as np
from django.core.management import call_command

from recognition.ink.sample import Sample

SKETCHES = 1_000
GROWTH = 10
CLASSES = 491
WRITERS = 340
MOST_GROWTH = 1.1
FORMATS = ("jsonl", "sketchml", "inkml", "csv", "arff")
RESULTS = ("trials", "events", "answers")
PARTICIPANTS = 40
REPETITIONS = 3
"""Of the example experiment's two graphs in four conditions, which makes 24 trials a participant."""
STROKES = 10


def samples():
    rng = np.random.default_rng(0)
    for number in count():
        strokes = [rng.integers(-9, 10, (12, 2)).cumsum(axis=0).astype(float) for _ in range(3)]
        yield Sample(strokes, f"class {number % CLASSES}", f"writer {number % WRITERS}")


def fill(size):
    """Every sketch gets the first one's features, as if the worker had been through."""
    from sketchsite.studies.exchange.importing import import_samples
    from sketchsite.studies.models import Study
    from sketchsite.studies.packing import pack_features

    for slug, sketches in [("small", size), ("large", size * GROWTH)]:
        study = Study.objects.create(slug=slug, title=slug)
        import_samples(study, islice(samples(), sketches))
        study.drawings.update(features=pack_features(next(samples()).strokes))


def fill_experiment(slug, participants):
    """Everyone has finished, and every trial has the same ink."""
    from django.db import transaction

    from recognition.models import Sketch, StoredEvent
    from sketchsite.studies.design.experiment import example_experiment
    from sketchsite.studies.models import Stage, Study, Trial
    from sketchsite.studies.results.measuring import measure_stored
    from sketchsite.studies.taking.enrolment import enrol, new_secret

    study = example_experiment(None)
    Study.objects.filter(id=study.id).update(slug=slug, is_example=False)
    study.blocks.update(repetitions=REPETITIONS)
    lines = [[[10 * n, point, 500 * n + 8 * point] for point in range(30)] for n in range(STROKES)]
    bodies = [json.dumps({"type": "stroke", "id": f"s{n}", "points": line}) for n, line in enumerate(lines)]
    with transaction.atomic():
        for _ in range(participants):
            ids = enrol(study.consent(), new_secret()).trials.values_list("sketch_id", flat=True)
            Sketch.objects.bulk_create(Sketch(id=id, seq=STROKES) for id in ids)
            StoredEvent.objects.bulk_create(
                StoredEvent(sketch_id=id, seq=n + 1, key=f"s{n}", type="stroke", body=body)
                for id in ids
                for n, body in enumerate(bodies)
            )
    trials = Trial.objects.filter(participant__study=study)
    trials.update(state="done", log=[{"at": 0, "what": "shown"}, {"at": 500 * STROKES, "what": "next"}])
    trials.update(measures=measure_stored(trials.first()))
    for block in study.blocks.filter(kind="questionnaire"):
        Stage.objects.filter(block=block).update(answers={item.name: 5 for item in block.questions()})


def download(slug, format):
    """In a process of its own. Linux's VmHWM, unlike ru_maxrss, does not start at the parent's."""
    from sketchsite.studies.exchange.exporting import Export
    from sketchsite.studies.exchange.tables import Results
    from sketchsite.studies.models import Study

    start = time.process_time()
    make, slug = (Results, f"{slug}-experiment") if format in RESULTS else (Export, slug)
    size = sum(map(len, make(Study.objects.get(slug=slug), format).archive()))
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    print(int(status["VmHWM"].split()[0]) / 1024, size / 2**20, time.process_time() - start)


def measured(slug, format):
    command = [sys.executable, "-m", __spec__.name, "--download", slug, format]
    return [float(value) for value in subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=SKETCHES, help="of the smaller study")
    parser.add_argument("--formats", nargs="+", choices=FORMATS + RESULTS, default=FORMATS + RESULTS)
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
        call_command("migrate", verbosity=0)
        print(f"Peak memory at the usual size and at {GROWTH} times that (bound: {MOST_GROWTH} times)")
        if set(options.formats) & set(FORMATS):
            fill(options.size)
            print(f"The usual study has {options.size:,} sketches.")
        if set(options.formats) & set(RESULTS):
            fill_experiment("small-experiment", PARTICIPANTS)
            fill_experiment("large-experiment", PARTICIPANTS * GROWTH)
            print(f"The usual experiment has {PARTICIPANTS} participants.")
        ratios = []
        with ThreadPoolExecutor(2) as pool:
            runs = [pool.map(partial(measured, slug), options.formats) for slug in ("large", "small")]
        for format, (large, size, seconds), (small, _, _) in zip(options.formats, *runs, strict=True):
            ratios.append(large / small)
            print(
                f"{format:9} {small:4.0f} MB {large:4.0f} MB  {ratios[-1]:.2f} times."
                f" The larger zip: {size:.0f} MB in {seconds:.0f} s of processor time",
                flush=True,
            )
    return "Memory grew past its bound." if max(ratios) > MOST_GROWTH else None


if __name__ == "__main__":
    sys.exit(main())
