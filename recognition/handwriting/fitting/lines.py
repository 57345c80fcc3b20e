"""Composes whole labels out of single characters, knowing the role of every stroke."""

from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import numpy as np

from recognition.handwriting.fitting.distort import digitise, rewrite, unit
from recognition.handwriting.fitting.examples import ASCENDERS, DESCENDERS
from recognition.handwriting.fitting.glyphs import SIGNS, Glyphs
from recognition.handwriting.layout import Group
from recognition.handwriting.network import SYMBOLS
from recognition.handwriting.roles import CHARACTER, MARKS, STRAY, SUBSCRIPT, WRONG
from recognition.ink.sample import Points

_FORMS = {
    "9": 12, "99": 16, "999": 4, "9999": 2, "-9": 3, "-99": 1.5, "-": 0.4, "9/9": 5, "9/99": 3, "99/99": 2.5,
    "9.9": 5, "9,9": 2, "99.9": 2, "9.99": 1, "-9.9": 1, "99,900": 0.7, "9,999": 0.5, "9.": 1, ".9": 0.8,
    "a": 6, "A": 9, "ε": 1.5, "a,a": 3, "b,b": 3, "a,a,a": 1, "a,ε": 0.5, "a/9": 0.4, "9/a": 0.4,
    "v_": 6, "v__": 0.5, "A_": 1, "v9": 1, "A9": 0.7, "aa": 1.5, "aaa": 1.5, "Aa": 1, "Aaaa": 1, "AA": 1.5, "AAA": 1,
    "#": 1.5, "9#9": 0.5, "a#a": 0.5, "~": 2.5,
}  # fmt: skip
"""How often each form is written. A symbol stands for one of its `_CHOICES`, and ~ for a tangle."""
_CHOICES = {
    "9": digits + "11",
    "_": digits + "00112",
    "a": ascii_lowercase + "aaabbbce",
    "b": "01",
    "A": ascii_uppercase + "ABCDEF",
    "v": ascii_lowercase + 10 * "q" + 6 * "v" + "ssxu",
    "ε": SYMBOLS,
    "#": SIGNS.replace("-", "").replace("_", "").replace("~", ""),
}
_ACCIDENTS = 0.2
_SPECK = 0.08
_SKIPPED_FROM = 10
"""A stroke of fewer points loses none to a skip."""


class Part(NamedTuple):
    """One character or mark, in its place on a line whose digits run from y = 0 to y = 1."""

    role: str
    ink: list[Points]


