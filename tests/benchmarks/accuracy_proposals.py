"""How many groups a study's recogniser proposes exactly, on pages composed of real symbols by writers new to it."""

import time

import numpy as np

from recognition.ink.files import read_samples
from recognition.ink.geometry import bounds
from recognition.symbols.dataset import Dataset
from recognition.symbols.methods import train
from recognition.verdicts import of_model
from sketchsite.review.reading.proposing import symbol_groups
from tests.shared import SHARED

PAGES, ON_A_PAGE, IN_A_ROW = 20, 9, 3
TAUGHT = 300
GAPS = (0.25, 1.0)
"""Between neighbours, in symbol sizes."""


def composed(samples, gap):
    """The ink of a page, and each symbol's label and strokes."""
    ink, groups = [], set()
    for place, sample in enumerate(samples):
        low, high = bounds(sample.strokes).reshape(2, 2)
        corner = np.multiply(divmod(place, IN_A_ROW)[::-1], 1 + gap)
        groups.add((sample.label, tuple(range(len(ink), len(ink) + len(sample.strokes)))))
        ink += [100 * ((stroke[:, :2] - low) / (high - low).max() + corner) for stroke in sample.strokes]
    return ink, groups


def main():
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    chance = np.random.default_rng(0)
    taught, tested = (
        list(read_samples([SHARED / "ink" / "symbols" / f"nicicon-{part}.jsonl.gz"])) for part in ("train", "test")
    )
    assert not {each.writer for each in taught} & {each.writer for each in tested}
    model = train(Dataset.of(chance.choice(taught, TAUGHT, replace=False)), "default")
    for gap in GAPS:
        exact, start = 0, time.process_time()
        for _ in range(PAGES):
            ink, truth = composed(chance.choice(tested, ON_A_PAGE, replace=False), gap)
            found = symbol_groups(ink, lambda strokes: of_model(model, strokes))
            exact += len(truth & {(group.label, tuple(group.strokes)) for group in found})
        seconds = (time.process_time() - start) / PAGES
        print(f"Gaps of {gap}: {exact} of {PAGES * ON_A_PAGE} groups exact, in {seconds:.2f} s of processor a page")


if __name__ == "__main__":
    main()
