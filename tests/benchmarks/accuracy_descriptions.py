"""Descriptions on real ink, alone and in a cascade: `python -m tests.benchmarks.accuracy_descriptions`."""

from pathlib import Path

import numpy as np

from recognition.ink.files import read_samples
from recognition.shapes.language import load_vocabulary
from recognition.shapes.matching import DescriptionRecognizer
from recognition.symbols.dataset import Dataset
from recognition.symbols.methods import train
from recognition.symbols.stages.cascade import Cascade
from recognition.symbols.stages.described import Descriptions
from recognition.verdicts import of_descriptions
from tests.shared import SHARED

FILES = [("mmg.xml", Path(__file__).with_name("mmg.xml").read_bytes())]
TRAIN_STEP, TEST_STEP = 29, 7


def load(part, step):
    """Some sketches of the classes that have a description. No writer is in both parts."""
    samples = read_samples([SHARED / f"ink/symbols/mmg-{part}.jsonl.gz"])
    return [sample for sample in samples if sample.label != "line"][::step]


def report(title, right):
    print(f"{title:58} n={len(right):<5} {100 * np.mean(right):.1f}")


def alone(test):
    recognizer = DescriptionRecognizer(load_vocabulary(FILES))
    verdicts = [of_descriptions(recognizer.recognize(sample.strokes)) for sample in test]
    best = np.array([verdict.candidates[0].label if verdict.candidates else "" for verdict in verdicts])
    right = best == [sample.label for sample in test]
    report("descriptions alone, top1", right)
    report("  of the answers that are not unknown", right[[not verdict.unknown for verdict in verdicts]])


def in_cascade(test):
    data = Dataset.of(load("train", TRAIN_STEP))
    plain = train(data, "forest")
    described = Cascade.of(plain, Descriptions(FILES, data.labels))
    print(f"A forest trained on {len(data.inks)} sketches")
    models = {"the forest alone": plain.first, "then templates": plain, "then descriptions, then templates": described}
    answers = {name: [model.recognize(sample.strokes) for sample in test] for name, model in models.items()}
    by_descriptions = [answer.stage == Descriptions.name for answer in answers["then descriptions, then templates"]]
    for name, found in answers.items():
        right = np.array([each.candidates[0].label == sample.label for each, sample in zip(found, test, strict=True)])
        report(f"{name}, top1", right)
        report("  of the sketches that the descriptions answer", right[by_descriptions])


def main():
    if not SHARED.is_dir():
        print("Skipped: ../shared is absent.")
        return
    test = load("test", TEST_STEP)
    alone(test)
    in_cascade(test)


if __name__ == "__main__":
    main()
