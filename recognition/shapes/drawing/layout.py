"""Draws a description: moves, sizes and turns a specimen of each component until the constraints hold."""

from dataclasses import replace
from itertools import combinations
from math import log, pi

import numpy as np

from recognition.ink.plane import TINY, Path
from recognition.shapes.descriptions.constraints import HOLDS
from recognition.shapes.descriptions.pieces import Piece, plain
from recognition.shapes.descriptions.vocabulary import Constraint, Description, Vocabulary
from recognition.shapes.drawing.penning import pen_strokes, written
from recognition.shapes.drawing.specimens import SPECIMENS, Specimen, lettering
from recognition.shapes.ink.words import MOST_STROKES
from recognition.shapes.matching import assemble, leaves_of
from recognition.shapes.parts.pool import LABEL_OF_TYPE

ATTEMPTS = 12
RIVALS = 5
"""The least strained of this many layouts is drawn."""
ROUNDS = 25
MOST_MEASUREMENTS = 30_000
"""Of constraints, overlaps and moved pieces, for one picture with the descriptions that it uses."""
MOST_PIECES = 128
"""Components and aliases, with those of the descriptions that are used."""
MOST_DEPTH = 8
NUDGE = 1e-4
AS_GIVEN = np.array([0.03, 0.03, 0.1, 0.02])
"""How firmly a component keeps its place across and down, its size, and its angle or height."""
MOST_LOG = 3.0
STRETCH = 0.25
"""The log of a figure's height changes by this much for each unit of the value that would otherwise turn it."""
APART = 0.3
CENTRING = 0.3
SMALL = {"dot": 0.08, "text": 0.3}
NESTED_SIZE = 0.55
ANY_TEXT = "AB"


def draw_description(vocabulary: Vocabulary, description: Description) -> list[Path] | None:
    """Pen strokes that meet the description, or None if none are found within a fixed amount of work."""
    whole = _Draughtsman(vocabulary).draw(description)
    if whole is None:
        return None
    leaves = leaves_of([whole])
    words = [stroke for leaf in leaves if leaf.text for stroke in written(leaf.text, leaf.centre, leaf.span.imag)]
    lines = [(line, leaf.style) for leaf in leaves if not leaf.text for line in leaf.lines]
    return (pen_strokes(lines) if lines else []) + words


class _Draughtsman:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.spare = MOST_MEASUREMENTS
        self.drawn: dict[Description, Piece | None] = {}

    def draw(self, description: Description, depth: int = 0) -> Piece | None:
        """The description laid out, one unit wide or high and centred on the origin."""
        if depth > MOST_DEPTH or self.spare <= 0 or len(description.aliases) > MOST_PIECES:
            return self.drawn.get(description)
        if description not in self.drawn:
            self.drawn[description] = None
            models = [self._model(each.type, each.settings.get("value", ""), depth) for each in description.components]
            found = [model for model in models if model]
            if len(found) == len(models) and sum(len(_family(piece)) for piece, _ in found) <= MOST_PIECES:
                self.drawn[description] = self._best(_Layout(description, found))
        return self.drawn[description]

    def _model(self, kind: str, value: str, depth: int) -> tuple[Piece, Specimen] | None:
        if makers := self.vocabulary.of_type(kind):
            piece = next(filter(None, (self.draw(maker, depth + 1) for maker in makers)), None)
            return (piece, Specimen(piece.lines)) if piece else None
        if len(value) > MOST_STROKES:
            return None
        text = (value or ANY_TEXT) if plain(kind) == "text" else ""
        label = "text" if text else LABEL_OF_TYPE[plain(kind)]
        specimen = lettering(text) if text else SPECIMENS[label]
        return Piece(specimen.lines, specimen.style, text=text, label=label), specimen

    def _best(self, layout: "_Layout") -> Piece | None:
        found: list[tuple[float, list[Piece]]] = []
        for attempt in range(ATTEMPTS):
            if self.spare > 0 and len(found) < RIVALS:
                strain, players = layout.solve(attempt, self.spare)
                self.spare -= layout.measurements
                found += [(strain, players)] * layout.holds(players)
        if not found:
            return None
        best = assemble(layout.description, min(found, key=lambda each: round(each[0], 2))[1])
        size = max(best.span.real, best.span.imag) + TINY
        return _moved(_family(best), 1 / size, 1.0, -best.centre / size)


def _family(piece: Piece) -> list[Piece]:
    """The piece and all its parts and members, each once and after its own."""
    inner = [*piece.members, *piece.parts.values()] if piece.members else []
    return [*dict.fromkeys(each for part in dict.fromkeys(inner) for each in _family(part)), piece]


def _moved(family: list[Piece], turn: complex, height: float, shift: complex) -> Piece:
    """A piece with its family, stretched in height, then turned and scaled, then shifted."""
    moved: dict[Piece, Piece] = {}
    for piece in family:
        moved[piece] = replace(
            piece,
            lines=[shift + turn * (line.real + 1j * height * line.imag) for line in piece.lines],
            scale=piece.scale * abs(turn) if len(piece.points) == 1 else 0.0,
            parts={name: moved[part] for name, part in piece.parts.items() if piece.members},
            members=[moved[member] for member in piece.members],
        )
    return moved[family[-1]]


