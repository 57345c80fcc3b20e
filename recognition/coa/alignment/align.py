"""Lays many templates over ink at once, lets each stretch and bend towards it, and prices what is left over.

Costs here and throughout the package are rough negative log likelihoods, and lengths are in sizes of the symbol.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.templates import POINTS, Samples, Template, importance
from recognition.ink.plane import TINY, Path
from recognition.shapes.ink.strokes import ZIGZAG_PASSES, girth, is_scribble

TOLERANCE = 0.04
"""The distance at which a point is half explained."""
TURN_COST = 0.033
FILL_COST = 0.05
STEP = 0.022
MOST_POINTS = 260
PRICE = 25.0
"""The cost of a unit weight of ink that nothing explains, or of template that has no ink."""
LARGEST_FILL = 0.6
REACHES = (2.6, 1.8, 1.3)
"""How far ink attracts a template in each round, in tolerances."""
BENDING_COST = 0.9

Affine = tuple[complex, complex, complex]
"""(t, a, b) takes the point z to t + az + b conj(z)."""
IDENTITY: Affine = (0j, 1 + 0j, 0j)


def apply(affine: Affine, path: Path) -> Path:
    return affine[0] + affine[1] * path + affine[2] * path.conj()


def inverse(affine: Affine) -> Affine:
    shift, direct, mirrored = affine
    determinant = (abs(direct) ** 2 - abs(mirrored) ** 2) or TINY
    direct, mirrored = direct.conjugate() / determinant, -mirrored / determinant
    return -direct * shift - mirrored * shift.conjugate(), direct, mirrored


class Stiffness(NamedTuple):
    """The shift, and the relative change of size and of slant, that each cost one half."""

    shift: float
    stretch: float
    slant: float


class Target:
    """Ink to align with. Scribbles have no direction, and weigh only as much as their outline."""

    def __init__(self, paths: Sequence[Path], step: float = STEP, most: int = MOST_POINTS) -> None:
        corners = np.concatenate(paths)
        firsts = np.cumsum([0, *map(len, paths)])
        along = np.append(0, np.abs(corners[1:] - corners[:-1]).cumsum())
        starts, lengths = along[firsts[:-1]], along[firsts[1:] - 1] - along[firsts[:-1]]
        self.step = max(step, lengths.sum() / most)
        self.counts = np.rint(lengths / self.step).clip(1, most - 1).astype(int)
        self.owner = np.repeat(np.arange(len(paths)), self.counts)
        pitch = (lengths / self.counts)[self.owner]
        stops = starts[self.owner] + pitch * (np.arange(len(pitch)) - (self.counts.cumsum() - self.counts)[self.owner])
        before, after = np.interp(stops, along, corners), np.interp(stops + pitch, along, corners)
        self.points, tangents = (before + after) / 2, after - before

        fills = np.zeros(len(paths), dtype=bool)
        widths, heights = (
            np.maximum.reduceat(values, firsts[:-1]) - np.minimum.reduceat(values, firsts[:-1])
            for values in (corners.real, corners.imag)
        )
        sizes = np.hypot(widths, heights)
        for i in np.flatnonzero((sizes < LARGEST_FILL) & (lengths > 2 * ZIGZAG_PASSES * sizes)).tolist():
            if is_scribble(paths[i]):
                fills[i], lengths[i] = True, girth(paths[i] - paths[i][0])
        self.filled = fills[self.owner]
        self.grain = np.where(self.filled, 0, (tangents / np.maximum(np.abs(tangents), 1e-9)) ** 2)
        self.weights = (PRICE * np.array([*map(importance, lengths.tolist())]) / self.counts)[self.owner]
        self.columns = _columns(self.points, self.grain, self.filled)

    def seen_from(self, affine: Affine) -> "Target":
        """The ink in the coordinates of a template that `affine` lays on it."""
        back, seen = inverse(affine), copy(self)
        tangents = apply((0j, *back[1:]), np.sqrt(self.grain))
        seen.points, seen.grain = apply(back, self.points), (tangents / np.maximum(np.abs(tangents), TINY)) ** 2
        seen.step, seen.columns = self.step * abs(back[1]), _columns(seen.points, seen.grain, self.filled)
        return seen

    def take(self, chosen: np.ndarray) -> "Target":
        """Some of the points, to align with."""
        part = copy(self)
        part.points, part.weights, part.columns = self.points[chosen], self.weights[chosen], self.columns[:, chosen]
        part.filled = self.filled[chosen]
        return part

    def by_path(self, values: np.ndarray) -> np.ndarray:
        """The mean over each path of a value at each point."""
        return np.bincount(self.owner, values, len(self.counts)) / self.counts


class Fitted(NamedTuple):
    """A template on ink. `absent` and `unexplained` run from 0 to 1, for its points and for those of the ink."""

    template: Template
    affine: Affine
    points: Path
    absent: np.ndarray
    unexplained: np.ndarray
    cost: float
    """Of its strain and of its absent points. What the ink leaves over is the caller's to price."""

    def place(self, path: Path) -> Path:
        return apply(self.affine, path)


