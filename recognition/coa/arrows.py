"""Arrows along any path: heads are fitted wherever two lines make a vee, and rails are followed back from there."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recognition.coa.align import IDENTITY, Affine, Fitted, Stiffness, Target, affine_through, align, apply, inverse
from recognition.coa.catalogue import Entry, templates
from recognition.coa.courses import smooth
from recognition.coa.graphics import guess_leftovers, read_leftovers
from recognition.coa.rails import SHORTEST_RAIL, TOUCHING, Rail, follow_rail, make_rail
from recognition.coa.readings import Reading
from recognition.coa.sketch import Sketch
from recognition.coa.templates import HOLLOW_PRICE, Line, Template, variants
from recognition.ink.plane import TINY, Path, distances, extent, length, spaced, turns, unit
from recognition.shapes.corners import find_corners
from recognition.shapes.fits import main_axis

FREEDOM = 4.0
STIFFNESS = Stiffness(shift=0.08, stretch=0.3, slant=0.3)
BARBS = np.array([-0.3 - 0.3j, 0, -0.3 + 0.3j])
HEAD_WEIGHT = 0.45
"""A head is matched at its own scale, where its faults look larger than they do in the whole arrow."""
HEAD_REACH = 0.075
"""How far a dash of the head may lie from it. A word in or before the head lies further off."""
SHORTEST_BARB, LONGEST_BARB = 0.022, 0.45
SHARPEST_VEE, SLIM_VEE, BLUNTEST_VEE = 0.4, 0.9, 2.3
OVERRUN = 0.45
BARB_MISFIT = 0.9
MOST_SEGMENTS = 70
MOST_VEES = 4
VEES_EACH = 2
MOST_FOLLOWED = 16
SHORTEST_PIECE = 0.11
WRONG_SHAFT = 8.0
SHORTEST_ZIGZAG, LONGEST_TOOTH = 0.2, 0.25
TAIL_LENGTH = 0.3
TAIL_WIDTHS = (0.02, 0.045)
"""From the wobble of a plain shaft to the width of a clear tail."""
MOST_READ = 3
MARGIN = 12.0
"""How much dearer than the best so far an arrow may look before its text is read."""


class Head(NamedTuple):
    """An entry's head on a vee. `fit.unexplained` covers all of the sketch's raw ink, and `local` is that ink."""

    entry: Entry
    fit: Fitted
    affine: Affine
    local: Target
    cost: float


def read_arrows(sketch: Sketch, entries: Collection[Entry], limit: float) -> list[Reading]:
    """The likeliest of these arrows, leaving out those that would cost more than `limit`."""
    if not entries or limit < FREEDOM:
        return []
    best: dict[Entry, tuple[float, Reading, Head, np.ndarray]] = {}
    rails: dict[tuple[complex, bool], Rail] = {}
    for head in _fit_heads(sketch, entries):
        bound = min(best[head.entry][0], limit) if head.entry in best else limit
        if head.cost < bound:
            reading, unexplained = Reading(head.entry, head.cost), head.fit.unexplained.copy()
            shaft = _add_shaft(reading, sketch, head.fit, head.affine, rails, unexplained)
            leftovers = guess_leftovers(sketch.raw, unexplained)
            if reading.cost + leftovers < bound:
                reading.cost += _shape_cost(head.entry, shaft)
            if (cost := reading.cost + leftovers) < bound:
                best[head.entry] = cost, reading, head, unexplained
                limit = min(limit, cost + MARGIN)
    readings: list[Reading] = []
    for cost, reading, head, unexplained in sorted(best.values(), key=lambda found: found[0]):
        if len(readings) < MOST_READ or cost < min(each.cost for each in readings):
            reading.cast_paths(head.fit, head.local, sketch.raw.strokes)
            read_leftovers(reading, sketch, sketch.raw, unexplained)
            readings.append(reading)
    return readings


def _fit_heads(sketch: Sketch, entries: Collection[Entry]) -> list[Head]:
    """The heads worth following: those that fit their vee well and explain much ink, a few for each entry."""
    ink, kinds = sketch.raw.ink, [(entry, template) for entry in entries for template in _heads(entry)]
    found = []
    for vee in [*sorted(_vees(sketch), key=lambda vee: -extent(vee))[:MOST_VEES], *_dashed_heads(sketch)]:
        affine = affine_through(BARBS, vee)
        local = ink.seen_from(affine)
        near = np.abs(local.points + 0.18) < 0.6
        if not near.any():
            continue
        fits = align([(template, IDENTITY) for _, template in kinds], local.take(near), STIFFNESS, (2.5, 1.5))
        for (entry, template), fit in zip(kinds, fits, strict=True):
            unexplained = np.ones(len(near))
            unexplained[near] = fit.unexplained
            cost = FREEDOM + HEAD_WEIGHT * fit.cost + HOLLOW_PRICE * template.hollow
            found.append(Head(entry, fit._replace(unexplained=unexplained), affine, local, cost))
    found.sort(key=lambda head: head.cost + head.fit.unexplained @ ink.weights)
    seen = [head.entry for head in found]
    return [head for i, head in enumerate(found) if seen[:i].count(head.entry) < VEES_EACH][:MOST_FOLLOWED]


@cache
def _lines(entry: Entry, role: str) -> list[Line]:
    """The entry's "rail" or "tail" lines."""
    names = {each.name for each in entry.description.components if role in each.settings}
    return [line for line in templates(entry.description)[0].lines if line.component in names]


