"""Simulated ink that is no graph: prose, formulas, tables, hatching and doodles, and the editing gestures."""

import numpy as np

from recognition.graphs.reader.fitting import pen
from recognition.graphs.reader.fitting.dice import Dice
from recognition.graphs.reader.fitting.marks import Mark, Page, room
from recognition.graphs.reader.fitting.writing import DOODLE, Glyphs, formula, half_span, word
from recognition.graphs.reader.scoring.network import Role
from recognition.ink.plane import Path, box, evenly, extent, middle, unit

_NOTES = {"prose": 4, "formulas": 5, "title": 3, "table": 1.5, "hatching": 1, "doodle": 0.4, "list": 1, "jotting": 3}


def note(dice: Dice, glyphs: Glyphs, height: float, most_rows: int) -> list[Path]:
    """One block of notes, with its top left corner near the origin."""
    kind = dice.weighted(_NOTES)
    if kind == "table":
        return _table(dice, glyphs, height)
    if kind == "hatching":
        return _hatching(dice, height)
    if kind == "jotting":
        return glyphs.write(dice.choice((str(dice.randrange(30)), formula(dice, 1), word(dice, 1, 3))), height, dice)
    if kind == "doodle":
        size = height * dice.uniform(2, 6)
        return [size * path for path in glyphs.pick(DOODLE, dice)[0]]
    paths: list[Path] = []
    top, cursive = 0.0, max(dice.amount("cursive notes", -0.6, 1.1), 0)
    for _ in range(1 if kind == "title" else dice.randint(1, most_rows)):
        left, tall = dice.choice((0, 0, dice.uniform(0, 3))) * height, height
        row = []
        for index in range(dice.randint(1, 2 if kind == "title" else 4)):
            if kind == "formulas" or dice.chance(0.15):
                part = _fraction(dice, glyphs, height) if dice.chance(0.2) else None
                part = part or glyphs.write(
                    dice.choice("=⇒+-") * bool(index) + formula(dice, dice.randint(1, 2)), height, dice
                )
            elif kind == "list":
                part = glyphs.write(
                    dice.choice("ABCDEabc01234") + dice.choice(",,,:→") * dice.chance(0.8), height, dice
                )
            else:
                part = glyphs.write(word(dice, 1) + dice.choice(",.:;") * dice.chance(0.2), height, dice, cursive)
            half = half_span(part)
            row += [path + left + half.real for path in part]
            left, tall = left + 2 * half.real + height * dice.uniform(0.3, 1.2), max(tall, 2 * half.imag)
        paths += [path + 1j * (top + tall / 2) for path in row + _emphasis(dice, row, height)]
        top += tall + height * dice.amount("leading", 0.1, 1.4)
    return paths


def _rule(dice: Dice, start: complex, finish: complex) -> Path:
    return pen.shaky(pen.polyline([start, finish], 16), dice)


def _fraction(dice: Dice, glyphs: Glyphs, height: float) -> list[Path]:
    above, below = (glyphs.write(dice.choice(("", "d")) + formula(dice, 1), 0.85 * height, dice) for _ in range(2))
    half = 1.1 * max(half_span(above).real, half_span(below).real)
    return [*(p - 0.7j * height for p in above), _rule(dice, -half, half), *(p + 0.7j * height for p in below)]


def _emphasis(dice: Dice, row: list[Path], height: float) -> list[Path]:
    """Perhaps an underline, a box or a bullet."""
    low, high = box(np.concatenate(row))
    low, high = low - height * (0.3 + 0.25j), high + height * (0.3 + 0.25j)
    foot = complex(low.real, high.imag)
    if dice.chance(0.14):
        return [_rule(dice, foot, high) + 0.2j * height * index for index in range(dice.choice((1, 1, 2)))]
    if dice.chance(0.025) and (high - low).real > 4 * height:
        return pen.polygon(dice, [low, complex(high.real, low.imag), high, foot])
    if dice.chance(0.1):
        bullet = pen.coil(dice, dice.uniform(1, 3), (1, 0.6), 0.1) * height * dice.uniform(0.04, 0.2)
        return [bullet + (low + foot) / 2 - 0.4 * height]
    return []