class Lines:
    """An endless supply of composed labels."""

    def __init__(self, glyphs: Glyphs) -> None:
        self._glyphs, self._rng = glyphs, glyphs.rng
        self._forms, self._shares = list(_FORMS), np.cumsum(list(_FORMS.values())) / sum(_FORMS.values())

    def compose(self) -> tuple[list[Points], dict[Group, str]]:
        """Strokes in the order drawn, and the role of each true group."""
        rng = self._rng
        form = self._forms[self._shares.searchsorted(rng.random())]
        parts = self._tangle() if form == "~" else self._set(form)
        if len(parts) > 1 and rng.random() < 0.14:
            self._run_on(parts)
        if rng.random() < 0.17:
            owner, end = int(rng.integers(len(parts))), -int(rng.integers(2))
            place = owner - end if rng.random() < 0.75 else rng.integers(len(parts) + 1)
            parts.insert(place, self._speck(parts[owner], end))
        strokes = self._reordered([(number, stroke) for number, part in enumerate(parts) for stroke in part.ink])
        roles = {
            tuple([i for i, (owner, _) in enumerate(strokes) if owner == number]): part.role
            for number, part in enumerate(parts)
        }
        return digitise(self._bent([stroke for _, stroke in strokes]), rng), roles

    def _set(self, form: str) -> list[Part]:
        """Side by side, from overlapping to well apart, on a line that may climb or fall."""
        rng, right = self._rng, 0.0
        parts: list[Part] = []
        spacing, x_height = rng.uniform(0.0, 0.42), rng.uniform(0.45, 0.85)
        slope, narrowing = rng.normal(0, 0.09 if rng.random() < 0.85 else 0.3), rng.uniform(0.65, 1.15)
        for symbol in form:
            label = self._glyphs.any_of(_CHOICES.get(symbol, symbol))
            if symbol in MARKS:
                role, ink = symbol, self._mark(symbol)
            else:
                role = {"_": SUBSCRIPT, "#": WRONG}.get(symbol, CHARACTER)
                ink = [stroke * (narrowing, 1) for stroke in self._character(label, role, x_height)]
            columns = np.concatenate(ink)[:, 0]
            width, gap = np.ptp(columns), max(spacing + rng.normal(0, 0.11), -0.15)
            if "/" in (role, parts and parts[-1].role):
                gap -= rng.uniform(0, 0.22)
            elif width < 0.3 or (parts and np.ptp(np.concatenate(parts[-1].ink)[:, 0]) < 0.3):
                gap = max(gap, rng.uniform(-0.03, 0.15))
            if "." in (role, parts and parts[-1].role):
                gap = max(gap, 0.05)
            left = right + gap + (rng.uniform(0.2, 2.5) if rng.random() < 0.03 else 0)
            parts.append(Part(role, [np.add(stroke, (left - columns.min(), slope * left)) for stroke in ink]))
            overhang = rng.uniform(0, width - 0.7) if label in "57TF" and width > 0.8 else 0.0
            right = left + width - overhang
        return parts

    def _character(self, label: str, role: str, x_height: float) -> list[Points]:
        rng = self._rng
        ink = self._glyphs.character(label)
        while rng.random() < _ACCIDENTS:
            ink = rewrite(ink, rng)
        ink = unit(ink)
        if label not in "ij":  # a speck has a role of its own
            ink = unit([stroke for stroke in ink if np.ptp(stroke, axis=0).max() > _SPECK] or ink)
        size, bottom = float(np.exp(rng.normal(0, 0.12))), 1 + rng.normal(0, 0.07)
        if role == SUBSCRIPT:
            size, bottom = rng.uniform(0.3, 0.8), rng.uniform(1.05, 1.55)
        elif label in DESCENDERS:
            bottom = 1 - x_height + size
        elif label == "∞" or (label.islower() and label not in ASCENDERS + "i"):
            size *= x_height
        elif label == "0" and rng.random() < 0.3:
            size *= rng.uniform(0.5, 0.9)
            bottom -= rng.uniform(0, 1) * (1 - size)
        height = np.concatenate(ink)[:, 1].max()
        scale = size / max(height, 0.55)
        return [stroke * scale + (0, bottom - height * scale) for stroke in ink]

    def _mark(self, mark: str) -> list[Points]:
        rng = self._rng
        stroke = unit([max(self._glyphs.sample(mark), key=len)])[0]
        if mark == ".":
            level = rng.normal(0.93, 0.1) if rng.random() < 0.85 else rng.uniform(0.5, 0.9)
            return [stroke * max(rng.uniform(-0.18, 0.42), 0) ** 2 + (0, level)]
        if mark == ",":
            size = rng.uniform(0.18, 0.7)
            return [stroke * size + (0, rng.uniform(0.85, 1.1) - size * rng.uniform(0, 0.45))]
        if mark == "-":
            stroke = stroke[:: -1 if rng.random() < 0.1 else 1] * rng.uniform(0.22, 1.0)
            return [np.add(stroke, (0, rng.normal(0.55, 0.14) - stroke[:, 1].mean()))]
        size, lean = rng.uniform(1.0, 1.8), rng.uniform(0.15, 0.85)
        stroke = stroke / np.maximum(stroke.max(axis=0), 0.2) * (lean * min(size, 1.3), size)
        top = (1 - size) / 2 + rng.normal(0.05, 0.1)
        return [np.add(stroke[:: -1 if rng.random() < 0.15 else 1], (0, top))]

    def _tangle(self) -> list[Part]:
        """Scribbles, or characters on top of each other."""
        rng = self._rng
        if rng.random() < 0.5:
            size = rng.uniform(0.5, 2, 2)
            ink = [rng.random((rng.integers(5, 20), 2)) * size for _ in range(rng.integers(1, 4))]
        else:
            piled = [self._glyphs.character(self._glyphs.any_of("023456789ABCDabe")) for _ in range(rng.integers(2, 4))]
            shifts = rng.normal(0, 0.08, (len(piled), 2))
            ink = [stroke + shift for strokes, shift in zip(piled, shifts, strict=True) for stroke in strokes]
        return [Part(WRONG, ink)]

    def _run_on(self, parts: list[Part]) -> None:
        """The pen drags from one character towards the next, and may join them in one stroke."""
        rng = self._rng
        at = int(rng.integers(len(parts) - 1))
        (role, (*body, last)), (next_role, (first, *rest)) = parts[at : at + 2]
        if role != CHARACTER or next_role != CHARACTER:
            return
        if rng.random() < 0.4:
            parts[at : at + 2] = [Part(WRONG, [*body, np.concatenate((last, first)), *rest])]
        else:
            tail = last[-1] + min(rng.uniform(0.2, 1.4), 1) * (first[0] - last[-1])
            parts[at] = Part(role, [*body, np.concatenate((last, [tail]))])

    def _speck(self, part: Part, end: int) -> Part:
        """A touch at the start (`end` 0) or end (-1) of a part, perhaps past a skip of the pen, or high up near it."""
        rng, chance = self._rng, self._rng.random()
        stroke = part.ink[end]
        at = stroke[end] + rng.normal(0, rng.uniform(0, 0.22) ** 2, 2)
        if chance < 0.25:
            at = np.array([at[0] + rng.normal(0, 0.5), rng.uniform(-0.5, 0.5)])
        elif chance < 0.5 and len(stroke) > _SKIPPED_FROM and part.role == CHARACTER:
            lost = int(len(stroke) * rng.uniform(0.04, 0.16)) + 1
            part.ink[end] = stroke[:-lost] if end else stroke[lost:]
        return Part(STRAY, [at + rng.normal(0, rng.uniform(0, 0.2) ** 2, (rng.integers(1, 4), 2))])

    def _reordered(self, strokes: list[tuple[int, Points]]) -> list[tuple[int, Points]]:
        """A bar or a point may be added last, and so may a whole character."""
        chance, which = self._rng.random(), int(self._rng.integers(len(strokes)))
        if chance < 0.07:
            return [*strokes[:which], *strokes[which + 1 :], strokes[which]]
        if chance < 0.11:
            return sorted(strokes, key=lambda stroke: stroke[0] == strokes[which][0])
        return strokes

    def _bent(self, ink: list[Points]) -> list[Points]:
        """Slanted, turned and a little wavy."""
        rng = self._rng
        tilt, slant = rng.normal(0, 0.08 if rng.random() < 0.8 else 0.3), rng.normal(-0.05, 0.16)
        linear = np.array([[1, 0], [slant, 1]]) @ np.array(
            [[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]]
        )
        waves, phases, depths = rng.normal(0, 3, (2, 3)), rng.uniform(0, 7, 3), rng.normal(0, 0.025, (3, 2))
        return [(stroke + np.sin(stroke @ waves + phases) @ depths) @ linear for stroke in ink]