@cache
def _heads(entry: Entry) -> list[Template]:
    others = {line.component for line in (*_lines(entry, "rail"), *_lines(entry, "tail"))}
    return variants([line for line in templates(entry.description)[0].lines if line.component not in others])


def _vees(sketch: Sketch) -> Iterator[Path]:
    """Barb, tip and barb, for each two straight segments that meet with ink behind them and none ahead."""
    segments = []
    for trace, size in zip(sketch.traces, sketch.bridged.sizes, strict=True):
        path = spaced(trace.path, min(0.008, size / 16))
        corners = path[find_corners(path, min(0.08, 0.014 / (size + TINY)))].tolist()
        segments += [ends for ends in pairwise(corners) if SHORTEST_BARB < abs(ends[1] - ends[0]) < LONGEST_BARB]
    points = sketch.bridged.ink.points[sketch.bridged.sizes[sketch.bridged.ink.owner] > SHORTEST_PIECE]
    ends = np.array(segments[:MOST_SEGMENTS], dtype=complex).reshape(-1, 2)
    tips, barbs = ends.ravel(), ends[:, ::-1].ravel()
    arms = barbs - tips
    shorter, longer = (each.outer(np.abs(arms), np.abs(arms)) for each in (np.minimum, np.maximum))
    angles = np.angle(arms[:, None] / arms)
    meet = (np.abs(tips[:, None] - tips) < 0.5 * shorter) & (longer < 2.2 * shorter)
    for left, right in np.argwhere(meet & (angles > SHARPEST_VEE) & (angles < BLUNTEST_VEE)):
        tip = (tips[left] + tips[right]) / 2
        local = (points - tip) / -unit(unit(arms[left]) + unit(arms[right])) / longer[left, right]
        ahead, behind = (np.count_nonzero(np.abs(local - spot) < 0.7) for spot in (1.7, -1.9))
        if ahead < 2 and behind:
            vee = np.array([barbs[left], tip, barbs[right]])
            yield vee
            if angles[left, right] < SLIM_VEE and longer[left, right] > SHORTEST_PIECE:
                # A slim hollow head hardly bends at its barbs, so each segment may run on past one.
                yield vee + (tip - vee[::2].mean()) * np.array([OVERRUN, 0, OVERRUN])


def _dashed_heads(sketch: Sketch) -> Iterator[Path]:
    """Dashes may leave a head no corner, so one is guessed at each end of two dashed rails, from their width."""
    ink = sketch.bridged.ink
    dashes = ink.points[np.array([trace.dashed for trace in sketch.traces])[ink.owner]]
    if len(dashes) < 30:
        return
    for end in dashes[list(divmod(np.abs(dashes[:, None] - dashes).argmax(), len(dashes)))]:
        away = np.abs(dashes - end)
        near, far = (dashes[(away > low) & (away < low + 0.14)] for low in (0.2, 0.34))
        if len(near) < 6 or len(far) < 6:
            continue
        forward = main_axis(np.concatenate((near, far)))
        forward *= np.sign(((near.mean() - far.mean()) / forward).real) or 1
        half = float(((near - near.mean()) / forward).imag.std())
        local = (ink.points - near.mean()) / forward
        ahead = local.real[(np.abs(local.imag) < half) & (local.real < 0.5)].max(initial=0)
        if not 0.02 < half < 0.12:
            continue
        for setback in (0, 1.7):
            tip = ahead - setback * half
            yield near.mean() + forward * (tip + half * np.array([-2 - 2j, 0, -2 + 2j]))
        yield from _between_barbs(sketch, near.mean(), forward, half)


