"""Xournal++ notes made of simulated ink."""

import gzip

from tests.browser import ink


def pen(points, colour="#000000ff", tool="pen", width=1.41):
    numbers = " ".join(f"{value / 1.5:.2f}" for point in points for value in point)
    return f'<stroke tool="{tool}" color="{colour}" width="{width}">{numbers}</stroke>'


def text(words, x=40, y=30, colour="#008000ff"):
    return f'<text font="Sans" size="16" x="{x}" y="{y}" color="{colour}">{words}</text>'


def notes(*pages):
    body = "".join(f'\n<page width="595" height="841"><layer>{page}</layer></page>' for page in pages)
    return gzip.compress(f'<?xml version="1.0" standalone="no"?>\n<xournal fileversion="4">{body}\n</xournal>'.encode())


def lecture():
    """A triangle with a red node, a tick, a highlight and a title; a blank page; and a page of text."""
    first, *others = ink.triangle()
    graph = pen(first, "#ff0000ff") + "".join(map(pen, others))
    beside = pen(ink.glyph("✓", (760, 420)), "blue") + pen([(60, 60), (300, 60)], "#ffff007f", "highlighter", 12)
    return notes(text("Übung: Dijkstra") + graph + beside, "", text("Homework\n\tSheet 2"))