def _features(points: Path, grain: Path, filled: np.ndarray) -> np.ndarray:
    """For each point a row of five values, their sum of squares and 1, so that distances are one matrix product."""
    rows = np.ones((points.size, 7), np.float32)
    pairs, values = rows[:, :4].view(np.complex64), rows[:, :5]
    pairs[:, 0], pairs[:, 1], rows[:, 4] = points.ravel(), TURN_COST * grain.ravel(), FILL_COST * filled.ravel()
    rows[:, 5] = np.einsum("ij,ij->i", values, values)
    return rows


def _columns(points: Path, grain: Path, filled: np.ndarray) -> np.ndarray:
    columns = _features(points, grain, filled).T[[0, 1, 2, 3, 4, 6, 5]]
    columns[:5] *= -2
    return columns


def _squares(points: Path, tangents: Path, ink: Target) -> np.ndarray:
    """Squared distances in place and direction, shape (templates, their points, ink points)."""
    return (_features(points, tangents**2, tangents == 0) @ ink.columns).reshape(*points.shape, -1)


def _saturate(squares: np.ndarray) -> np.ndarray:
    fourth = (squares / TOLERANCE**2) ** 2
    return fourth / (1 + fourth)


def _placed(starts: Sequence[tuple[Template, Affine]]) -> tuple[Samples, np.ndarray]:
    distinct = {template: row for row, template in enumerate(dict.fromkeys(template for template, _ in starts))}
    rows = [distinct[template] for template, _ in starts]
    samples = Samples(
        *(np.array(each)[rows] for each in zip(*(template.samples for template in distinct), strict=True))
    )
    return samples, np.array([affine for _, affine in starts], dtype=complex)


def _apply(samples: Samples, affines: np.ndarray) -> tuple[Path, Path, np.ndarray]:
    """The points and unit tangents under each affine map, and how much it lengthens each tangent."""
    shift, direct, mirrored = affines.T[:, :, None]
    tangents = direct * samples.tangents + mirrored * samples.tangents.conj()
    sizes = np.abs(tangents)
    points = shift + direct * samples.points + mirrored * samples.points.conj()
    return points, tangents / np.maximum(sizes, TINY), np.where(sizes > 0, sizes, np.abs(direct) + np.abs(mirrored))


def affines_through(own: Path, places: Path) -> list[Affine]:
    """The maps that take three points to each row of three places."""
    maps = np.linalg.solve(np.column_stack((np.ones(3), own, own.conj())), places.T).T
    return [(shift, direct, mirrored) for shift, direct, mirrored in maps.tolist()]


def absences(starts: Sequence[tuple[Template, Affine]], ink: Target, sharpness: float) -> np.ndarray:
    """How far from ink each point of each placement is as it stands, at a multiple of the usual strictness."""
    samples, affines = _placed(starts)
    points, tangents, _ = _apply(samples, affines)
    return _saturate(sharpness * _squares(points, tangents, ink).min(axis=2))


def rough_costs(starts: Sequence[tuple[Template, Affine]], ink: Target, sharpness: float = 1 / 3) -> np.ndarray:
    """A quick and forgiving cost of each placement as it stands, for choosing which to align."""
    samples, affines = _placed(starts)
    points, tangents, _ = _apply(samples, affines)
    squares = _squares(points[:, ::2], tangents[:, ::2], ink)
    absent, unexplained = (_saturate(sharpness * squares.min(axis=axis)) for axis in (2, 1))
    return 2 * PRICE * (absent * samples.weights[:, ::2]).sum(axis=1) + unexplained @ ink.weights


def _pulls(points: Path, tangents: Path, ink: Target, reach: float) -> tuple[np.ndarray, Path]:
    """How strongly ink pulls each point of each template, and the sum of the pulls."""
    squares = _squares(points, tangents, ink)
    nearest, chosen = squares.argmin(axis=2), squares.argmin(axis=1)
    limit = (reach * TOLERANCE) ** 2
    count, slots = len(ink.points), chosen + POINTS * np.arange(len(points))[:, None]
    own = 1 / (1 + squares.take(nearest + np.arange(0, squares.size, count).reshape(points.shape)) / limit) ** 2
    falloff = 1 + squares.take(count * slots + np.arange(count)) / limit
    theirs = 1 / (falloff * falloff * falloff)
    theirs = theirs * np.minimum(POINTS / theirs.sum(axis=1, keepdims=True), 2)
    total, x, y = (
        np.bincount(slots.ravel(), (theirs * values).ravel(), points.size).reshape(points.shape)
        for values in (1, ink.points.real, ink.points.imag)
    )
    return own + total, own * (ink.points[nearest] - points) + x + 1j * y - total * points


