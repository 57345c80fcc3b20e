"""LADDER's constraints. Each measures how far pieces are from meeting it, in thresholds: 0 is perfect, 1 the limit."""

from cmath import phase
from collections.abc import Callable, Sequence
from math import degrees, log
from typing import NamedTuple

import numpy as np

from recognition.ink.plane import TINY, distances, evenly, inside, spaced, unit
from recognition.shapes.descriptions.pieces import Piece, plain
from recognition.shapes.descriptions.wording import capitalised
from recognition.shapes.ink.strokes import angle_between

ANGLE = 18.0
"""Degrees."""
DISTANCE = 0.16
"""A share of the mean size of the two pieces."""
RATIO = log(1.35)
HOLDS = 0.5
"""The confidence at the threshold, under which a constraint has failed."""


class Rule(NamedTuple):
    """`wanted` completes the sentence "<first component> should ...", with {} for the second component."""

    name: str
    arity: int
    error: Callable[..., float]
    wanted: str
    negated: bool = False

    def confidence(self, pieces: Sequence[Piece], multiplier: float = 1.0) -> float:
        """From 1 where the pieces meet the rule exactly, through HOLDS at `multiplier` thresholds, to 0."""
        met = float(HOLDS ** min((self.error(*pieces) / multiplier) ** 2, 60))
        return 1 - met if self.negated else met

    def sentence(self, names: Sequence[str]) -> str:
        """What the rule asks of components with these names.

        >>> RULES["leftof"].sentence(["the door", "the window"])
        'The door should be left of the window.'
        """
        return f"{capitalised(names[0])} should {'not ' * self.negated}{self.wanted.format(*names[1:])}."

    def __reduce__(self) -> tuple[Callable[[str], "Rule"], tuple[str]]:
        """A rule goes to the engine's process by its name, since `error` cannot be pickled."""
        return _named, (self.name,)


def _named(name: str) -> Rule:
    return RULES[plain(name)]


def _reach(a: Piece, b: Piece) -> float:
    return DISTANCE * (a.scale + b.scale) / 2 + TINY


def _ratio(first: float, second: float) -> float:
    return log((first + TINY) / (second + TINY)) / RATIO


def _exceeds(margin: float) -> float:
    """For strict comparisons, where a tie just fails and a margin of one threshold is perfect."""
    return max(1.1 * (1 - margin), 0)


def _gap(a: Piece, b: Piece) -> float:
    cloud = np.concatenate([spaced(line, a.scale / 30, 60) for line in a.lines])
    return min(float(distances(cloud, line).min()) for line in b.lines)


def _meets(a: Piece, b: Piece) -> float:
    return min(float(distances(np.array(a.ends), line).min()) for line in b.lines) / _reach(a, b)


def _opening(a: Piece, b: Piece) -> tuple[float, float]:
    """How far apart the nearest ends of two lines are, and the angle in degrees between the lines there."""
    pairs = [(mine, theirs) for mine in (a.ends, a.ends[::-1]) for theirs in (b.ends, b.ends[::-1])]
    mine, theirs = min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]))
    angle = degrees(abs(phase((mine[1] - mine[0]) * (theirs[1] - theirs[0]).conjugate())))
    return abs(mine[0] - theirs[0]) / _reach(a, b), angle


def _meet_at(angle: float) -> Callable[[Piece, Piece], float]:
    def error(a: Piece, b: Piece) -> float:
        gap, opening = _opening(a, b)
        return max(gap, ((opening - angle) / 42) ** 2)

    return error


def _contains(outer: Piece, inner: Piece) -> float:
    """How far the inner piece sticks out. A piece of several lines, or a straight one, encloses its box."""
    corners = outer.low + outer.span.real * np.array([0, 1, 1, 0, 0]) + 1j * outer.span.imag * np.array([0, 0, 1, 1, 0])
    outline = outer.points if len(outer.lines) == 1 and len(outer.points) > 2 else corners
    cloud = evenly(inner.points, 16) if len(inner.points) > 16 else inner.points
    strays = cloud[~inside(cloud, outline)]
    sticking_out = float(distances(strays, outline).max()) / (0.4 * DISTANCE * outer.scale + TINY) if len(strays) else 0
    return max(sticking_out, 2.0 * (abs(inner.span) > 1.05 * abs(outer.span)))


