"""The texture of ink along a spine, and of the tile of each pattern."""

from cmath import phase
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.templates import Line
from recognition.coa.alignment.tiles import tile
from recognition.coa.catalogue import Entry, templates
from recognition.coa.reading.tracing import smooth
from recognition.compiled import compiled
from recognition.ink.plane import (
    TINY,
    Path,
    closed,
    evenly,
    extent,
    inside,
    length,
    middle,
    polygon_area,
    simplified,
    spaced,
    turns,
)
from recognition.shapes.ink.cloud import make_cloud, nearest_points
from recognition.shapes.ink.strokes import girth, hull, is_scribble

UNLIKENESS = 60.0
DENSITY_PRICE = 14.0
CURVE_PRICE = 20.0
STATIONS = 96
LEVELS = np.array([-1.6, -0.8, 0.0, 0.8, 1.6])
"""Distances from the spine at which texture is measured, in standard deviations."""
DIRECTIONS = np.exp(2j * np.pi * np.arange(8) / 8)
HEIGHTS = (0.42, 0.65, 1.0, 1.5)
THINNEST, THICKEST = 0.004, 0.06
"""The standard deviation of a pattern about its spine."""
STRETCHES = 4
EVEN_ENOUGH = 0.25
ROUND_EVENNESS = 0.65
"""Marks are harder to keep even around an outline."""
TILES = 14
NARROWED = 0.55
"""The width of marks that stand well apart, over their width in the tile."""
LARGEST_MARK = 0.3
LIGHTEST_FILL, REVERSAL = 1.3, 1.2
"""A fill is at least this many times as long as it is large, and turns each way by these radians."""
SURPLUS_MARKS, MISSING_MARKS = np.array([12.0, 12.0, 8.0]), np.array([10.0, 6.0, 6.0])
"""The cost of crosses, coils and fills that a tile does not have, and of their absence if it does."""


class Texture(NamedTuple):
    """`shares` holds the roots of the shares of ink by level and direction. `density` is ink length over spine's.

    `marks` tells how surely the ink has crosses, coils and fills, which differ little in their shares.
    """

    spine: Path
    spread: float
    density: float
    shares: np.ndarray
    unevenness: float
    curved: float
    marks: np.ndarray

    def flipped(self) -> "Texture":
        """The same ink, followed from the other end of its spine."""
        return self._replace(spine=self.spine[::-1], shares=self.shares[::-1, -np.arange(len(DIRECTIONS))])


def measure(paths: list[Path], guide: Path, is_closed: bool, stiffness: float = 5.0) -> Texture:
    """The texture of ink that runs roughly along `guide`, which is smoothed over `stiffness` stations.

    A fill counts as its outline, so that the direction and the closeness of a scribble do not matter.
    """
    fills = [_is_fill(path, paths) for path in paths]
    paths = [closed(hull(path)) if is_fill else path for path, is_fill in zip(paths, fills, strict=True)]
    ink = make_cloud(paths, 0.004, most=900)
    spine = smooth(evenly(guide, STATIONS), stiffness, is_closed)
    for _ in range(2):
        spine = evenly(spine, STATIONS)
        along = np.gradient(spine) + TINY
        along /= np.abs(along)
        station = nearest_points(ink.points, spine)
        offsets = ((ink.points - spine[station]) / along[station]).imag
        sums = (np.bincount(station, values, STATIONS) for values in (offsets, None))
        total, count = (smooth(values.astype(complex), max(stiffness, 3), is_closed=True).real for values in sums)
        drift = total / np.maximum(count, 0.3 * count.mean())
        spine, offsets = spine + 1j * along * drift, offsets - drift[station]
    middling = np.ones(len(station), dtype=bool) if is_closed else np.abs(station - STATIONS / 2) < 0.44 * STATIONS
    middling |= not middling.any()
    spread = float(offsets[middling].std()) + TINY
    levels = np.exp(-2 * (offsets[middling, None] / spread - LEVELS).clip(-6, 6) ** 2)
    directions = np.exp(4 * ((ink.grain / along[station] ** 2)[middling, None] / DIRECTIONS).real)
    shares = (levels / levels.sum(axis=1, keepdims=True)).T @ (directions / directions.sum(axis=1, keepdims=True))
    return Texture(
        spine,
        spread,
        sum(map(length, paths)) / (length(spine) + TINY),
        np.sqrt(shares / shares.sum()),
        _unevenness(station[middling], offsets[middling] / spread) * (ROUND_EVENNESS if is_closed else 1),
        _curved(paths, spread),
        _marks(paths, fills, length(spine)),
    )


def _curved(paths: list[Path], spread: float) -> float:
    """The share of the ink that bends steadily, as a scallop does, and is neither straight nor a corner."""
    counts = [_steady_bends(spaced(path, max(0.7 * spread, THINNEST))) for path in paths]
    return sum(steady for steady, _ in counts) / max(sum(count for _, count in counts), 1)


@compiled
def _steady_bends(path: Path) -> tuple[int, int]:
    """How many runs of three turns go gently one way, and how many runs there are."""
    run, steady = 0, 0
    for i in range(1, len(path) - 1):
        turn = phase((path[i + 1] - path[i]) * (path[i] - path[i - 1]).conjugate())
        run = 0 if not 0.06 < abs(turn) < 0.9 else max(run, 0) + 1 if turn > 0 else min(run, 0) - 1
        steady += abs(run) >= 3
    return steady, max(len(path) - 4, 0)


