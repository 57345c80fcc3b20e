"""Cost of reading, and of PSA against ICP, on simulated ink: `python -m tests.benchmarks.bench_handwriting`."""

import time
import timeit
from functools import partial

import numpy as np

from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace
from recognition.handwriting.asker.matching import icp, psa
from recognition.handwriting.reader import MAX_STROKES, Reader, _slot
from recognition.ink.sample import Sample
from tests.recognition.handwriting.pen import curve, write

LABELS = 200
PROTOTYPES = 20
POINTS = (32, 64, 128, 256, 512)


def milliseconds(job, number):
    return 1000 * min(timeit.repeat(job, timer=time.process_time, number=number, repeat=5)) / number


def read_afresh(reader, ink, alphabet):
    _slot.cache_clear()
    reader.read(ink, alphabet)


def bench_reading():
    rng = np.random.default_rng(0)
    tangle = [curve(*rng.random((4, 2))) for _ in range(50)]
    plain, personal = Reader(), Reader([Sample(write(digit), digit) for digit in "0123456789" * 30])
    jobs = {
        "one digit": (plain, write("3"), "digits"),
        "one digit, 300 personal samples": (personal, write("3"), "digits"),
        "number 23": (plain, write("23"), "number"),
        "number 47, four strokes": (plain, write("47"), "number"),
        "number of ten digits": (plain, write("1234567890"), "number"),
        f"tangle of {MAX_STROKES} strokes": (plain, tangle[:MAX_STROKES], "number"),
        "tangle of 50 strokes": (plain, tangle, "number"),
    }
    costs = {
        name: milliseconds(partial(read_afresh, reader, ink, alphabet), 10)
        for name, (reader, ink, alphabet) in jobs.items()
    }
    for name, cost in costs.items():
        print(f"{name:34}{cost:7.2f} ms{cost / costs['one digit']:7.1f} x")


def bench_page():
    numbers = [write(str(number)) for number in range(1, LABELS + 1)]
    inks = {
        str(i): tuple(Trace(f"{i}.{j}", j, stroke) for j, stroke in enumerate(ink)) for i, ink in enumerate(numbers)
    }
    texts = Texts(Reader())
    jobs = {"edge labels": partial(texts.edge_labels, inks, False), "names": partial(texts.labels, inks, set())}
    for name, job in jobs.items():
        print(f"{f'{LABELS} unchanged {name}':34}{milliseconds(job, 10):7.2f} ms")


def bench_matching():
    rng = np.random.default_rng(0)
    pairs = [(rng.random((count, 2)), rng.random((PROTOTYPES, count, 2))) for count in POINTS]
    print(f"ms to match {PROTOTYPES} prototypes; points:", *POINTS)
    for distance, number in ((psa, 50), (icp, 2)):
        costs = [milliseconds(partial(distance, *pair), number) for pair in pairs]
        power = np.polyfit(np.log(POINTS), np.log(costs), 1)[0]
        print(f"{distance.__name__:5}", *(f"{cost:8.3f}" for cost in costs), f"  grows as points^{power:.1f}")


if __name__ == "__main__":
    bench_reading()
    bench_page()
    bench_matching()
