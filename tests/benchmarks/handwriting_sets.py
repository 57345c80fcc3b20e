"""The measure sets for handwriting, as labelled samples."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from recognition.ink.files import read_samples
from recognition.ink.geometry import bounds
from recognition.ink.sample import Sample
from tests.shared import SHARED


def characters(name):
    return list(read_samples([SHARED / f"ink/characters/{name}.jsonl.gz"]))


def drawings(name):
    return list(read_samples([SHARED / f"ink/graphs/{name}.jsonl.gz"]))


def written_on(graphs, parts, key):
    """The weights of the "edges" or the labels of the "nodes", cut out by their true strokes."""
    return [
        Sample(
            [graph.strokes[i] for i in sorted(part[f"{key}_strokes"])],
            f"{part[key]:g}" if key == "weight" else part[key],
            graph.writer,
        )
        for graph in graphs
        for part in graph.extra["truth"][parts]
        if part.get(f"{key}_strokes")
    ]


def branch_words(flowchart):
    """Clusters of the strokes that are outside every node and no edge: "yes", "else", but also "0" and "1"."""
    truth = flowchart.extra["truth"]
    used = {i for part in truth["nodes"] + truth["edges"] for i in part["strokes"]}
    nodes = np.array([bounds([flowchart.strokes[i] for i in node["strokes"]]) for node in truth["nodes"]])

    def in_node(point):
        return ((nodes[:, :2] < point) & (point < nodes[:, 2:])).all(axis=1).any()

    free = [s for i, s in enumerate(flowchart.strokes) if i not in used and not in_node(s[:, :2].mean(axis=0))]
    if not free:
        return []
    boxes = np.array([bounds([stroke]) for stroke in free])
    gaps = np.maximum(boxes[:, None, :2] - boxes[:, 2:], boxes[:, :2] - boxes[:, None, 2:]).max(axis=2)
    count, clusters = connected_components(gaps < np.median(nodes[:, 3] - nodes[:, 1]) / 4)
    return [[free[i] for i in np.flatnonzero(clusters == cluster)] for cluster in range(count)]


def enrolments(samples, rounds):
    """For each writer and round: two samples of each character to learn from, and the rest to read."""
    by_writer = {}
    for sample in samples:
        by_writer.setdefault(sample.writer, {}).setdefault(sample.label, []).append(sample)
    for by_label in by_writer.values():
        for first in range(rounds):
            turned = [own[first:] + own[:first] for own in by_label.values()]
            yield [s for own in turned for s in own[:2]], [s for own in turned for s in own[2:]]
