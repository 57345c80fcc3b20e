"""Points and tasks: drawings of fixed form, which are stretched over the ink, and turned if they may point any way."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.align import Fitted, Stiffness, align, rough_costs
from recognition.coa.alignment.target import Affine, Target
from recognition.coa.alignment.templates import HOLLOW_PRICE, Template
from recognition.coa.catalogue import Entry, templates
from recognition.coa.reading.captions import MISSING_WORD, read_captions
from recognition.coa.reading.readings import Reading
from recognition.coa.reading.sketch import LETTER_SIZE, SampledInk, SymbolSketch
from recognition.compiled import compiled
from recognition.ink.plane import Path, box, middle, unit
from recognition.shapes.figures.fits import main_axis
from recognition.shapes.ink.cloud import make_cloud
from recognition.shapes.ink.dashes import FEWEST_DASHES
from recognition.shapes.ink.strokes import is_dash

STIFFNESS = Stiffness(shift=0.15, stretch=0.3, slant=0.2)
UPRIGHT = Stiffness(shift=0.15, stretch=0.3, slant=0.12)
QUARTERS = (1, 1j, -1, -1j)
ROUND_TURNS = np.exp(2j * np.pi * np.arange(12) / 12).tolist()
MOST_ALIGNED = 24
STARTS_EACH, ROUND_STARTS = 3, 8
MOST_READ = 6
MARGIN, ROUGH_MARGIN = 7.0, 14.0
MOST_STRETCH = 3.0
LETTER_GUESS, SCRIBBLE_GUESS = 1.0, 3.0
WORD_REACH = 0.16
REPEAT_REACH = 0.1
MOST_PIECES, CORNER_GAP = 7, 0.02
"""A solid line may come in this many strokes, which may miss each other by this much."""


class Bounds(NamedTuple):
    """A bounding box whose width lies along the unit vector `axis`."""

    axis: complex
    centre: complex
    size: complex


def read_graphics(sketch: SymbolSketch, entries: Collection[Entry], limit: float) -> list[Reading]:
    """The likeliest of these entries, leaving out those that would cost more than `limit`."""
    if not entries or limit < 0:
        return []
    ink = sketch.bridged.ink
    bodies = _bodies(sketch)
    boxes = {
        "Point": _boxes(bodies, [1 + 0j]),
        "Turnable": _boxes(bodies, _axes(ink)),
        "Round": _boxes(bodies, ROUND_TURNS),
    }
    starts = [
        (entry, *start)
        for entry in entries
        for start in _starts(entry, boxes["Round" if entry.is_a("Round") else entry.family])
    ]
    if not starts:
        return []
    coarse = Target([strand.path for strand in sketch.strands], most=70)
    chosen, counts = [], dict.fromkeys(entries, 0)
    rough = rough_costs([start[1:] for start in starts], coarse)
    for position in np.argsort(rough, kind="stable"):
        counts[starts[position][0]] += 1
        if counts[starts[position][0]] <= (ROUND_STARTS if starts[position][0].is_a("Round") else STARTS_EACH):
            chosen.append(starts[position])
        if len(chosen) == MOST_ALIGNED or rough[position] > rough.min() + ROUGH_MARGIN:
            break
    best: dict[Entry, tuple[float, Fitted]] = {}
    for family, stiffness in (("Point", UPRIGHT), ("Turnable", STIFFNESS)):
        own = [start for start in chosen if start[0].family == family]
        for (entry, _, _), fit in zip(own, align([start[1:] for start in own], ink, stiffness), strict=True):
            fit = fit._replace(cost=fit.cost + HOLLOW_PRICE * fit.template.hollow + _distortion(fit))
            _excuse_repeats(entry, fit, sketch.bridged)
            cost = fit.cost + guess_leftovers(sketch.bridged, fit.unexplained)
            if entry not in best or cost < best[entry][0]:
                best[entry] = cost, fit
    ranked = sorted(best, key=lambda entry: best[entry][0])[:MOST_READ]
    limit = min(limit, best[ranked[0]][0] + MARGIN)
    return [_read(sketch, entry, best[entry][1]) for entry in ranked if best[entry][0] <= limit]


def _excuse_repeats(entry: Entry, fit: Fitted, layer: SampledInk) -> None:
    """Marks that may come in any number, such as ticks, explain the like strokes among them."""
    for component in entry.description.components:
        if "repeats" in component.settings:
            marks = make_cloud(
                [fit.place(line.path) for line in fit.template.lines if line.component == component.name], 0.02
            )
            gaps = np.abs(layer.ink.points[:, None] - marks.points) + 0.04 * np.abs(
                layer.ink.grain[:, None] - marks.grain
            )
            gaps = layer.ink.by_path(gaps.min(axis=1))
            fit.unexplained[((gaps < REPEAT_REACH) & (layer.sizes < REPEAT_REACH))[layer.ink.owner]] = 0


@compiled
def _leftovers(
    unexplained: np.ndarray, weights: np.ndarray, filled: np.ndarray, counts: np.ndarray, sizes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """The cost of what is unexplained on each path, which paths may be text, and the sum if those read well."""
    left, loose, first, guess = np.zeros(len(counts)), np.zeros(len(counts), np.bool_), 0, 0.0
    for path in range(len(counts)):
        share = 0.0
        for point in range(first, first + counts[path]):
            left[path] += unexplained[point] * weights[point]
            share += unexplained[point] / counts[path]
        loose[path] = share > 0.45 and sizes[path] < LETTER_SIZE
        guess += min(left[path], SCRIBBLE_GUESS if filled[first] else LETTER_GUESS) if loose[path] else left[path]
        first += counts[path]
    return left, loose, guess


def guess_leftovers(layer: SampledInk, unexplained: np.ndarray) -> float:
    """The cost of the unexplained ink if all that is loose turns out to read well."""
    return _leftovers(unexplained, layer.ink.weights, layer.ink.filled, layer.ink.counts, layer.sizes)[2]


def read_leftovers(
    reading: Reading, sketch: SymbolSketch, layer: SampledInk, unexplained: np.ndarray, letters: Iterable[int] = ()
) -> None:
    """Read the loose paths, and the strokes in `letters`, as text. Price what is unexplained on the others."""
    left, is_loose, _ = _leftovers(unexplained, layer.ink.weights, layer.ink.filled, layer.ink.counts, layer.sizes)
    loose = [stroke for path in np.flatnonzero(is_loose) for stroke in layer.strokes[path]]
    single = [strokes[0] for strokes in layer.strokes if len(strokes) == 1]
    loose = sketch.with_enclosed(list(dict.fromkeys([*loose, *letters])), single)
    costs = {
        stroke: cost / len(strokes) for strokes, cost in zip(layer.strokes, left, strict=True) for stroke in strokes
    }
    read_captions(reading, sketch, {stroke: costs[stroke] for stroke in loose})
    reading.cost += left[[strokes[0] not in loose for strokes in layer.strokes]].sum()


def _read(sketch: SymbolSketch, entry: Entry, fit: Fitted) -> Reading:
    layer = sketch.bridged
    reading = Reading(entry, fit.cost, body=[line._replace(path=fit.place(line.path)) for line in fit.template.lines])
    reading.cast_paths(fit, layer.ink, layer.strokes)
    reading.constrain(reading.body)
    # A letter written across its line is half explained by the line.
    spots = fit.place(np.array([word.at for word in entry.words], dtype=complex))
    letters = [
        strokes[0]
        for strokes, size, off in zip(layer.strokes, layer.sizes, layer.ink.by_path(fit.unexplained), strict=True)
        if len(strokes) == 1
        and size < 0.18
        and (off > 0.15 or not is_dash(sketch.paths[strokes[0]]))
        and (np.abs(spots - sketch.centres[strokes[0]]) < WORD_REACH).any()
    ]
    is_cut = np.array([_is_cut_for_text(sketch, strokes, spots) for strokes in layer.strokes])
    pieces = [stroke for path in np.flatnonzero(is_cut) for stroke in layer.strokes[path]]
    read_leftovers(reading, sketch, layer, fit.unexplained, sketch.with_enclosed(letters, pieces))
    for word, spot in zip(entry.words, spots, strict=True):
        away = min(
            (abs(text.centre - spot) for text in reading.texts if text.value in (word.value, 2 * word.value)), default=0
        )
        reading.cost += min(20 * max(away - 2 * WORD_REACH, 0), MISSING_WORD)
    share = sketch.dashed_share(np.bincount(layer.ink.owner, 1 - fit.unexplained) * ~is_cut)
    has_dashes = any(line.style == "dashed" for line in reading.body)
    reading.offer_status(max(share - 0.6, 0) if has_dashes else share)
    reading.cost += 4 * max(1 - 4 * share, 0) * has_dashes
    return reading


def _is_cut_for_text(sketch: SymbolSketch, strokes: tuple[int, ...], spots: Path) -> bool:
    """Whether a row of strokes is a solid line that leaves room for a letter, whose stem passes for a dash."""
    if not FEWEST_DASHES <= len(strokes) <= MOST_PIECES:
        return False
    pairs = ((sketch.paths[first][[0, -1]], sketch.paths[second][[0, -1]]) for first, second in pairwise(strokes))
    joints = [min(product(*pair), key=lambda ends: abs(ends[0] - ends[1])) for pair in pairs]
    gaps = [(start + end) / 2 for start, end in joints if abs(end - start) > CORNER_GAP]
    elsewhere = sum(not (np.abs(spots - gap) < WORD_REACH).any() for gap in gaps)
    return elsewhere < min(len(gaps), FEWEST_DASHES - 1)


def _distortion(fit: Fitted) -> float:
    direct, mirrored = abs(fit.affine[1]), abs(fit.affine[2])
    return 2.5 * float(np.log((direct + mirrored) / max(abs(direct - mirrored), 0.02))) ** 2


def _bodies(sketch: SymbolSketch) -> list[Path]:
    """The ink that the drawing may span: all of it, and, if that is much less, the large strands alone."""
    ink = sketch.bridged.ink
    large = ink.points[(sketch.bridged.sizes >= min(LETTER_SIZE, sketch.bridged.sizes.max()))[ink.owner]]
    margin = np.abs(np.subtract(box(large), box(ink.points))).max()
    return [ink.points, large] if margin > 0.08 and len(large) > 3 else [ink.points]


@cache
def _shape(template: Template) -> tuple[complex, complex, bool]:
    """The centre and size of the template's box, and whether it looks the same in a mirror."""
    points = np.concatenate([line.path for line in template.lines])
    low, high = box(points)
    samples = template.samples.points - middle(points)
    symmetric = min(np.abs(way * samples.conj()[:, None] - samples).min(axis=1).max() for way in (1, -1)) < 0.06
    return (low + high) / 2, high - low, bool(symmetric)


