"""Editing by pen on the shared drawings: strokes that are wrongly taken for gestures, and gestures that fail.

Each drawing is replayed stroke by stroke, and no stroke of it should delete or select, even for a while. Simulated
strikes, scribbles and rings are then laid on what was read, one at a time, and must do their job and nothing else.
Real digits, from a set that the handwriting reader was fitted on, are written beside and over typeset weights.
"""

import argparse
import gzip
import json
import sys
from collections import Counter

import numpy as np

from recognition.graphs import figures
from recognition.graphs.board import Board
from recognition.graphs.editing.typesetting import typeset_box
from recognition.graphs.items import Edge, Node, Selection
from recognition.ink.plane import box, distances, evenly, length, to_path, to_points, unit
from recognition.sketch import events
from recognition.sketch.patches import Gone
from tests.shared import SHARED

SETS = ("notes", "prose", "lecture", "classroom", "flowcharts")
ALONG = np.linspace(-0.5, 0.5, 24)


def replay(sample):
    """The finished board, and the strokes that deleted or selected something."""
    board, wrong = Board(), []
    for index, points in enumerate(sample["strokes"]):
        put = board.apply(events.Stroke(str(index), points)).put
        for gone in (item for item in put if isinstance(item, Gone)):
            kind = "deletion" if str(index) in gone.strokes else "overwrite"
            wrong.append((index, "selection" if any(isinstance(item, Selection) for item in put) else kind))
    return board, wrong


def strike(random, at, way, size):
    bow = random.normal(0, 0.1) * (ALONG**2 - 0.25)
    return at + way * size * (ALONG + random.uniform(-0.12, 0.12) + 1j * bow)


def scribble(random, at, way, width, height):
    """A zigzag or a coil, which advances along `way`."""
    turns, along = random.uniform(3.5, 6), np.linspace(0, 1, 160)
    phase, swell = 2 * np.pi * turns * along, np.interp(along, np.linspace(0, 1, 8), random.uniform(0.85, 1.15, 8))
    if random.random() < 0.7:
        across = np.arcsin(np.sin(phase)) / np.pi * (1j + random.uniform(-0.3, 0.3))
        return at + way * (width * (along - 0.5) + height * swell * across)
    return at + way * (
        0.6 * width * (along - 0.5) + swell * (0.25 * width * np.cos(phase) + 0.5j * height * np.sin(phase))
    )


def ring(random, at, rx, ry):
    angles = random.uniform(0, 2 * np.pi) + random.choice([-1, 1]) * np.linspace(0, random.uniform(5.9, 7), 48)
    swell = 1 + 0.05 * np.sin(2 * angles + random.uniform(0, 6)) + np.linspace(-0.04, 0.04, 48)
    return (
        at
        + complex(*random.normal(0, 0.07, 2)) * min(rx, ry)
        + swell * (rx * np.cos(angles) + 1j * ry * np.sin(angles))
    )


def trials(board, random):
    """The name of each gesture, its path, and the item that it is aimed at."""
    graph = board.graph
    if len(graph.edges) < 2:
        return
    boxes = {
        p.id: np.ptp(np.vstack(board.ink(p.text_strokes))[:, :2], axis=0)
        for p in (*graph.nodes, *graph.edges)
        if p.text_strokes
    }
    span = np.median([length(figures.path_of(edge)) for edge in graph.edges])
    letter = np.median([height for _, height in boxes.values()] or [span / 6])
    edge, node = (parts[random.integers(len(parts))] for parts in (graph.edges, graph.nodes))

    def across(index):
        index = np.clip(index, 1, 39)
        return path[index], unit(path[index + 1] - path[index - 1]) * np.exp(1j * random.uniform(1, np.pi - 1))

    path = evenly(figures.path_of(edge), 41)
    yield "strike an edge", strike(random, *across(random.integers(12, 29)), letter * random.uniform(2, 3.5)), edge
    at, way = across(random.integers(14, 27))
    yield "scribble an edge", scribble(random, at, 1j * way, *letter * random.uniform(1.2, 2.2, 2)), edge
    if edge.text_strokes:
        at = complex(*edge.weight_at)
        foot = across(np.abs(path - at).argmin() + random.choice([-1, 1]) * round(40 * 0.8 * letter / length(path)))
        yield "short strike by a weight", strike(random, *foot, letter * random.uniform(1, 1.6)), edge
        yield "scribble a weight", scribble(random, at, 1, *np.maximum(boxes[edge.id], 0.6 * letter) * 1.2), edge
    at, least = figures.centre(node), 0.6 * letter
    rx, ry = max(node.rx, least), max(node.ry, least)
    way = np.exp(1j * random.choice([-1, 1]) * random.uniform(0.5, 1.1))
    yield "strike a node", strike(random, at, way, 2 * max(rx, ry) * random.uniform(1.6, 2.2)), node
    yield "scribble a node", scribble(random, at, 1, *np.array([rx, ry]) * random.uniform(2, 2.8)), node
    wide = random.uniform(1.6, 2.4) * {"box": 1.3, "bare": 2}.get(node.shape, 1)
    yield "ring a node", ring(random, at, wide * rx, wide * ry), node


