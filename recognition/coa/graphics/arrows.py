"""Arrows along any path: heads are fitted wherever two lines make a vee, and rails are followed back from there."""

from collections import Counter
from collections.abc import Collection
from functools import cache, partial
from math import log
from statistics import median
from typing import NamedTuple

import numpy as np

from recognition.coa.alignment.align import Fitted, Stiffness, align
from recognition.coa.alignment.target import IDENTITY, Affine, Target, affine_through, apply, inverse
from recognition.coa.alignment.templates import HOLLOW_PRICE, Line, Template, variants
from recognition.coa.catalogue import Entry, templates
from recognition.coa.graphics.fixed import guess_leftovers, read_leftovers
from recognition.coa.graphics.heads import NECK, Vee, broad_heads, sharp_vees
from recognition.coa.graphics.rails import SHORTEST_RAIL, TOUCHING, Rail, Stubs, Tracks, make_rail
from recognition.coa.reading.readings import Reading
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.reading.tracing import WIDEST_GAP, smooth
from recognition.compiled import compiled
from recognition.ink.plane import TINY, Path, distances, length, unit
from recognition.shapes.answers import Style
from recognition.shapes.ink.cloud import gaps_to
from recognition.shapes.ink.strokes import girth

FREEDOM = 4.0
FATTEST = 0.62
"""No arrow has an outline that encloses more than this share of what a circle would."""
STIFFNESS = Stiffness(shift=0.08, stretch=0.3, slant=0.3)
BARBS = np.array([-0.3 - 0.3j, 0, -0.3 + 0.3j])
HEAD_CENTRE = np.array([-0.18 + 0j])
HEAD_WEIGHT = 0.45
"""A head is matched at its own scale, where its faults look larger than they do in the whole arrow."""
DASHED_HEAD = 0.5
"""The share of that which a broad dashed head pays."""
HEAD_REACH = 0.075
"""How far a dash of the head may lie from it. A word in or before the head lies further off."""
SURPLUS_PRICE, RETRACED = 7.0, 1.3
NOSE_STIFFNESS = Stiffness(shift=0.15, stretch=0.5, slant=0.3)
NOSE_STARTS = [(shift, complex(size), 0j) for shift in (-0.06 + 0j, 0.08 + 0j) for size in (1, 1.6)]
VEES_EACH = 2
MOST_FOLLOWED = 20
WRONG_SHAFT = 8.0
TAIL_LENGTH = 0.3
TAIL_INK = (0.4, 0.65, 1.45, 1.9)
"""In perimeters: the ink of half a dashed frame, the least and most of a tail, and that of a unit."""
TAIL_WIDTHS = (0.02, 0.045)
"""From the wobble of a plain shaft to the width of a clear tail."""
CLEAR = 11.0
"""The cost of an arrow so plain that no other head is searched for."""
MOST_READ = 3
MARGIN = 8.0
"""How much dearer than the best so far an arrow may look before its text is read."""


class Head(NamedTuple):
    """An entry's head on a vee. `fit.unexplained` covers all of the sketch's raw ink, and `local` is that ink.

    The arrow will cost no less than `least`. `left` is the cost of the ink that the head alone leaves.
    """

    entry: Entry
    fit: Fitted
    affine: Affine
    local: Target
    cost: float
    neck: float
    least: float
    left: float


class Shaft(NamedTuple):
    """What an arrow has beside its head, which many have in common. It `has_more` with a tail or a bar."""

    stubs: Stubs
    may_zigzag: bool
    has_nose: bool
    has_more: bool


