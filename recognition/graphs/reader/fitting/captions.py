"""What simulated names and labels say, and where they stand."""

import numpy as np

from recognition.graphs.reader.fitting.dice import Dice
from recognition.graphs.reader.fitting.marks import Page, room
from recognition.graphs.reader.fitting.writing import word
from recognition.ink.plane import Path

_TRIES = 14
_NAMES = {"letters": 10, "numbers": 5, "indexed": 2, "any": 2, "words": 1.3, "large": 1, "pairs": 1.3, "signs": 0.5}
_LABELS = {"digit": 8, "numbers": 8, "mixed": 4, "large": 1, "flow": 2.5, "letters": 1.5, "ones": 1}
_LABELS |= {"terms": 0.9}
_SYMBOLS = {"ab": 5, "01": 5, "abcε": 2, "01ε": 1, "abcde": 1, "xyzλ": 0.5}


def node_name(dice: Dice, index: int, alphabet: str, automaton: bool) -> str:
    match dice.style("names", _NAMES | {"indexed": 25} if automaton else _NAMES, 0.98):
        case "letters":
            return alphabet[index % len(alphabet)]
        case "numbers":
            return str(index)
        case "indexed":
            return f"{dice.style('stem', {'q': 20 if automaton else 0.1, 'v': 3, 's': 1, 'x': 1, 'V': 1}, 1)}_{index}"
        case "words":
            return word(dice, 2, dice.choice((3, 4, 6)))
        case "pairs" if dice.amount("sets", 0, 1) < 0.3:
            members = ",".join(dice.sample("012345" if alphabet.islower() else alphabet[:6], dice.randint(1, 2)))
            return dice.style("brackets", {"{%s}": 2, "%s": 2, "(%s)": 1, "%s'": 1}, 1) % members
        case "pairs":
            return "".join(dice.sample(alphabet[:6], dice.choice((1, 2, 2, 2, 3))))
        case "signs":
            return dice.choice("+*-/+*xab12345")
        case "large":
            return str(dice.randrange(100))
    return dice.choice(alphabet + "st∅")


def edge_text(dice: Dice, automaton: bool) -> str:
    if automaton:
        symbols = dice.style("symbols", _SYMBOLS, 1)
        sign = dice.style("lists", {",": 10, "/": 1, "|": 1, "+": 0.5, "": 1, ", ": 1}, 1)
        return sign.join(dice.sample(symbols, dice.choices((1, 2, len(symbols)), (15, 4, 1))[0]))
    match dice.style("labels", _LABELS, 0.97):
        case "digit":
            return str(dice.randint(1, 9))
        case "numbers":
            return str(dice.choice((dice.randint(1, 9), dice.randint(0, 25), 10 * dice.randint(1, 6))))
        case "mixed":
            whole, tenth = dice.randrange(10), dice.randrange(10)
            return dice.choice(
                (f"-{whole}", f"{whole}.{tenth}", f"{whole},{tenth}", f"{whole}{tenth}", str(whole), "∞")
            )
        case "large":
            return dice.choice((str(dice.randrange(1000)), str(dice.randrange(9999)), f"{dice.randint(1, 20)},000"))
        case "flow":
            capacity = dice.randint(1, 20)
            return f"{dice.randint(0, capacity)}/{capacity}"
        case "terms":
            one, other = dice.randrange(10), dice.randrange(13)
            forms = f"({one},{other})", f"{one},{other}", f"{one}({other})", f"w_{one}", f"+{one}", word(dice, 2, 4)
            return forms[int(dice.amount("terms", 0, len(forms) - 1e-9))]
        case "ones":
            return dice.choice("11120")
    return dice.choice(("f", "g", "p", "i", "a", "b", "x", "F", "φ", "α", "λ", f"e_{dice.randrange(10)}"))


def beside_node(page: Page, centres: Path, index: int, radius: float, half: complex, height: float) -> complex:
    """A clear place for a name of this half span, mostly on the graph's outer side."""
    dice = page.dice
    sides = np.exp(2j * np.pi * dice.arrays.random(_TRIES))
    gaps = height * dice.amount("name gap", 0.15, 1.0) * dice.arrays.uniform(0.5, 1.5, _TRIES)
    spots = centres[index] + sides * (radius + np.minimum(gaps, 0.28) + _reach(half, sides))
    outwards = np.abs(spots - centres.mean()) - abs(centres[index] - centres.mean())
    cloud = np.append(page.cloud(), centres)
    return complex(spots[(np.minimum(room(spots, half, cloud) / height, 0.35) + 0.4 * outwards).argmax()])


def beside_line(page: Page, courses: list[Path], index: int, half: complex, height: float) -> complex:
    """A place for a label: by the middle of its edge or on it, clear of other ink, and mostly nearest its own edge."""
    dice, path = page.dice, courses[index]
    shares = (0.5 + dice.amount("label slide", 0.05, 0.2) * dice.arrays.standard_normal(_TRIES)).clip(0.12, 0.88)
    shares[-4:] = dice.arrays.uniform(0.2, 0.8, 4)
    at = (shares * (len(path) - 2)).astype(int)
    sides = 1j * (path[at + 1] - path[at]) * dice.arrays.choice((1, -1), _TRIES)
    sides /= np.abs(sides) + 1e-9
    gaps = height * (0.08 + 1.2 * dice.amount("label gap", 0, 1) ** 2) * dice.arrays.uniform(0.3, 1.6, _TRIES)
    offsets = np.minimum(gaps, 0.33) + _reach(half, sides)
    if dice.prone("labels on the line", 0.1, 0.6):
        offsets *= dice.uniform(0, 0.8)
    spots = path[at] + sides * offsets
    cloud = page.cloud()
    cloud = cloud[np.abs(cloud - path[len(path) // 2]) < 1.2]
    cloud = np.append(cloud[np.abs(cloud[:, None] - path[::3]).min(axis=1) > 0.05], 99)
    others = np.concatenate([*courses[:index], *courses[index + 1 :], [99]])[::2]
    lead = np.abs(spots[:, None] - others).min(axis=1) - offsets
    merit = 3 * np.minimum(room(spots, half, cloud) / height, 0.3) + np.minimum(lead / height, 0.5)
    return complex(
        spots[(merit - 0.8 * np.abs(shares - 0.5) - 0.6 * sides.imag * dice.amount("above", -0.05, 0.3)).argmax()]
    )


def _reach(half: complex, sides: Path) -> np.ndarray:
    """How far a text reaches from its centre in each direction."""
    return 0.9 * (np.abs(sides.real) * half.real + np.abs(sides.imag) * half.imag)
