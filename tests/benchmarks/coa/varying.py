"""How hands differ from a library's picture: in the proportions of each part, in their strokes, and in their devices.

The ranges are guesses at what a tidy and a hasty hand do. No real course-of-action ink was at hand to measure them on.
"""

from itertools import pairwise

import numpy as np

from recognition.ink.plane import (
    box,
    distances,
    evenly,
    extent,
    length,
    middle,
    spaced,
    to_path,
    to_points,
    turns,
    unit,
)

SMALL = 0.6
"""Paths below this share of a frame's size are free parts, which a hand sizes and places as it likes."""


def _between(rng, low, high):
    """Evenly on a logarithmic scale."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def _noise(rng, size):
    return complex(*rng.normal(0, size, 2))


def request(entry, rng):
    """Other clicks, arrow widths and head lengths for the source, and another size of its teeth and heads."""
    is_pattern = entry.family.startswith("Patterned")
    return {
        "bend": rng.uniform(-1.5, 1.5),
        "stretch": rng.uniform(0.6, 1.3),
        "zoom": _between(rng, 0.65, 1.4) if is_pattern else _between(rng, 0.5, 1.15),
        "width": _between(rng, 0.65, 1.4),
        "head": _between(rng, 0.7, 1.5),
        "nudges": rng.normal(0, 3 if entry.family == "Arrow" else 9, 16).tolist(),
    }


def proportions(drawing, entry, rng):
    """The source's drawing with its parts resized and moved."""
    paths = [np.array([complex(*point) for point in each["points"]]) for each in drawing["paths"]]
    spots = np.array([complex(each["x"], each["y"]) for each in drawing["texts"]], dtype=complex)
    if entry.family == "Unit":
        paths, spots = _unit(paths, spots, rng)
    elif entry.family == "Point":
        aspect = _between(rng, 0.8, 1.25)
        *paths, spots = (aspect * each.real + 1j * each.imag for each in (*paths, spots))
    letters = _between(rng, 0.7, 1.15) if entry.family in ("Unit", "Point") else _between(rng, 0.8, 1.5)
    return {
        "paths": [each | {"points": to_points(path)} for each, path in zip(drawing["paths"], paths, strict=True)],
        "texts": [
            each | {"x": spot.real, "y": spot.imag, "size": letters * each["size"]}
            for each, spot in zip(drawing["texts"], spots, strict=True)
        ],
    }


def _unit(paths, spots, rng):
    """The frame's aspect, the icon's size and offset, lines that stop short, and the echelon's size and gap."""
    frame = paths[0]
    centre, size, top = middle(frame), extent(frame), frame.imag.min()
    is_oblong = np.ptp(frame.real) > 1.2 * np.ptp(frame.imag)
    is_square = not is_oblong and abs(frame[0] - centre) > 0.45 * size
    icon, offset = _between(rng, 0.72, 1.25 if is_oblong else 1.12), _noise(rng, 0.018 * size)
    marks, gap = _between(rng, 0.7, 1.6), rng.uniform(-0.02, 0.07) * size
    foot = complex(centre.real, top - 0.05 * size)
    aside = rng.normal(0, 0.03 * size)
    moved = []
    for path in paths:
        touches = len(path) > 1 and distances(path[[0, -1]], frame).max() < 0.02 * size
        if len(path) and path.imag.max() < top:
            path = foot + (path - foot) * marks + aside - 1j * gap
        elif touches and abs(path[0] - path[-1]) > 0.1 * size:
            path = middle(path) + (path - middle(path)) * rng.uniform(0.88, 1.04)
        elif len(path) and extent(path) < SMALL * size and path.imag.max() < frame.imag.max() + 0.02 * size:
            away = middle(path) - centre
            path = centre + offset + away * min(icon, 1) ** 0.5 + (path - middle(path)) * icon
            path = path + away * (icon - min(icon, 1) ** 0.5) * (abs(away) < 0.14 * size)
        moved.append(path)
    spots = spots + np.where(np.abs(spots - centre) < 0.3 * size, offset, _noise(rng, 0.03 * size))
    # A rectangle and a square differ in nothing but their aspect, so their ranges do not meet.
    aspect = _between(rng, *((0.85, 1.35) if is_oblong else (0.87, 1.12) if is_square else (0.8, 1.25)))
    *moved, spots = (aspect * each.real + 1j * each.imag for each in (*moved, spots))
    return moved, spots


