"""What the network sees: each piece's shape, and how it lies to its neighbours. Nothing depends on scale or place.

A piece's *frame* is one row of complex numbers: its outline, and then the columns named below.
"""

from math import asinh, atan2, log, log1p, pi, sqrt, tanh

import numpy as np
from numpy.typing import NDArray

from recognition.compiled import compiled
from recognition.ink.plane import Path, box, nearest_segments, norm, point_along, walked

Floats = NDArray[np.float32]
Frames = NDArray[np.complex128]

POINTS = 24
CENTRE, SPAN, FIRST_HEADING, LAST_HEADING, BULGE, CHORD, SIZE, ORDER = range(POINTS, POINTS + 8)
FRAME = ORDER + 1
SHAPE_FEATURES = 193
PAIR_FEATURES = 106

_TINY = 1e-9
_LOOK_BACK = 64
"""Among so many earlier pairs the reverse one is looked for. A new piece brings most of its pairs both ways."""
_ZOOM = np.array([0, 0.01, 0.02, 0.035, 0.055, 0.08, 0.11, 0.15, 0.2, 0.27, 0.36])
"""Distances from either end, in sizes, at which hooks and heads are looked for."""
_PROBES = np.array([0, POINTS - 1, CENTRE, 4, 8, 12, 15, 19])


@compiled
def describe(path: Path, order: float, frame: Frames, shape: Floats) -> None:
    """Fills in the frame, shape (FRAME,), and the features, (SHAPE_FEATURES,), of a piece that is `order`th drawn."""
    along, (low, high) = walked(path), box(path)
    total, size, centre = along[-1], norm(high - low), (low + high) / 2
    shrink = 1 / size if size else 1.0
    outline = np.empty(POINTS, np.complex128)
    at, mean, spread = 0, 0j, 0j
    radii, squares, nearest = 0.0, 0.0, np.inf
    for index in range(POINTS):
        frame[index] = point_along(path, along, total * index / (POINTS - 1))
        outline[index] = point = (frame[index] - centre) * shrink
        at = _put(shape, at, 3 * point)
        mean, spread, radius = mean + point / POINTS, spread + point * point / POINTS, norm(point)
        radii, squares, nearest = radii + radius / POINTS, squares + radius**2 / POINTS, min(nearest, radius)
    pace = (POINTS - 1) / max(total * shrink, 1)
    for index in range(POINTS - 1):
        at = _put(shape, at, (outline[index + 1] - outline[index]) * pace)
    bent, turned, sharpest = 0.0, 0.0, 0.0
    for index in range(1, POINTS - 1):
        turn = (outline[index + 1] - outline[index]) * (outline[index] - outline[index - 1]).conjugate() * pace**2
        at, bend = _put(shape, at, 2 * (1 - turn)), atan2(turn.imag, turn.real + _TINY)
        bent, turned, sharpest = bent + abs(bend), turned + bend, max(sharpest, abs(bend))
    zoom = np.empty(len(_ZOOM), np.complex128)
    for end in range(2):
        for index in range(len(_ZOOM)):
            zoom[index] = point_along(path, along, total - _ZOOM[index] * size if end else _ZOOM[index] * size)
        frame[FIRST_HEADING + end] = heading = _unit((zoom[4] - zoom[-2]) * shrink)
        for index in range(len(_ZOOM) - 1):
            at = _put(shape, at, _unit((zoom[index] - zoom[index + 1]) * shrink) * heading.conjugate())
    at = _put(shape, at, 2 * (high - low) * shrink)
    frame[CENTRE], frame[SPAN], frame[SIZE], frame[ORDER] = centre, high - low, size, order
    frame[BULGE], frame[CHORD] = mean - (outline[0] + outline[-1]) / 2, outline[-1] - outline[0]
    for value in (
        log(total * shrink + 0.3),
        2 * norm(frame[CHORD]),
        4 * norm(frame[BULGE]),
        5 * radii,
        10 * sqrt(max(squares - radii**2, 0)),
        5 * nearest,
        3 * norm(spread) / (squares + _TINY),
        bent / 8,
        abs(turned) / 5,
        turned / 5,
        sharpest,
        0.0 if size else 1.0,
        1.0 if order % 1 else 0.0,
    ):
        shape[at] = value
        at += 1


@compiled
def relate(frames: Frames, rows: NDArray[np.intp], others: NDArray[np.intp]) -> Floats:
    """The features of n pairs of rows of `frames`, shape (n, PAIR_FEATURES). A reverse pair has the halves swapped."""
    pairs, half = np.empty((len(rows), PAIR_FEATURES), np.float32), PAIR_FEATURES // 2
    probes, outline = np.empty(len(_PROBES), np.complex128), np.empty(POINTS, np.complex128)
    for index in range(len(rows)):
        ours, theirs = frames[rows[index]], frames[others[index]]
        for earlier in range(max(index - _LOOK_BACK, 0), index):
            if rows[earlier] == others[index] and others[earlier] == rows[index]:
                for column in range(half):
                    pairs[index, column], pairs[index, half + column] = (
                        pairs[earlier, half + column],
                        pairs[earlier, column],
                    )
                break
        else:
            _seen_from(ours, theirs, probes, outline, pairs[index, :half])
            _seen_from(theirs, ours, probes, outline, pairs[index, half:])
    return pairs


