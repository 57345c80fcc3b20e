"""What the text on an edge means."""

import re

import numpy as np

from recognition.handwriting.grammar import without_thousands

NUMBER = re.compile(r"-?(\d{1,15}(\.\d{0,24})?|\.\d{1,24})", re.ASCII)


def parse_weight(text: str) -> float | None:
    """The number that a user typed or wrote, with any dash for a minus; None if it is none.

    A comma is a decimal point, unless it parts thousands.

    >>> parse_weight("2,5"), parse_weight("0,125"), parse_weight("10,000")
    (2.5, 0.125, 10000.0)
    """
    plain = without_thousands(text.strip().translate(str.maketrans("−–", "--")).removeprefix("+")).replace(",", ".")
    return float(plain) + 0.0 if NUMBER.fullmatch(plain) else None


def format_weight(weight: float | None) -> str:
    """Without an exponent or trailing zeros.

    >>> format_weight(7.0), format_weight(1e-5), format_weight(None)
    ('7', '0.00001', '')
    """
    return "" if weight is None else np.format_float_positional(weight, trim="-")


def edge_label(written: str, automaton: bool) -> tuple[float | None, str | None]:
    """The `weight` and the `text` of an edge that has this written or typed on it.

    >>> edge_label("2,5", automaton=False), edge_label("3/7", automaton=False), edge_label("0, 1", automaton=True)
    ((2.5, None), (7.0, '3/7'), (None, '0,1'))
    """
    text = "".join(written.split())
    if automaton or not text:
        return None, text or None
    if (weight := parse_weight(text)) is not None:
        return weight, None
    flow, _, capacity = text.partition("/")
    return None if parse_weight(flow) is None else parse_weight(capacity), text


def written_label(weight: float | None, text: str | None) -> str:
    """What stands on an edge; empty if nothing does."""
    return text or format_weight(weight)