def read_arrows(sketch: SymbolSketch, entries: Collection[Entry], limit: float) -> list[Reading]:
    """The likeliest of these arrows, leaving out those that would cost more than `limit`."""
    if not entries or limit < FREEDOM or (sketch.course.opening < WIDEST_GAP and sketch.course.fatness > FATTEST):
        return []
    best: dict[Entry, tuple[float, Reading, Head, list[Rail], np.ndarray]] = {}
    tracks = Tracks(sketch)
    broad = [entry for entry in entries if len(_lines(entry, "rail")) == 2]
    for find, kinds in ((sharp_vees, entries), (broad_heads, broad)):
        if not kinds or any(found[0] < CLEAR for found in best.values()):
            break
        heads = [head for vee in find(sketch) for head in _fit_heads(sketch, kinds, vee, tracks, limit)]
        for head in _worth_following(heads):
            bound = min(best[head.entry][0], limit) if head.entry in best else limit
            if max(head.cost, head.least) < bound:
                reading, unexplained = Reading(head.entry, head.cost), head.fit.unexplained.copy()
                shaft = _add_shaft(reading, sketch, head, tracks, unexplained)
                leftovers = guess_leftovers(sketch.raw, unexplained)
                if reading.cost + leftovers < bound:
                    reading.cost += _shape_cost(head, shaft)
                if (cost := reading.cost + leftovers) < bound:
                    best[head.entry] = cost, reading, head, shaft, unexplained
                    limit = min(limit, _worth_reading(sorted(found[0] for found in best.values())))
    readings: list[Reading] = []
    for cost, reading, head, shaft, unexplained in sorted(best.values(), key=lambda found: found[0]):
        if len(readings) < MOST_READ or cost < min(each.cost for each in readings):
            _cast(reading, sketch, head, shaft)
            read_leftovers(reading, sketch, sketch.raw, unexplained)
            readings.append(reading)
    return readings


def _worth_reading(costs: list[float]) -> float:
    """The cost under which one more arrow may be read, beside others with these costs, from the least."""
    return costs[0] + (
        min(max(costs[MOST_READ - 1] - costs[0], MARGIN / 2), MARGIN) if costs[MOST_READ - 1 :] else MARGIN
    )


def _fit_heads(sketch: SymbolSketch, entries: Collection[Entry], vee: Vee, tracks: Tracks, limit: float) -> list[Head]:
    """The heads on a vee, of the arrows that may cost less than `limit` there."""
    ink, neck, affine = sketch.raw.ink, vee.neck, affine_through(BARBS, *vee.corners.tolist())
    away = gaps_to(apply(inverse(affine), ink.points), HEAD_CENTRE)
    near, shafts = away < 0.6, {entry: _shaft(entry, neck) for entry in entries}
    least = {shaft: _least_cost(sketch, shaft, affine, away, tracks) for shaft in dict.fromkeys(shafts.values())}
    kinds = [(entry, each) for entry in entries if least[shafts[entry]] < limit for each in _heads(entry, neck)]
    if not kinds or not near.any():
        return []
    local, fits, found = ink.seen_from(affine), dict[Template, tuple[Fitted, float]](), []
    starts = [(template, IDENTITY) for template in dict.fromkeys(template for _, template in kinds)]
    for fit in align(starts, local.take(near), STIFFNESS, (2.5, 1.5)):
        unexplained = np.ones(len(near))
        unexplained[near] = fit.unexplained
        fits[fit.template] = fit._replace(unexplained=unexplained), unexplained.dot(ink.weights)
    for entry, template in kinds:
        fit, left = fits[template]
        cost = FREEDOM + HEAD_WEIGHT * fit.cost + HOLLOW_PRICE * template.hollow
        paid = DASHED_HEAD if len(shafts[entry].stubs) == 2 else 1
        found.append(Head(entry, fit, affine, local, cost, neck, least[shafts[entry]] + paid * (cost - FREEDOM), left))
    return found


def _worth_following(heads: list[Head]) -> list[Head]:
    """Those that fit their vee well and explain much ink, a few for each entry."""
    ranks, chosen = Counter[Entry](), []
    for place, head in enumerate(sorted(heads, key=lambda head: head.cost + head.left)):
        ranks[head.entry] += 1
        if ranks[head.entry] <= (VEES_EACH if place < MOST_FOLLOWED else 1):
            chosen.append(head)
    return chosen