@compiled
def _seen_from(ours: Frames, theirs: Frames, probes: Path, outline: Path, out: Floats) -> None:
    """Where some points of ours lie to their outline. `probes` and `outline` are room to work in."""
    origin = theirs[CENTRE]
    scale = ours[SIZE].real + theirs[SIZE].real + norm(ours[CENTRE] - origin)
    shrink = 1 / scale if scale else 1.0
    for index in range(len(probes)):
        probes[index] = (ours[_PROBES[index]] - origin) * shrink
    for index in range(POINTS):
        outline[index] = (theirs[index] - origin) * shrink
    our_span, their_span = ours[SPAN] * shrink, theirs[SPAN] * shrink
    our_unit, their_unit = norm(our_span) + 0.01, norm(their_span) + 0.01

    gaps, segments = nearest_segments(probes, outline)
    least, sides, tangent, segment = np.inf, 1.0, 0j, 0
    for index in range(len(probes)):
        gap, at = gaps[index], segments[index]
        out[index], least = _nearness(gap, our_unit, 0.01), min(least, gap)
        if index < 3:  # Our ends, and then our centre.
            tangent, segment = _unit(outline[at + 1] - outline[at]).conjugate(), at
            out[17 + index], out[22 + index] = _nearness(gap, their_unit, 0.02), abs(at / (POINTS - 2) - 0.5) * 4 - 1
            out[26 + index] = min(abs(_winding(probes[index], outline)) / 4, 3)
            sides *= tanh(6 * ((probes[index] - outline[at]) * tangent).imag / our_unit) if index < 2 else 1
    out[8], out[25], out[29] = _nearness(least, our_unit, 0.01), segment * (3 / (POINTS - 2)) - 1.5, sides
    out[15], out[16] = _nearness(norm(probes[2]), our_unit, 0.01), _nearness(their_unit, our_unit, 0.01)
    for end in range(2):
        heading = ours[FIRST_HEADING + end].conjugate()
        to_centre = -probes[end] * heading
        for their_end in range(2):
            out[9 + 2 * end + their_end] = _nearness(norm(probes[end] - outline[-their_end]), our_unit, 0.01)
            out[30 + 2 * end + their_end] = (heading * theirs[FIRST_HEADING + their_end]).real
        out[13 + end] = _nearness(norm(to_centre), our_unit, 0.01)
        out[20 + end] = _nearness(abs(to_centre.imag), their_unit, 0.02)
        out[34 + end], out[40 + end] = _unit(to_centre).real, _unit(to_centre).imag
    height = 0.5 * (our_span.imag + their_span.imag) + 0.02
    chord, bulge = 1.5 * ours[CHORD] * tangent, 3 * ours[BULGE] * tangent
    before, after = probes[2] - (our_span + their_span) / 2, probes[2] + (our_span - their_span) / 2
    out[36], out[42], out[37], out[43], out[46] = chord.real, chord.imag, bulge.real, bulge.imag, abs(chord.imag)
    out[38], out[44] = asinh(before.real / height), asinh(before.imag / height)
    out[39], out[45] = asinh(after.real / height), asinh(after.imag / height)
    lead = ours[ORDER].real - theirs[ORDER].real
    out[47], out[48] = log((our_span.imag + 0.01) / height), log1p(min(max(lead, 0), 30))
    out[49], out[50], out[51], out[52] = 0.5 < lead < 1.5, 0 < lead < 0.5, lead == 0, 3 * our_unit


@compiled
def _winding(point: complex, outline: Path) -> float:
    """The angle that an outline sweeps about a point: that between its ends, and a turn each time it passes behind."""
    first = before = outline[0] - point
    turns = 0
    for index in range(1, len(outline)):
        after = outline[index] - point
        if (before.imag < 0) != (after.imag < 0):
            across = before.real * after.imag - before.imag * after.real
            turns += 1 if after.imag < 0 and across > 0 else -1 if before.imag < 0 and across < 0 else 0
        before = after
    return _angle(before) - _angle(first) + 2 * pi * turns


@compiled
def _angle(vector: complex) -> float:
    angle = atan2(abs(vector.imag), vector.real)
    return -angle if vector.imag < 0 else angle


@compiled
def _nearness(gap: float, unit: float, least: float) -> float:
    return 0.7 * log(gap / unit + least) + 0.5


@compiled
def _unit(vector: complex) -> complex:
    return vector * (1 / (norm(vector) + _TINY))


@compiled
def _put(values: Floats, at: int, number: complex) -> int:
    values[at], values[at + 1] = number.real, number.imag
    return at + 2
