"""What every ink format shares: errors, limits and the checks on a sketch."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from recognition.ink.sample import Points, Sample

MB = 2**20
MAX_POINTS = 1_000_000
MAX_STROKES = 50_000
MAX_VALUE = 1e18
CHANNELS = ("x", "y", "time", "pressure", "tilt x", "tilt y")
NO_LABEL = ""
"""A reader's label for a sketch that its file declares unlabelled, so that the folder's name does not label it."""


class InkFileError(ValueError):
    """A file that cannot be read or written. The message names the file, the line and the cause."""


class FormatError(ValueError):
    """A fault in a file whose name the reader does not know."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def in_file(self, name: object) -> InkFileError:
        return InkFileError(f"{name}, line {self.line}: {self}" if self.line else f"{name}: {self}")


def parse_number(text: str, channel: str, line: int | None) -> float:
    """A finite number, or a `FormatError` that names its `channel` and `line`."""
    try:
        value = float(text)
    except ValueError:
        advice = "; write numbers like 1234.5" if "," in text else ""
        raise FormatError(f"{channel} is {text[:40]!r}, which is not a number{advice}", line) from None
    if not abs(value) <= MAX_VALUE:
        raise FormatError(f"{channel} is {text[:40]!r}, which is out of range", line)
    return value


def number_text(value: float) -> str:
    """The shortest text that reads back as exactly `value`."""
    return repr(value).removesuffix(".0")


def fill_gaps(rows: Sequence[Sequence[float | None]]) -> Points:
    """A stroke from rows of six values, where None is a value that was not recorded.

    A gap takes the value before it. A channel with no values is dropped from the end, and is 0 in the middle.

    >>> fill_gaps([[1, 2, None, 0.5, None, None], [3, 4, None, None, None, None]]).tolist()
    [[1.0, 2.0, 0.0, 0.5], [3.0, 4.0, 0.0, 0.5]]
    """
    points = np.array(rows, dtype=np.float64)
    known = ~np.isnan(points)
    latest = np.maximum.accumulate(np.where(known, np.arange(len(points))[:, None], known.argmax(axis=0)))
    width = np.flatnonzero(known.any(axis=0))[-1] + 1
    return np.nan_to_num(np.take_along_axis(points, latest, axis=0)[:, :width])


def checked(sample: Sample, line: int | None) -> Sample:
    """The sample, unless it is empty or too large: then a `FormatError` at `line`."""
    if not sample.strokes:
        raise FormatError("the sketch holds no ink", line)
    check_size(len(sample.strokes), sum(map(len, sample.strokes)), line)
    return sample


def check_size(strokes: int, points: int, line: int | None) -> None:
    """Readers call this before they parse the points, so that refusing is quick."""
    if strokes > MAX_STROKES or points > MAX_POINTS:
        raise FormatError(f"a sketch may have at most {MAX_STROKES:,} strokes and {MAX_POINTS:,} points", line)


def first_text(*values: Any) -> str | None:
    """The first of `values` that is not None, as text."""
    return next((str(value) for value in values if value is not None), None)