def _least_cost(sketch: SymbolSketch, shaft: Shaft, affine: Affine, away: np.ndarray, tracks: Tracks) -> float:
    """What the arrow would cost with a perfect head. Most vees have no rail behind them, and need no fitting."""
    rails = tracks.follow(shaft.stubs, affine, shaft.may_zigzag)
    if min(len(rail.points) for rail in rails) * sketch.raw.ink.step < SHORTEST_RAIL / 2:
        return np.inf
    unexplained = (away > (0.9 if shaft.has_nose else 0.6)).astype(float)
    for rail in rails:
        unexplained[rail.points] = 0
    return FREEDOM + guess_leftovers(sketch.raw, unexplained) - WRONG_SHAFT * shaft.has_more


@cache
def _drawing(entry: Entry, neck: float) -> list[Line]:
    """The entry's lines, with the rails and all that meets them `neck` times as far apart as the barbs."""
    half = BARBS[2].imag

    def widened(path: Path) -> Path:
        return path.real + 1j * np.sign(path.imag) * half * np.interp(
            np.abs(path.imag) / half, (0, NECK, 1), (0, neck, 1)
        )

    return [line._replace(path=widened(line.path)) for line in templates(entry.description)[0].lines]


@cache
def _lines(entry: Entry, role: str, neck: float = NECK) -> list[Line]:
    """The entry's "rail", "tail" or "nose" lines."""
    names = {each.name for each in entry.description.components if role in each.settings}
    return [line for line in _drawing(entry, neck) if line.component in names]


@cache
def _shaft(entry: Entry, neck: float) -> Shaft:
    stubs, kind = tuple(tuple(line.path.tolist()) for line in _lines(entry, "rail", neck)), entry.setting("SHAFT")
    return Shaft(stubs, kind == "zigzag", bool(_lines(entry, "nose")), bool(_lines(entry, "tail")) or kind == "barred")


@cache
def _heads(entry: Entry, neck: float) -> list[Template]:
    others = {line.component for line in (*_lines(entry, "rail"), *_lines(entry, "tail"), *_lines(entry, "nose"))}
    lines = (line for line in _drawing(entry, neck) if line.component not in others)
    return _shared_heads(tuple((name, tuple(path.tolist()), style) for name, path, style in lines))


@cache
def _shared_heads(lines: tuple[tuple[str, tuple[complex, ...], Style], ...]) -> list[Template]:
    """Arrows with the same head have the same templates, which are fitted once."""
    return variants([Line(name, np.array(points), style) for name, points, style in lines])


@cache
def _nose(entry: Entry) -> Template:
    return Template(_lines(entry, "nose"))


def _add_shaft(
    reading: Reading,
    sketch: SymbolSketch,
    head: Head,
    tracks: Tracks,
    unexplained: np.ndarray,
) -> list[Rail]:
    """Follow the entry's rails from the head, and mark their ink as explained."""
    shaft, ink = _shaft(reading.entry, head.neck), sketch.raw.ink
    rails = tracks.follow(shaft.stubs, head.affine, shaft.may_zigzag)
    for tail in _lines(reading.entry, "tail"):
        rails = [_add_tail(reading, sketch, tail, rails[0], unexplained)]
    for rail in rails:
        unexplained[rail.points] = 0
        reading.cost += 12 * (1 - rail.fullness)
    dashed = min(sum(rail.gaps for rail in rails) / len(rails) / 5, 1)
    reading.offer_status(dashed)
    if len(rails) == 2:
        # Dashes leave gaps in the head and cut its corners, and no hand draws its shoulders as the description does.
        reading.cost -= (1 - DASHED_HEAD) * HEAD_WEIGHT * head.fit.cost * (dashed > 0.5)
        off_head = gaps_to(head.local.points, head.fit.points)
        unexplained[(ink.by_path(off_head)[ink.owner] if dashed > 0.5 else 1.3 * off_head) < HEAD_REACH] *= 0.3
        _judge_pair(reading, sketch, rails[0].path, rails[1].path, unexplained)
    elif head.fit.template.hollow or not head.fit.template.samples.fill.any():
        reading.cost += _surplus_cost(sketch, head, rails[0])
    if nose := _lines(reading.entry, "nose"):
        _add_nose(reading, sketch, nose, head, unexplained)
    return rails