def _boxes(bodies: list[Path], axes: Iterable[complex]) -> list[Bounds]:
    found = []
    for body, axis in product(bodies, axes):
        low, high = box(body / axis)
        found.append(Bounds(axis, axis * (low + high) / 2, high - low))
    return found


def _axes(ink: Target) -> list[complex]:
    """The ways that a drawing may point: along or across most of its lines, or its longest reach."""
    ruled, longest = unit(complex((ink.grain**2).sum())) ** 0.25, main_axis(ink.points)
    axes = [ruled] if abs(np.angle((longest / ruled) ** 4)) < 0.6 else [ruled, longest]
    return [axis * quarter for axis in axes for quarter in QUARTERS]


def _starts(entry: Entry, boxes: list[Bounds]) -> Iterator[tuple[Template, Affine]]:
    """The entry's templates stretched over each box, and mirrored too where that makes a difference."""
    for template, (axis, centre, size) in product(templates(entry.description), boxes):
        own_centre, own_size, symmetric = _shape(template)
        across, down = size.real / own_size.real, size.imag / own_size.imag
        if across < MOST_STRETCH * down and down < MOST_STRETCH * across:
            for flip in (1,) if symmetric or entry.family == "Point" else (1, -1):
                direct, mirrored = axis * (across + flip * down) / 2, axis * (across - flip * down) / 2
                yield template, (centre - direct * own_centre - mirrored * own_centre.conjugate(), direct, mirrored)
