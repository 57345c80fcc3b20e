"""Inks an edge: its line, whole, patched, overdrawn or dashed, and its heads."""

from dataclasses import replace

import numpy as np

from recognition.graphs.reader.fitting import pen
from recognition.graphs.reader.fitting.dice import steps
from recognition.graphs.reader.fitting.marks import Mark, Page
from recognition.graphs.reader.fitting.writing import Glyphs
from recognition.graphs.reader.scoring.network import Role
from recognition.ink.plane import evenly, length, stretch, turns

_MOST_DASHES = 16


def draw_line(page: Page, glyphs: Glyphs, time: float, line: Mark, heads: int, size: float) -> list[Mark]:
    """Adds a line with no head, one at its last end, or one at each. `size` is a head's. Gives the line's marks."""
    dice, total = page.dice, length(line.path)
    size = min(size * dice.uniform(0.75, 1.3), 0.7 * total)
    line.forward, line.backward = page.new_item(), page.new_item()
    later = dice.style("heads later", {"no": 9, "yes": 1}, 0.95) == "yes"
    midway = heads == 1 and line.role == Role.LINE and dice.style("heads midway", {"no": 14, "yes": 1}, 0.97) == "yes"
    backwards = dice.prone("draws backwards", 0.3, 0.25 if heads else 0.0)
    barbs: list[Mark] = []
    is_plain = heads == 1 and not (later or midway or backwards or line.dashed)
    if is_plain and dice.prone("real arrows", 0.2, 0.85) and (arrow := pen.real_arrow(dice, glyphs, line.path, size)):
        line.path, heads = arrow[0], 0
        barbs = [
            Mark(each, Role.HEAD, line.forward, line.item, joined=not arrow[1]) for each in arrow[1] or [line.path[-1:]]
        ]
    for item, path in ((line.forward, line.path), (line.backward, line.path[::-1]))[:heads]:
        if midway:
            path = stretch(path, 0, dice.uniform(0.4, 0.75))
        apart = later or midway or (backwards and dice.chance(0.6)) or line.dashed or item == line.backward
        paths, runs_on = pen.head(dice, glyphs, path[-1], -size * pen.heading(path), apart)
        barbs += [Mark(each, Role.HEAD, item, line.item, joined=runs_on and each is paths[0]) for each in paths]
        if heads == 1 and not runs_on and not midway and dice.prone("heads detached", 0.3, 0.7):
            line.path = stretch(line.path, 0, 1 - min(dice.uniform(0.2, 1.4) * size / total, 0.4))
    marks = _dashes(page, line) if line.dashed else _strokes(page, line, keep_end=bool(barbs and barbs[0].joined))
    marks = [mark.reversed() for mark in marks[::-1]] if backwards else marks
    if backwards and barbs and barbs[0].joined:
        barbs[0].joined, marks[0].joined = False, True
        marks, barbs = [barbs[0].reversed(), *marks], barbs[1:]
    page.add(time, marks)
    page.add(time + 100 * later, barbs)
    return marks


def _dashes(page: Page, line: Mark) -> list[Mark]:
    dice = page.dice
    count = min(max(round(length(line.path) / dice.amount("dash period", 0.08, 0.3)), 3), _MOST_DASHES)
    share = dice.amount("dash share", 0.2, 0.75)
    period = 1 / (count - 1 + share)
    marks = []
    for index in range(count):
        start = 0 if index == 0 else (index + dice.gauss(0, 0.07)) * period
        mark = line.part(start, 1 if index == count - 1 else start + share * period * dice.uniform(0.7, 1.2))
        path, rough = evenly(mark.path, 6), dice.amount("dashes rough", 0, 1) ** 2
        path = path[3] + (path - path[3]) * dice.turn(0.3 * rough) + dice.offset(0.12 * rough * abs(path[-1] - path[0]))
        marks.append(replace(mark, path=pen.shaky(path, dice, 1 + 8 * rough)))
    return marks


def _strokes(page: Page, line: Mark, keep_end: bool) -> list[Mark]:
    """`keep_end` if the last stroke has to end where the line does."""
    dice, total = page.dice, length(line.path)
    if line.through:
        return [line]
    bends = np.abs(turns(line.path)) > 0.9
    if bends.any() and dice.prone("lifts at bends", 0.6, 0.8):
        along = np.abs(np.diff(line.path)).cumsum()[:-1][bends] / total
        marks = line.parts([share for share in along.tolist() if 0.02 < share < 0.98 and dice.chance(0.85)])
        marks = [replace(mark, path=mark.path + dice.offset(0.018)) for mark in marks]
        return [mark.reversed() if dice.chance(0.15) and not keep_end else mark for mark in marks]
    if dice.prone("patches lines", 0.25, 0.25):
        cut = dice.choice((dice.uniform(0.7, 0.93), dice.uniform(0.07, 0.3), dice.uniform(0.3, 0.7)))
        resumed = min(max(cut + dice.gauss(-0.03, 0.06) * (1 + (total < 0.7)), 0.02), 0.96)
        first, second = line.part(0, cut), line.part(resumed, 1)
        stray = dice.offset(dice.amount("patches miss", 0.004, 0.04))
        first.path = first.path + stray * steps(len(first.path)) ** 3 * dice.uniform(0, 2)
        second.path = pen.shaky(second.path, dice, 3) + (stray + dice.offset(0.012)) * steps(len(second.path))[::-1]
        if keep_end:
            return [first, second]
        marks = [first, second.reversed() if dice.chance(0.3) else second]
        if dice.chance(0.2):
            marks.append(line.part(start := dice.uniform(0, 0.7), start + dice.uniform(0.25, 0.5)))
            marks[-1].path = pen.shaky(marks[-1].path, dice, 3) + dice.offset(0.02)
        return marks[::-1] if cut < 0.3 else marks
    if not keep_end and dice.prone("overdraws", 0.15, 0.25):
        start = dice.choice((0, 0, dice.uniform(0, 0.4), dice.uniform(0.4, 0.85)))
        again = line.part(start, dice.choice((1, 1, dice.uniform(start + 0.12, 1))))
        again.path = pen.shaky(again.path, dice, 0.6) + dice.offset(0.008)
        if dice.chance(0.35) and again.last == line.last and start < 0.4:
            return [replace(line, path=np.concatenate((line.path, again.path[::-1], again.path + dice.offset(0.01))))]
        return [line, again.reversed() if dice.chance(0.4) else again]
    return [line]
