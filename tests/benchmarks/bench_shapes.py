"""Time of the primitive recogniser and of matching descriptions: `python -m tests.benchmarks.bench_shapes`."""

import time
from importlib.resources import files

import numpy as np

from recognition.shapes.drawing.layout import draw_description
from recognition.shapes.ink.strokes import MAX_STROKES
from recognition.shapes.language import MAX_DESCRIPTIONS, load_vocabulary
from recognition.shapes.matching import DescriptionRecognizer
from recognition.shapes.primitives import recognize_primitive
from tests.benchmarks.accuracy_shapes import load
from tests.recognition.shapes.sketches import box, pen, sides
from tests.shared import SHARED

HOUSES = (files("recognition.shapes") / "examples/houses.xml").read_bytes()


def milliseconds(recognize, inks):
    """The median processor time of a call, which a slow first one does not move."""
    times = []
    for ink in inks:
        start = time.process_time()
        recognize(ink)
        times.append(1000 * (time.process_time() - start))
    return np.median(times)


def copies(count):
    """The example vocabulary of four descriptions, `count` times over under different names."""
    texts = [HOUSES] * count
    for name in (b"gable", b"dome", b"Roof", b"house", b"hotel"):
        texts = [text.replace(name + b'"', b'%s%d"' % (name, i)) for i, text in enumerate(texts)]
    return load_vocabulary((f"{i}.xml", text.replace(b"Roof<", b"Roof%d<" % i)) for i, text in enumerate(texts))


def main():
    rng = np.random.default_rng(0)
    drawings = {"a house": [*sides(*box(0j, 160 + 120j)), pen(0, 80 - 70j, 160)]}
    drawings |= {f"{count} random strokes": list(rng.uniform(0, 500, (count, 6, 2))) for count in (40, MAX_STROKES)}
    print("Median CPU ms")
    if SHARED.is_dir():
        inks = [sample.strokes for sample in load("flowchart-shapes", tuning=False)[::3]]
        print(f"  {'a primitive of flowchart-shapes':44}{milliseconds(recognize_primitive, inks):8.1f}")
    for count in (1, MAX_DESCRIPTIONS // 4):
        recognizer = DescriptionRecognizer(copies(count))
        for name, ink in drawings.items():
            print(f"  {f'{name}, {4 * count} descriptions':44}{milliseconds(recognizer.recognize, [ink] * 3):8.1f}")
    example = copies(1)
    pictures = milliseconds(lambda each: draw_description(example, each), example.descriptions[-1:] * 3)
    print(f"  {'the picture of a hotel':44}{pictures:8.1f}")


if __name__ == "__main__":
    main()
