"""Bytes to text, for every file that users bring."""

import math

from charset_normalizer import from_bytes

from recognition.ink.formats.common import FormatError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode_text(data: bytes) -> str:
    """The text of a file in UTF-8, in UTF-16 with its byte-order mark, or in Windows-1252. Raises `FormatError`.

    >>> [decode_text("Köln".encode(encoding)) for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    ['Köln', 'Köln', 'Köln']
    """
    # The library's own ranking, by how much like prose the text looks, takes a short "é ∞" in UTF-8 for Windows-1252.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None or "\0" in (text := str(match)) or text.startswith("ï»¿"):
        raise FormatError("this is not text in UTF-8, UTF-16 or Windows-1252")
    return text
