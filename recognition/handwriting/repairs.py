"""Second attempts at ink that does not read as it stands: digits joined in one stroke, and a steep line."""

from collections.abc import Callable, Sequence

import numpy as np

from recognition.handwriting.network import DIGITS, Probabilities
from recognition.ink.geometry import path_length, resample
from recognition.ink.sample import Ink, Points

Classify = Callable[[Sequence[Ink]], Probabilities]

_POINTS = 40
_CUTS = 6
_SHORTEST_PART = 4
_LEAST_WIDTH = 0.6
"""Of a stroke that holds two digits, in heights of the line."""
_LEAST_SIDE_BY_SIDE = 0.25
_LEAST_CHANCE = 0.2
_STEEP = np.radians((25, 110))


def unjoined(ink: Ink, height: float, classify: Classify) -> Ink | None:
    """The ink with its longest stroke cut where one digit runs on into the next, if it does.

    The stroke before may belong to the first digit, as when the roof of a 5 runs into a 0.
    """
    which = max(range(len(ink)), key=lambda i: path_length(ink[i]))
    path = resample(ink[which], _POINTS)
    if np.ptp(path[:, 0]) < _LEAST_WIDTH * height or not (cuts := _cuts(path, height)):
        return None
    before, after = list(ink[:which]), list(ink[which + 1 :])
    sides = [[path[cut:]] for cut in cuts] + [[path[: cut + 1]] for cut in cuts]
    if before:
        sides += [[before[-1], path[: cut + 1]] for cut in cuts]
    second, *first = classify(sides)[:, DIGITS].max(axis=1).reshape(-1, len(cuts))
    chances = second * np.max(first, axis=0)
    cut = cuts[chances.argmax()]
    return [*before, path[: cut + 1], path[cut:], *after] if chances.max() > _LEAST_CHANCE else None


def levelled(ink: Ink) -> Ink | None:
    """The ink turned so that it runs from left to right, if it runs steeply up or down."""
    run = complex(*(ink[-1].mean(axis=0) - ink[0].mean(axis=0)))
    if not _STEEP[0] < abs(np.angle(run)) < _STEEP[1]:
        return None
    turn = run / abs(run)
    return [stroke @ np.array([[turn.real, -turn.imag], [turn.imag, turn.real]]) for stroke in ink]


def _cuts(path: Points, height: float) -> list[int]:
    """Some places at which the pen is moving right, with what it has drawn to the left of what it has yet to draw."""
    x = path[:, 0]
    places = np.arange(_SHORTEST_PART, len(x) - 2 * _SHORTEST_PART)
    drawn, to_draw = np.maximum.accumulate(x)[places], np.minimum.accumulate(x[::-1])[::-1][places]
    apart = (x.max() + to_draw - drawn - x.min()) / 2 > _LEAST_SIDE_BY_SIDE * height
    places = places[apart & (x[places + 1] > x[places - 1]) & (drawn - to_draw < 0.5 * np.ptp(x))]
    return places[:: -(-len(places) // _CUTS) or 1].tolist()