def _table(dice: Dice, glyphs: Glyphs, height: float) -> list[Path]:
    rows, columns = dice.randint(2, 4), dice.randint(2, 5)
    wide, tall = height * dice.uniform(1.4, 3), height * dice.uniform(1.4, 2.2)
    style, entries = dice.choice(("grid", "grid", "cross", "brackets")), dice.choice(("01", "0123456789∞", "ABCDE012-"))
    rules = [_rule(dice, 1j * tall * row, wide * columns + 1j * tall * row) for row in range(rows + 1)]
    posts = [_rule(dice, wide * column, wide * column + 1j * tall * rows) for column in range(columns + 1)]
    if style == "brackets":
        side = pen.rounded(
            pen.polyline([0.3 * wide, 0, 1j * tall * rows, 0.3 * wide + 1j * tall * rows]), dice.randrange(30)
        )
        paths = [pen.shaky(side, dice), pen.shaky(wide * columns - side.conj(), dice)]
    else:
        paths = (
            [rules[1], posts[1]]
            if style == "cross"
            else rules + posts
            if dice.chance(0.6)
            else rules[1:-1] + posts[1:-1]
        )
    filled = dice.choice((1, 1, 0.6, 0.2))
    for cell in range(rows * columns):
        at = complex((cell % columns + 0.5) * wide, (cell // columns + 0.5) * tall)
        paths += [at + path for path in glyphs.write(dice.choice(entries), height, dice)] * dice.chance(filled)
    return paths


def _hatching(dice: Dice, height: float) -> list[Path]:
    reach, gap = height * dice.uniform(1.5, 9), height * dice.uniform(0.15, 0.8)
    paths = []
    for way in [dice.turn(), dice.turn()][: dice.choice((1, 1, 2))]:
        count, slide = dice.randint(5, 24), 1j + dice.gauss(0, 0.5)
        for index in range(count):
            ends = [
                way * (slide * gap * (index - count / 2) + side * reach / 2 * dice.uniform(0.8, 1.1))
                for side in (-1, 1)
            ]
            paths.append(_rule(dice, *ends))
    return paths


def add_note(page: Page, glyphs: Glyphs, height: float) -> None:
    """Puts a note beside what is on the page, or in a gap in it."""
    dice, paths = page.dice, note(page.dice, glyphs, height, 3)
    half, cloud = half_span(paths), page.cloud()
    way, margin = dice.choice((1, 1, -1, 1j, -1j, dice.turn())), height * dice.scaled(0.8 if len(paths) > 5 else 3, 6)
    spots = middle(cloud) + dice.offset(0.15 * extent(cloud)) + way * np.linspace(0, extent(cloud) + abs(half) + 2, 40)
    at = spots[(room(spots, half, cloud[::2]) > margin).argmax()] - middle(np.concatenate(paths))
    page.add(dice.choice((-10, 999, 999, dice.uniform(0, 50))), [Mark(at + path, Role.NOTE) for path in paths])


def gesture(dice: Dice, marks: list[Mark], height: float) -> Mark:
    """A strike, a scribble or a selecting ring on something among `marks`, whose writing is `height` high."""
    aims = [mark for mark in marks if mark.role in (Role.LINE, Role.MARK, Role.BARE)]
    target = dice.choice(aims if aims and dice.chance(0.8) else marks)
    whole = np.concatenate([mark.path for mark in marks if mark is target or mark.item == target.item >= 0])
    at, size, across = middle(whole), max(extent(whole), height), dice.turn()
    if target.role == Role.LINE:
        points, index = evenly(target.path, 21), dice.randint(4, 15)
        at, size = points[index], dice.uniform(1.1, 3.2) * height
        across = 1j * dice.sign() * unit(points[index + 1] - points[index]) * dice.turn(0.35)
    is_node = target.role == Role.MARK or any(
        target.item in (mark.first, mark.last) for mark in aims if target.item >= 0
    )
    kind = dice.choice(("strike", "scribble", "ring")[: 2 + (is_node and target.role != Role.LINE)])
    if kind == "strike":
        reach = size * (0.5 if target.role == Role.LINE else dice.uniform(0.55, 1)) * across
        path = _rule(dice, at - reach, at + reach) + dice.offset(0.07 * size)
    elif kind == "scribble":
        path = pen.zigzag(dice, dice.randint(5, 13))
        if dice.chance(0.3):
            path = 0.7 * pen.coil(dice, dice.uniform(3.5, 8), (1, 1), 0.1)
            path += np.linspace(-1, 1, len(path)) * dice.uniform(0.2, 1)
        path = at + 0.5j * size * across * (
            path.real * dice.uniform(0.7, 1.5) + 1j * path.imag * dice.uniform(0.6, 1.1)
        )
    else:
        others = [mark.path for mark in marks if mark.role == target.role and abs(mark.path[0] - at) < 1.8]
        half = half_span([whole, *others]) if dice.chance(0.35) else 0
        at = middle(np.concatenate([whole, *others])) if half else at
        half = 1.35 * half + height * (0.5 + 0.5j) if half else (1 + 1j) * size * dice.uniform(0.55, 0.9)
        path = at + pen.ring(dice, half * (1.7 if target.role == Role.BARE and abs(half) < size else 1), tidy=True)[0]
    return Mark(path, Role.GESTURE)