def started_anywhere(path, rng):
    """A closed outline from another of its corners. Other paths stay as they are."""
    if len(path) < 4 or abs(path[0] - path[-1]) > 1e-3:
        return path
    ring = np.roll(path[:-1], rng.integers(len(path) - 1))
    return np.append(ring, ring[0])


def sides(path):
    """The path cut at its corners, for a hand that dashes each side by itself."""
    cuts = [0, *(np.flatnonzero(np.abs(turns(path)) > 0.9) + 1), len(path) - 1]
    return [path[first : last + 1] for first, last in pairwise(cuts)]


def strokes(drawn, size, rng):
    """Ends that overshoot or stop short, crosses made in one stroke, and a pen that stays down where strokes meet."""
    haste, drawn = rng.uniform(0, 1), list(drawn)
    joined = []
    while drawn:
        path = drawn.pop(0)
        if drawn and _is_cross(path, drawn[0]) and rng.random() < 0.25 * haste:
            path = np.concatenate((path, drawn.pop(0)[:: rng.choice([-1, 1])]))
        elif drawn and abs(path[-1] - drawn[0][0]) < 0.02 * size < extent(path) / 8 and rng.random() < 0.5 * haste:
            path = np.concatenate((path, drawn.pop(0)))
        joined.append(_ends(path, haste * min(0.025 * size, 0.07 * extent(path)), rng))
    return joined


def _is_cross(first, second):
    straight = all(abs(path[-1] - path[0]) > 0.9 * length(path) > 0 for path in (first, second))
    alike = abs(middle(first) - middle(second)) < 0.15 * extent(first) and extent(first) < 1.4 * extent(second)
    low, high = box(first)
    return straight and alike and min((high - low).real, (high - low).imag) > 0.3 * extent(first)


def _ends(path, slip, rng):
    if length(path) < 8 * slip or not slip:
        return path
    path = evenly(path, max(len(path), 60))
    for _ in range(2):
        change, step = rng.normal(0, slip), length(path) / len(path)
        if change > 0:
            path = np.append(path, path[-1] + change * unit(path[-1] - path[-5]))
        else:
            path = path[: len(path) - min(round(-change / step), len(path) // 5)]
        path = path[::-1]
    return path


def device(ink, rng):
    """A tilted sheet, a slow or fast sampling rate, whole pixels or not, and any unit of length."""
    paths = [to_path(stroke) * np.exp(1j * tilt) for tilt in [rng.normal(0, 0.035)] for stroke in ink]
    step, pixel = _between(rng, 0.7, 16), rng.choice([0.1, 1, 2])
    scale, origin = _between(rng, 1e-3, 1e3), _noise(rng, 2000)
    sampled = []
    for path in paths:
        # A pen slows down on small strokes and in corners, so they get more points for their length.
        fine = spaced(path, 0.5, 4000)
        bends = np.convolve(np.abs(turns(fine)), np.ones(5) / 5)[1 : len(fine)] if len(fine) > 6 else 0
        time = np.append(0, np.cumsum(np.abs(np.diff(fine)) / min(step, 0.2 * extent(path) + 0.5) + 0.6 * bends))
        points = np.interp(np.linspace(0, time[-1], max(round(time[-1]), 1) + 1), time, fine)
        sampled.append(to_points((np.round(points / pixel) * pixel + origin) * scale))
    return sampled
