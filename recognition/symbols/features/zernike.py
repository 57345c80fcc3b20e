"""Hse and Newton's features, a86 to a108: magnitudes of the Zernike moments of orders 2 to 8."""

from math import comb

import numpy as np

from recognition.symbols.features.stroke import SMALLEST, JoinedStroke

HIGHEST = 8
ORDERS = [(order, repetition) for order in range(2, HIGHEST + 1) for repetition in range(order % 2, order + 1, 2)]


def _radial_polynomial(order: int, repetition: int) -> list[int]:
    """Coefficients from the constant up."""
    coefficients, half = [0] * (HIGHEST + 1), (order - repetition) // 2
    for k in range(half + 1):
        coefficients[order - 2 * k] = (-1) ** k * comb(order - k, k) * comb(order - 2 * k, half - k)
    return coefficients


RADIAL = np.array([_radial_polynomial(*pair) for pair in ORDERS], dtype=float)


def zernike_features(stroke: JoinedStroke) -> dict[str, float]:
    """The path is a unit mass within the unit disc, about its centroid. Turning it changes nothing."""
    middles = (stroke.path[1:] + stroke.path[:-1]) / 2
    offsets = middles - middles.mean()
    radii = np.abs(offsets) / max(np.abs(offsets).max(), SMALLEST)
    orders, repetitions = np.transpose(ORDERS)
    waves = np.exp(-1j * repetitions[:, None] * np.angle(offsets))
    moments = (RADIAL @ radii ** np.arange(HIGHEST + 1)[:, None] * waves).mean(axis=1) * (orders + 1) / np.pi
    return {f"zernike_{n}_{m}": abs(moment) for (n, m), moment in zip(ORDERS, moments.tolist(), strict=True)}