def _cast(reading: Reading, sketch: SymbolSketch, head: Head, rails: list[Rail]) -> None:
    """Give the rails and the head their strokes and their drawing."""
    stubs, may_zigzag = _lines(head.entry, "rail", head.neck), _shaft(head.entry, head.neck).may_zigzag
    for line, rail in zip(stubs, rails, strict=True):
        reading.cast(line.component, "Path", _strokes(sketch, rail.points), rail.fullness)
    reading.cast_paths(head.fit, head.local, sketch.raw.strokes)
    reading.outline = partial(_outline, head.fit.template, head.affine, stubs, rails, may_zigzag)


def _outline(head: Template, affine: Affine, stubs: list[Line], rails: list[Rail], may_zigzag: bool) -> list[Line]:
    """The clean head and rails."""
    paths = [rail.path if may_zigzag else smooth(rail.path, 2) for rail in rails]
    return [
        *(line._replace(path=apply(affine, line.path)) for line in head.lines),
        *(line._replace(path=path) for line, path in zip(stubs, paths, strict=True)),
    ]


def _surplus_cost(sketch: SymbolSketch, head: Head, rail: Rail) -> float:
    """A small head's lines all lie close together, so it is the amount of ink that tells a vee from a richer head."""
    within = gaps_to(head.local.points, head.fit.points) < 2 * HEAD_REACH
    within[rail.points] = False
    own = sum(length(apply(head.affine, head.fit.place(line.path))) for line in head.fit.template.lines) + TINY
    count, filled = int(np.count_nonzero(within)), np.count_nonzero(within & sketch.raw.ink.filled)
    return SURPLUS_PRICE * float(log(max(count * sketch.raw.ink.step / own / RETRACED, 1)) + filled / max(count, 1))


def _add_nose(reading: Reading, sketch: SymbolSketch, lines: list[Line], head: Head, unexplained: np.ndarray) -> None:
    """Fit the figure that stands before the head to the ink that is left there."""
    ahead = (unexplained > 0.25) & (head.local.points.real > -0.25) & (np.abs(head.local.points) < 0.9)
    if not ahead.any():
        reading.cost += 2 * WRONG_SHAFT
        reading.cast(lines[0].component, "Path", [], 0.0)
        return
    ink, template = head.local.take(ahead), _nose(reading.entry)
    fits = align([(template, start) for start in NOSE_STARTS], ink, NOSE_STIFFNESS)
    fit = min(fits, key=lambda each: each.cost + each.unexplained @ ink.weights)
    near = ahead & (head.local.by_path(gaps_to(head.local.points, fit.points)) < HEAD_REACH)[head.local.owner]
    unexplained[near] *= 0.1
    reading.cost += 0.6 * HEAD_WEIGHT * fit.cost
    reading.body += [line._replace(path=apply(head.affine, fit.place(line.path))) for line in lines]
    reading.cast(lines[0].component, "Path", _strokes(sketch, near), 1 - fit.absent.mean() / 2)


def _strokes(sketch: SymbolSketch, points: np.ndarray) -> list[int]:
    """The strokes that these points of the raw ink are on."""
    return [sketch.raw.strokes[each][0] for each in np.bincount(sketch.raw.ink.owner[points]).nonzero()[0].tolist()]


def _shape_cost(head: Head, rails: list[Rail]) -> float:
    """How far the rails are from zigzagging, or from running smoothly. Corners are slow to find, so this comes last."""
    if head.entry.setting("SHAFT") != "zigzag":
        return sum(rail.roughness for rail in rails)
    # Any tooth makes a vee, but a head stands clear of its shaft.
    shaft = head.local.points[rails[0].points]
    on_shaft = np.count_nonzero(gaps_to(head.fit.points, shaft) < 0.04) / len(head.fit.points) if len(shaft) else 0
    return WRONG_SHAFT * (2 * rails[0].unlike_zigzag + 3 * max(on_shaft - 0.25, 0))