def _between_barbs(sketch: Sketch, origin: complex, forward: complex, half: float) -> Iterator[Path]:
    """A square head on the two hooked dashes that stand most nearly abreast, one on each side of the shaft."""
    hooks = [path for path in sketch.paths.values() if length(path) > 1.25 * abs(path[-1] - path[0])]
    corners = np.array([path[np.abs(path - (path[0] + path[-1]) / 2).argmax()] for path in hooks], dtype=complex)
    local = (corners - origin) / forward
    lefts, rights = (local[(local.real > 0) & (side * local.imag > 0)] for side in (-1, 1))
    if len(lefts) and len(rights):
        misfits = np.abs((rights - lefts[:, None]) / (4j * half) - 1) + np.abs((rights + lefts[:, None]).imag) / (
            8 * half
        )
        left, right = divmod(int(misfits.argmin()), len(rights))
        if misfits[left, right] < BARB_MISFIT:
            tip = (lefts[left] + rights[right]) / 2 - 0.5j * (rights[right] - lefts[left])
            yield origin + forward * np.array([lefts[left], tip, rights[right]])


def _add_shaft(
    reading: Reading,
    sketch: Sketch,
    head: Fitted,
    affine: Affine,
    known: dict[tuple[complex, bool], Rail],
    unexplained: np.ndarray,
) -> list[Rail]:
    """Follow the entry's rails from the head, and mark their ink as explained."""
    kind, ink = reading.entry.setting("SHAFT"), sketch.raw.ink
    reading.body = [line._replace(path=apply(affine, line.path)) for line in head.template.lines]
    rails = []
    for line in _lines(reading.entry, "rail"):
        key = complex(apply(affine, line.path)[-1]), kind == "zigzag"
        if key not in known:
            known[key] = follow_rail(sketch, apply(affine, line.path), may_zigzag=kind == "zigzag")
        rail = known[key]
        unexplained[rail.points] = 0
        for tail in _lines(reading.entry, "tail"):
            rail = _add_tail(reading, sketch, tail, rail, unexplained)
        rails.append(rail)
        reading.body.append(line._replace(path=rail.path if kind == "zigzag" else rail.smoothed))
        strokes = [sketch.raw.strokes[each][0] for each in np.unique(ink.owner[rail.points])]
        reading.cast(line.component, "Path", strokes, min(length(rail.path) / SHORTEST_RAIL, 1))
        reading.cost += 12 * max(1 - length(rail.path) / SHORTEST_RAIL, 0)
    dashed = min(sum(rail.gaps for rail in rails) / len(rails) / 5, 1)
    reading.offer_status(dashed)
    if dashed > 0.5 and len(rails) == 2:
        # Dashes leave gaps in the head and cut its corners.
        reading.cost -= 0.5 * HEAD_WEIGHT * head.cost
        local = apply(inverse(affine), ink.points)
        off_head = ink.by_path(np.abs(local[:, None] - head.points).min(axis=1))
        unexplained[off_head[ink.owner] < HEAD_REACH] *= 0.3
    if len(rails) == 2:
        _judge_pair(reading, sketch, rails[0].path, rails[1].path, unexplained)
    return rails


def _shape_cost(entry: Entry, rails: list[Rail]) -> float:
    """How far the rails are from zigzagging, or from running smoothly. Corners are slow to find, so this comes last."""
    return _zigzag_cost(rails[0].path) if entry.setting("SHAFT") == "zigzag" else sum(rail.roughness for rail in rails)