def align(
    starts: Sequence[tuple[Template, Affine]], ink: Target, stiffness: Stiffness, reaches: Sequence[float] = REACHES
) -> list[Fitted]:
    """Each template after iterated closest points from its start: first as a whole, then bending line by line."""
    if not starts:
        return []
    samples, first = _placed(starts)
    origin, _, _ = _apply(samples, first)
    centre = origin.mean(axis=1)
    arms = origin - centre[:, None]
    basis = np.stack((np.ones_like(arms), arms, arms.conj()), axis=1)
    spread = (np.abs(arms) ** 2).mean(axis=1) + 0.003
    ridge = 2.5 * np.eye(3) * np.stack((np.ones_like(spread), spread, spread), axis=1)[:, None]
    affines = first
    for reach in reaches:
        points, tangents, _ = _apply(samples, affines)
        strength, pull = _pulls(points, tangents, ink, reach)
        normal = (basis.conj() * strength[:, None]) @ basis.transpose(0, 2, 1) + ridge
        wanted = basis.conj() @ (1.3 * pull + strength * (points - origin))[:, :, None]
        shift, direct, mirrored = np.linalg.solve(normal, wanted)[:, :, 0].T
        offset = first[:, 0] - centre
        affines = np.column_stack(
            (
                first[:, 0] + shift + direct * offset + mirrored * offset.conj(),
                first[:, 1] * (1 + direct) + mirrored * first[:, 2].conj(),
                first[:, 2] * (1 + direct) + mirrored * first[:, 1].conj(),
            )
        )
    stretches = np.log(np.maximum([1 + direct.real + mirrored.real, 1 + direct.real - mirrored.real], 0.1))
    strain = np.abs(shift / stiffness.shift) ** 2 + (stretches**2).sum(axis=0) / stiffness.stretch**2
    strain += (direct.imag**2 + mirrored.imag**2) / stiffness.slant**2
    points, tangents, lengthening = _apply(samples, affines)
    neighbours = np.array([template.neighbours for template, _ in starts])
    strength, pull = _pulls(points, tangents, ink, 1.5)
    sums = neighbours @ np.stack((strength, pull.real, pull.imag), axis=2)
    bend = (sums[:, :, 1] + 1j * sums[:, :, 2]) / (sums[:, :, 0] + 1)
    points = points + bend
    absent, unexplained = _leftovers(points, tangents, samples.reach * lengthening, ink)
    if ink.filled.any() and (fills := np.flatnonzero(samples.fill.any(axis=1))).size:
        gaps = np.abs(points[fills, :, None] - ink.points[ink.filled]) - (samples.fill * lengthening)[fills, :, None]
        gaps = np.where(samples.fill[fills, :, None] > 0, gaps, 1).min(axis=1).clip(0)
        unexplained[np.ix_(fills, ink.filled)] = _saturate((1.5 * gaps) ** 2)
    weights = PRICE * samples.weights * np.sqrt(lengthening)
    costs = strain / 2 + (weights * (absent + BENDING_COST * _saturate(np.abs(bend) ** 2))).sum(axis=1)
    return [
        Fitted(template, tuple(affines[i]), points[i], absent[i], unexplained[i], float(costs[i]))
        for i, (template, _) in enumerate(starts)
    ]


def _leftovers(points: Path, tangents: Path, reach: np.ndarray, ink: Target) -> tuple[np.ndarray, np.ndarray]:
    """How far from matched each point is, on both sides, discounting the gaps that come only from sampling."""
    squares = _squares(points, tangents, ink)
    rows = np.arange(len(points))[:, None]

    def misfit(mine: np.ndarray, theirs: np.ndarray, slack: np.ndarray | float) -> np.ndarray:
        offset, tangent = ink.points[theirs] - points[rows, mine], tangents[rows, mine]
        along = np.abs(np.where(tangent == 0, offset, (offset * tangent.conj()).real))
        return _saturate(np.maximum(squares[rows, mine, theirs] - along**2, 0) + np.maximum(along - slack, 0) ** 2)

    chosen = squares.argmin(axis=1)
    absent = misfit(np.arange(POINTS), squares.argmin(axis=2), ink.step / 2)
    return absent, misfit(chosen, np.arange(len(ink.points)), reach[rows, chosen])
