import gzip

import pytest

from recognition.ink.files import InkFileError, read_upload
from recognition.ink.formats import jsonl

GOOD = b'{"label": "7", "writer": "w", "strokes": [[[1, 2], [3, 4]]]}\n'


def read(text):
    return read_upload("ink.jsonl", text.encode())[0]


def test_only_strokes_are_required_and_other_keys_are_kept():
    sample = read('{"strokes": [[[1, 2]]], "truth": {"nodes": []}}')
    assert (sample.label, sample.writer, sample.extra) == (None, None, {"truth": {"nodes": []}})


def test_repeated_points_time_that_steps_back_and_negative_pressure_are_kept():
    stroke = [[1, 2, 10, 0.5], [1, 2, 10, -0.1], [3, 4, 5, 0]]
    assert read(f'{{"strokes": [{stroke}]}}').strokes[0].tolist() == stroke


def test_a_value_that_some_points_lack_is_carried_over():
    sample = read('{"strokes": [[[1, 2], [3, 4, 9], [5, 6, null]]]}')
    assert sample.strokes[0].tolist() == [[1, 2, 9], [3, 4, 9], [5, 6, 9]]


def test_numeric_labels_and_writers_become_text():
    sample = read('{"label": 0, "writer": 12, "strokes": [[[1, 2]]]}')
    assert (sample.label, sample.writer) == ("0", "12")


def test_quick_draw_lists_become_points():
    sample = read('{"word": "cat", "drawing": [[[1, 2], [3, 4], [0, 16]]]}')
    assert (sample.label, sample.strokes[0].tolist()) == ("cat", [[1, 3, 0], [2, 4, 16]])


@pytest.mark.parametrize(
    "data", [b"\xef\xbb\xbf" + GOOD, b"\r\n" + GOOD.replace(b"\n", b"\r\n\r\n"), gzip.compress(GOOD), GOOD.title()]
)
def test_a_mark_blank_lines_gzip_and_capitals_change_nothing(data):
    assert [(sample.label, sample.strokes[0].tolist()) for sample in read_upload("ink", data)] == [
        ("7", [[1, 2], [3, 4]])
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"strokes": [[[1, 2]', "one whole JSON object"),
        (b"[1]", "one whole JSON object"),
        (b'{"a":' + b"[" * 100_000, "one whole JSON object"),
        (b'{"label": "\x81"}', "not text"),
        (b'{"label": "7"}', 'no "strokes"'),
        (b'{"strokes": []}', "no ink"),
        (b'{"strokes": [[]]}', "stroke 1 has no points"),
        (b'{"strokes": [[1, 2]]}', "list of lists of numbers"),
        (b'{"strokes": [[[1, 2]], [[1]]]}', "stroke 2 has a point that is not 2 to 6 values"),
        (b'{"strokes": [[[1, null]]]}', "missing or out of range"),
        (b'{"strokes": [[[1, "nan"]]]}', "missing or out of range"),
        (b'{"strokes": [[[1, 1e300]]]}', "missing or out of range"),
        (b'{"strokes": [[[1, 2]]], "label": ["a"]}', '"label" must be text'),
        (b'{"drawing": [[[1, 2], [3]]]}', "differ in length"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_line_is_named_and_the_others_are_read(line, cause):
    errors = []
    assert len(read_upload("ink.jsonl", GOOD + line + b"\n" + GOOD, errors.append)) == 2
    assert str(errors[0]).startswith("ink.jsonl, line 2: ")
    assert cause in str(errors[0])


def test_a_file_of_broken_lines_is_given_up():
    errors = []
    read_upload("notes.txt", b"words\n" * 5000, errors.append)
    assert len(errors) == jsonl.MAX_BROKEN_LINES + 1


def test_a_line_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_BYTES", len(GOOD) - 1)
    with pytest.raises(InkFileError, match="line 1: the line is longer"):
        read_upload("ink.jsonl", GOOD)
