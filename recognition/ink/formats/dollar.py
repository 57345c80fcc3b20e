"""Gesture logs of the $1 recogniser, and of $N and $P, which add `<Stroke>` elements."""

import re

from recognition.ink.formats.common import checked, fill_gaps
from recognition.ink.formats.format import InkFormat
from recognition.ink.formats.markup import Element, attributes, children, point_values
from recognition.ink.sample import Sample


def read(root: Element) -> Sample:
    """The sketch in a `<Gesture>` element."""
    given = attributes(root)
    strokes = [
        fill_gaps([point_values(point) for point in points])
        for parent in (root, *children(root, "stroke"))
        if (points := children(parent, "point"))
    ]
    label = _class_name(given.get("name", "").strip(), given.get("number", ""))
    return checked(Sample(strokes, label or None, given.get("subject")), root.sourceline)


def _class_name(name: str, number: str) -> str:
    """The name without the number of the repetition.

    >>> _class_name("circle01", "1"), _class_name("arrowhead~07", "7"), _class_name("701", "1"), _class_name("7", "")
    ('circle', 'arrowhead', '7', '7')
    """
    if "~" in name:
        return name.rpartition("~")[0]
    if re.fullmatch(r"\d+", number) and name.endswith(number.zfill(2)):
        return name.removesuffix(number.zfill(2)).rstrip("_- ") or name
    return name.rstrip("0123456789").rstrip("_- ") or name


FORMAT = InkFormat("dollar", "a $1 gesture log", (".xml",), {"gesture": lambda root: [read(root)]}, rank=4)
