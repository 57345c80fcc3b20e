"""Accuracy of the symbol methods on ../shared: `python -m tests.benchmarks.accuracy_symbols [PART...]`."""

import resource
import sys
import time
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from recognition.ink.files import read_samples
from recognition.symbols.dataset import Dataset
from recognition.symbols.forest.templates import Templates
from recognition.symbols.measuring.evaluation import outcomes, outcomes_by_stage, score_table, scores
from recognition.symbols.methods import train
from recognition.symbols.stages.cascade import Cascade
from tests.shared import SHARED

SETS = SHARED / "ink" / "symbols"
BOUNDS = {"omniglot491": 0.955, "omniglot491, one example": 0.8, "nicicon": 0.985, "mmg": 0.995, "dollar1": 0.985}
LEAST_TOP3 = 0.994
MAX_CALIBRATION_ERROR = 0.03


def read(name):
    return list(read_samples([SETS / f"{name}.jsonl.gz"]))


def fitted(samples):
    return train(Dataset.of(samples))


def scored(model, samples):
    return scores(outcomes(model.recognize, model.labels, samples))


def first_examples(samples):
    return list({sample.label: sample for sample in reversed(samples)}.values())


def scrambled(samples):
    """With strokes in a random order, and each reversed or not at random."""
    random = np.random.default_rng(0)
    for sample in samples:
        order = random.permutation(len(sample.strokes))
        yield replace(sample, strokes=[sample.strokes[index][:: random.choice((1, -1))] for index in order])


def default():
    rows = {}
    for name in ("omniglot491", "nicicon", "mmg", "dollar1"):
        learn, test = read(f"{name}-train"), read(f"{name}-test")
        model = fitted(learn)
        rows[name] = scored(model, test)
        if name == "omniglot491":
            rows[f"{name}, strokes scrambled"] = scored(model, scrambled(test))
            rows[f"{name}, one example"] = scored(fitted(first_examples(learn)), test)
    for name in ("sign", "hhreco"):
        data = Dataset.of(read(name))
        learn, held = data.folds(2).splits[0]
        rows[f"{name}, half held out"] = scored(train(data.subset(learn)), data.samples(held))
    print(score_table(rows))
    missed = [name for name, least in BOUNDS.items() if rows[name].top1 < least]
    missed += [f"{name} (ECE)" for name in BOUNDS if rows[name].calibration_error > MAX_CALIBRATION_ERROR]
    return missed + ["omniglot491 (top3)"] * (rows["omniglot491"].top3 < LEAST_TOP3)


def unknown():
    learn, test = read("nicicon-train"), read("nicicon-test")
    whole, large = fitted(learn), fitted(read("omniglot491-train"))
    half = set(whole.labels[::2])
    cases = {
        "nicicon model, Omniglot ink": (whole, read("omniglot491-test")[::4]),
        "omniglot491 model, nicicon ink": (large, test[::4]),
        "model of 7 nicicon classes, the other 7": (fitted(each for each in learn if each.label in half), test[::2]),
    }
    for name, (model, samples) in cases.items():
        found = scored(model, samples)
        print(f"{name}: {found.strangers_unknown:.1%} of {found.strangers:,} unknown")
    return []


def second_stage():
    """Whether templates would help the default. That is a choice of setting, so it is made on the training file."""
    data = Dataset.of(read("omniglot491-train"))
    learn, held = data.folds(3).splits[0]
    first, tune, test = train(data.subset(learn)), data.subset(held[::2]), data.subset(held[1::2])
    cascade = Cascade.of(first, Templates.of(data.subset(learn)).calibrated(first, tune))
    samples = list(test.samples(range(len(test.inks))))
    print(score_table({"default": scored(first, samples), "default, then templates": scored(cascade, samples)}))
    return []


def forest():
    start = time.process_time()
    model = train(Dataset.of(read("omniglot491-train")), "forest")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{len(model.first.columns)} features; {time.process_time() - start:.0f} s and at most {peak:.0f} MB")
    found = outcomes_by_stage(model, Dataset.of(read("omniglot491-test")))
    print(score_table({stage: scores(some) for stage, some in found.items()}))
    return []


def main(names):
    if not SETS.is_dir():
        return print("Skipped: ../shared is absent.")
    parts, missed = {part.__name__: part for part in (forest, default, unknown, second_stage)}, []
    with threadpool_limits(1):
        for name in names or parts:
            print(f"\n{name}", flush=True)
            missed += parts[name]()
    return f"Missed: {', '.join(missed)}" if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
