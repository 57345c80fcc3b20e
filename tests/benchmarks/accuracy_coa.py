"""Coverage, codes and simulated accuracy of course-of-action symbols: `python -m tests.benchmarks.accuracy_coa`."""

import shutil
from collections import defaultdict

import numpy as np

from recognition.coa.canvas import read_canvas
from recognition.coa.catalogue import entries, symbols
from recognition.coa.first_stage.statistical import leading_entries
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.recognizer import CoaRecognizer
from recognition.coa.units.frames import find_frame
from recognition.ink.files import read_samples
from recognition.verdicts import KNOWN
from tests.benchmarks.coa import inking, source
from tests.shared import SHARED

COUNT = 480
CANVASES = 40
ON_A_CANVAS = 5
SEED = 2525
VARIED_SEED = 2526
"""Both are for measuring only. Development uses other seeds, with `tuning=True` for other writers."""
AREAS, IN_AN_AREA = 30, 2
DOODLE_STEP = 2
BARE_OUTLINES = ("_X_maneuverGeneralGeneralArea", "_X_P_X_unit")


def is_ready():
    """Whether the ink and the libraries are at hand. Installs the libraries, and says what is missing."""
    if not SHARED.is_dir() or not shutil.which("npm"):
        print("Skipped: this needs ../shared and npm.")
        return False
    if not source.is_installed():
        source.install()
    return True


def report_coverage():
    study = inking.study_labels()
    covered = [symbols()[label] for label in study if label in symbols()]
    by_word = sum(entry.family != "Unit" and modifiers.affiliation == "H" for entry, modifiers in covered)
    print(f"{len(symbols())} symbols from {len(entries())} icons and graphics")
    print(f"{len(covered)} of the study's {len(study)} labels, {by_word} of them hostile graphics that need ENY")
    drawings = source.draw([source.request(*symbol) for symbol in symbols().values() if symbol[1].strength == "X"])
    known = sum(bool(drawing["valid"] and drawing["title"]) for drawing in drawings)
    print(f"{known} of {len(drawings)} codes are in the tables of MIL-STD-2525C and are drawn by its libraries")


def report_accuracy(title, recognizer, sketches):
    hits, named, passed_on, boxes = defaultdict(list), [], 0, 0
    for label, entry, modifiers, ink in sketches:
        shapes = recognizer.recognize(ink)
        labels = [shape.label for shape in shapes]
        hits[entry.family + modifiers.affiliation * (modifiers.affiliation in "NU")].append(
            (label in labels[:1], label in labels[:3])
        )
        other_box = {"F": "N", "N": "F"}.get(modifiers.affiliation, "")
        boxes += entry.label(modifiers._replace(affiliation=other_box)) in labels[:1]
        passed_on += not shapes or shapes[0].attributes["stage"] == "geometric"
        if modifiers.designation:
            named.append(bool(shapes) and shapes[0].attributes.get("designation") == modifiers.designation)
    top1, top3 = 100 * np.concatenate(list(hits.values())).mean(axis=0)
    print(f"{title}: n={len(sketches)} top1={top1:.1f} top3={top3:.1f} geometric={100 * passed_on / len(sketches):.0f}")
    print(f"    wrong only in taking a rectangle for a square, or the reverse: {100 * boxes / len(sketches):.1f}")
    families = (f"{family} {100 * np.mean(own, axis=0)[0]:.0f} ({len(own)})" for family, own in sorted(hits.items()))
    names = f"; names {100 * np.mean(named):.0f} ({len(named)})" if named else ""
    print(f"    top1 of {', '.join(families)}{names}")


def report_first_stage(recognizer, sketches):
    right = 0
    for _, entry, _, ink in sketches:
        sketch = SymbolSketch(ink, recognizer.reader)
        right += next(iter(leading_entries(recognizer.first_stage, sketch, find_frame(sketch)))) is entry
    print(f"simulated entries, first stage alone, icon or graphic only: top1={100 * right / len(sketches):.1f}")