def _before(axis: complex) -> Callable[[Piece, Piece], float]:
    """The first piece ends about where the second begins along `axis`, or sooner, and its centre comes first."""

    def error(a: Piece, b: Piece) -> float:
        lead = ((b.centre - a.centre) / axis).real
        overlap = (abs((a.span / axis).real) + abs((b.span / axis).real)) / 2 - lead
        return max(overlap / _reach(a, b), _exceeds(2 * lead / _reach(a, b)))

    return error


def _collinear(a: Piece, b: Piece) -> float:
    aside = abs(((b.centre - a.centre) * a.direction.conjugate()).imag) / (abs(a.direction) + TINY)
    return max(angle_between(a.direction, b.direction) / ANGLE, aside / _reach(a, b))


def _centres(a: Piece, b: Piece) -> float:
    return abs(a.centre - b.centre) / _reach(a, b)


def _centred(axis: complex) -> Callable[[Piece, Piece], float]:
    """Before the second piece along `axis`, and in line with it."""
    return lambda a, b: max(_before(axis)(a, b), abs(((a.centre - b.centre) / axis).imag) / _reach(a, b))


def _diagonally(across: complex, down: complex) -> Callable[[Piece, Piece], float]:
    return lambda a, b: max(_before(across)(a, b), _before(down)(a, b))


def _on_one_side(a: Piece, line: Piece) -> float:
    aside = ((a.points - line.centre) / unit(line.direction)).imag
    return max(min(aside.max(), -aside.min()), 0) / (0.4 * _reach(a, line))


def _area(a: Piece) -> float:
    return a.span.real * a.span.imag