def _add_tail(reading: Reading, sketch: SymbolSketch, line: Line, rail: Rail, unexplained: np.ndarray) -> Rail:
    """Any small figure astride the rail's far end will do for a tail. Returns the rail up to it."""
    ink = sketch.raw.ink
    # The rail may have run on around the tail, so only its part well short of the far end is trusted.
    far = rail.path[np.abs(rail.path - rail.path[0]).argmax()]
    shaft = rail.path[: max(int((np.abs(rail.path - far) < TAIL_LENGTH / 2).argmax()), 2)]
    forward = unit(shaft[-30:][0] - shaft[-1])
    local = (ink.points - far) / forward
    is_open = unexplained > 0.5
    is_open[rail.points] = True
    near = is_open & (np.abs(local.real) < TAIL_LENGTH) & (np.abs(local.imag) < TAIL_LENGTH / 2)
    widths = np.zeros(len(local))
    widths[near] = _widths(local[near], ink.step)
    wide = widths > TAIL_WIDTHS[0]
    front = local.real[wide].max(initial=0)
    tail = near & (local.real < front + TOUCHING) & wide.any()
    unexplained[tail] = 0
    kept = max(int((((rail.path - far) / forward).real <= front + TOUCHING).argmax()), 2)
    rail = make_rail(rail.path[:kept], rail.points[~tail[rail.points]], rail.gaps)
    width = median(widths[wide].tolist()) if np.count_nonzero(wide) > 8 else 0.0
    reading.cost += 1 + WRONG_SHAFT * float(np.interp(width, TAIL_WIDTHS, (1, 0)))
    if tail.any():
        # A tail is an empty outline. A unit at the start of an arrow has more ink than that.
        crowding = np.count_nonzero(tail) * ink.step / (girth(local[tail]) + TINY)
        reading.cost += 2 * WRONG_SHAFT * float(np.interp(crowding, TAIL_INK, (0.5, 0, 0, 1)))
    size = max(width, 0.04) / np.ptp(line.path.imag)
    reading.lines.append(line._replace(path=rail.path[-1] + forward * size * line.path))
    reading.cast(line.component, "Path", _strokes(sketch, tail), 1.0)
    return rail


@compiled
def _widths(cloud: Path, step: float) -> np.ndarray:
    """How far the cloud reaches straight up or down from each of its points."""
    widths = np.zeros(len(cloud))
    for other in cloud:
        for i in range(len(cloud)):
            offset = cloud[i] - other
            widths[i] = max(widths[i], abs(offset.imag) * (abs(offset.real) < step))
    return widths


def _judge_pair(reading: Reading, sketch: SymbolSketch, left: Path, right: Path, unexplained: np.ndarray) -> None:
    """Two rails run side by side, and cross if the shaft is "crossed" or "barred". The latter has a bar there."""
    kind, ink = reading.entry.setting("SHAFT"), sketch.raw.ink
    gaps, width = distances(left, right[::2].copy()), abs(left.item(0) - right.item(0)) + TINY
    closest = gaps[: max(3 * len(gaps) // 4, 1)].argmin()
    reading.cost += WRONG_SHAFT * ((gaps.item(closest) < 0.2 * width) != (kind is not None))
    are_one = 2 * int(np.count_nonzero(gaps < 0.2 * width)) > len(gaps)
    reading.cost += 6 * max(gaps.item(gaps.argmax()) / width - 2.5, 0) + WRONG_SHAFT * are_one
    if kind == "barred":
        across = 1j * width * unit(left[0] + right[0] - 2 * left[closest])
        local = (ink.points - left[closest]) / across
        bar = (unexplained > 0.5) & (np.abs(local.imag) < 0.9) & (np.abs(local.real) < 2.0)
        unexplained[bar] *= 0.3
        reading.body.append(Line("bar", left[closest] + across * np.array([-1, 1])))
        reading.cast("bar", "Line", _strokes(sketch, bar), 1.0)
        reading.cost += 1 + WRONG_SHAFT * (max(1 - np.ptp(local[bar].real), 0) if bar.any() else 1)
