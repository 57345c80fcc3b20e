"""Lays templates over ink, lets each stretch and bend towards it, and prices what is left over.

Costs here and throughout the package are rough negative log likelihoods, and lengths are in sizes of the symbol.
"""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.nearest import match, partner, square
from recognition.coa.alignment.target import PRICE, Affine, Target, apply
from recognition.coa.alignment.templates import POINTS, Template
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, norm

TOLERANCE = 0.04
"""The distance at which a point is half explained."""
REACHES = (2.6, 1.8, 1.3)
"""How far ink attracts a template in each round, in tolerances."""
BENDING_REACH, BENDING_COST = 1.5, 0.9
RIDGE, HASTE = 2.5, 1.3
"""How firmly a template keeps to its start, and how far past the ink's pull it steps."""
PLACE, TANGENT, REACH, WEIGHT, FILL = range(5)
"""The rows of `Template.table`."""

Start = tuple[Template, Affine]
"""A template, and where it is first laid."""


class Stiffness(NamedTuple):
    """The shift, and the relative change of size and of slant, that each cost one half."""

    shift: float
    stretch: float
    slant: float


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
        """A path of the template, where the fit has put it."""
        return apply(self.affine, path)


def rough_costs(starts: Sequence[Start], ink: Target, sharpness: float = 1 / 3) -> np.ndarray:
    """A quick and forgiving cost of each start as it stands, for choosing which to align, shape (starts,)."""
    return np.array(
        [_rough(template.table, affine, ink.columns, ink.weights, sharpness) for template, affine in starts]
    )


def align(
    starts: Sequence[Start], ink: Target, stiffness: Stiffness, reaches: Sequence[float] = REACHES
) -> list[Fitted]:
    """Each template after iterated closest points from its start: first as a whole, then bending line by line.

    Parameters
    ----------
    starts
        The templates, each with the affine map that first lays it on the `ink`.
    stiffness
        What moving, stretching and slanting a template costs.
    reaches
        How far ink attracts a template in each round, in tolerances.

    Examples
    --------
    >>> from recognition.coa.alignment.templates import Line
    >>> corner = np.array([0j, 0.5, 0.5 + 0.5j])
    >>> start = Template([Line("corner", corner)]), (0j, 1 + 0j, 0j)
    >>> (fit,) = align([start], Target([corner + 0.03]), Stiffness(0.1, 0.3, 0.2))
    >>> fit.points.shape, bool(fit.unexplained.mean() < 0.1)
    ((48,), True)
    """
    fits, rounds = [], np.array(reaches)
    for template, start in starts:
        affine, strain = _stretch(template.table, start, ink.points, ink.columns, rounds, *stiffness)
        points, absent, unexplained, cost = _bend(
            template.table, template.neighbours, affine, ink.points, ink.columns, ink.filled, ink.step
        )
        fits.append(Fitted(template, affine, points, absent, unexplained, strain / 2 + cost))
    return fits


@compiled
def saturate(squared: float) -> float:
    """From 0 for a squared distance of nothing, through a half at TOLERANCE, to 1."""
    fourth = (squared / TOLERANCE**2) ** 2
    return fourth / (1 + fourth)


@compiled
def lay(table: np.ndarray, affine: Affine, every: np.intp) -> tuple[Path, Path, np.ndarray]:
    """Some of a template's points and unit tangents under an affine map, and how much it lengthens each tangent."""
    (shift, direct, mirrored), count = affine, POINTS // every
    points, tangents, lengthening = np.empty(count, np.complex128), np.empty(count, np.complex128), np.empty(count)
    for i in range(count):
        point, tangent = table[PLACE, i * every], table[TANGENT, i * every]
        points[i] = shift + direct * point + mirrored * point.conjugate()
        tangent = direct * tangent + mirrored * tangent.conjugate()
        size = norm(tangent)
        tangents[i], lengthening[i] = tangent * (1 / max(size, TINY)), size if size else norm(direct) + norm(mirrored)
    return points, tangents, lengthening


@compiled
def _rough(table: np.ndarray, affine: Affine, columns: np.ndarray, weights: np.ndarray, sharpness: float) -> float:
    points, tangents, _ = lay(table, affine, np.intp(2))
    (mine, theirs), cost = match(points, tangents, columns), 0.0
    for i in range(len(mine)):
        cost += 2 * PRICE * table[WEIGHT, 2 * i].real * saturate(sharpness * square(mine[i]))
    for j in range(len(weights)):
        cost += weights[j] * saturate(sharpness * square(theirs[j]))
    return cost


@compiled
def _pulls(points: Path, tangents: Path, ink: Path, columns: np.ndarray, reach: float) -> tuple[np.ndarray, Path]:
    """How strongly ink pulls each point of a template, and the sum of the pulls."""
    mine, theirs = match(points, tangents, columns)
    limit, total = (reach * TOLERANCE) ** 2, TINY
    strength, pull, shares = np.empty(POINTS), np.empty(POINTS, np.complex128), np.empty(len(ink))
    for i in range(POINTS):
        strength[i] = 1 / (1 + square(mine[i]) / limit) ** 2
        pull[i] = strength[i] * (ink[partner(mine[i])] - points[i])
    for j in range(len(ink)):
        shares[j] = 1 / (1 + square(theirs[j]) / limit) ** 3
        total += shares[j]
    for j in range(len(ink)):
        i, share = partner(theirs[j]), shares[j] * min(POINTS / total, 2.0)
        strength[i] += share
        pull[i] += share * (ink[j] - points[i])
    return strength, pull


