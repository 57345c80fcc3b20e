"""Numbers as files write them."""

import re
from collections.abc import Collection

from recognition.ink.formats.common import FormatError
from recognition.sketch.events import MAX_TEXT

MAX_WEIGHT = 1e12
NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.])\d{3}(?:\1\d{3})*+(?!\1)[,.]\d+")
"""Like `1,350.5` and `1.350,5`, where the two signs tell each other apart."""
PLAIN_SIGNS = str.maketrans("−–－．，０１２３４５６７８９", "---.,0123456789")
THOUSANDS_SPACE = re.compile(r"(?<=\d)[ \xa0\u202f](?=\d{3}(?!\d))")
CLOSE_UNITS = r"[kcm]?m|mi|miles?|ft|m?s|sec|mins?|h|hrs?|k?g|[kmg]bps|[kmg]b|[%$€£¥°Ω]"
"""These may stand against their number. Any other needs a space, since `2a` and `1st` are no amounts."""
AMOUNT = re.compile(
    rf"([$€£¥]?)\s?([-+−]?[\d.,]++(?:\s\d{{3}})*+)(?:({CLOSE_UNITS})|\s([^\W\d][^\s\d]*+|[%$€£¥]))?", re.IGNORECASE
)


def number(text: str) -> float | None:
    """The value of a plain decimal, with a point or a comma.

    >>> number("2,5"), number("−3"), number("A")
    (2.5, -3.0, None)
    """
    text = THOUSANDS_SPACE.sub("", text.strip().translate(PLAIN_SIGNS))
    if grouped := GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    return float(text) if NUMBER.fullmatch(text) else None


def whole_number(text: str) -> int | None:
    """The value of what could count or number nodes, however a spreadsheet or NumPy wrote it."""
    value = number(text)
    return int(value) if value is not None and value.is_integer() and 0 <= value <= MAX_WEIGHT else None


def plain_names(names: Collection[str]) -> dict[str, str]:
    """If all are whole numbers, each as people write it: NumPy and pandas write the node 1 as `1.0`."""
    if any(whole_number(name) is None for name in names):
        return {name: name for name in names}
    return {name: name if name.isascii() and name.isdigit() else str(whole_number(name)) for name in names}


def weight(text: str, line: int | None) -> float:
    """Like `number`, but raises `FormatError` for what is no number or could be two."""
    if MAYBE_THOUSANDS.fullmatch(text.translate(PLAIN_SIGNS)):
        raise FormatError(f"{text[:MAX_TEXT]} could be a decimal or thousands; write it like 1234 or 1.234", line)
    value = number(text)
    if value is None:
        raise FormatError(f"the weight {text[:MAX_TEXT]!r} is not a number like 7, 2.5 or -3", line)
    if abs(value) > MAX_WEIGHT:
        raise FormatError(f"the weight {text[:MAX_TEXT]} is out of range", line)
    return value


def split_unit(text: str) -> tuple[str, str]:
    """The number and its unit. A text that is no number with a unit comes back whole.

    >>> split_unit("4 km"), split_unit("$2.50"), split_unit("2a")
    (('4', 'km'), ('2.50', '$'), ('2a', ''))
    """
    match = AMOUNT.fullmatch(text)
    if not match or not (unit := match[1] + (match[3] or match[4] or "")):
        return text, ""
    return match[2], unit


def is_flow(text: str) -> bool:
    """Whether it is a flow over a capacity, like `3/7`."""
    return text.count("/") == 1 and all(number(part) is not None for part in text.split("/"))


def is_amount(text: str) -> bool:
    """Whether it gives an edge a weight: a number, with or without a unit, or a flow."""
    return number(split_unit(text)[0]) is not None or is_flow(text)