def is_fair(board, name, path, target):
    """Whether a gesture keeps clear of other nodes and edges, so that what it should do is plain."""
    for part in (*board.graph.nodes, *board.graph.edges):
        if isinstance(part, Node) and part.id != target.id:
            if figures.radii(part, path).min() < 1.2 or (name == "ring a node" and is_within(part, path, target)):
                return False
        elif isinstance(part, Edge) and name != "ring a node" and target.id not in (part.source, part.target):
            is_meant = part.id == target.id and name != "scribble a weight"
            if not is_meant and distances(evenly(path, 200), figures.path_of(part)).min() < 0.02 * np.ptp(
                to_points(path)
            ):
                return False
    return True


def is_within(node, path, target):
    return abs(figures.centre(node) - figures.centre(target)) < np.abs(path - figures.centre(target)).max()


def succeeds(board, name, path, target):
    def facts():
        edges = {edge.id: (edge.source, edge.target, edge.weight, edge.text) for edge in board.graph.edges}
        return edges | {node.id: () for node in board.graph.nodes}

    wanted = facts()
    if name == "scribble a weight":
        wanted[target.id] = (target.source, target.target, None, None)
    elif name != "ring a node":
        wanted = {id: fact for id, fact in wanted.items() if target.id not in (id, *fact[:2])}
    id = name.replace(" ", "-")
    board.apply(events.Stroke(id, to_points(path).tolist()))
    found, selection, used_up = facts(), board.items.get("selection"), f"g:{id}" in board.items
    board.apply(events.Undo(f"undo-{id}", [id]))
    return used_up and found == wanted and (name != "ring a node" or (selection and selection.nodes == (target.id,)))


def edit_type(digit, random):
    """The name of each edit of a typeset weight with a real digit, and whether it gave the weight that was meant."""
    ink = [to_path(np.array(points, float)) for points in digit["strokes"]]
    low, high = box(np.concatenate(ink))
    way = 300 * np.exp(1j * random.uniform(0, 2 * np.pi))
    nodes, shown = (
        [events.PlacedNode("A", 0, 0), events.PlacedNode("B", way.real, way.imag)],
        str(random.choice([5, 12])),
    )
    for name, side, meant in (("after", 1, shown + "{}"), ("before", -1, "{}" + shown), ("over", 0, "{}")):
        board = Board()
        board.apply(events.Place("file", nodes, [events.PlacedEdge(0, 1, weight=float(shown))], 40))
        text, height = typeset_box(board.graph.edges[0], shown, 40), random.uniform(18, 36)
        scale = height / (high - low).imag
        aside = text.width / 2 + scale * (high - low).real / 2 + random.uniform(2, 9)
        at = text.centre + side * aside + complex(*random.normal(0, 2, 2))
        for index, path in enumerate(ink):
            board.apply(events.Stroke(str(index), to_points(at + scale * (path - (low + high) / 2)).tolist()))
        yield (
            f"a digit {name} type",
            [edge.weight for edge in board.graph.edges] == [float(meant.format(digit["label"]))],
        )


def load(path):
    with gzip.open(SHARED / "ink" / f"{path}.jsonl.gz") as lines:
        return list(map(json.loads, lines))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--every", type=int, default=1, help="take only every so many of the larger sets' drawings")
    options = parser.parse_args()
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    spoilt, random = 0, np.random.default_rng(0)
    edits = Counter(edit for digit in load("characters/uji-digits")[::7] for edit in edit_type(digit, random))
    for name in sorted({name for name, _ in edits}):
        print(f"{name}: {edits[name, True]} of {edits[name, True] + edits[name, False]}", flush=True)
    for name in options.sets:
        samples = load(f"graphs/{name}")[:: 1 if name in SETS[:2] else options.every]
        false, tried, done = Counter(), Counter(), Counter()
        for seed, sample in enumerate(samples):
            board, wrong = replay(sample)
            false.update(kind for _, kind in wrong)
            false["drawings"] += any(kind != "overwrite" for _, kind in wrong)
            for gesture, path, target in list(trials(board, np.random.default_rng(seed))):
                if is_fair(board, gesture, path, target):
                    tried[gesture] += 1
                    done[gesture] += bool(succeeds(board, gesture, path, target))
        spoilt += false["drawings"]
        print(f"{name}: {false['deletion']} false deletions and {false['selection']} false selections", end=" ")
        print(f"in {false['drawings']} of {len(samples)} drawings; {false['overwrite']} strokes wrote over a text")
        for gesture, count in sorted(tried.items()):
            print(f"  {gesture}: {done[gesture]} of {count}", flush=True)
    sys.exit(f"Missed: {spoilt} drawings had a false gesture" if spoilt else None)


if __name__ == "__main__":
    main()
