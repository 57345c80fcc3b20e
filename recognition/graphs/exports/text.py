"""Keeps a user's labels as plain text in files whose readers would otherwise run them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from html.entities import codepoint2name

import msgspec

from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.labels import NUMBER

JSON_VERSION = 1
FORMULA_STARTS = ("=", "+", "-", "@")
TEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "∞": r"$\infty$",
        "∅": r"$\emptyset$",
        "•": r"$\bullet$",
        "−": "$-$",
    }
)
GREEK = {letter: codepoint2name[ord(letter)] for letter in "αβγδζηθικλμνξπρστυχψωΓΔΘΛΞΠΣΦΨΩ"}
GREEK |= {"ε": "varepsilon", "φ": "varphi"}
"""The letters that TeX has a command for. HTML has the same names."""
GREEK_SYMBOL = re.compile(f"(?<![Ͱ-Ͽ])[{''.join(GREEK)}](?![Ͱ-Ͽ])")
"""A letter that is no part of a Greek word."""


def tex(text: str) -> str:
    """`text` as one TeX group. A Greek letter on its own is mathematics, which pdfLaTeX can set."""
    escaped = GREEK_SYMBOL.sub(lambda letter: f"$\\{GREEK[letter[0]]}$", text.translate(TEX_ESCAPES))
    return "{" + escaped + "}"


def tex_label(text: str) -> str:
    """An edge's label for TeX: a number as mathematics, and anything else as text."""
    if NUMBER.fullmatch(text):
        return f"${text}$"
    return text.translate(TEX_ESCAPES) if text == "∞" else tex(text)


def csv_bytes(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """A table for a spreadsheet, in which no text cell is a formula. None is an empty cell."""
    output = io.StringIO()
    csv.writer(output).writerows(map(_csv_cell, row) for row in rows)
    text = output.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8.


def _csv_cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return "'" + value if value.lstrip().startswith(FORMULA_STARTS) else value
    return "" if value is None else format_number(value)


def json_bytes(document: dict[str, object]) -> bytes:
    """A versioned JSON object with each key, and each item of a list of rows, on a line of its own."""
    lines = []
    for key, value in ({"version": JSON_VERSION} | document).items():
        if isinstance(value, list) and value and isinstance(value[0], list | dict):
            body = b"[\n    " + b",\n    ".join(map(_one_line, value)) + b"\n  ]"
        else:
            body = _one_line(value)
        lines.append(b"  " + _one_line(key) + b": " + body)
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def _one_line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)
