"""Formats that cannot be opened, and whose lines would pass for a list of edges."""

import re

from recognition.graphs.imports.content import Content
from recognition.graphs.imports.importer import Importer
from recognition.ink.formats.common import FormatError

MARKS = {
    "GML": r"graph\s{0,20}\[(?s:.{0,2000}?)\bnode\s{0,20}\[",
    "Pajek's format": r"\*vertices[ \t]++\d",
    "GDF": r"nodedef>",
    "UCINET's DL": r"dl[\s,]{1,20}n\w?[ \t]*+=",
    "DIMACS's format": r"p (edges?|col|sp|max|min|tw) ++\d++ ++\d",
    "TSPLIB's format": r"EDGE_WEIGHT_TYPE[ \t]*+:",
    "a dense Matrix Market file": r"%%MatrixMarket matrix array",
    "YAML": r"\w++:[ \t]*+\n[ \t]++(- \w++|\w++: [\d.]++)[ \t]*+$",
}
"""What a line starts with."""
LONGEST_PREAMBLE = 5_000


def read(content: Content) -> None:
    """Raises `FormatError` with the format's name, if it is one of these."""
    for name, mark in MARKS.items():
        if re.search(rf"^[ \t]*+{mark}", content.text[:LONGEST_PREAMBLE], re.IGNORECASE | re.MULTILINE):
            raise FormatError(f"this is {name}, which cannot be opened; save it as GraphML, or its edges as CSV")


IMPORTER = Importer("foreign", "", read, rank=199)