def _unevenness(station: np.ndarray, offsets: np.ndarray) -> float:
    """How much the amount of ink and its spread change along the spine. A pattern stays the same."""
    stretch = (station - station.min()) * STRETCHES // (np.ptp(station) + 1)
    amounts = np.bincount(stretch, minlength=STRETCHES) + 1.0
    spreads = np.sqrt((np.bincount(stretch, offsets**2, STRETCHES) + 0.1) / amounts)
    return float(np.log(amounts).std() + np.log(spreads).std())


def _is_fill(path: Path, paths: list[Path]) -> bool:
    """Whether a small stroke is a scribble, or goes to and fro within another as a light one does."""
    size = extent(path)
    if size > LARGEST_MARK or length(path) <= LIGHTEST_FILL * size:
        return False
    if is_scribble(path):
        return True
    bends = turns(path[simplified(path, 0.08 * size)]).tolist()
    if not bends or max(bends) <= REVERSAL or min(bends) >= -REVERSAL:
        return False
    points = evenly(path, 12)
    near = (other for other in paths if other is not path and abs(other.item(0) - path.item(0)) < 2 * size)
    return any(inside(points, hull(other)).sum() > len(points) / 2 for other in near if extent(other) < 2 * size)


def _marks(paths: list[Path], are_fills: list[bool], span: float) -> np.ndarray:
    chosen = [i for i, path in enumerate(paths) if extent(path) < LARGEST_MARK]
    if not chosen:
        return np.zeros(3)
    small, fills = [paths[i] for i in chosen], np.array(are_fills)[chosen]
    kinds = np.array([crossed(small) & ~fills, [*map(_is_coil, small)] & ~fills, fills])
    return np.interp(kinds @ [extent(path) for path in small] / (span + TINY), (0.12, 0.4), (0, 1))


def _is_coil(path: Path) -> bool:
    """Whether the stroke goes round once, and encloses more than a triangle would."""
    if length(path) < 3 * abs(path[-1] - path[0]):
        return False
    ring = path - path.mean()
    return bool(4 * np.pi * polygon_area(ring) > 0.69 * girth(ring) ** 2)


class Tiling(NamedTuple):
    """One way of drawing a tile: its lines, their height in lengths of the tile, and the texture of TILES of them."""

    texture: Texture
    lines: list[Line]
    height: float


@cache
def tile_textures(entry: Entry) -> list[Tiling]:
    """The entry's tile at several heights, spacings and fillings."""
    own, spine, found = list(templates(entry.description)[0].lines), np.array([-0.5, 0.5 + 0j]), []
    is_mark = [np.ptp(line.path.real) < 0.9 or line.style == "filled" for line in own]
    apart = [
        line._replace(path=line.path - (1 - NARROWED) * (line.path.real - 0.5) * mark)
        for line, mark in zip(own, is_mark, strict=True)
    ]
    is_filled = any(line.style == "filled" for line in own)
    small = [line.path / TILES for line in own if np.ptp(line.path.real) < 0.9]
    marks = _marks(small, [False] * len(small), 1 / TILES)
    for (lines, size), height in product([(own, 1.0), (apart, NARROWED)][: 1 + any(is_mark)], HEIGHTS):
        row = tile(lines, spine, TILES, size * height / TILES)
        # The sides of a filled tooth may be drawn before it is scribbled in.
        sides = [line.path[:-1] for line in row if line.style == "filled"]
        for extra in ([], sides)[: 1 + is_filled]:
            paths = [_shaken(spaced(path, 0.005)) for path in (*(line.path for line in row), *extra)]
            texture = measure(paths, spine, is_closed=False)
            found.append(Tiling(texture._replace(marks=np.append(marks[:2], is_filled)), lines, size * height))
    return found


def _shaken(path: Path) -> Path:
    """With the unevenness of a hand, so that a tile's texture is no crisper than real ink's."""
    return (
        path
        + 0.004j * np.sin(53 * path.real)
        + 0.1j * path.imag * np.sin(37 * path.real)
        + 0.2 * path.imag * np.sin(23 * path.real)
    )


def likest_tiling(texture: Texture, entry: Entry) -> tuple[float, Tiling]:
    """The way of drawing the entry's tile that is most like the texture, after the cost of how unlike it is."""
    density, shares, curved, marks = _stacked(entry)
    surplus = texture.marks - marks
    costs = (
        CURVE_PRICE * (texture.curved - curved) ** 2
        + UNLIKENESS * ((texture.shares.ravel() - shares) ** 2).sum(axis=1)
        + (np.where(surplus > 0, SURPLUS_MARKS, MISSING_MARKS) * surplus**2).sum(axis=1)
        + DENSITY_PRICE * np.log((texture.density + TINY) / density) ** 2
    )
    best = int(costs.argmin())
    return costs.item(best) + 30 * max(texture.unevenness - EVEN_ENOUGH, 0), tile_textures(entry)[best]


@cache
def _stacked(entry: Entry) -> list[np.ndarray]:
    textures = [tiling.texture for tiling in tile_textures(entry)]
    rows = ((each.density, each.shares.ravel(), each.curved, each.marks) for each in textures)
    return [np.array(column) for column in zip(*rows, strict=True)]


def crossed(paths: list[Path]) -> np.ndarray:
    """Which straight strokes pair up about one centre and run different ways."""
    centres, sizes = np.array([*map(middle, paths)]), np.array([*map(extent, paths)])
    chords = np.array([path[-1] - path[0] for path in paths])
    chords *= np.abs(chords) > 0.6 * np.array([*map(length, paths)])
    across = np.abs((chords[:, None] * chords.conj()).imag) > 0.3 * sizes[:, None] * sizes
    return (across & (np.abs(centres[:, None] - centres) < 0.27 * sizes)).any(axis=0)
