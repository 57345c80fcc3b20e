"""Accuracy of the handwriting reader: `python -m tests.benchmarks.accuracy_handwriting`."""

import numpy as np

from recognition.handwriting.entry import read_entry
from recognition.handwriting.personal import PROMPTED
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Sample
from tests.benchmarks.handwriting_sets import branch_words, characters, drawings, enrolments, written_on

SURE = 0.9
READER = Reader()


def report(title, samples, alphabet):
    readings = [READER.read(sample.strokes, alphabet) for sample in samples]
    best = [reading.candidates[0] for reading in readings]
    right = np.array([found.label.lower() == sample.label.lower() for found, sample in zip(best, samples, strict=True)])
    sure = np.array([found.confidence >= SURE for found in best])
    thinned = np.mean([is_right(READER, Sample([s[::3] for s in x.strokes], x.label), alphabet) for x in samples])
    print(
        f"{title:20}{len(samples):6}{right.mean():9.2%}"
        f"{thinned:13.2%}{f'{(sure & ~right).sum()} of {(~right).sum()}':>17}{(~sure[right]).mean():16.1%}"
        f"{np.mean([reading.fit < 0.5 for reading in readings]):11.1%}"
    )


def is_right(reader, sample, alphabet):
    return reader.read(sample.strokes, alphabet).candidates[0].label.lower() == sample.label.lower()


def report_words():
    inks = [ink for flowchart in drawings("flowcharts") for ink in branch_words(flowchart)]
    readings = [READER.read(ink, "number") for ink in inks]
    numbers = [reading.candidates[0].label for reading in readings if reading.fit >= 0.5]
    binary = sum(number in ("0", "1") for number in numbers)
    print(f"Flowchart branch labels: {len(numbers)} of {len(inks)} fit as numbers, {binary} of those as 0 or 1")


def report_entry(numbers):
    entries = [read_entry(READER, sample.strokes) for sample in numbers]
    right = np.mean([entry.text == s.label and not entry.done for entry, s in zip(entries, numbers, strict=True)])
    print(f"Entry box, crohme-numbers: {right:.2%} read exactly, with no sign seen in them")


def report_personal(alphabet):
    """Each of the five rounds learns from another two of a writer's five samples a character."""
    outcomes, slips = [], []
    rng = np.random.default_rng(0)
    for taught, rest in enrolments(characters(f"digilets-{alphabet}"), rounds=5 if alphabet == "digits" else 1):
        reader = Reader([Sample(s.strokes, s.label, extra={PROMPTED: True}) for s in taught])
        outcomes += [(is_right(READER, s, alphabet), is_right(reader, s, alphabet)) for s in rest]
        slipped = taught[rng.integers(len(taught))]
        runner_up = next(c for c in READER.read(slipped.strokes, alphabet).candidates if c.label != slipped.label)
        misled = Reader([Sample(slipped.strokes, runner_up.label)])
        slips += [is_right(misled, s, alphabet) for s in rest if s.label == slipped.label]
    before, after = (~np.array(outcomes)).sum(axis=0)
    print(
        f"Personal {alphabet}: {before} errors in {len(outcomes)} readings, {after} with two samples a character; "
        f"with one sample under its likeliest wrong label, that character is read {np.mean(slips):.1%} right"
    )


def main():
    print(f"{'':20}     n    top-1  every third  sure and wrong   right, unsure  fit < 0.5")
    pendigits = characters("pendigits-test")
    report("pendigits-test", pendigits, "digits")
    for alphabet in ("digits", "capitals", "lowercase"):
        report(f"digilets-{alphabet}", characters(f"digilets-{alphabet}"), alphabet)
    numbers, classroom = characters("crohme-numbers"), drawings("classroom")
    report("crohme-numbers", numbers, "number")
    report("classroom weights", written_on(classroom, "edges", "weight"), "number")
    report("classroom labels", written_on(classroom, "nodes", "label"), "any")
    report_words()
    report_entry(numbers)
    for alphabet in ("digits", "capitals", "lowercase"):
        report_personal(alphabet)


if __name__ == "__main__":
    main()
