"""Seeded chance for the synthesiser."""

import cmath
import math
from collections.abc import Mapping
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from recognition.ink.plane import Path

_WAVES = 7
_LOYALTY = 0.8
"""How often a writer keeps to their own habit."""


class Dice(Random):
    """The chances of one page. What is asked for by name is its writer's habit, and stays the same."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)
        self._amounts: dict[str, float] = {}
        self._styles: dict[str, str] = {}

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def scaled(self, low: float, high: float) -> float:
        """Uniform in the logarithm."""
        return low * (high / low) ** self.random()

    def sign(self) -> int:
        return 1 if self.chance(0.5) else -1

    def offset(self, spread: float) -> complex:
        return complex(self.gauss(0, spread), self.gauss(0, spread))

    def turn(self, spread: float | None = None) -> complex:
        """A rotation by a normal angle in radians, or by any."""
        return cmath.exp(1j * (self.uniform(0, math.tau) if spread is None else self.gauss(0, spread)))

    def weighted(self, options: Mapping[str, float]) -> str:
        return self.choices(list(options), list(options.values()))[0]

    def amount(self, name: str, low: float, high: float) -> float:
        return low + (high - low) * self._amounts.setdefault(name, self.random())

    def prone(self, name: str, writers: float, often: float = 0.5) -> bool:
        """Whether a slip happens now, if that share of writers make it that often, and the rest seldom."""
        level = self.amount(name, 0, 1) / writers
        return self.chance(often * (0.4 + 1.2 * level) if level < 1 else often * writers / 10)

    def style(self, name: str, options: Mapping[str, float], loyalty: float = _LOYALTY) -> str:
        fresh = self.weighted(options)
        usual = self._styles.setdefault(name, fresh)
        return usual if self.chance(loyalty) else fresh

    def drift(self, count: int, roughness: float = 1.3) -> Path:
        """A smooth random path of about unit size, shape (count,)."""
        return _waves(count, roughness) @ self.arrays.standard_normal(2 * _WAVES).view(complex)


@cache
def steps(count: int) -> NDArray[np.float64]:
    """`count` even steps from 0 to 1."""
    return np.linspace(0, 1, count)


@cache
def _waves(count: int, roughness: float) -> Path:
    pitch = np.arange(1, _WAVES + 1)
    return (np.cos(np.pi * (pitch + 0.5) * steps(count)[:, None] + pitch) / pitch**roughness).astype(complex)
