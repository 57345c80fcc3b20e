"""Speed and memory of the default symbol method: `python -m tests.benchmarks.bench_symbols`. Needs ../shared."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import dollarpy

from recognition.ink.files import read_samples
from recognition.symbols.dataset import Dataset
from recognition.symbols.prototypes.training import fit_prototypes
from recognition.symbols.store import load_model, save_model
from tests.daphne import MANAGE
from tests.shared import SHARED

SETS = SHARED / "ink" / "symbols"
LEAST_SPEED_UP = 300
DOLLAR_SKETCHES, FULL_DOLLAR_SKETCHES = 6, 30
OURS_BETWEEN = 20  # sketches between two of dollarpy's, so that both meet the same load


def read(name):
    return list(read_samples([SETS / f"{name}.jsonl.gz"]))


def bench_training(name, out):
    """The whole command in a process of its own, reading included."""
    command = [*MANAGE, "train", "-v0", "--out", out, SETS / f"{name}.jsonl.gz"]
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Training on {name} failed.")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    seconds, size = usage.ru_utime + usage.ru_stime, out.stat().st_size / 1e6
    print(f"train {name}: {seconds:.1f} s of processor time, {peak:.0f} MB at most, model {size:.1f} MB", flush=True)


def timed(job, *arguments):
    start = time.process_time()
    return job(*arguments), time.process_time() - start


def dollar_points(sample):
    return [dollarpy.Point(x, y, number) for number, part in enumerate(sample.strokes) for x, y in part[:, :2].tolist()]


def bench_against_dollarpy(model, test, sketches):
    firsts = {sample.label: sample for sample in reversed(read("omniglot491-train"))}
    dollar = dollarpy.Recognizer([dollarpy.Template(label, dollar_points(each)) for label, each in firsts.items()])
    one_shot = fit_prototypes(Dataset.of(firsts.values()))
    chosen = test[:: len(test) // (sketches * OURS_BETWEEN)][: sketches * OURS_BETWEEN]
    ours, theirs = [], []
    for index, sample in enumerate(chosen):
        answer, seconds = timed(model.recognize, sample.strokes)
        ours.append((answer.candidates[0].label == sample.label, seconds))
        if index % OURS_BETWEEN == 0:
            (label, _), seconds = timed(dollar.recognize, dollar_points(sample))
            theirs.append((label == sample.label, seconds))
    means = []
    for name, results in (("default", ours), ("dollarpy, one template a class", theirs)):
        right, seconds = map(sum, zip(*results, strict=True))
        means.append(seconds / len(results))
        print(f"{name}: {1000 * means[-1]:.2f} ms a sketch, {right} of {len(results)} right")
    right = sum(one_shot.recognize(each.strokes).candidates[0].label == each.label for each in chosen[::OURS_BETWEEN])
    print(f"default with dollarpy's templates and sketches: {right} of {len(theirs)} right")
    print(f"default is {means[1] / means[0]:.0f} times as fast (at least {LEAST_SPEED_UP} wanted)")
    return means[1] / means[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="also train on detexify, and give dollarpy more sketches")
    full = parser.parse_args().full
    if not SETS.is_dir():
        return print("Skipped: ../shared is absent.")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "model.npz"
        if full:
            bench_training("detexify", path)
        bench_training("omniglot491-train", path)
        model, loading = timed(load_model, path)
        test = read("omniglot491-test")
        speed_up = bench_against_dollarpy(model, test, FULL_DOLLAR_SKETCHES if full else DOLLAR_SKETCHES)
        taught, teaching = timed(model.taught, test[0].strokes, "a new class")
        _, saving = timed(save_model, taught, path)
    print(f"at 491 classes: load {1000 * loading:.0f} ms, teach {1000 * teaching:.0f} ms, save {1000 * saving:.0f} ms")
    return int(speed_up < LEAST_SPEED_UP)


if __name__ == "__main__":
    sys.exit(main())