def report_canvases(title, recognizer, canvases):
    rng, grouped, right = np.random.default_rng(SEED), 0, 0
    for sketches in canvases:
        ink, truth = inking.compose(sketches, rng)
        found = {tuple(shapes[0].strokes): shapes[0].label for shapes in read_canvas(recognizer, ink)}
        grouped += len(truth.keys() & found.keys())
        right += len(truth.items() & found.items())
    count = sum(map(len, canvases))
    print(f"{title}: n={count} exact strokes={100 * grouped / count:.1f} and label={100 * right / count:.1f}")


def report_doodles(recognizer):
    """Of the kinds in alphabetical order, the even ones were fitted on, and every fourth from the second tuned on."""
    doodles = list(read_samples([SHARED / "ink/symbols/quickdraw.jsonl.gz"]))
    kinds = set(sorted({doodle.label for doodle in doodles})[3::4])
    samples = {
        "kinds kept aside": [doodle for doodle in doodles if doodle.label in kinds][::DOODLE_STEP],
        "every kind": doodles[1::50],
    }
    for title, sample in samples.items():
        readings = [recognizer.recognize(doodle.strokes) for doodle in sample]
        totals = [sum(shape.confidence for shape in shapes) for shapes in readings]
        is_bare = [bool(shapes) and shapes[0].label.endswith(BARE_OUTLINES) for shapes in readings]
        shares = {
            "read as a symbol": [total > 0.5 for total in totals],
            "and not as a bare outline": [
                total > 0.5 and not bare for total, bare in zip(totals, is_bare, strict=True)
            ],
            "over 0.8": [bool(shapes) and shapes[0].confidence > 0.8 for shapes in readings],
            "not unknown": [total >= KNOWN for total in totals],
            "any symbol on a canvas": [bool(read_canvas(recognizer, doodle.strokes)) for doodle in sample],
        }
        figures = (f"{name}={100 * np.mean(own):.1f}" for name, own in shares.items())
        print(f"Quick, Draw! doodles, {title}: n={len(sample)}", *figures)


def main():
    if not is_ready():
        return
    report_coverage()
    cascade = CoaRecognizer()
    study, evenly = (inking.simulate(population, COUNT, SEED) for population in ("study", "entries"))
    report_accuracy("simulated study labels, cascade", cascade, study)
    report_accuracy("simulated entries, cascade", cascade, evenly)
    for population in ("study", "entries"):
        varied = inking.simulate(population, COUNT, VARIED_SEED, varied=True)
        report_accuracy(f"simulated {population}, varied hands, cascade", cascade, varied)
    for is_varied in (False, True):
        framed = inking.simulate("frames", COUNT // 2, SEED + is_varied, varied=is_varied)
        report_accuracy(f"simulated neutral and unknown units{', varied hands' * is_varied}", cascade, framed)
    report_accuracy("simulated entries, geometry alone", CoaRecognizer(first_stage=None), evenly)
    report_first_stage(cascade, evenly)
    canvases = [study[start : start + ON_A_CANVAS] for start in range(0, CANVASES * ON_A_CANVAS, ON_A_CANVAS)]
    report_canvases(f"simulated canvases of {ON_A_CANVAS}", cascade, canvases)
    areas, units = ([each for each in evenly if each[1].family == family] for family in ("Area", "Unit"))
    held = [[area, *units[number::AREAS][:IN_AN_AREA]] for number, area in enumerate(areas[:AREAS])]
    report_canvases(f"simulated areas that hold {IN_AN_AREA} units", cascade, held)
    report_doodles(cascade)
    best = cascade.recognize(next(read_samples([SHARED / "files/srl-area-of-interest.xml"])).strokes)[0]
    print(f"real sketch: {best.name}, {best.sidc}, confidence {best.confidence:.2f}")


if __name__ == "__main__":
    main()
