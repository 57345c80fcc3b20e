"""The two vectors that the default method knows a sketch by: how it looks, and how the pen moved."""

import numpy as np

from recognition.symbols.encoding.encoder import DETAIL, EMBEDDING, SIDE, encode, normalised, shipped_weights
from recognition.symbols.encoding.maps import PLANES, Marks
from recognition.symbols.encoding.traces import Floats

COARSE_SIDE = 8
MAPS_WEIGHT = 0.7
DETAIL_WEIGHT = 0.9
LOOK = EMBEDDING + DETAIL + COARSE_SIDE**2 * PLANES

MOTION_SIDE = 4
MOTION = MOTION_SIDE**2 * 4


def look_vectors(marks: Marks) -> Floats:
    """Unit vectors, shape (sketches, LOOK), that do not depend on stroke order or direction."""
    coarse = marks.maps(COARSE_SIDE).reshape(len(marks.ends), -1)
    coarse -= coarse.mean(axis=1, keepdims=True)
    embeddings, details = encode(marks.maps(SIDE), shipped_weights())
    return normalised(np.hstack((embeddings, DETAIL_WEIGHT * details, MAPS_WEIGHT * normalised(coarse))))


def motion_vectors(marks: Marks) -> Floats:
    """Unit vectors, shape (sketches, MOTION): where the pen went each way, and where it was early and late.

    Reversing a sketch gives the opposite vector.
    """
    tangents = marks.tangents
    mass = np.abs(tangents) + marks.ends / 10
    lateness = (2 * mass.cumsum(axis=1) - mass) / mass.sum(axis=1, keepdims=True) - 1
    level = np.abs(tangents.real) + marks.ends / 10
    upright = np.abs(tangents.imag) + marks.ends / 10
    signed = np.stack((tangents.real, tangents.imag, lateness * level, lateness * upright), axis=-1)
    forward, backward = (marks.spread(np.maximum(way * signed, 0), MOTION_SIDE) for way in (1, -1))
    return normalised((forward - backward).reshape(len(tangents), -1))
