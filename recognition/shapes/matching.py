"""Matches descriptions to ink by beam search, and says why each reading does or does not fit."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from math import exp, log
from operator import or_
from typing import NamedTuple

from recognition.handwriting.reader import Reader
from recognition.ink.sample import Ink
from recognition.shapes.answers import Caption, Failure, Role, Shape, polylines
from recognition.shapes.descriptions.constraints import HOLDS
from recognition.shapes.descriptions.pieces import Piece, plain
from recognition.shapes.descriptions.vocabulary import Component, Constraint, Description, Vocabulary
from recognition.shapes.descriptions.wording import capitalised, lowered, the
from recognition.shapes.ink.strokes import Placement, normalise
from recognition.shapes.language import SIDC
from recognition.shapes.parts.fragments import Fragments
from recognition.shapes.parts.pool import MOST_PIECES, WRONG_SHAPE, Pool

BEAM = 40
FINALISTS = 200
MOST_STEPS = 60_000
"""About how many times one sketch may try a piece as a component. A large vocabulary gets a narrower beam."""
MOST_FAILURES = 2
LOWEST = 0.04
"""The confidence that a constraint or component keeps however badly it fails, so that near misses can be ranked."""
INK_REWARD = 4.0
MOST_ANSWERS = 5
MOST_REUSED = 16
FAILURE_PRICE = 1.0
SHARING_PRICE = 0.1
MOST_SHARED = 0.55
"""Ink that two components have in common is at most this much of one of them."""
LEAST_OWN = 0.1
"""The share of a component's ink that no other may use."""

Players = Sequence[Piece | None]
"""The piece that plays each component of a description, or None."""


class Match(NamedTuple):
    """`cost` sums the negative logs of the confidences; `weakest` is the lowest of them.

    `covered` is the players' `ink` with any that retraces it, and `share` how much of the sketch that is.
    """

    players: tuple[Piece | None, ...]
    ink: int = 0
    covered: int = 0
    share: float = 0.0
    cost: float = 0.0
    weakest: float = 1.0
    failures: int = 0


def check(constraint: Constraint, players: Players) -> float | None:
    """The constraint's confidence, or None if one of its components has no player."""
    pieces = [player.at(param.reference) for param in constraint.params if (player := players[param.component])]
    return constraint.rule.confidence(pieces, constraint.multiplier) if len(pieces) == len(constraint.params) else None


def failed_constraints(description: Description, players: Players) -> list[Failure]:
    """The constraints that do not hold, worst first."""
    failures = []
    for constraint in description.constraints:
        confidence = check(constraint, players)
        if confidence is not None and confidence < HOLDS:
            names = [description.components[param.component].name for param in constraint.params]
            failures.append(Failure(constraint.rule.name, names, confidence, constraint.sentence))
    return sorted(failures, key=lambda failure: failure.confidence)


def not_drawn(name: str, confidence: float = 0.0, kind: str = "part") -> Failure:
    """The failure of a component that is missing, or hardly there."""
    return Failure("Drawn", [name], confidence, f"Missing: {the(name, kind)}.")


class DescriptionRecognizer:
    """Recognises the shapes of a vocabulary from `language.load_vocabulary`, with no training.

    Parameters
    ----------
    vocabulary
        The descriptions.
    reader
        Reads the components of type Text. By default, the shipped handwriting model.

    Examples
    --------
    >>> import numpy as np
    >>> from recognition.shapes.language import load_vocabulary
    >>> xml = b'<shapeDefinition name="Bar"><componentList><component name="a" type="Line"/></componentList>'
    >>> recognizer = DescriptionRecognizer(load_vocabulary([("bar.xml", xml + b"</shapeDefinition>")]))
    >>> recognizer.recognize([np.array([[0.0, 0.0], [90.0, 5.0]])])[0].label
    'Bar'
    """

    def __init__(self, vocabulary: Vocabulary, reader: Reader | None = None) -> None:
        self.vocabulary = vocabulary
        self.reader = reader or Reader()

    def recognize(self, ink: Ink) -> list[Shape]:
        """The descriptions that the ink fits or nearly fits, best first. Only near misses have `failures`.

        `ink` is at most 400 strokes, each of shape (points, 2 or more). More raise TooMuchInkError.
        """
        paths, place = normalise(ink)
        if not paths:
            return []
        search = _Search(self.vocabulary, Pool(paths, self.reader))
        found = [(each, match) for each in self.vocabulary.descriptions if (match := search.run(each))]
        # Of two descriptions that fit about equally, the one that asks for more is the better answer.
        found.sort(key=lambda pair: -_confidence(*pair) * (1 + 0.03 * log(1 + len(pair[0].constraints))))
        shapes = [_explain(description, match, search.fragments, place) for description, match in found[:MOST_ANSWERS]]
        for better, worse in pairwise(shapes):
            worse.confidence = min(worse.confidence, better.confidence)
        return shapes


