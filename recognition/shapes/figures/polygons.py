"""Polygons fitted side by side, so that overshoot, gaps and rounded corners do not move them."""

import numpy as np

from recognition.ink.plane import TINY, Path
from recognition.shapes.ink.cloud import Cloud

TURN_COST = 0.04
REACH = 0.07


def _cross(first: Path, second: Path) -> np.ndarray:
    return (first.conj() * second).imag


def reductions(corners: Path, most: int) -> dict[int, Path]:
    """The polygon cut down to each number of corners from `most` to 3, by dropping the flattest corner first."""
    ring, found = corners.tolist(), {}
    while len(ring) >= 3:
        if len(ring) <= most:
            found[len(ring)] = np.array(ring)
        triples = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
        areas = [abs(((after - here) * (before - here).conjugate()).imag) for before, here, after in triples]
        del ring[areas.index(min(areas))]
    return found


def settle_polygon(corners: Path, ink: Cloud, rounds: int = 2) -> Path:
    """Move each side onto the ink nearest to it, and put the corners where the sides then meet."""
    before = np.arange(len(corners)) - 1
    after = (before + 2) % len(corners)
    for _ in range(rounds):
        sides = corners[after] - corners + TINY
        along = sides / np.abs(sides)
        local = (ink.points[:, None] - corners) / sides
        away = np.abs((local - local.real.clip(0, 1)) * sides) ** 2
        away += np.abs(TURN_COST * (ink.grain[:, None] - along**2)) ** 2
        weights = (away == away.min(axis=1, keepdims=True)) / (1 + away / REACH**2) ** 2 + 1e-6
        centres = ink.points @ weights / weights.sum(axis=0)
        spread = ((ink.points[:, None] - centres) ** 2 * weights).sum(axis=0) + 0.02 * sides**2
        along = np.exp(0.5j * np.angle(spread))
        sine = _cross(along[before], along)
        meetings = centres + along * _cross(along[before], centres[before] - centres) / np.where(sine, sine, TINY)
        shorter = np.minimum(np.abs(sides), np.abs(sides[before]))
        corners = np.where(np.abs(meetings - corners) < 0.6 * shorter, meetings, corners)
    return corners


def star_through(tips: Path) -> Path:
    """The ten corners of the five-pointed star with these tips."""
    valleys = tips.mean() + 0.472 * ((tips + np.roll(tips, -1)) / 2 - tips.mean())
    return np.stack((tips, valleys), axis=1).ravel()
