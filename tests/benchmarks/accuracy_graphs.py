"""Graph recognition on the shared sets, stroke by stroke as on a board, scored by the shared scorer.

`--picture PATH` draws the first failures; it shows shared ink, so keep it private.
"""

import argparse
import sys
from collections import Counter

import numpy as np
from matplotlib.figure import Figure

from recognition.graphs.answer import as_answer
from recognition.graphs.board import Board
from recognition.sketch import events
from recognition.sketch.patches import Gone
from tests.shared import SHARED, drawings, scorer

FLOORS = {
    "notes": {"structure": 85, "matrix": 70},
    "lecture": {"matrix": 88, "worst": 76, "exact": 80},
    "classroom": {"matrix": 95},
    "flowcharts": {"structure": 85},
    "prose": {"structure": 90},
}
CEILINGS = {
    "notes": {"silent": 4, "alarms": 40, "deletions": 0, "overwrites": 1},
    "lecture": {"silent": 3, "alarms": 25},
    "classroom": {"silent": 1, "alarms": 15},
}
"""Nobody in `notes` strikes anything out, and one writer puts a 1 on top of a 2."""
WITH_GESTURES = ("notes", "lecture", "classroom")
CHANGES = {"×0.25, moved": (0.25, 5000, 1), "×4, moved": (4, -5000, 1), "every third point": (1, 0, 3)}
CHANGED_DRAWINGS = 75


def right_items(sample, answer):
    """The true nodes and edges that an answer has, labels aside."""
    score, matched = scorer(), scorer()["match_nodes"](sample, answer)
    true = score["count_edges"](sample["truth"]["edges"], lambda id: id, score["nothing"])
    found = score["count_edges"](answer["edges"], lambda id: matched.get(id, {}).get("id"), score["nothing"])
    return Counter(node["id"] for node in matched.values()) + (true & found)


def recognise(sample, gestures, watch=False):
    """The answer, and counts of strokes: all, gestures, overwrites, and those that spoilt a right item."""
    board, counts, right = Board(gestures=gestures), Counter(strokes=len(sample["strokes"])), Counter()
    for index, points in enumerate(sample["strokes"]):
        gone = [item for item in board.apply(events.Stroke(str(index), points)).put if isinstance(item, Gone)]
        counts.update("deletions" if str(index) in item.strokes else "overwrites" for item in gone)
        if watch:
            before, right = right, right_items(sample, as_answer(board.items.values()))
            counts["unsteady"] += bool(before - right)
    return as_answer(board.items.values()), counts


def changed(sample, scale, shift, every):
    """A stroke keeps its last point: a ruled line has only two."""
    strokes = [
        (np.array(points[:-1:every] + points[-1:])[:, :2] * scale + shift).tolist() for points in sample["strokes"]
    ]
    nodes = [
        node | {"at": [x * scale + shift for x in node["at"]], "reach": node["reach"] * scale} if "at" in node else node
        for node in sample["truth"]["nodes"]
    ]
    return sample | {"strokes": strokes, "truth": sample["truth"] | {"nodes": nodes}}


def report(title, results):
    samples, answers, counts = zip(*results, strict=True)
    figures, total = scorer()["score_graphs"](samples, answers), sum(counts, Counter())
    figures |= {"unsteady": 100 * total["unsteady"] / total["strokes"]} if total["unsteady"] else {}
    shown = [f"{name}={value:.1f}" for name, value in figures.items()]
    edits = {name: total[name] for name in ("deletions", "overwrites")}
    print(f"{title} ({len(results)}):", *shown, *(f"{name}={count}" for name, count in edits.items()), flush=True)
    return figures | edits


def draw_failures(failures, path):
    """Nodes blue, edges green, and the rest of the ink grey."""
    figure = Figure(figsize=(18, 12), layout="constrained")
    for axes, (sample, answer, _) in zip(figure.subplots(3, 4).flat, failures, strict=False):
        kinds = {"nodes": "tab:blue", "edges": "tab:green"}
        colours = {i: colour for kind, colour in kinds.items() for part in answer[kind] for i in part["strokes"]}
        for index, points in enumerate(map(np.array, sample["strokes"])):
            axes.plot(points[:, 0], -points[:, 1], color=colours.get(index, "0.6"), linewidth=0.8)
        axes.set(title=f"writer {sample['writer']}", aspect=1, xticks=[], yticks=[])
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(FLOORS))
    parser.add_argument("--picture")
    options = parser.parse_args()
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    missed, failures = [], []
    for name in options.sets:
        gestures = name in WITH_GESTURES
        results = [(sample, *recognise(sample, gestures, watch=True)) for sample in drawings(name)]
        figures = report(name, results)
        if len(some := results[:CHANGED_DRAWINGS]) < len(results):
            report(f"{name}, the first", some)
        for title, change in CHANGES.items():
            samples = [changed(sample, *change) for sample, _, _ in some]
            report(f"{name}, {title}", [(sample, *recognise(sample, gestures)) for sample in samples])
        missed += [f"{name} {figure}" for figure, least in FLOORS[name].items() if figures[figure] < least]
        missed += [f"{name} {figure}" for figure, most in CEILINGS.get(name, {}).items() if figures[figure] > most]
        failures += [result for result in results if not scorer()["tally"](*result[:2])["structure"]][:6]
    if options.picture:
        draw_failures(failures, options.picture)
    sys.exit(f"Missed: {', '.join(missed)}" if missed else None)


if __name__ == "__main__":
    main()
