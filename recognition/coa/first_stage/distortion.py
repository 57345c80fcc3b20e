"""Distorted renderings of the descriptions, for fitting the first stage. Only their letters are real ink."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from recognition.coa.alignment.templates import Line
from recognition.coa.alignment.tiles import hatch, tile
from recognition.coa.catalogue import ECHELONS, Entry, part_templates, templates, vocabulary
from recognition.coa.reading.marks import draw_echelon
from recognition.coa.reading.tracing import smooth
from recognition.coa.units.decision import MARK
from recognition.coa.units.frames import FRAMES
from recognition.coa.units.icons import parts_of
from recognition.ink.plane import Path, box, closed, evenly, length, middle, spaced, to_path, to_points
from recognition.ink.sample import Ink

Item = TypeVar("Item")
UNIT_TEXT, GRAPHIC_TEXT = 0.14, 0.08


class Distorter:
    """`letters` holds samples of each capital."""

    def __init__(self, letters: Mapping[str, Sequence[Ink]], seed: int = 0) -> None:
        self.letters, self.rng = letters, np.random.default_rng(seed)

    def draw(self, entry: Entry) -> Ink:
        """The entry in a random form: either frame for a unit, any course for a line, any heading for a task."""
        lines, text_size = list(self._lines(entry)), UNIT_TEXT if entry.family == "Unit" else GRAPHIC_TEXT
        turn = (
            1 if entry.family in ("Unit", "Point", "Area", "PatternedArea") else np.exp(2j * np.pi * self.rng.random())
        )
        paths = [path * turn for line in lines for path in self._strokes(line)]
        for word in entry.words:
            at = word.at if entry.family != "Line" else 0.45 - 0.1j
            paths += [at * turn + path for path in self._write(word.value, text_size * self.rng.uniform(0.7, 1.4))]
        if entry.is_a("Named") and entry.family != "Point" and self.rng.random() < 0.6:
            name = "".join(self.rng.choice(sorted(self.letters), self.rng.integers(1, 5)))
            paths += [0.13j + self._noise(0.05) + path for path in self._write(name, text_size)]
        slant, stretch, bow = np.exp(1j * self.rng.normal(0, 0.04)), self._noise(0.04), self._noise(0.05)
        return [to_points(slant * path + stretch * path.conj() + bow * path**2) for path in paths]

    def _pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.rng.integers(len(items)))]

    def _noise(self, size: float) -> complex:
        return complex(*self.rng.normal(0, size, 2))

    def _lines(self, entry: Entry) -> Iterator[Line]:
        if entry.family == "Unit":
            affiliation = self._pick(list(FRAMES))
            yield from part_templates(FRAMES[affiliation], False)[0].lines
            icon, offset = self.rng.uniform(0.75, 1.2), self._noise(0.015)
            for part in parts_of(entry):
                if part.type == MARK:
                    yield from self._marks()
                    continue
                template = self._pick(part_templates(part.type, affiliation == "H"))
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
        elif entry.family in ("Point", "Turnable"):
            yield from templates(entry.description)[0].lines
        elif entry.family == "Arrow":
            yield from self._arrow(entry)
        else:
            yield from self._course(entry)

    def _marks(self) -> Iterator[Line]:
        count = int(self.rng.integers(2, 5))
        for place in np.arange(count) - (count - 1) / 2:
            line = templates(self._pick(vocabulary().of_type(MARK)))[0].lines[0]
            yield line._replace(path=(0.55 * place + line.path) / count)

    def _arrow(self, entry: Entry) -> Iterator[Line]:
        size, bend = self.rng.uniform(0.1, 0.55), self.rng.normal(0, 0.2)
        settings = {each.name: each.settings for each in entry.description.components}
        along = np.linspace(0, 0.7, 21)
        for line in templates(entry.description)[0].lines:
            path = size * line.path
            if "rail" in settings[line.component]:
                crossing = (
                    -2 * path[0].imag * np.minimum(along / 0.15, 1) * (entry.setting("SHAFT") in ("crossed", "barred"))
                )
                zigzag = 0.06 * (-1) ** np.arange(len(along)) * (entry.setting("SHAFT") == "zigzag") * (along > 0.05)
                path = path[0] - along + 1j * (bend * along**2 + crossing + zigzag)
            elif "tail" in settings[line.component]:
                path = path - 0.3 * size - 0.7 + 0.49j * bend
            yield line._replace(path=path + 0.45)

    def _course(self, entry: Entry) -> Iterator[Line]:
        if "Area" in entry.family:
            ring = np.exp(2j * np.pi * (np.arange(8) + self.rng.random()) / 8) * self.rng.normal(0.4, 0.03, 8)
            course = evenly(closed(ring.real + 1j * self.rng.uniform(0.55, 1.1) * ring.imag), 80)
        else:
            course = evenly(np.linspace(-0.5, 0.5, 4) + 1j * self.rng.normal(0, 0.07, 4), 80)
        course = smooth(course, self.rng.uniform(0.5, 4))
        if entry.family.startswith("Patterned"):
            count = round(length(course) / self.rng.uniform(0.06, 0.14))
            yield from tile(templates(entry.description)[0].lines, course, count, length(course) / count)
        else:
            yield Line("course", course, "dashed" if entry.is_a("Dashed") or self.rng.random() < 0.25 else "solid")
        if entry.is_a("Echeloned"):
            yield from draw_echelon(self._pick(list(ECHELONS)), course[self.rng.integers(20, 60)], 0.07)

    def _strokes(self, line: Line) -> list[Path]:
        path = spaced(line.path, 0.01)
        wobble = self.rng.normal(0, 0.004, (2, 2 + int(8 * length(path))))
        path = path + np.interp(
            np.linspace(0, 1, len(path)), np.linspace(0, 1, wobble.shape[1]), wobble[0] + 1j * wobble[1]
        )
        if line.style == "dashed":
            return [path[start : start + 6] for start in range(0, len(path) - 2, 9)]
        if line.style == "filled":
            rim = np.roll(path, self.rng.integers(len(path)))
            return [path, hatch(rim, int(self.rng.integers(6, 14)))][int(self.rng.random() < 0.15) :]
        return [path]

    def _write(self, text: str, height: float) -> list[Path]:
        strokes, cursor = [], 0.0
        for character in text.replace("/", "I"):
            glyph = [to_path(stroke) for stroke in self._pick(self.letters[character])]
            low, high = box(np.concatenate(glyph))
            scale = height / max((high - low).imag, (high - low).real / 1.5, 1e-9)
            strokes += [(stroke - low) * scale + cursor for stroke in glyph]
            cursor += (high - low).real * scale + 0.25 * height
        centre = middle(np.concatenate(strokes))
        return [stroke - centre for stroke in strokes]
