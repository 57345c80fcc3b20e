"""The names in a description, as words for the person who is drawing."""

import re
from functools import lru_cache

from recognition.shapes.descriptions.pieces import plain

WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z\d])")
CODE = re.compile(r"[A-Za-z]?\d*")
ADJECTIVES = {
    *("left", "right", "upper", "lower", "middle", "inner", "outer", "first", "second", "third", "big", "small"),
    *("top", "bottom", "horizontal", "vertical", "level", "upright", "rising", "falling", "long", "short"),
}
POINTS = {
    "center": "centre",
    "topcenter": "top centre",
    "bottomcenter": "bottom centre",
    "centerleft": "middle of the left side",
    "centerright": "middle of the right side",
    "topleft": "top left corner",
    "topright": "top right corner",
    "bottomleft": "bottom left corner",
    "bottomright": "bottom right corner",
    "end1": "first end",
    "end2": "second end",
    "leftmostend": "left end",
    "rightmostend": "right end",
    "topmostend": "top end",
    "bottommostend": "bottom end",
}


def spoken(name: str) -> str:
    """
    >>> spoken("leftWall2"), spoken("Dash_Rectangle"), spoken("HQ_staff")
    ('left wall 2', 'dashed rectangle', 'HQ staff')
    """
    words = [word if word.isupper() else word.lower() for word in WORD_BREAK.split(name) if word]
    return " ".join(["dashed", *words[1:]] if words[1:] and words[0] == "dash" else words)


def part_name(component: str, kind: str) -> str:
    """A name that is no noun gets its type as one.

    >>> part_name("roof", "Triangle"), part_name("upperLeft", "Line"), part_name("c1", "Circle")
    ('roof', 'upper left line', 'circle c1')
    >>> part_name("rising", "RisingDiagonal")
    'rising diagonal'
    """
    if CODE.fullmatch(component):
        return f"{spoken(kind)} {component}"
    words = spoken(component)
    if f"{spoken(kind)} ".startswith(f"{words} "):
        return spoken(kind)
    return f"{words} {spoken(kind)}" if words.rpartition(" ")[2] in ADJECTIVES else words


@lru_cache(1024)
def the(component: str, kind: str) -> str:
    """A component as a sentence names it: "the roof", but "circle c1"."""
    return "the " * (not CODE.fullmatch(component)) + part_name(component, kind)


def point_of(whole: str, reference: str) -> str:
    """
    >>> point_of("the roof", "BottomCenter")
    'the bottom centre of the roof'
    """
    return f"the {POINTS.get(plain(reference)) or spoken(reference)} of {whole}"


def a(kind: str) -> str:
    """A type with its article: "an arrow"."""
    return f"{'an' if kind[0].lower() in 'aeiou' else 'a'} {spoken(kind)}"


def capitalised(text: str) -> str:
    """With a capital first letter, and the others as they are."""
    return text[:1].upper() + text[1:]


def lowered(text: str) -> str:
    """With a small first letter, and the others as they are."""
    return text[:1].lower() + text[1:]