@compiled
def _stretch(
    table: np.ndarray,
    start: Affine,
    ink: Path,
    columns: np.ndarray,
    reaches: np.ndarray,
    usual_shift: float,
    usual_stretch: float,
    usual_slant: float,
) -> tuple[Affine, float]:
    """The affine map that least squares find in a round for each reach, and its strain."""
    origin, tangents, _ = lay(table, start, np.intp(1))
    centre, spread = 0j, 0.003
    for point in origin:
        centre += point * (1 / POINTS)
    for point in origin:
        spread += norm(point - centre) ** 2 / POINTS
    affine, points, shift, direct, mirrored = start, origin, 0j, 0j, 0j
    for reach in reaches:
        strength, pull = _pulls(points, tangents, ink, columns, reach)
        mass, moment, inertia, skew, force, twist, shear = RIDGE, 0j, RIDGE * spread, 0j, 0j, 0j, 0j
        for i in range(POINTS):
            arm, wanted = origin[i] - centre, HASTE * pull[i] + strength[i] * (points[i] - origin[i])
            mass, moment = mass + strength[i], moment + strength[i] * arm
            inertia, skew = inertia + strength[i] * (arm * arm.conjugate()).real, skew + strength[i] * arm * arm
            force, twist, shear = force + wanted, twist + arm.conjugate() * wanted, shear + arm * wanted
        # The three normal equations, with the shift eliminated from the other two.
        mean = moment * (1 / mass)
        inertia, skew = inertia - (mean * moment.conjugate()).real, skew - mean * moment
        twist, shear, scale = twist - mean.conjugate() * force, shear - mean * force, 1 / (inertia**2 - norm(skew) ** 2)
        direct, mirrored = (
            (inertia * twist - skew.conjugate() * shear) * scale,
            (inertia * shear - skew * twist) * scale,
        )
        shift, offset = force * (1 / mass) - mean * direct - mean.conjugate() * mirrored, start[0] - centre
        affine = (
            start[0] + shift + direct * offset + mirrored * offset.conjugate(),
            start[1] * (1 + direct) + mirrored * start[2].conjugate(),
            start[2] * (1 + direct) + mirrored * start[1].conjugate(),
        )
        points, tangents, _ = lay(table, affine, np.intp(1))
    across, down = log(max(1 + direct.real + mirrored.real, 0.1)), log(max(1 + direct.real - mirrored.real, 0.1))
    strain = (norm(shift) / usual_shift) ** 2 + (across**2 + down**2) / usual_stretch**2
    return affine, strain + (direct.imag**2 + mirrored.imag**2) / usual_slant**2


@compiled
def _bend(
    table: np.ndarray,
    neighbours: np.ndarray,
    affine: Affine,
    ink: Path,
    columns: np.ndarray,
    filled: np.ndarray,
    step: float,
) -> tuple[Path, np.ndarray, np.ndarray, float]:
    """The points once each has followed its neighbours' pulls, what is absent and unexplained, and the cost."""
    points, tangents, lengthening = lay(table, affine, np.intp(1))
    strength, pull = _pulls(points, tangents, ink, columns, BENDING_REACH)
    bends, absent, unexplained, cost = np.empty(POINTS), np.empty(POINTS), np.empty(len(ink)), 0.0
    drags = np.zeros((3, POINTS), np.float32)
    for k in range(POINTS):
        firmness, across, down = np.float32(strength[k]), np.float32(pull[k].real), np.float32(pull[k].imag)
        for i in range(POINTS):
            drags[0, i] += neighbours[k, i] * firmness
            drags[1, i] += neighbours[k, i] * across
            drags[2, i] += neighbours[k, i] * down
    for i in range(POINTS):
        total, x, y = 1.0 + drags[0, i], drags[1, i], drags[2, i]
        points[i] += complex(x / total, y / total)
        bends[i] = saturate((x * x + y * y) / total**2)
    mine, theirs = match(points, tangents, columns)
    for i in range(POINTS):
        absent[i] = _misfit(square(mine[i]), ink[partner(mine[i])] - points[i], tangents[i], step / 2)
        cost += PRICE * table[WEIGHT, i].real * sqrt(lengthening[i]) * (absent[i] + BENDING_COST * bends[i])
    for j in range(len(ink)):
        i = partner(theirs[j])
        unexplained[j] = _misfit(
            square(theirs[j]), ink[j] - points[i], tangents[i], table[REACH, i].real * lengthening[i]
        )
        gap = np.inf
        for i in range(POINTS if filled[j] else 0):
            if table[FILL, i].real > 0:
                gap = min(gap, norm(points[i] - ink[j]) - table[FILL, i].real * lengthening[i])
        if gap < np.inf:
            unexplained[j] = saturate((1.5 * max(gap, 0.0)) ** 2)
    return points, absent, unexplained, cost


@compiled
def _misfit(squared: float, offset: complex, tangent: complex, slack: float) -> float:
    """How far from matched a pair of points is, discounting a gap along the line that comes only from sampling."""
    along = norm(offset) if tangent == 0 else abs((offset * tangent.conjugate()).real)
    return saturate(max(squared - along**2, 0.0) + max(along - slack, 0.0) ** 2)
