"""Distorted renderings of the descriptions, for fitting the first stage. Only their letters are real ink."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from recognition.coa.alignment.templates import Line
from recognition.coa.alignment.tiles import along, hatch, penned
from recognition.coa.catalogue import ECHELONS, FRAMES, STRENGTHS, Entry, part_templates, templates, vocabulary
from recognition.coa.reading.marks import SIGNS, draw_echelon
from recognition.coa.reading.tracing import smooth
from recognition.coa.units.decision import MARK
from recognition.coa.units.exterior import mark_spots, staff
from recognition.coa.units.icons import parts_of
from recognition.ink.plane import Path, box, closed, evenly, extent, length, middle, spaced, to_path, to_points, turns
from recognition.ink.sample import Ink
from recognition.shapes.drawing.penning import written
from recognition.shapes.ink.strokes import stretched

Item = TypeVar("Item")
UNIT_TEXT, GRAPHIC_TEXT = (0.1, 0.19), (0.035, 0.12)
"""The least and the greatest height of letters. These and all the other ranges here are guesses at what hands do."""
UPRIGHT = ("Unit", "Point", "Area", "PatternedArea")
STEP = 0.008
CORNER = 0.8
WAVES = 3
"""So many long waves warp a whole drawing."""


class Distorter:
    """`letters` holds samples of each capital."""

    def __init__(self, letters: Mapping[str, Sequence[Ink]], seed: int = 0) -> None:
        self.letters, self.rng = letters, np.random.default_rng(seed)

    def draw(self, entry: Entry) -> Ink:
        """The entry in a random form: any frame and marks for a unit, any course for a line, any heading for a task."""
        turn = 1 if entry.family in UPRIGHT else np.exp(2j * np.pi * self.rng.random())
        spine = self._ring() if "Area" in entry.family else self._line()
        lines = list(self._lines(entry, spine))
        pitch, lifts, shake = self._between(0.05, 0.17), self.rng.random(), self._between(0.001, 0.008)
        paths = [self._shaken(path, shake) * turn for line in lines for path in self._strokes(line, pitch, lifts)]
        height = self._between(*(UNIT_TEXT if entry.family in ("Unit", "Point") else GRAPHIC_TEXT))
        for text, at in self._texts(entry, spine, height):
            paths += [at * turn + path for path in self._write(text, height)]
        is_round = entry.is_a("Round") or entry.family == "Unit"
        slant, stretch, bow = np.exp(1j * self.rng.normal(0, 0.05)), self._noise(0.04), self._noise(0.06)
        stretch += 0 if is_round else self.rng.normal(0, 0.08)
        heights = self.rng.normal(0, self._between(0.001, 0.016), (WAVES, 2)) @ [1, 1j]
        rates, phases = self.rng.normal(0, 5, (WAVES, 2)) @ [1, 1j], self.rng.uniform(0, 2 * np.pi, WAVES)
        paths = [path + np.sin((path[:, None] * rates).real + phases) @ heights for path in paths]
        return [to_points(slant * path + stretch * path.conj() + bow * path**2) for path in paths]

    def _between(self, low: float, high: float) -> float:
        return float(np.exp(self.rng.uniform(np.log(low), np.log(high))))

    def _chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def _texts(self, entry: Entry, spine: Path, height: float) -> Iterator[tuple[str, complex]]:
        """The words and the name, each with its place. A line may have them at both of its ends."""
        is_named = entry.is_a("Named") and entry.family != "Point" and self._chance(0.6)
        name = "".join(self.rng.choice(sorted(self.letters), self.rng.integers(1, 6))) * is_named
        words = [word for word in entry.words if not word.optional or self._chance(0.5)]
        if entry.family in ("Unit", "Point", "Turnable"):
            yield from ((word.value, word.at) for word in words)
            yield name, self._noise(0.2)
            return
        text = " ".join([*(word.value for word in words), name]).strip()
        if "Area" in entry.family:
            rows = text.split() if self._chance(0.4) else [text]
            centre = self._noise(0.04) - 0.75j * height * (len(rows) - 1)
            yield from ((row, centre + 1.5j * height * number) for number, row in enumerate(rows))
            yield "ENY" * self._chance(0.12), self._pick(spine) * 1.15
            return
        shares = [0, 1] if "Line" in entry.family and self._chance(0.5) else [self._pick([0, 1, self.rng.random()])]
        for share in shares:
            spot, aside = spine[round(share * (len(spine) - 1))], 0.25 * len(text) * height + 0.03
            yield text, spot + aside * np.exp(2j * np.pi * self.rng.random()) * self.rng.uniform(0.3, 1.5)

    def _pick(self, items: Sequence[Item] | np.ndarray) -> Item:
        return items[int(self.rng.integers(len(items)))]

    def _noise(self, size: float) -> complex:
        return complex(*self.rng.normal(0, size, 2))

    def _lines(self, entry: Entry, spine: Path) -> Iterator[Line]:
        is_dashed = entry.is_a("Dashed") or self._chance(
            0.3 if entry.family in ("Unit", "Line", "Area", "Arrow") else 0.1
        )
        affiliation = self._pick([*FRAMES, "F", "H"])
        if entry.family == "Unit":
            body = part_templates(FRAMES[affiliation])[0].lines
            yield from (*self._icon(entry, affiliation), *self._exterior(entry, affiliation))
        elif entry.family in ("Point", "Turnable"):
            body = templates(entry.description)[0].lines
        elif entry.family == "Arrow":
            body = list(self._arrow(entry, spine))
        elif entry.family.startswith("Patterned"):
            body, is_dashed = list(self._pattern(entry, spine)), False
        else:
            body = [Line("course", spine)]
        for line in body:
            is_small = extent(line.path) < 0.25
            yield line._replace(style="dashed") if is_dashed and line.style == "solid" and not is_small else line
        if entry.is_a("Echeloned") and not (entry.is_a("MayLackEchelon") and self._chance(0.4)):
            yield from draw_echelon(self._pick(list(ECHELONS)), self._pick(spine[20:-20]), self._between(0.04, 0.12))

    def _icon(self, entry: Entry, affiliation: str) -> Iterator[Line]:
        icon, offset = self.rng.uniform(0.75, 1.2), self._noise(0.015)
        for part in parts_of(entry):
            if part.type == MARK:
                yield from self._marks()
                continue
            template = self._pick(part_templates(part.type, affiliation))
            centre, loose = template.samples.points.mean(), 0.3 if template.anchored else 1.0
            shift, size, squash = (
                self._noise(0.015 * loose),
                self.rng.normal(1, 0.08 * loose),
                self._noise(0.05 * loose),
            )
            for line in template.lines:
                path = centre + shift + size * (line.path - centre) + squash * (line.path - centre).conj()
                path = path if template.anchored else icon * path + offset
                yield Line(line.component, path, "solid" if template.hollow else line.style)

    def _exterior(self, entry: Entry, affiliation: str) -> Iterator[Line]:
        spots, size = mark_spots(affiliation), self._between(0.75, 1.5)
        if self._chance(0.7):
            centre = spots["echelon"].centre - 0.07j * (size - 1) + self._noise(0.015)
            yield from draw_echelon(self._pick(list(ECHELONS)), centre, size * spots["echelon"].height)
        if self._chance(0.3):
            centre, height = spots["strength"].centre + 0.06 - 0.1j + self._noise(0.04), spots["strength"].height
            sign = SIGNS[self._pick(list(STRENGTHS))].strip("()" * self._chance(0.3))
            yield from (Line("strength", path) for path in written(sign, centre, size * height))
        if entry.setting("STAFF") or self._chance(0.1):
            yield Line("staff", staff(affiliation))

    def _marks(self) -> Iterator[Line]:
        count = int(self.rng.integers(2, 5))
        for place in np.arange(count) - (count - 1) / 2:
            line = templates(self._pick(vocabulary().of_type(MARK)))[0].lines[0]
            yield line._replace(path=(0.55 * place + line.path) / count)

    def _arrow(self, entry: Entry, spine: Path) -> Iterator[Line]:
        """With its tip at the end of the spine."""
        settings, shaft = {each.name: each.settings for each in entry.description.components}, entry.setting("SHAFT")
        is_broad = sum("rail" in each for each in settings.values()) == 2
        size, total = self._between(0.2, 0.7) if is_broad else self._between(0.07, 0.4), length(spine)
        slim, neck, forward = self._between(0.7, 1.7), self._between(0.75, 1.3), spine[-1] - spine[-6]
        for line in templates(entry.description)[0].lines:
            path = size * stretched(line.path, slim, 1)
            if "rail" in settings[line.component]:
                back = np.linspace(-path[0].real, total, self.rng.integers(12, 30))
                aside = np.full(len(back), neck * path[0].imag)
                if shaft in ("crossed", "barred"):
                    aside *= 1 - 2 * np.minimum((back - back[0]) / (0.4 * size), 1)
                if shaft == "zigzag":
                    aside[2:-1] += self._between(0.03, 0.09) * (-1) ** np.arange(len(back) - 3)
                path = along(spine, 1 - back / total, aside)
            elif "tail" in settings[line.component]:
                path = spine[0] + path * np.exp(1j * np.angle(spine[5] - spine[0]))
            else:
                path = spine[-1] + path * np.exp(1j * np.angle(forward))
            yield line._replace(path=path)
        if shaft == "barred":
            yield Line(
                "bar", along(spine, np.full(2, 1 - size * (0.3 * slim + 0.2) / total), size * np.array([-0.3, 0.3]))
            )

    def _ring(self) -> Path:
        count = self.rng.integers(5, 11)
        ring = np.exp(2j * np.pi * (np.arange(count) + self.rng.random()) / count)
        ring *= self.rng.normal(0.42, self._between(0.01, 0.07), count)
        ring = stretched(ring, 1, self.rng.uniform(0.45, 1.2))
        return closed(smooth(evenly(closed(ring), 81)[:-1], self._between(0.4, 8), is_closed=True))

    def _line(self) -> Path:
        """A few legs that wind or curl, about one unit across."""
        count = self.rng.integers(2, 6)
        ways = self.rng.normal(0, self._between(0.04, 0.7), count) + np.linspace(0, self.rng.normal(0, 0.9), count)
        corners = np.append(0, np.cumsum(np.exp(1j * ways) * self.rng.uniform(0.6, 1.4, count)))
        return evenly(smooth(evenly((corners - middle(corners)) / extent(corners), 80), self._between(0.4, 14)), 80)

    def _pattern(self, entry: Entry, spine: Path) -> Iterator[Line]:
        count = round(length(spine) / self._between(0.05, 0.2))
        height = min(self._between(0.45, 1.4) * length(spine) / count, 0.16)
        is_reversed = "Area" not in entry.family and self._chance(0.5)
        yield from penned(templates(entry.description)[0].lines, spine[::-1] if is_reversed else spine, count, height)

    def _shaken(self, path: Path, shake: float) -> Path:
        """With a hand's wobble, which is less on a short stroke."""
        wobble = self.rng.normal(0, shake * min(0.3 + 4 * length(path), 1), (2, 2 + int(6 * length(path))))
        return path + np.interp(np.linspace(0, 1, len(path)), np.linspace(0, 1, wobble.shape[1]), [1, 1j] @ wobble)

    def _strokes(self, line: Line, pitch: float, lifts: float) -> list[Path]:
        """`pitch` is the length of a dash and its gap, and `lifts` the chance that the pen lifts at a corner."""
        path = spaced(line.path, STEP, 1000)
        if line.style == "dashed":
            period = round(pitch / STEP)
            dash = round(period * self.rng.uniform(0.55, 0.8))
            return [path[start : start + dash + 1] for start in range(0, max(len(path) - 2, 1), period)]
        if line.style == "filled":
            rim = np.roll(path, self.rng.integers(len(path)))
            return [path, hatch(rim, int(self.rng.integers(6, 14)))][self._chance(0.15) :]
        corners = np.flatnonzero(np.abs(turns(line.path)) > CORNER) + 1
        if not len(corners) and abs(path[-1] - path[0]) < STEP:
            # A ring starts anywhere, and stops short or runs over.
            ring = np.resize(
                np.roll(path[1:], self.rng.integers(len(path))), round(len(path) * self.rng.normal(1, 0.04))
            )
            return [ring + np.linspace(0, self._noise(0.025 * extent(path)), len(ring))]
        cuts = [0, *corners[self.rng.random(len(corners)) < lifts * min(8 / (len(corners) + 1), 1)], len(line.path) - 1]
        return [spaced(line.path[first : last + 1], STEP, 1000) for first, last in pairwise(cuts)]

    def _write(self, text: str, height: float) -> list[Path]:
        if not text:
            return []
        strokes, cursor = [], 0.0
        for character in text.replace("/", "I"):
            if character == " ":
                cursor += 0.5 * height
                continue
            glyph = [to_path(stroke) for stroke in self._pick(self.letters[character])]
            low, high = box(np.concatenate(glyph))
            scale = height / max((high - low).imag, (high - low).real / 1.5, 1e-9)
            strokes += [(stroke - low) * scale + cursor for stroke in glyph]
            cursor += (high - low).real * scale + 0.25 * height
        centre = middle(np.concatenate(strokes))
        return [stroke - centre for stroke in strokes]
