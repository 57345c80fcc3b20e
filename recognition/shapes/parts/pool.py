"""Every primitive that some part of a sketch might be. Readings overlap, and the matcher chooses among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, reduce
from itertools import combinations, islice
from operator import or_

import numpy as np

from recognition.handwriting.reader import Reader
from recognition.ink.plane import TINY, Path, extent, middle
from recognition.shapes.answers import Failure
from recognition.shapes.descriptions.pieces import Piece, plain
from recognition.shapes.descriptions.wording import a
from recognition.shapes.figures.candidates import CROOKED
from recognition.shapes.figures.fits import fit_line
from recognition.shapes.ink.dashes import LONGEST_DASH, bridge_dashes, trimmed
from recognition.shapes.ink.strokes import is_scribble, without_jitter
from recognition.shapes.ink.words import FREE_LETTER, MOST_STROKES, Lettering
from recognition.shapes.parts.fragments import DOT_SIZE, End, Fragments, bits
from recognition.shapes.parts.loops import find_loops
from recognition.shapes.primitives import LABELS, rank_figures

MOST_GROUPS = 40
MOST_PIECES = 48
"""Of one type."""
MOST_STAND_INS = 6
WRONG_STYLE, WRONG_SHAPE = 0.3, 0.06
"""The confidence of a figure that stands in for another: the same one solid, dashed or filled, or any other."""
CLEARLY = 0.85
"""The confidence that a figure needs to be named as a stand-in."""
FAIR_COST, POOR_FIT = -3.45, 0.3
"""The best figure may still fit badly. Its confidence halves with each POOR_FIT by which it costs over FAIR_COST."""
LINE_SIDES = 4
TRUST = {End.CORNER: 1.0, End.JUNCTION: 0.9, End.BEND: 0.6}
"""In a line that stops at such an end."""
LETTER_SIZE = 0.6
ALSO = {
    "circle": ("ellipse",),
    "square": ("rectangle", "polygon"),
    "rectangle": ("polygon",),
    "diamond": ("polygon",),
    "triangle": ("polygon",),
    "arc": ("curve",),
    "dot": ("filled_ellipse",),
}
OPEN = {"line", "arc", "curve", "wave", "helix", "spiral", "dashed_line", "arrow"}
EITHER_WAY = OPEN - {"arrow"} | {"polyline"}
BOXES = {"rectangle", "diamond"}
"""Either is the other turned on its tip, so a sketch that is the one is never also the other."""
LABEL_OF_TYPE = {plain(label.replace("dashed", "dash")): label for label in LABELS}
STYLE_WORDS = {"dashed": "be dashed", "filled": "be filled in"}


class Pool:
    """The pieces of a sketch by type."""

    def __init__(self, paths: Mapping[int, Path], reader: Reader) -> None:
        self.paths = {index: without_jitter(path) for index, path in paths.items()}
        self.lettering = Lettering(reader, paths)
        self.fragments = Fragments(self.paths)

    def pieces(self, kind: str, value: str = "") -> list[Piece]:
        """The best pieces of a base type, by its plain name, and then some with a fault that might stand in for one.

        An open figure comes once in each direction.
        """
        if len(value) > MOST_STROKES:
            return []
        if kind == "text":
            others = self._best(self._texts(""), MOST_STAND_INS) if value else []
            misread = [_faulty(each, WRONG_STYLE, f"should read {value}, not {each.text}") for each in others]
            return [*self._best(self._texts(value), MOST_PIECES), *(each for each in misread if each.text != value)]
        label = LABEL_OF_TYPE[kind]
        found = self._best(self._lines if label == "line" else self._figures[label], MOST_PIECES)
        found += self._best(self._stand_ins(label, {piece.ink for piece in found}), MOST_STAND_INS)
        if label not in EITHER_WAY:
            return found
        return [replace(each, lines=[each.lines[0][::way]], parts={}) for each in found for way in (1, -1)]

    def breaks_dashes(self, mask: int) -> bool:
        """Whether the fragments take a dash or two out of a row, and leave the rest."""
        share = self.fragments.share
        return any(0 < share(row & mask) < share(row & ~mask) for row in self._dashed_rows)

    @cached_property
    def _dashed_rows(self) -> list[int]:
        """Among all the strokes, and among the short ones, since a long one that ends near a gap hides it."""
        paths = trimmed(self.paths)
        short = {stroke: path for stroke, path in paths.items() if extent(path) < LONGEST_DASH}
        strands = bridge_dashes(paths) + (bridge_dashes(short) if len(short) < len(paths) else [])
        return list(dict.fromkeys(self.fragments.mask(strand.strokes) for strand in strands if strand.dashed))

    def _best(self, pieces: Iterable[Piece], count: int) -> list[Piece]:
        """Those that stop in the middle of a line come last."""

        def worth(piece: Piece) -> tuple[bool, float]:
            is_whole = not self.fragments.loose(piece.ink, piece.ink)
            return is_whole, piece.confidence * self.fragments.share(piece.ink) ** 0.5

        return sorted(pieces, key=worth, reverse=True)[:count]

    def _stand_ins(self, wanted: str, taken: set[int]) -> Iterator[Piece]:
        lines = [line for line in self._lines if line.confidence > TRUST[End.JUNCTION]]
        for label, pieces in (*self._figures.items(), ("line", lines)):
            for piece in pieces:
                if piece.ink in taken or label == "complex" or (label != "line" and piece.confidence < CLEARLY):
                    continue
                if _outline(label) == _outline(wanted) and piece.style != _style(wanted):
                    should = STYLE_WORDS.get(_style(wanted)) or f"not {STYLE_WORDS[piece.style]}"
                    yield _faulty(piece, WRONG_STYLE, f"should {should}")
                elif label == piece.label and (wanted not in OPEN or label in OPEN):
                    yield _faulty(piece, WRONG_SHAPE, f"should be {a(wanted)}, not {a(label)}")

    @cached_property
    def _lines(self) -> list[Piece]:
        """Straight runs of fragments, and pairs of them that continue each other."""
        lines: dict[int, Piece] = {}
        for start, first in enumerate(self.fragments.all):
            for stop, last in enumerate(self.fragments.all[start:], start + 1):
                if last.stroke != first.stroke or last.side >= first.side + LINE_SIDES:
                    break
                lines |= self._line((1 << stop) - (1 << start), TRUST[first.ends[0]] * TRUST[last.ends[1]])
        for one, other in combinations(self._best(lines.values(), MOST_PIECES), 2):
            gap = min(abs(mine - theirs) for mine in one.ends for theirs in other.ends)
            ahead = abs(one.centre - other.centre) > 0.3 * max(one.scale, other.scale)
            is_new = not one.ink & other.ink and one.ink | other.ink not in lines
            if ahead and is_new and gap < 0.3 * min(one.scale, other.scale):
                lines |= self._line(one.ink | other.ink, 0.9 * min(one.confidence, other.confidence))
        return list(lines.values())

    def _line(self, mask: int, trust: float) -> dict[int, Piece]:
        fit = fit_line(np.concatenate([self.fragments.all[position].path for position in bits(mask)]))
        confidence = trust * 0.5 ** ((fit.error / (CROOKED * fit.major + TINY)) ** 2)
        if confidence <= 0.3 or fit.major <= DOT_SIZE:
            return {}
        return {mask: Piece([fit.outline], "solid", confidence, mask, label="line")}

    @cached_property
    def _figures(self) -> dict[str, list[Piece]]:
        """By label."""
        found: dict[str, list[Piece]] = defaultdict(list)
        for stroke, mask in self.fragments.of_stroke.items():
            if extent(path := self.paths[stroke]) < DOT_SIZE:
                spot = [np.full(2, middle(path))]
                found["dot"].append(Piece(spot, "filled", 0.95, mask, scale=2 * DOT_SIZE, label="dot"))
        straight = {line.ink for line in self._lines if line.confidence > 0.9 and len(self._paths_of(line.ink)) == 1}
        groups = (mask for mask in dict.fromkeys(self._groups()) if mask and mask not in straight)
        for mask in islice(groups, MOST_GROUPS):
            ranked = rank_figures(self._paths_of(mask))
            kinds: dict[str, Piece] = {}
            for figure, probability in ranked:
                is_turned = {_outline(figure.label), _outline(ranked[0][0].label)} == BOXES
                shortfall = 0 if figure.label == "complex" else max(figure.cost - FAIR_COST, 0)
                confidence = (probability / ranked[0][1]) ** 0.25 * 0.5 ** (shortfall / POOR_FIT)
                if confidence > 0.3 and not is_turned:
                    piece = Piece(figure.outline, figure.style, confidence, mask, label=figure.label)
                    for label in (figure.label, *ALSO.get(figure.label, ())):
                        kinds.setdefault(label, piece)
            for label, piece in kinds.items():
                found[label].append(piece)
        return found

    def _paths_of(self, mask: int) -> dict[int, Path]:
        return dict(enumerate(self.fragments.paths(mask)))

    def _groups(self) -> Iterator[int]:
        """Sets of fragments that may be one primitive, likeliest first."""
        mask = self.fragments.mask
        dashes = reduce(or_, self._dashed_rows, 0)
        yield from self._dashed_rows
        yield dashes
        if dashes:
            yield mask(stroke for stroke, path in self.paths.items() if extent(path) < LONGEST_DASH)
        solid = [stroke for stroke, own in self.fragments.of_stroke.items() if not own & dashes]
        solid = [stroke for stroke in solid if extent(self.paths[stroke]) >= DOT_SIZE]
        yield from (mask([stroke]) for stroke in solid[: MOST_GROUPS // 3])
        yield mask(self.paths)
        outlines = mask(stroke for stroke in solid if not is_scribble(self.paths[stroke]))
        yield from find_loops(self.fragments, outlines)[: MOST_GROUPS // 2]
        for position, stroke in enumerate(solid[:6]):
            path = self.paths[stroke]
            for spot, reach in ((path[0], 0.45), (path[-1], 0.45), (middle(path), 0.55), (middle(path), 0.65)):
                near = [i for i in solid[position + 1 :] if np.abs(self.paths[i] - spot).max() < reach * extent(path)]
                yield mask([stroke, *near])
        yield from self.fragments.runs(mask(solid), End.CORNER)

    def _texts(self, value: str) -> list[Piece]:
        """Lines of writing, among all the strokes and among those much smaller than the sketch."""
        sizes = {stroke: extent(self.paths[stroke]) for stroke in self.fragments.of_stroke}
        limits = (np.inf, LETTER_SIZE, LETTER_SIZE / 2)
        lines = (line for limit in limits for line in self.lettering.lines(i for i in sizes if sizes[i] < limit))
        found = []
        for line in islice(dict.fromkeys(lines), MOST_GROUPS // 2):
            cost, text = (line.cost_of(value), value) if value else line.read()
            letters = max(len(text.replace(" ", "")), 1)
            confidence = float(np.exp(-0.4 * (cost / letters - (0 if value else FREE_LETTER))))
            if text and confidence > 0.3:
                outline = np.array([line.low, complex(line.high.real, line.low.imag), line.high])
                outline = np.append(outline, [complex(line.low.real, line.high.imag), line.low])
                ink = self.fragments.mask(line.strokes)
                found.append(Piece([outline], "solid", min(confidence, 1), ink, text=text, label="text"))
        return found


def _style(label: str) -> str:
    return "dashed" if label.startswith("dashed") else "filled" if label.startswith(("filled", "dot")) else "solid"


def _outline(label: str) -> str:
    """What a figure is, whatever its style."""
    outline = label.rpartition("_")[2]
    return {"dot": "ellipse", "circle": "ellipse", "square": "rectangle"}.get(outline, outline)


def _faulty(piece: Piece, confidence: float, should: str) -> Piece:
    return replace(piece, confidence=confidence, faults=[Failure("Type", [], confidence, f"{should}.")], parts={})
