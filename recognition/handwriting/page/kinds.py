"""The kinds of page, and how likely each makes a text.

A kind gives a weight to each form of text, 1 where the form is as common as can be. A text's prior is the weight of
its form times the probability of its characters.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import prod
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

import numpy as np

from recognition.handwriting import grammar
from recognition.handwriting.grammar import DIGIT, LETTER

Forms = dict[str, float]
"""The forms that a text has, with the probability of its characters in each."""

ILLEGIBLE = "illegible"

_ALPHABETS = {
    "01": {"0": 0.46, "1": 0.46},
    "ab": {"a": 0.45, "b": 0.45, "e": 0.02},
    "abc": {"a": 0.3, "b": 0.27, "c": 0.22, "d": 0.08, "e": 0.04, "f": 0.01},
    "012": {"0": 0.28, "1": 0.3, "2": 0.24, "3": 0.1},
    "digits": dict.fromkeys(digits, 0.092),
    "small": dict.fromkeys(ascii_lowercase, 0.03) | dict.fromkeys("αβφ", 0.02) | dict.fromkeys("abcefgxy", 0.045),
    "capitals": dict.fromkeys(ascii_uppercase, 0.035),
}
_EMPTY_WORD = {"ε": 0.06, "λ": 0.015, "∅": 0.002}
_ANY_SYMBOL = 0.015
_UNSORTED = 0.1
_BRANCH_WORDS = ("yes", "no", "true", "false", "then", "else", "oui", "non", "ja", "nein", "si", "y", "n", "t", "f")
_OVERFLOW = 0.02
"""The weight of a flow that is more than its capacity."""
_ROUND = 0.5
"""The chance that a 0 is followed by another, in a number of three digits or more."""
_FIRST_DIGIT = (1.0, 2.8, 1.8, 1.2, 1.0, 0.9, 0.7, 0.6, 0.55, 0.5)
"""Small numbers are the commoner, roughly as Benford's law says."""
_LEADING, _LATE_LEADING = {"0": 0.02, "1": 1.0, "2": 0.5}, 0.15
"""The weight of each further digit of a name, by its first."""
_LIST = re.compile(r"[^-.,/]([,/][^-.,/])*")
_INDEXED = re.compile(r"([A-Za-z])(\d{1,2})")


class Kinds:
    """Some kinds of page.

    Parameters
    ----------
    kinds : sequence of (float, mapping)
        Each kind's prior odds, and the weights that it gives to forms.
    anywhere : mapping
        The weights of the forms that a kind does not name.
    describe : callable
        From a text as written to its usual spelling and its forms.
    """

    def __init__(
        self,
        kinds: list[tuple[float, Forms]],
        anywhere: Mapping[str, float],
        describe: Callable[[str], tuple[str, Forms]],
    ) -> None:
        self.log_priors = np.log([odds for odds, _ in kinds])
        forms = dict.fromkeys([*anywhere, *(form for _, weights in kinds for form in weights)])
        self.weights = np.array([[own.get(form, anywhere.get(form, 0.0)) for _, own in kinds] for form in forms])
        """Shape (forms, kinds)."""
        self._rows = {form: row for row, form in enumerate(forms)}
        self.illegible = self._rows[ILLEGIBLE]
        self._describe = describe
        self.forms = lru_cache(maxsize=4096)(self._forms)

    def _forms(self, written: str) -> tuple[str, list[tuple[int, float]]]:
        """The text's usual spelling, and for each of its forms the row in `weights` and its probability."""
        text, forms = self._describe(written)
        return text, [(self._rows[form], chance) for form, chance in forms.items() if form in self._rows]


def _number_forms(written: str) -> tuple[str, Forms]:
    if not (number := grammar.number(written)):
        return written, {}
    text, weight = number
    whole, point, _ = text.removeprefix("-").partition(".")
    chance = weight * grammar.digits_prior(written)
    chance *= _FIRST_DIGIT[int(whole[0])] ** (1 if len(whole) > 1 else 0.4)
    if len(whole) > 2:
        chance *= (_ROUND / DIGIT) ** max(len(whole) - len(whole.rstrip("0")) - 1, 0)
    size = "short" if len(whole) < 3 else "long"
    if text.startswith("-"):
        return text, {"negative": chance * (0.2 if point else 1)}
    return text, {"decimal" if point else size: chance}


def _symbol_forms(text: str) -> Forms:
    """Single symbols, and lists of them such as a,b. People list symbols once each, and in order."""
    if not _LIST.fullmatch(text):
        return {}
    symbols = text[::2]
    forms = {"symbols": _ANY_SYMBOL ** len(symbols)}
    for name, alphabet in _ALPHABETS.items():
        chances = [alphabet.get(symbol) or _EMPTY_WORD.get(symbol, 0.0) for symbol in symbols]
        forms[name] = prod(chances)
    if "/" not in text and list(symbols) != sorted(set(symbols)):
        return {form: chance * _UNSORTED for form, chance in forms.items()}
    return forms


def _word_forms(text: str) -> Forms:
    forms = {"branch": 1 / len(_BRANCH_WORDS)} if text.lower() in _BRANCH_WORDS else {}
    if len(text) > 1 and not text.isdigit() and (prior := grammar.label(text)):
        forms["word"] = prior
    return forms