def _quality(description: Description, match: Match) -> float:
    mean = exp(-match.cost / (len(description.components) + len(description.constraints)))
    return (mean * match.weakest) ** 0.5 * HOLDS**match.failures


def _confidence(description: Description, match: Match) -> float:
    return _quality(description, match) * match.share**2


class _Search:
    """One sketch against one vocabulary. Descriptions that match become pieces for those that use them."""

    def __init__(self, vocabulary: Vocabulary, pool: Pool) -> None:
        self.vocabulary, self.pool, self.fragments = vocabulary, pool, pool.fragments
        self.steps = MOST_STEPS // sum(len(description.components) for description in vocabulary.descriptions)
        self.made: dict[Description, list[Piece]] = {}
        self.offers: dict[tuple[str, str], list[tuple[Piece, int]]] = {}
        self.used = {
            maker
            for kind in {each.type for description in vocabulary.descriptions for each in description.components}
            for maker in vocabulary.of_type(kind)
        }

    def run(self, description: Description) -> Match | None:
        offers = [self._offers(each.type, each.settings.get("value", "")) for each in description.components]
        beam = [Match((None,) * len(offers))]
        for position, due in _plan(description, [sum(not each.faults for each, _ in offer) for offer in offers]):
            offer = offers[position][: max(self.steps, 8)]
            width = min(max(self.steps // (len(offer) + 1), 1), BEAM)
            known: dict[tuple[object, ...], float | None] = {}
            beam = [each for match in beam[:width] for each in self._extend(match, position, offer, due, known)]
            beam.sort(key=lambda match: match.cost + FAILURE_PRICE * match.failures - INK_REWARD * match.share)
        beam = [match for match in beam[:FINALISTS] if self._is_plausible(match)]
        if description in self.used:
            self.made[description] = _as_pieces(description, beam)
        finished = (
            match._replace(failures=match.failures + bool(self.fragments.loose(match.ink, match.covered)))
            for match in beam[:BEAM]
        )
        return max(finished, key=lambda match: _confidence(description, match), default=None)

    def _is_plausible(self, match: Match) -> bool:
        is_recognisable = any(each and _is_recognisable(each) for each in match.players)
        return is_recognisable and not self.pool.breaks_dashes(match.covered)

    def _offers(self, kind: str, value: str) -> list[tuple[Piece, int]]:
        """The pieces that can play a type, each with the ink that it covers. Those with faults come last."""
        key = plain(kind), value
        if key not in self.offers:
            makers = self.vocabulary.of_type(kind)
            made = sorted((piece for maker in makers for piece in self.made[maker]), key=lambda p: -p.confidence)
            sound, faulty = [each for each in made if not each.faults], [each for each in made if each.faults]
            pieces = sound[:MOST_PIECES] + faulty[:MOST_REUSED] if makers else self.pool.pieces(*key)
            self.offers[key] = [(piece, self.fragments.covered(piece.ink)) for piece in pieces]
        return self.offers[key]

    def _extend(
        self,
        match: Match,
        position: int,
        offer: list[tuple[Piece, int]],
        due: list[Constraint],
        known: dict[tuple[object, ...], float | None],
    ) -> Iterator[Match]:
        """The match with each piece as the component at `position`, and with none. Hopeless ones are dropped."""
        for piece, covered in offer:
            is_shared, failures = bool(piece.ink & match.ink), match.failures + bool(piece.faults)
            if failures > MOST_FAILURES or (is_shared and not self._may_share(match, piece)):
                continue
            players = (*match.players[:position], piece, *match.players[position + 1 :])
            cost = match.cost - log(piece.confidence) + SHARING_PRICE * is_shared
            weakest = min(match.weakest, piece.confidence)
            for number, constraint in enumerate(due):
                key = (number, *(players[param.component] for param in constraint.params))
                if key not in known:
                    known[key] = check(constraint, players)
                if (confidence := known[key]) is not None:
                    failures += confidence < HOLDS
                    cost, weakest = cost - log(max(confidence, LOWEST)), min(weakest, max(confidence, LOWEST))
                    if failures > MOST_FAILURES:
                        break
            else:
                share = match.share + self.fragments.share(covered & ~match.covered)
                yield Match(players, match.ink | piece.ink, match.covered | covered, share, cost, weakest, failures)
        if match.failures < MOST_FAILURES:
            yield match._replace(cost=match.cost - 2 * log(LOWEST), weakest=LOWEST, failures=match.failures + 1)

    def _may_share(self, match: Match, piece: Piece) -> bool:
        """Whether a piece that overlaps the players is still a figure in its own right, and leaves them so."""
        share = self.fragments.share
        if piece.faults or share(piece.ink & ~match.ink) < LEAST_OWN * share(piece.ink):
            return False
        players = [player for player in match.players if player]
        for other in players:
            if common := other.ink & piece.ink:
                if other.faults or "text" in (other.label, piece.label) or other.label == piece.label == "line":
                    return False
                rest = reduce(or_, (each.ink for each in players if each is not other), piece.ink)
                is_swallowed = share(other.ink & ~rest) < LEAST_OWN * share(other.ink)
                if is_swallowed or share(common) > MOST_SHARED * max(share(other.ink), share(piece.ink)):
                    return False
        return True


def _is_recognisable(piece: Piece) -> bool:
    """A match in which every player is some other figure is no near miss."""
    return not piece.faults or bool(piece.members) or (piece.confidence > WRONG_SHAPE and not piece.text)


def _plan(description: Description, choices: list[int]) -> Iterator[tuple[int, list[Constraint]]]:
    """Components in the order to try them, each with the constraints that it completes: most constrained first."""
    placed: set[int] = set()
    waiting = [(constraint, {param.component for param in constraint.params}) for constraint in description.constraints]
    while len(placed) < len(choices):
        due = {
            position: [constraint for constraint, needs in waiting if needs - placed == {position}]
            for position in range(len(choices))
            if position not in placed
        }
        position = min(due, key=lambda each: choices[each] / 4 ** min(len(due[each]), 4))
        placed.add(position)
        yield position, due[position]


def _as_pieces(description: Description, beam: list[Match]) -> list[Piece]:
    """The best fits, and the nearest misses that have all of their components."""
    whole = {match.ink: match for match in reversed(beam) if not match.failures}
    misses = {match.ink: match for match in reversed(beam) if match.failures == 1 and all(match.players)}
    best = sorted(whole.values(), key=lambda match: -_quality(description, match))[:MOST_REUSED]
    nearest = [match for ink, match in misses.items() if ink not in whole]
    best += sorted(nearest, key=lambda match: -_quality(description, match))[:MOST_REUSED]
    pieces = [assemble(description, [player for player in match.players if player]) for match in best]
    for piece, match in zip(pieces, best, strict=True):
        piece.confidence, piece.ink = _quality(description, match), match.ink
        piece.faults = _failures(description, match.players) if match.failures else []
    return pieces


def assemble(description: Description, players: list[Piece]) -> Piece:
    """One piece of a description's components, for the descriptions that use it."""
    parts = {plain(each.name): player for each, player in zip(description.components, players, strict=True)}
    parts |= {plain(name): players[alias.component].at(alias.reference) for name, alias in description.aliases.items()}
    return Piece([line for player in players for line in player.lines], parts=parts, members=players)


def leaves_of(pieces: Players) -> list[Piece]:
    """The primitives that some pieces are made of, in order."""
    leaves, waiting = [], [piece for piece in reversed(pieces) if piece]
    while waiting:
        piece = waiting.pop()
        waiting += reversed(piece.members)
        leaves += [] if piece.members else [piece]
    return leaves


def _failures(description: Description, players: Players) -> list[Failure]:
    """What is missing, what is drawn as something else, and then the constraints that do not hold."""
    failures = []
    for component, player in zip(description.components, players, strict=True):
        name = the(component.name, component.type)
        if player is None:
            failures.append(not_drawn(component.name, kind=component.type))
            continue
        for fault in player.faults:
            message = f"in {name}, {lowered(fault.message)}" if player.members else f"{name} {fault.message}"
            failures.append(Failure(fault.constraint, [component.name], fault.confidence, capitalised(message)))
    return failures + failed_constraints(description, players)


def _running_on(component: Component) -> Failure:
    name = capitalised(the(component.name, component.type))
    return Failure("Ends", [component.name], 0.0, f"{name} should stop at the other line, not run past it.")


def _explain(description: Description, match: Match, fragments: Fragments, place: Placement) -> Shape:
    cast = list(zip(description.components, match.players, strict=True))
    leaves = leaves_of(match.players)
    loose, retraced = fragments.loose(match.ink, match.covered), match.covered & ~match.ink
    return Shape(
        label=description.name,
        confidence=_confidence(description, match),
        name=description.title,
        strokes=fragments.strokes(match.covered),
        lines=polylines([(line, leaf.style) for leaf in leaves if not leaf.text for line in leaf.lines], place),
        captions=[
            Caption(leaf.text, *place.point(leaf.centre), leaf.span.imag * place.scale) for leaf in leaves if leaf.text
        ],
        components=[
            Role(each.name, each.type, fragments.strokes(p.ink | fragments.covered(p.ink) & retraced), p.confidence)
            for each, p in cast
            if p
        ],
        failures=[
            *_failures(description, match.players),
            *(_running_on(each) for each, p in cast if p and p.ink & loose),
        ],
        attributes=dict(description.attributes),
        points={
            name: place.point(player.at(alias.reference).centre)
            for name, alias in description.aliases.items()
            if (player := match.players[alias.component])
        },
        sidc=description.attributes.get(SIDC),
    )
