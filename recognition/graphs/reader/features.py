"""What the network sees: each piece's shape, and how it lies to its neighbours. Nothing depends on scale or place.

A piece's *frame* is one row of complex numbers: its outline, and then the columns named below.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from recognition.ink.plane import Path, box, to_points

Floats = NDArray[np.float32]
Frames = NDArray[np.complex128]

POINTS = 24
CENTRE, SPAN, FIRST_HEADING, LAST_HEADING, BULGE, CHORD, SIZE, ORDER = range(POINTS, POINTS + 8)
FRAME = ORDER + 1
NEIGHBOURS = 18
"""Each piece is its own first neighbour, and fills the list where there are too few others."""
SHAPE_FEATURES = 193
PAIR_FEATURES = 106

_TINY = 1e-9
_REACH = 0.45
"""The power of its size by which a piece counts as nearer."""
_EVEN = np.linspace(0, 1, POINTS)
_ZOOM = np.array([0, 0.01, 0.02, 0.035, 0.055, 0.08, 0.11, 0.15, 0.2, 0.27, 0.36])
"""Distances from either end, in sizes, at which hooks and heads are looked for."""
_PROBES = np.array([0, POINTS - 1, CENTRE, 4, 8, 12, 15, 19])
_COARSE = np.array([0, POINTS - 1, 5, 9, 14, 18])


def describe(paths: Sequence[Path], orders: Sequence[float]) -> tuple[Frames, Floats]:
    """The frames, shape (n, FRAME), and shape features, (n, SHAPE_FEATURES), of pieces drawn in the given order."""
    count = len(paths)
    frames, zooms = np.empty((count, FRAME), complex), np.empty((count, 2, len(_ZOOM)), complex)
    lengths = np.empty(count)
    for row, path in enumerate(paths):
        along = np.zeros(len(path))
        np.abs(path[1:] - path[:-1]).cumsum(out=along[1:])
        low, high = box(path)
        total, reach = along[-1], _ZOOM * abs(high - low)
        points = np.interp(np.concatenate((_EVEN * total, reach, total - reach)), along, path)
        frames[row, :POINTS], zooms[row] = points[:POINTS], points[POINTS:].reshape(2, -1)
        frames[row, CENTRE], frames[row, SPAN], lengths[row] = (low + high) / 2, high - low, total
    size = np.abs(frames[:, SPAN])
    scale = np.where(size > 0, size, 1)[:, None]
    outline = (frames[:, :POINTS] - frames[:, CENTRE, None]) / scale
    steps = (outline[:, 1:] - outline[:, :-1]) * (POINTS - 1) / np.maximum(lengths[:, None] / scale, 1)
    turns = steps[:, 1:] * steps[:, :-1].conj()
    outwards = _unit((zooms[..., :-1] - zooms[..., 1:]) / scale[..., None])
    headings = _unit((zooms[..., 4] - zooms[..., -2]) / scale)
    frames[:, FIRST_HEADING : LAST_HEADING + 1] = headings
    frames[:, BULGE] = outline.mean(axis=1) - (outline[:, 0] + outline[:, -1]) / 2
    frames[:, CHORD], frames[:, SIZE], frames[:, ORDER] = outline[:, -1] - outline[:, 0], size, orders
    radii, bends = np.abs(outline), np.angle(turns + _TINY)
    ends = (outwards * headings[..., None].conj()).reshape(count, -1)
    planar = np.hstack((3 * outline, steps, 2 * (1 - turns), ends, 2 * frames[:, SPAN, None] / scale))
    scalars = (
        np.log(lengths / scale[:, 0] + 0.3),
        2 * np.abs(frames[:, CHORD]),
        4 * np.abs(frames[:, BULGE]),
        5 * radii.mean(axis=1),
        10 * radii.std(axis=1),
        5 * radii.min(axis=1),
        3 * np.abs((outline**2).mean(axis=1)) / ((radii**2).mean(axis=1) + _TINY),
        np.abs(bends).sum(axis=1) / 8,
        np.abs(bends.sum(axis=1)) / 5,
        bends.sum(axis=1) / 5,
        np.abs(bends).max(axis=1),
        size == 0,
        np.asarray(orders) % 1 > 0,
    )
    return frames, np.hstack((planar.view(float), np.column_stack(scalars))).astype(np.float32)


def remoteness(ours: Frames, theirs: Frames) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """How far each of `theirs` ranks as a neighbour of each of `ours`, shape (n, m), and the reverse, (m, n).

    What lies at a piece's ends counts as nearer than what lies along it, and a large piece reaches far.
    """
    from_ours = _probe_gaps(ours, theirs)
    from_theirs = from_ours if ours is theirs else _probe_gaps(theirs, ours)
    anywhere = np.minimum(from_ours.min(axis=0), from_theirs.min(axis=0).T)
    return _ranked(ours, theirs, from_ours, anywhere), _ranked(theirs, ours, from_theirs, anywhere.T)


def _probe_gaps(ours: Frames, theirs: Frames) -> NDArray[np.float64]:
    """From a few points of each of `ours`, its ends first, to each of `theirs`: shape (len(_COARSE), n, m)."""
    squares = cdist(to_points(ours.T[_COARSE].ravel()), to_points(theirs.T[:POINTS].ravel()), "sqeuclidean")
    return np.sqrt(squares.reshape(len(_COARSE), len(ours), POINTS, len(theirs)).min(axis=2))


def _ranked(ours: Frames, theirs: Frames, gaps: NDArray, anywhere: NDArray) -> NDArray[np.float64]:
    our_size, their_size, chord = ours[:, SIZE, None].real, theirs[:, SIZE].real, np.abs(ours[:, CHORD, None])
    smallness = (our_size / (their_size + 0.1 * our_size + _TINY)).clip(1) ** 0.3
    at_ends = gaps[:2].min(axis=0) + 0.3 * our_size * np.maximum(0.4 - chord, 0)
    reach = (np.maximum(our_size, their_size) + 0.1 * anywhere + _TINY) ** _REACH
    return np.minimum(at_ends, (anywhere + our_size * (0.02 + 0.06 * chord)) * smallness) / reach


def box_remoteness(centre: complex, span: complex, centres: Path, spans: Path) -> NDArray[np.float64]:
    """A quick guess at `remoteness` from one box to others, each given by its centre and its width and height."""
    apart, both = centres - centre, (spans + span) / 2
    gaps = np.hypot(np.maximum(np.abs(apart.real) - both.real, 0), np.maximum(np.abs(apart.imag) - both.imag, 0))
    return (gaps + 0.05 * np.abs(apart)) / (np.maximum(abs(span), np.abs(spans)) + 0.1 * gaps + _TINY) ** _REACH


def nearest(remote: NDArray[np.float64], own: NDArray[np.intp]) -> NDArray[np.intp]:
    """The neighbours, shape (n, NEIGHBOURS), of the pieces whose columns in `remote` are `own`."""
    remote = remote.copy()
    remote[np.arange(len(own)), own] = -1
    ranked = remote.argsort(axis=1, kind="stable")[:, :NEIGHBOURS]
    return np.hstack((ranked, np.repeat(own[:, None], NEIGHBOURS - ranked.shape[1], axis=1)))


def relate(ours: Frames, theirs: Frames) -> Floats:
    """The features of n pairs of pieces, shape (n, PAIR_FEATURES). The reverse pairs have the halves swapped."""
    both = _seen_from(np.concatenate((ours, theirs)), np.concatenate((theirs, ours)))
    return np.hstack((both[: len(ours)], both[len(ours) :]))


def _seen_from(ours: Frames, theirs: Frames) -> Floats:
    """Pairs run along the last axis here, which keeps NumPy's inner loops long."""
    origin, count = theirs[:, CENTRE], len(ours)
    scale = ours[:, SIZE].real + theirs[:, SIZE].real + np.abs(ours[:, CENTRE] - origin)
    scale[scale == 0] = 1
    probes = ((ours.T[_PROBES] - origin) / scale).astype(np.complex64)
    outline = ((theirs.T[:POINTS] - origin) / scale).astype(np.complex64, order="C")
    our_span, their_span = ((frames[:, SPAN] / scale).astype(np.complex64) for frames in (ours, theirs))
    our_unit, their_unit = np.abs(our_span) + 0.01, np.abs(their_span) + 0.01

    steps = outline[1:] - outline[:-1]
    x, y = probes.real - outline.real[:, None], probes.imag - outline.imag[:, None]
    dx, dy = steps.real[:, None].copy(), steps.imag[:, None].copy()
    along = ((x[:-1] * dx + y[:-1] * dy) / (dx * dx + dy * dy + _TINY)).clip(0, 1)
    squares = (x[:-1] - along * dx) ** 2 + (y[:-1] - along * dy) ** 2
    gaps, segment = np.sqrt(squares.min(axis=0)), squares[:, :3].argmin(axis=0)
    x, y, pairs = x[:, :3], y[:, :3], np.arange(count)
    winding = np.arctan2(x[:-1] * y[1:] - y[:-1] * x[1:], x[:-1] * x[1:] + y[:-1] * y[1:]).sum(axis=0)
    tangent = _unit(steps[segment, pairs]).conj()
    side = ((probes[:3] - outline[segment, pairs]) * tangent).imag

    headings, their_headings = ours.T[FIRST_HEADING:BULGE].conj(), theirs.T[FIRST_HEADING:BULGE]
    to_centre = -probes[:2] * headings
    to_ends = np.abs(probes[:2, None] - outline[[0, -1]]).reshape(4, count)
    height = 0.5 * (our_span.imag + their_span.imag) + 0.02
    planar = np.vstack(
        (
            _unit(to_centre),
            1.5 * ours[:, CHORD] * tangent[2],
            3 * ours[:, BULGE] * tangent[2],
            _squashed((probes[2] - (our_span + their_span) / 2) / height),
            _squashed((probes[2] + (our_span - their_span) / 2) / height),
        )
    )
    lead = (ours[:, ORDER] - theirs[:, ORDER]).real
    lengths = np.vstack((gaps, gaps.min(axis=0), to_ends, np.abs(to_centre), np.abs(probes[2]), their_unit))
    rows = (
        0.7 * np.log(lengths / our_unit + 0.01) + 0.5,
        0.7 * np.log(np.vstack((gaps[:3], np.abs(to_centre.imag))) / their_unit + 0.02) + 0.5,
        np.abs(segment / (POINTS - 2) - 0.5) * 4 - 1,
        segment[2] * (3 / (POINTS - 2)) - 1.5,
        np.minimum(np.abs(winding) / 4, 3),
        np.tanh(6 * side[0] / our_unit) * np.tanh(6 * side[1] / our_unit),
        (headings[:, None] * their_headings).real.reshape(4, count),
        planar.real,
        planar.imag,
        np.abs(planar[2].imag),
        np.log(our_span.imag + 0.01) - np.log(height),
        np.log1p(lead.clip(0, 30)),
        (lead > 0.5) & (lead < 1.5),
        (lead > 0) & (lead < 0.5),
        lead == 0,
        3 * our_unit,
    )
    return np.vstack(rows, dtype=np.float32).T


def _unit(vectors: NDArray) -> NDArray:
    return vectors / (np.abs(vectors) + _TINY)


def _squashed(vectors: NDArray) -> NDArray:
    return np.arcsinh(vectors.real) + 1j * np.arcsinh(vectors.imag)