def _edge_forms(written: str) -> tuple[str, Forms]:
    if written == "∞":
        return written, {"infinity": 1.0}
    text, forms = _number_forms(written)
    if forms:
        return text, forms
    flow, _, capacity = written.partition("/")
    if (first := grammar.number(flow)) and (second := ("∞", DIGIT) if capacity == "∞" else grammar.number(capacity)):
        chance = first[1] * second[1] * grammar.digits_prior(written) * 0.05 ** len(re.findall(r"[-.,]|\d{3}", written))
        fits = capacity == "∞" or float(first[0]) <= float(second[0])
        return f"{first[0]}/{second[0]}", {"flow": chance * (2 if fits else _OVERFLOW)}
    text = written.replace(".", ",")
    return text, _symbol_forms(text) | _word_forms(text)


def _transition_forms(written: str) -> tuple[str, Forms]:
    text = written.replace(".", ",")
    forms = _symbol_forms(text) | _word_forms(text)
    if len(text) > 1 and text.isalnum():  # a word over the alphabet
        forms |= {f"{name} word": chance for name, chance in _symbol_forms("/".join(text)).items()}
    return (text, forms) if forms else _number_forms(written)


def _name_forms(text: str) -> tuple[str, Forms]:
    """People count and letter nodes from the start, and seldom with fractions or signs."""
    if text.isdigit():
        longer = _LEADING.get(text[0], _LATE_LEADING) ** (len(text) - 1)
        return text, {"number": grammar.digits_prior(text) * longer}
    if len(text) == 1 and text in ascii_letters:
        usual = 2 if text.lower() in "abcdefst" else 1 if text.lower() in "ghuvwxyz" else 0.4
        return text, {"capital" if text.isupper() else "small": LETTER * usual}
    if len(text) == 1 and text not in ".,-/":
        return text, {"symbol": 1.0 if text == "∅" else 0.05}
    if match := _INDEXED.fullmatch(text):
        index = grammar.digits_prior(text) * 0.2 ** (len(match[2]) - 1)
        return text, {f"{match[1]} indexed": index, "indexed": LETTER * index}
    if forms := _word_forms(text):
        return text, forms
    text, forms = _number_forms(text)
    return text, {"other number": sum(forms.values())} if forms else {}


WEIGHTS = Kinds(
    [
        (1.0, {"short": 1, "negative": 0.05, "long": 0.01, "decimal": 0.03}),
        (0.15, {"short": 0.7, "negative": 0.5, "long": 0.02, "decimal": 0.7}),
        (0.1, {"short": 0.5, "negative": 0.02, "long": 0.7, "decimal": 0.02}),
        (0.15, {"flow": 1, "short": 0.05}),
        (0.04, {"ab": 0.5, "abc": 0.5, "small": 0.02}),
        (0.03, {"small": 0.6, "capitals": 0.3, "word": 0.1, "symbols": 0.05, ILLEGIBLE: 0.02}),
        (0.01, {"word": 1, ILLEGIBLE: 0.05}),
        (0.03, {"branch": 1, "word": 0.2, ILLEGIBLE: 0.2}),
    ],
    {"short": 0.01, "infinity": 0.003, "symbols": 0.001, "branch": 0.002, "word": 0.0002, "flow": 0.002}
    | {"negative": 0.001, "long": 0.001, "decimal": 0.001, ILLEGIBLE: 0.02},
    _edge_forms,
)
"""Small whole numbers, any numbers, large ones, flows, an automaton not yet marked as one, letters, words, branches."""

_ALPHABET_ODDS = {"01": 1, "ab": 1, "abc": 0.3, "012": 0.1, "digits": 0.05, "small": 0.1, "capitals": 0.03}
TRANSITIONS = Kinds(
    [(odds, {name: 1, f"{name} word": 0.02}) for name, odds in _ALPHABET_ODDS.items()]
    + [(0.05, {"symbols": 0.5, "word": 0.5, "short": 0.2, "decimal": 0.3, ILLEGIBLE: 0.05})],
    {"symbols": 0.01, "word": 0.002, "short": 0.0005, "decimal": 0.0005, ILLEGIBLE: 0.01},
    _transition_forms,
)
"""The alphabets of automata, and labels of any sort."""

_INDEXED_ODDS = {"q": 0.3, "v": 0.2, "s": 0.05, "S": 0.03, "x": 0.03, "u": 0.02, "V": 0.01, "p": 0.01}
NAMES = Kinds(
    [
        (1.0, {"number": 1, "other number": 0.003}),
        (1.0, {"capital": 1, "small": 0.03}),
        (0.7, {"small": 1, "capital": 0.03}),
        (0.1, {"word": 1, "capital": 0.3, "small": 0.1, "indexed": 0.1, ILLEGIBLE: 0.3}),
        *[(_INDEXED_ODDS.get(letter, 0.001), {f"{letter} indexed": 1.0}) for letter in ascii_letters],
    ],
    {"number": 0.005, "capital": 0.005, "small": 0.005, "symbol": 0.003, "indexed": 0.005, "word": 0.005}
    | {ILLEGIBLE: 0.01},
    _name_forms,
)
"""Numbers, capitals, small letters, words, and each letter with an index."""
