"""Text set in real handwritten characters."""

from collections import defaultdict
from collections.abc import Iterable
from string import ascii_letters, digits

import numpy as np

from recognition.graphs.reader.fitting.dice import Dice
from recognition.ink.plane import Path, box, evenly, length, to_path
from recognition.ink.sample import Sample

SYMBOL, DOODLE = "§", "¶"
"""Stand for any mathematical symbol, and any small drawing."""
SUBSCRIPT, SUPERSCRIPT = "_", "^"

NAMED = {"infty": "∞", "varepsilon": "ε", "epsilon": "ε", "emptyset": "∅", "lambda": "λ", "varphi": "φ", "phi": "φ"}
NAMED |= {"rightarrow": "→", "Longrightarrow": "⇒", "alpha": "α", "sum": "∑", "in": "∈", "leq": "≤"}
NAMED |= dict.fromkeys(("longrightarrow", "textrightarrow", "shortrightarrow", "rightarrowtriangle"), "→")
NAMED |= {"square": "□", "Box": "□", "Square": "□", "diamond": "◇", "Diamond": "◇", "lozenge": "◇"}
_MOST_POINTS = 36
_MOST_STROKES = 4
_METRICS = {
    character: metrics
    for characters, metrics in {
        "acemnorsuvwxzεα∞∈": (0.6, 0.0),
        "gpqyφ": (1.0, 0.4),
        "j": (1.2, 0.4),
        "i": (0.85, 0.0),
        "f(){}[]/|∑": (1.25, 0.15),
        ".": (0.07, 0.0),
        ",": (0.35, 0.22),
        ":;": (0.55, 0.05),
        "-~": (0.5, -0.2),
        "=+<>*≤": (0.6, -0.15),
        "→⇒": (1.2, 0.15),
        "'\"": (0.3, -0.75),
    }.items()
    for character in characters
}
"""A character's longer side and its drop below the line, in heights of a capital."""


class Glyphs:
    """Real characters, symbols and doodles, each centred and with a longer side of 1."""

    def __init__(self, samples: Iterable[Sample]) -> None:
        self._samples: dict[str, list[Sample]] = defaultdict(list)
        self._ready: dict[int, tuple[list[Path], complex]] = {}
        for sample in samples:
            label = sample.label or ""
            key = label if len(label) == 1 else NAMED.get(label.rpartition(":")[2], SYMBOL if ":" in label else DOODLE)
            if len(sample.strokes) <= (3 * _MOST_STROKES if key == DOODLE else _MOST_STROKES):
                self._samples[key].append(sample)
        needed = {*ascii_letters, *digits, *_METRICS, *NAMED.values(), SYMBOL, DOODLE}
        if missing := needed - self._samples.keys():
            raise ValueError(f"No samples of {' '.join(sorted(missing))}.")

    def pick(self, character: str, dice: Dice) -> tuple[list[Path], complex]:
        """A sample's strokes, and its width and height."""
        sample = dice.choice(self._samples[character])
        if id(sample) not in self._ready:
            paths = [to_path(stroke) for stroke in sample.strokes]
            low, high = box(np.concatenate(paths))
            side = max((high - low).real, (high - low).imag) or 1.0
            paths = [evenly(path, _MOST_POINTS) if len(path) > _MOST_POINTS else path for path in paths]
            self._ready[id(sample)] = [(path - (low + high) / 2) / side for path in paths], (high - low) / side
        return self._ready[id(sample)]

    def stroke(self, characters: str, dice: Dice) -> Path:
        """The longest stroke of a sample of one of some characters."""
        return max(self.pick(dice.choice(characters), dice)[0], key=length)

    def write(self, text: str, height: float, dice: Dice, cursive: float = 0.0) -> list[Path]:
        """One line about the origin. `cursive` is the chance that a character runs on into the next."""
        strokes: list[Path] = []
        left, scale, lift, runs_on = 0.0, 1.0, 0.0, False
        widen, gap = dice.amount("letter width", 0.75, 1.3), dice.amount("letter gap", 0.02, 0.3)
        small = dice.amount("small letters", 0.9, 1.4)
        for character in text:
            if character in " _^":
                left += dice.uniform(0.35, 0.9) * (character == " ")
                scale, lift = {" ": (1, 0), SUBSCRIPT: (dice.uniform(0.5, 0.9), 0.25), SUPERSCRIPT: (0.6, -0.6)}[
                    character
                ]
                runs_on = False
                continue
            paths, span = self.pick(character, dice)
            if character == "1" and dice.prone("ones as bars", 0.5, 0.9):
                paths = [self.stroke("|l1", dice)]
                span = 2 * half_span(paths)
            side, drop = _METRICS.get(character, (1.0, 0.0))
            size = side * scale * dice.uniform(0.85, 1.15) * (small if side == 0.6 else 1)
            size *= dice.scaled(0.15, 2) if character == "." else 1
            width = span.real * size * widen
            centre = complex(left + width / 2, lift + scale * (drop - side / 2) + dice.gauss(0, 0.05))
            paths = [centre + size * stretched(path, widen + 1j) for path in paths]
            if runs_on:
                paths[0] = np.append(strokes.pop(), paths[0])
            elif len(paths) > 1 and dice.prone("drags in letters", 0.2, 0.3):
                paths[:2] = [np.concatenate(paths[:2])]
            strokes += paths
            runs_on = character.isalnum() and length(paths[-1]) > 0.5 * size and dice.chance(cursive)
            left += width + gap * scale + dice.gauss(0, 0.05)
            scale, lift = 1.0, 0.0
        slant = dice.amount("slant", -0.35, 0.12)
        strokes = [height * (path + slant * path.imag) for path in strokes]
        middle = sum(box(np.concatenate(strokes))) / 2
        return [path - middle for path in strokes]


def stretched(path: np.ndarray, by: complex) -> Path:
    """A path scaled across by the real part of `by`, and down by the other."""
    return np.asarray(by.real * path.real + 1j * by.imag * path.imag, complex)


def half_span(paths: list[Path]) -> complex:
    """Half the width and height of some strokes."""
    low, high = box(np.concatenate(paths))
    return (high - low) / 2


def word(dice: Dice, shortest: int = 2, longest: int = 7) -> str:
    letters = "".join(dice.choices("aaabcddeeeefghiiijkllmnnnooopqrrsssttttuuvwxyz", k=dice.randint(shortest, longest)))
    case = dice.style("case", {"lower": 5, "capital": 3, "upper": 1.5}, 0.6)
    return letters.upper() if case == "upper" else letters.capitalize() if case == "capital" else letters


def formula(dice: Dice, terms: int) -> str:
    def term() -> str:
        letter, number = dice.choice("abcdefiknpqstuvxxyABEGOSTV"), str(dice.choice((0, 1, 1, 2, dice.randrange(200))))
        forms = (letter, number, f"{letter}_{number[0]}", f"{letter}^{number[0]}", f"{dice.choice('fdgO')}({letter})")
        rarer = (f"{letter}[{number}]", f"({letter},{number})", f"{{{letter},{number}}}", SYMBOL, f"∑{letter}", "∞")
        return dice.choice((*forms, *forms, *rarer, number + letter))

    space = dice.choice(("", "", " "))
    return term() + "".join(space + dice.choice("===++--<>*/,:≤∈→⇒") + space + term() for _ in range(terms - 1))