def _zigzag_cost(path: Path) -> float:
    """A zigzag turns left and right by turns, evenly about its course, and further along it than a fill does."""
    corners = path[find_corners(path, 0.015)]
    bends = turns(corners)
    reversals = corners[2:-1][(bends[1:] * bends[:-1] < 0) & (np.abs(bends[1:]) > 1)]
    margin = len(path) // 5  # Smoothing pins the ends, which may be on a tooth.
    straying = float(distances(path[margin : len(path) - margin], smooth(path, len(path) / 8)).max())
    regular = min(len(reversals) / max(5, 0.6 * len(bends)), 1)
    advances = np.abs(reversals[2::2] - reversals[:-2:2])
    span = advances[advances < LONGEST_TOOTH].sum()
    return 2 * WRONG_SHAFT * (1 - regular * min(span / SHORTEST_ZIGZAG, 1) + (straying > 0.12))


def _add_tail(reading: Reading, sketch: Sketch, line: Line, rail: Rail, unexplained: np.ndarray) -> Rail:
    """Any small figure astride the rail's far end will do for a tail. Returns the rail up to it."""
    ink = sketch.raw.ink
    # The rail may have run on around the tail, so only its part well short of the far end is trusted.
    far = rail.path[np.abs(rail.path - rail.path[0]).argmax()]
    shaft = rail.path[: max(int((np.abs(rail.path - far) < TAIL_LENGTH / 2).argmax()), 2)]
    forward = unit(shaft[-30:][0] - shaft[-1])
    local = (ink.points - far) / forward
    is_open = (unexplained > 0.5) | np.isin(np.arange(len(local)), rail.points)
    near = is_open & (np.abs(local.real) < TAIL_LENGTH) & (np.abs(local.imag) < TAIL_LENGTH / 2)
    abreast = near & (np.abs(local.real[:, None] - local.real) < ink.step)
    widths = np.where(abreast, np.abs(local.imag[:, None] - local.imag), 0).max(axis=1) * near
    wide = widths > TAIL_WIDTHS[0]
    front = local.real[wide].max(initial=0)
    tail = near & (local.real < front + TOUCHING) & wide.any()
    unexplained[tail] = 0
    kept = max(int((((rail.path - far) / forward).real <= front + TOUCHING).argmax()), 2)
    rail = make_rail(rail.path[:kept], [point for point in rail.points if not tail[point]], rail.gaps)
    width = float(np.median(widths[wide])) if np.count_nonzero(wide) > 8 else 0.0
    reading.cost += 1 + WRONG_SHAFT * float(np.interp(width, TAIL_WIDTHS, (1, 0)))
    size = max(width, 0.04) / np.ptp(line.path.imag)
    reading.lines.append(line._replace(path=rail.path[-1] + forward * size * line.path))
    reading.cast(line.component, "Path", [sketch.raw.strokes[each][0] for each in np.unique(ink.owner[tail])], 1.0)
    return rail


def _judge_pair(reading: Reading, sketch: Sketch, left: Path, right: Path, unexplained: np.ndarray) -> None:
    """Two rails run side by side, and cross if the shaft is "crossed" or "barred". The latter has a bar there."""
    kind, ink = reading.entry.setting("SHAFT"), sketch.raw.ink
    gaps, width = distances(left, right[::2]), abs(left[0] - right[0]) + TINY
    closest = gaps[: max(3 * len(gaps) // 4, 1)].argmin()
    reading.cost += WRONG_SHAFT * ((gaps[closest] < 0.2 * width) != (kind is not None))
    reading.cost += 6 * max(gaps.max() / width - 2.5, 0) + WRONG_SHAFT * (np.median(gaps) < 0.2 * width)
    if kind == "barred":
        across = 1j * width * unit(left[0] + right[0] - 2 * left[closest])
        local = (ink.points - left[closest]) / across
        bar = (unexplained > 0.5) & (np.abs(local.imag) < 0.6) & (np.abs(local.real) < 1.6)
        unexplained[bar] = 0
        reading.body.append(Line("bar", left[closest] + across * np.array([-1, 1])))
        reading.cast("bar", "Line", [sketch.raw.strokes[each][0] for each in np.unique(ink.owner[bar])], 1.0)
        reading.cost += 1 + WRONG_SHAFT * (max(1 - np.ptp(local[bar].real), 0) if bar.any() else 1)