class _Layout:
    """Least squares over four values for each component: x, y, the log of its size, and its angle or height."""

    def __init__(self, description: Description, models: list[tuple[Piece, Specimen]]) -> None:
        self.description, self.models = description, models
        self.families = [_family(piece) for piece, _ in models]
        self.measurements = 0
        pairs = combinations(range(len(models)), 2)
        self.alike = [(one, other) for one, other in pairs if models[one][0].label == models[other][0].label]
        self.terms: list[Constraint | tuple[int, int]] = [*description.constraints, *self.alike]
        self.terms_of = [
            [number for number, term in enumerate(self.terms) if position in _involved(term)]
            for position in range(len(models))
        ]

    def solve(self, attempt: int, most: int) -> tuple[float, list[Piece]]:
        """A layout and its strain, by Levenberg and Marquardt's method from a start that `attempt` chooses."""
        self.measurements = 0
        given = values = self._start(attempt)
        firmness = np.tile(AS_GIVEN, len(values))
        players, damping = self._players(values), 1.0
        errors = self._errors(players)
        for _ in range(ROUNDS):
            if self.measurements >= most:
                break
            slopes = np.vstack((self._slopes(values, players, errors), np.diag(firmness)))
            residuals = np.concatenate((errors.ravel(), firmness * (values - given).ravel()))
            while damping < 1e4 and self.measurements < most:
                step = np.linalg.solve(slopes.T @ slopes + damping * np.eye(values.size), -slopes.T @ residuals)
                moved = values + step.reshape(values.shape)
                placed = self._players(moved)
                left = self._errors(placed)
                if (left**2).sum() + ((AS_GIVEN * (moved - given)) ** 2).sum() < 0.999 * residuals @ residuals:
                    values, players, errors, damping = moved, placed, left, damping / 5
                    break
                damping *= 6
            else:
                break
        return float((errors**2).sum() + ((values - given)[:, 2] ** 2).sum() + values[:, :2].var(axis=0).sum()), players

    def holds(self, players: list[Piece]) -> bool:
        constraints = self.description.constraints
        met = all(each.rule.confidence(_pieces(each, players), each.multiplier) > HOLDS for each in constraints)
        return met and all(_overlap(players[one], players[other]) < 1 for one, other in self.alike)

    def _start(self, attempt: int) -> np.ndarray:
        rng = np.random.default_rng(attempt)
        values = np.zeros((len(self.models), 4))
        values[:, :2] = rng.normal(0, 0.02 + 0.08 * attempt, (len(values), 2))
        for position, (piece, specimen) in enumerate(self.models):
            values[position, 2] = log(SMALL.get(piece.label, 1))
            values[position, 3] = specimen.turns * (rng.integers(8) * pi / 4 * bool(attempt) + rng.normal(0, 0.01))
            if not any(position in _involved(each) for each in self.description.constraints):
                values[position, 0] = 1.3 * position
        for each in self.description.constraints:
            outer, inner = each.params[0], each.params[-1]
            if each.rule.name == "Contains" and not inner.reference and self.models[inner.component][0].label != "dot":
                size = values[outer.component, 2] + log(NESTED_SIZE)
                values[inner.component, 2] = min(values[inner.component, 2], size)
        return values

    def _place(self, position: int, values: np.ndarray) -> Piece:
        specimen, (x, y, size, angle) = self.models[position][1], values.tolist()
        self.measurements += len(self.families[position])
        turn = np.exp(np.clip(size, -MOST_LOG, MOST_LOG) + 1j * angle * specimen.turns)
        height = np.exp(np.clip(STRETCH * angle * specimen.stretches, -MOST_LOG, MOST_LOG))
        return _moved(self.families[position], turn, height, complex(x, y))

    def _players(self, values: np.ndarray) -> list[Piece]:
        return [self._place(position, row) for position, row in enumerate(values)]

    def _errors(self, players: list[Piece]) -> np.ndarray:
        return np.array([self._error(term, players) for term in self.terms]).reshape(-1, 2)

    def _slopes(self, values: np.ndarray, players: list[Piece], errors: np.ndarray) -> np.ndarray:
        slopes = np.zeros((*errors.shape, *values.shape))
        for position, value in np.ndindex(values.shape):
            nudged = list(players)
            nudged[position] = self._place(position, values[position] + NUDGE * (np.arange(4) == value))
            for number in self.terms_of[position]:
                slopes[number, :, position, value] = (self._error(self.terms[number], nudged) - errors[number]) / NUDGE
        return slopes.reshape(errors.size, values.size)

    def _error(self, term: Constraint | tuple[int, int], players: list[Piece]) -> tuple[float, float]:
        """Two numbers that are zero when the term is met. Points that should coincide converge best by x and y."""
        self.measurements += 1
        if not isinstance(term, Constraint):
            return _overlap(players[term[0]], players[term[1]]), 0.0
        pieces = _pieces(term, players)
        if term.rule.name in ("Coincident", "Concentric"):
            offset = 5 * (pieces[0].centre - pieces[1].centre)
            return offset.real, offset.imag
        error = term.rule.error(*pieces) / term.multiplier
        off_centre = CENTRING * abs(pieces[0].centre - pieces[-1].centre) * (term.rule.name == "Contains")
        return (max(2 - abs(error), 0) if term.rule.negated else float(np.arcsinh(error))), off_centre


def _involved(term: Constraint | tuple[int, int]) -> tuple[int, ...]:
    return tuple(param.component for param in term.params) if isinstance(term, Constraint) else term


def _pieces(constraint: Constraint, players: list[Piece]) -> list[Piece]:
    return [players[param.component].at(param.reference) for param in constraint.params]


def _overlap(one: Piece, other: Piece) -> float:
    """From 0 for two figures of one type that can be told apart, to 2 for one on top of the other."""
    difference = abs(one.centre - other.centre) + abs(one.span - other.span) / 2
    crossing = abs((one.direction * other.direction.conjugate()).imag) / (one.scale + other.scale + TINY)
    return 2 * max(1 - (difference + crossing) / (APART * (one.scale + other.scale) / 2 + TINY), 0)
