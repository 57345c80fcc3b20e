"""Whole simulated pages, with the slips of a hand and a digitiser."""

from dataclasses import replace

import numpy as np

from recognition.graphs.reader.fitting import pen
from recognition.graphs.reader.fitting.dice import Dice
from recognition.graphs.reader.fitting.flowcharts import Flowchart
from recognition.graphs.reader.fitting.graphs import GraphDrawing
from recognition.graphs.reader.fitting.marks import Mark, Page
from recognition.graphs.reader.fitting.notes import add_note, gesture, note
from recognition.graphs.reader.fitting.writing import Glyphs
from recognition.graphs.reader.scoring.network import Role
from recognition.ink.plane import extent, length, middle, unit

Stroke = list[Mark]
"""From pen-down to pen-up."""

_PAGES = {"graph": 75, "flowchart": 20, "notes": 5}
_UNFINISHED = 0.25
_WITH_NOTES = 0.14
_WITH_GESTURE = 0.14
_SHAPES = (Role.MARK, Role.LINE, Role.START)


def simulate(glyphs: Glyphs, seed: int) -> list[Stroke]:
    """One page, perhaps unfinished. Its nodes are about 1 apart."""
    dice = Dice(seed)
    page, kind, height = Page(dice), dice.weighted(_PAGES), 0.2
    if kind == "notes":
        page.add(0, [Mark(path, Role.NOTE) for path in note(dice, glyphs, height, 5)])
    else:
        drawing = GraphDrawing(page, glyphs) if kind == "graph" else Flowchart(page, glyphs)
        drawing.draw()
        height = drawing.height
    while dice.chance(0.4 if kind == "notes" else _WITH_NOTES):
        add_note(page, glyphs, height * dice.scaled(0.7, 1.5))
    strokes: list[Stroke] = []
    for mark in page.marks():
        if mark.joined and strokes and abs(strokes[-1][-1].path[-1] - mark.path[0]) < 0.6:
            strokes[-1].append(mark)
        else:
            strokes.append([mark])
    if dice.chance(_UNFINISHED):
        strokes = strokes[: 1 + int(len(strokes) * dice.random() ** 1.5)]
    strokes = _slipped(dice, strokes, height)
    strokes = _jogged(dice, strokes, height)
    if dice.chance(0.03):
        dice.shuffle(strokes)
    if dice.chance(_WITH_GESTURE) and sum(stroke[0].role in _SHAPES for stroke in strokes) > 2:
        strokes.append([gesture(dice, [mark for stroke in strokes for mark in stroke], height)])
    return _digitised(dice, strokes)


def _slipped(dice: Dice, strokes: list[Stroke], height: float) -> list[Stroke]:
    """Adds hooks as the pen lands, tails as it leaves for the next stroke, skips and specks."""
    slipped: list[Stroke] = []
    for stroke, following in zip(strokes, [*strokes[1:], strokes[0]], strict=True):
        first, last = stroke[0], stroke[-1]
        large = last.role in _SHAPES and not last.dashed
        if dice.prone("hooks", 0.35, 0.4):
            reach = min(dice.scaled(0.005, 0.06), 0.2 * extent(first.path))
            way = dice.turn()
            if first.role == Role.LINE and not first.dashed and dice.chance(0.15):
                reach, way = (
                    dice.uniform(0.05, 0.3) * min(extent(first.path), 1.2),
                    -pen.heading(first.path[::-1]) * dice.turn(0.15),
                )
            first.path = np.append(first.path[0] + reach * way, first.path)
        if dice.prone("tails", 0.35, 0.45):
            longest = 0.04 + 0.45 * dice.amount("tail length", 0, 1) ** 2 if large else 0.3 * extent(last.path) + 1e-6
            reach = min(longest * dice.uniform(0.2, 1), (0.33 if last.role == Role.LINE else 1.5) * extent(last.path))
            way = unit(following[0].path[0] - last.path[-1]) * dice.turn(0.35) if dice.chance(0.7) else dice.turn()
            if last.role == Role.LINE and dice.chance(0.35):
                way = -pen.heading(last.path) * dice.turn(0.4)
            tail = pen.shaky(pen.polyline([last.path[-1], last.path[-1] + reach * way], 5), dice, 3)
            stroke = [*stroke, Mark(tail, Role.NOTE, joined=True)]
        if len(stroke) == 1 and not first.through and length(first.path) and dice.prone("skips", 0.06, 0.12):
            cut = dice.uniform(0.1, 0.9)
            slipped += [[first.part(0, cut)], [first.part(cut + dice.uniform(0, 0.06), 1)]]
        else:
            slipped.append(stroke)
        if dice.prone("specks", 0.15, 0.07):
            at = dice.choice((last, following[0])).path[dice.choice((0, -1))] + dice.offset(
                height * dice.scaled(0.05 if large else 1, 2)
            )
            slipped.append([Mark(at + dice.drift(dice.randint(1, 4)) * dice.uniform(0, 0.04 * height), Role.NOTE)])
    return slipped


def _jogged(dice: Dice, strokes: list[Stroke], height: float) -> list[Stroke]:
    """Shifts, turns and scales each stroke a little, draws a few the other way, and comes back to some later."""
    jogged, careless = [], dice.amount("careless", 0, 1) ** 3
    for order, stroke in enumerate(strokes):
        centre, size = middle(stroke[0].path), extent(stroke[0].path)
        reach = min(max(size, 0.3 * height), height) * (0.16 if stroke[0].role in _SHAPES else 0.08) * careless
        shift, change = dice.offset(reach), 1 + dice.offset(min(reach / (size or 1), 0.08 * careless))
        stroke = [replace(mark, path=centre + shift + change * (mark.path - centre)) for mark in stroke]
        if dice.prone("goes the other way", 0.1, 0.1):
            stroke = [mark.reversed() for mark in reversed(stroke)]
        jogged.append((order + (dice.scaled(1, 40) if dice.prone("comes back", 0.2, 0.1) else 0), stroke))
    return [stroke for _, stroke in sorted(jogged, key=lambda each: each[0])]


def _digitised(dice: Dice, strokes: list[Stroke]) -> list[Stroke]:
    """Shears the page, and samples it coarsely, shakily or on a grid."""
    turn, shear = dice.turn(dice.choice((0.03, 0.1))), dice.offset(dice.choice((0.03, 0.08)))
    every = dice.choices((1, 2, 3, 4, 6), (12, 3, 3, 1.5, 0.5))[0]
    noise, grid = dice.choice((0, 0, dice.scaled(3e-4, 3e-3))), dice.choice((0, 0, dice.scaled(1e-3, 1e-2)))
    drops_ends = dice.chance(0.4)

    def sampled(mark: Mark) -> Mark:
        path = mark.path
        if every > 1 and len(path) > 2 * every:
            path = path[::every] if drops_ends and mark.role != Role.HEAD else np.append(path[:-1:every], path[-1])
        path = turn * path + shear * path.conj()
        if noise:
            path = path + noise * dice.arrays.standard_normal(2 * len(path)).view(complex)
        return replace(mark, path=(path / grid).round() * grid if grid else path)

    return [[sampled(mark) for mark in stroke] for stroke in strokes]