_RULES = [
    Rule("Horizontal", 1, lambda a: angle_between(a.direction, 1) / ANGLE, "be horizontal"),
    Rule("Vertical", 1, lambda a: angle_between(a.direction, 1j) / ANGLE, "be vertical"),
    Rule("PositiveSlope", 1, lambda a: (angle_between(a.direction, 1 - 1j) / 35) ** 2, "rise to the right"),
    Rule("NegativeSlope", 1, lambda a: (angle_between(a.direction, 1 + 1j) / 35) ** 2, "fall to the right"),
    Rule("Diagonal", 1, lambda a: ((angle_between(a.direction, 1) - 45) / 35) ** 2, "be slanted"),
    Rule("Closed", 1, lambda a: abs(a.ends[1] - a.ends[0]) / _reach(a, a), "be closed"),
    Rule("Wide", 1, lambda a: _exceeds(_ratio(a.span.real, a.span.imag)), "be wider than it is tall"),
    Rule("Tall", 1, lambda a: _exceeds(_ratio(a.span.imag, a.span.real)), "be taller than it is wide"),
    Rule("Parallel", 2, lambda a, b: angle_between(a.direction, b.direction) / ANGLE, "be parallel to {}"),
    Rule(
        "Perpendicular", 2, lambda a, b: angle_between(a.direction, 1j * b.direction) / ANGLE, "be perpendicular to {}"
    ),
    Rule("Collinear", 2, _collinear, "be in line with {}"),
    Rule("AcuteMeet", 2, _meet_at(45), "meet {} at an acute angle"),
    Rule("ObtuseMeet", 2, _meet_at(135), "meet {} at an obtuse angle"),
    Rule("Acute", 2, lambda a, b: ((_opening(a, b)[1] - 45) / 42) ** 2, "make an acute angle with {}"),
    Rule("Obtuse", 2, lambda a, b: ((_opening(a, b)[1] - 135) / 42) ** 2, "make an obtuse angle with {}"),
    Rule("Coincident", 2, _centres, "be at {}"),
    Rule("Concentric", 2, _centres, "have the same centre as {}"),
    Rule("Connected", 2, lambda a, b: _opening(a, b)[0], "share an end with {}"),
    Rule("Meets", 2, _meets, "end on {}"),
    Rule("Bisects", 2, lambda a, b: _gap(b.at("center"), a) / _reach(b, b), "reach the middle of {}"),
    Rule("Touches", 2, lambda a, b: 1.5 * _gap(a, b) / _reach(a, b), "touch {}"),
    Rule("Intersects", 2, lambda a, b: 4 * _gap(a, b) / _reach(a, b), "cross {}"),
    Rule("Near", 2, lambda a, b: _gap(a, b) / (3 * _reach(a, b)), "be near {}"),
    Rule("Far", 2, lambda a, b: 3 * _reach(a, b) / (_gap(a, b) + TINY), "be far from {}"),
    Rule("Contains", 2, _contains, "contain {}"),
    Rule("Inside", 2, lambda a, b: _contains(b, a), "be inside {}"),
    Rule("CenteredIn", 2, lambda a, b: max(_contains(b, a), _centres(a, b)), "be in the middle of {}"),
    Rule("OnOneSide", 2, _on_one_side, "keep to one side of {}"),
    Rule("LeftOf", 2, _before(1), "be left of {}"),
    Rule("RightOf", 2, _before(-1), "be right of {}"),
    Rule("Above", 2, _before(1j), "be above {}"),
    Rule("Below", 2, _before(-1j), "be below {}"),
    Rule("CenteredLeft", 2, _centred(1), "be straight left of {}"),
    Rule("CenteredRight", 2, _centred(-1), "be straight right of {}"),
    Rule("CenteredAbove", 2, _centred(1j), "be straight above {}"),
    Rule("CenteredBelow", 2, _centred(-1j), "be straight below {}"),
    Rule("AboveLeft", 2, _diagonally(1, 1j), "be above and left of {}"),
    Rule("AboveRight", 2, _diagonally(-1, 1j), "be above and right of {}"),
    Rule("BelowLeft", 2, _diagonally(1, -1j), "be below and left of {}"),
    Rule("BelowRight", 2, _diagonally(-1, -1j), "be below and right of {}"),
    Rule("SameX", 2, lambda a, b: (a.centre - b.centre).real / _reach(a, b), "be straight above or below {}"),
    Rule("SameY", 2, lambda a, b: (a.centre - b.centre).imag / _reach(a, b), "be level with {}"),
    Rule("EqualLength", 2, lambda a, b: _ratio(a.length, b.length), "be as long as {}"),
    Rule("EqualSize", 2, lambda a, b: _ratio(abs(a.span), abs(b.span)), "be the size of {}"),
    Rule("EqualArea", 2, lambda a, b: _ratio(_area(a), _area(b)) / 2, "cover as much as {}"),
    Rule("SameWidth", 2, lambda a, b: _ratio(a.span.real, b.span.real), "be as wide as {}"),
    Rule("SameHeight", 2, lambda a, b: _ratio(a.span.imag, b.span.imag), "be as tall as {}"),
    Rule("Longer", 2, lambda a, b: _exceeds(_ratio(a.length, b.length)), "be longer than {}"),
    Rule("Shorter", 2, lambda a, b: _exceeds(_ratio(b.length, a.length)), "be shorter than {}"),
    Rule("Larger", 2, lambda a, b: _exceeds(_ratio(abs(a.span), abs(b.span))), "be larger than {}"),
    Rule("Smaller", 2, lambda a, b: _exceeds(_ratio(abs(b.span), abs(a.span))), "be smaller than {}"),
]
_OTHER_NAMES = {
    "PositiveSlope": "PosSlope",
    "NegativeSlope": "NegSlope",
    "Diagonal": "Slanted",
    "EqualSize": "SameSize",
}
_RULES += [rule._replace(name=_OTHER_NAMES[rule.name]) for rule in _RULES if rule.name in _OTHER_NAMES]
RULES = {
    plain(rule.name): rule for each in _RULES for rule in (each, each._replace(name=f"Not{each.name}", negated=True))
}
