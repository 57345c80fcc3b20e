"""Other ways in which the same character could have been written."""

import numpy as np
from numpy.random import Generator

from recognition.handwriting.features import Floats
from recognition.ink.sample import Ink, Points


def unit(ink: Ink) -> list[Points]:
    """The ink's x and y, moved to the origin and scaled so that its longer side is 1."""
    points = np.concatenate([stroke[:, :2] for stroke in ink])
    low = points.min(axis=0)
    side = (points.max(axis=0) - low).max() or 1.0
    return [(stroke[:, :2] - low) / side for stroke in ink]


def rewrite(ink: Ink, rng: Generator) -> list[Points]:
    """Unit ink after one accident of the hand."""
    strokes = list(ink)
    which = int(rng.integers(len(strokes)))
    stroke, chance = strokes[which], rng.random()
    if chance < 0.10:
        strokes = [strokes[i] for i in rng.permutation(len(strokes))]
    elif chance < 0.19:
        strokes[which] = stroke[::-1]
    elif chance < 0.29 and len(stroke) > 5:  # the pen lifts, and the pieces may be drawn in any way
        cut = int(rng.integers(2, len(stroke) - 2))
        pieces = [
            stroke[: cut + 1],
            stroke[min(cut + int(rng.integers(3)), len(stroke) - 1) :] + rng.normal(0, 0.02, 2),
        ]
        if rng.random() < 0.4:
            pieces = [pieces[i][:: rng.choice((1, -1))] for i in rng.permutation(2)]
        strokes[which : which + 1] = pieces
    elif chance < 0.40 and which:  # the pen drags on to the next stroke, or some of the way
        share = min(rng.uniform(0.2, 1.6), 1)
        before = np.concatenate((strokes[which - 1], [(1 - share) * strokes[which - 1][-1] + share * stroke[0]]))
        strokes[which - 1 : which + 1] = [np.concatenate((before, stroke))] if share == 1 else [before, stroke]
    elif chance < 0.45:  # a stray touch
        touch = stroke[rng.integers(len(stroke))] + rng.normal(0, 0.12, 2) + rng.normal(0, 0.01, (2, 2))
        strokes.insert(int(rng.integers(len(strokes) + 1)), touch)
    elif chance < 0.52:  # gone over again, perhaps to and fro
        start = int(rng.integers(len(stroke) // 2 + 1))
        part = stroke[start : start + 1 + int(len(stroke) * rng.uniform(0.3, 1))]
        passes = [part[:: (-1) ** i] + rng.normal(0, 0.03, 2) for i in range(rng.choice((1, 1, 1, 2, 3)))]
        strokes.append(np.concatenate(passes))
    elif chance < 0.64:  # a hook as the pen lands or leaves
        hook = rng.normal(0, 0.11, (1, 2))
        strokes[which] = np.concatenate(
            (stroke[:1] + hook, stroke) if rng.random() < 0.5 else (stroke, stroke[-1:] + hook)
        )
    elif chance < 0.69:  # the pen sets off for the next character
        strokes[-1] = np.concatenate((strokes[-1], strokes[-1][-1:] + rng.uniform((0.05, -0.45), (0.35, 0.0))))
    elif chance < 0.72:  # or comes in from the last
        strokes[0] = np.concatenate((strokes[0][:1] + rng.uniform((-0.35, -0.05), (-0.1, 0.35)), strokes[0]))
    elif chance < 0.84:
        strokes = [_hurried(s, rng) for s in strokes]
    elif chance < 0.90 and len(stroke) > 9:  # the pen lands late or leaves early
        lost = 1 + int(len(stroke) * rng.uniform(0, 0.17))
        strokes[which] = stroke[lost:] if rng.random() < 0.4 else stroke[:-lost]
    elif len(strokes) > 1:  # strokes miss each other, and are too long or short
        strokes = [s[0] + (s - s[0]) * rng.uniform(0.8, 1.25) + rng.normal(0, 0.05, 2) for s in strokes]
    return strokes


def digitise(ink: Ink, rng: Generator) -> list[Points]:
    """Ink about one unit high as a device may report it: with few points, on a coarse grid, or as it is."""
    chance = rng.random()
    if chance < 0.16:  # a slow digitiser, which may also miss the end of a stroke
        wanted = rng.uniform(4, 14) * max(np.ptp(np.concatenate(ink)[:, 0]), 1)
        step = max(round(sum(map(len, ink)) / wanted), 1)
        to_the_end = rng.random() < 0.35
        return [np.concatenate((s[:-1:step], s[-1:])) if to_the_end else s[::step] for s in ink]
    if chance < 0.20:
        cells = rng.uniform(9, 25)
        return [np.round(s * cells) / cells for s in ink]
    return list(ink)


def _hurried(stroke: Points, rng: Generator) -> Points:
    """Corners are rounded and small loops close up."""
    reach = int(len(stroke) * rng.uniform(0.04, 0.13))
    if not reach:
        return stroke
    padded = np.concatenate((stroke[:1].repeat(reach + 1, axis=0), stroke, stroke[-1:].repeat(reach, axis=0)))
    sums = padded.cumsum(axis=0)
    return (sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) / (2 * reach + 1)


def warp(traces: Floats, rng: Generator) -> Floats:
    """A batch of traces, each slanted, stretched, turned and smoothly bent by its own amount."""
    count = len(traces)
    strength = rng.uniform(0.3, 1.3, (count, 1, 1))
    points = traces[..., :2] - traces[..., :2].mean(axis=1, keepdims=True)
    waves = np.sin(points @ rng.normal(0, 3, (count, 2, 3)) + rng.uniform(0, 2 * np.pi, (count, 1, 3)))
    drift = np.sin(
        np.linspace(0, 1, traces.shape[1])[:, None] * rng.uniform(2, 9, (count, 1, 2))
        + rng.uniform(0, 7, (count, 1, 2))
    )
    thickness = points.std(axis=1, keepdims=True) + 0.04
    points = points + strength * thickness * (
        waves @ rng.normal(0, 0.11, (count, 3, 2)) + drift * rng.normal(0, 0.1, (count, 1, 2))
    )
    linear = np.eye(2) + strength * rng.normal(0, 1, (count, 2, 2)) * np.array([[0.17, 0.11], [0.22, 0.1]])
    tilt = rng.normal(0, 0.3, count) * (rng.random(count) < 0.2)
    turn = np.stack([np.cos(tilt), np.sin(tilt), -np.sin(tilt), np.cos(tilt)], axis=1).reshape(count, 2, 2)
    return np.concatenate((points @ linear @ turn, traces[..., 2:]), axis=-1).astype(np.float32)
