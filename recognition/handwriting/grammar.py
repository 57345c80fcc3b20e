"""What people write as a number or a short label, and how often.

A prior here is the probability of a text's characters, times a weight that is 1 for an ordinary form.
"""

import re
from string import ascii_letters

_GROUPED = re.compile(r"-?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?", re.ASCII)
_PLAIN = re.compile(r"(-?)(\d*)(?:[.,](\d*))?", re.ASCII)
_INDEXED = re.compile(r"[A-Za-z]\d+", re.ASCII)
_ODD = 0.06
"""The weight of a form that people seldom write, such as ".5", "5.", "05" or "-0"."""
_INDEXED_WEIGHT = 0.3
_WORD_WEIGHT = 0.4
DIGIT, LETTER = 1 / 10, 1 / 26


def without_thousands(text: str) -> str:
    """Drops commas that part thousands, and leaves any other text as it is.

    >>> without_thousands("10,000"), without_thousands("0,125"), without_thousands("2,5")
    ('10000', '0,125', '2,5')
    """
    return text.replace(",", "") if _GROUPED.fullmatch(text) else text


def meaning(text: str) -> str:
    """The same for "2,5" and "2.5", and for "10,000" and "10 000"."""
    return without_thousands("".join(text.split())).replace(",", ".")


def number(text: str) -> tuple[str, float] | None:
    """The text in the form -?\\d+(\\.\\d+)? with the weight of the form as written, or None where it is no number.

    >>> number("-2,5"), number(".5")[0]
    (('-2.5', 1.0), '0.5')
    """
    if not (match := _PLAIN.fullmatch(without_thousands(text))):
        return None
    sign, whole, fraction = match.groups()
    if not whole and not fraction:
        return None
    tidy = sign + (whole or "0") + (f".{fraction}" if fraction else "")
    oddities = [not whole, fraction == "", whole.startswith("0") and whole != "0", tidy == "-0"]
    return tidy, _ODD ** sum(oddities)


def digits_prior(text: str) -> float:
    return DIGIT ** sum(map(str.isdigit, text))


def label(text: str) -> float:
    """The prior of Latin letters and digits: a number, a word, or a letter with an index. 0 for any other text."""
    if text.isdigit():
        return digits_prior(text)
    if _INDEXED.fullmatch(text):
        return _INDEXED_WEIGHT * LETTER * digits_prior(text)
    return _WORD_WEIGHT * LETTER ** len(text) if text and not text.strip(ascii_letters) else 0.0
