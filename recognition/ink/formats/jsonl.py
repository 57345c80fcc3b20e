"""JSON Lines: our own records, and those of Quick, Draw!."""

import codecs
import io
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np

from recognition.ink.formats.common import (
    CHANNELS,
    MAX_VALUE,
    MB,
    NO_LABEL,
    FormatError,
    check_size,
    checked,
    fill_gaps,
)
from recognition.ink.formats.format import InkFormat
from recognition.ink.formats.text import decode_text
from recognition.ink.sample import Points, Sample

MAX_LINE_BYTES = 16 * MB
MAX_BROKEN_LINES = 100
KEYS = ("strokes", "drawing", "label", "word", "writer")

Rows = list[list[float | None]]


def read(stream: io.BufferedReader) -> Iterator[Sample | FormatError]:
    """A sample or an error for each line that is not blank."""
    broken = 0
    for number, line in enumerate(_lines(stream), 1):
        if len(line) > MAX_LINE_BYTES:
            raise FormatError(f"the line is longer than {MAX_LINE_BYTES // MB} MB", number)
        line = line.removeprefix(codecs.BOM_UTF8)
        if not line or line.isspace():
            continue
        try:
            yield parse(line)
        except FormatError as error:
            yield FormatError(str(error), number)
            broken += 1
            if broken == MAX_BROKEN_LINES:
                raise FormatError(f"stopped after {broken} broken lines", number) from None


def _lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """UTF-16, which PowerShell writes, cannot be cut into lines as bytes."""
    head = stream.peek(2)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        wide = io.TextIOWrapper(stream, "utf-16")
        return iter(lambda: wide.readline(MAX_LINE_BYTES + 1).encode(), b"")
    if b"\0" in head:
        raise FormatError("this is not an ink file: expected XML or JSON Lines")
    return iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b"")


def parse(record: bytes) -> Sample:
    """One JSON object. Raises FormatError."""
    return checked(_sample(record.removeprefix(codecs.BOM_UTF8)), None)


def _sample(line: bytes) -> Sample:
    try:
        decoded = msgspec.json.decode(line if line.isascii() else decode_text(line), type=dict[str, Any])
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise FormatError(f"expected one whole JSON object on each line ({error})") from None
    record = {key.lower() if key.lower() in KEYS else key: value for key, value in decoded.items()}
    if "strokes" in record:
        strokes = _strokes(record.pop("strokes"), transposed=False)
        label = _text(record, "label")
    elif "drawing" in record:
        strokes = _strokes(record.pop("drawing"), transposed=True)
        label = _text(record, "word")
    else:
        raise FormatError('the object has no "strokes" (or "drawing", as in Quick, Draw!)')
    return Sample(strokes, label, _text(record, "writer") or None, record)


def _text(record: dict[str, Any], key: str) -> str | None:
    if key not in record:
        return None
    value = record.pop(key)
    if isinstance(value, list | dict | bool):
        raise FormatError(f'"{key}" must be text')
    return NO_LABEL if value is None else str(value)


def _strokes(strokes: object, transposed: bool) -> list[Points]:
    if not isinstance(strokes, list):
        raise FormatError("the strokes must be a list")
    check_size(len(strokes), sum(len(stroke) for stroke in strokes if isinstance(stroke, list)), None)
    return [_stroke(values, number, transposed) for number, values in enumerate(strokes, 1)]


def _stroke(values: object, number: int, transposed: bool) -> Points:
    try:
        rows = msgspec.convert(values, Rows, strict=False)
    except msgspec.ValidationError as error:
        raise FormatError(f"stroke {number} must be a list of lists of numbers ({error})") from None
    if transposed:
        if len(set(map(len, rows))) > 1:
            raise FormatError(f"the x, y and time lists of stroke {number} differ in length")
        rows = [list(row) for row in zip(*rows, strict=True)]
    widths = set(map(len, rows))
    if not widths:
        raise FormatError(f"stroke {number} has no points")
    if min(widths) < 2 or max(widths) > len(CHANNELS):
        raise FormatError(f"stroke {number} has a point that is not 2 to 6 values: {', '.join(CHANNELS)}")
    if len(widths) == 1:
        points = np.array(rows, dtype=np.float64)
        if np.abs(points).max() <= MAX_VALUE:
            return points
    if any(None in row[:2] or not all(abs(value or 0) <= MAX_VALUE for value in row) for row in rows):
        raise FormatError(f"stroke {number} has a value that is missing or out of range")
    return fill_gaps([row + [None] * (len(CHANNELS) - len(row)) for row in rows])


def write(sample: Sample) -> bytes:
    """One line. Whole numbers are written without a decimal point."""
    strokes = [
        [[int(value) if value.is_integer() else value for value in point] for point in stroke.astype(float).tolist()]
        for stroke in sample.strokes
    ]
    record = {"label": sample.label, "writer": sample.writer, "strokes": strokes}
    return (
        msgspec.json.encode(record | {key: value for key, value in sample.extra.items() if key not in record}) + b"\n"
    )


def _record(sample: Sample) -> bytes:
    line = write(sample)
    if len(line) > MAX_LINE_BYTES:
        raise FormatError(f"a sketch needs a line longer than {MAX_LINE_BYTES // MB} MB")
    return line


FORMAT = InkFormat("jsonl", "JSON Lines", (".jsonl", ".ndjson"), read_stream=read, write_record=_record, rank=200)
"""It takes whatever no other format does, and so ranks last."""
