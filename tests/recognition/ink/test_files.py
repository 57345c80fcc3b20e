import gzip
import io
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.ink import sources
from recognition.ink.files import (
    MAX_UPLOAD_BYTES,
    WRITABLE_FORMATS,
    InkFileError,
    read_samples,
    read_upload,
    write_samples,
)
from recognition.ink.formats import inkml, jsonl, markup, sketchml
from recognition.ink.formats.registry import FORMATS
from recognition.ink.sample import Sample
from tests.shared import SHARED, needs_shared

LINE = b'{"strokes": [[[1, 2]]]}\n'
SAMPLE = Sample(
    [np.array([[1.5, 2, 3, 0.5, 10, -20], [4, 5, 6, 1, 0, 0]]), np.array([[7.0, 8]])],
    "a",
    "w",
    {"groups": [{"label": "dot", "strokes": [1]}], "id": 3},
)

texts = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=5)
strokes = st.integers(2, 6).flatmap(
    lambda width: st.lists(st.tuples(*[st.floats(-1e15, 1e15)] * width), min_size=1, max_size=4).map(np.array)
)
groups = st.lists(st.fixed_dictionaries({"label": texts, "strokes": st.just([0])}), min_size=1, max_size=2)
extras = st.fixed_dictionaries({}, optional={"also": st.lists(texts, max_size=2), "groups": groups | texts})
samples = st.builds(Sample, st.lists(strokes, min_size=1, max_size=3), st.none() | texts, st.none() | texts, extras)


def plain(found):
    return [([stroke.tolist() for stroke in s.strokes], s.label, s.writer, s.extra) for s in found]


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return data.getvalue()


@pytest.mark.parametrize("format", WRITABLE_FORMATS)
@settings(max_examples=60)
@given(st.lists(samples, min_size=1, max_size=3), st.sampled_from(["out{}", "out{}.gz", "out.zip", "folder"]))
def test_everything_survives_a_round_trip(format, originals, name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name.format(FORMATS[format].suffixes[0]))
        write_samples(originals, format, path)
        assert plain(read_samples([path])) == plain(originals)


def test_xml_goes_to_a_folder_with_one_file_a_sketch(tmp_path):
    write_samples([SAMPLE, SAMPLE], "inkml", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["000001.inkml", "000002.inkml"]


def test_a_folder_that_holds_files_is_not_written_to(tmp_path):
    (tmp_path / "mine").touch()
    with pytest.raises(InkFileError, match="not empty"):
        write_samples([SAMPLE], "inkml", tmp_path)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.xml"
    path.write_text("old")
    with pytest.raises(InkFileError, match="control character"):
        write_samples([SAMPLE, Sample(SAMPLE.strokes, "\x01")], "sketchml", path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_file_too_large_to_read_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(markup, "MAX_TAGS", 10)
    with pytest.raises(InkFileError, match="write to a folder"):
        write_samples([SAMPLE], "inkml", tmp_path / "out.inkml")


def test_a_folder_is_read_in_natural_order_without_its_clutter(tmp_path):
    for name in ("10.jsonl", "2.JSONL", "._2.jsonl", "notes.txt"):
        (tmp_path / name).write_text(f'{{"label": "{name}", "strokes": [[[1, 2]]]}}')
    assert [sample.label for sample in read_samples([tmp_path])] == ["2.JSONL", "10.jsonl"]


def test_an_archive_labels_by_folder_and_by_table():
    table = "file,label\nb.jsonl,listed"
    data = zipped({"cat\\a.jsonl": LINE, "b/b.jsonl": LINE, "b/labels.csv": table, "__MACOSX/a.jsonl": "junk"})
    assert [sample.label for sample in read_upload("set.zip", data)] == ["listed", "cat"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.xml", b"", "holds no ink"),
        ("a.xml", b"<ink>", "not well formed"),
        ("a.xml", b"\x89PNG\r\n\x1a\n\0\0\0\r\n", "not an ink file"),
        ("a.jsonl.gz", gzip.compress(LINE, mtime=0)[:12], "damaged"),
        ("a.zip", b"words", "damaged"),
        ("a.zip", zipped({"photo.jpg": ""}), "no ink files"),
        ("a.zip", zipped({"inner.zip": ""}), "archive inside an archive"),
        ("a.zip", zipped({"a.jsonl": LINE}, zipfile.ZIP_BZIP2), "other than Deflate"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_named_once_and_does_not_stop_the_others(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    (tmp_path / "b.jsonl").write_bytes(LINE)
    errors = []
    assert len(list(read_samples([tmp_path], errors.append))) == 1
    assert [name in str(error) and cause in str(error) for error in errors] == [True]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InkFileError, match=r"lost\.xml: No such file"):
        list(read_samples([tmp_path / "lost.xml"]))


def test_an_empty_folder_is_named(tmp_path):
    with pytest.raises(InkFileError, match="no ink files"):
        list(read_samples([tmp_path]))


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.xml", lambda half: half * 2),
        ("a.xml.gz", lambda half: gzip.compress(half * 2)),
        ("a.zip", lambda half: zipped({"1.xml": half, "2.xml": half})),
    ],
)
def test_an_upload_is_limited_by_its_unpacked_size(name, pack):
    half = b"<ink><trace>1 2</trace></ink>".ljust(MAX_UPLOAD_BYTES // 2 + 1)
    with pytest.raises(InkFileError, match="16 MB"):
        read_upload(name, pack(half))


def test_an_upload_of_too_many_sketches_is_refused():
    with pytest.raises(InkFileError, match="at most 50,000 sketches"):
        read_upload("a.jsonl", LINE * 50_001)


@pytest.mark.parametrize(
    "text",
    ['{"strokes": [' + "[[1, 2]]," * 50_000 + "[[1, 2]]]}", f"<ink><trace>{'1 2,' * 1_000_001}</trace></ink>"],
    ids=["strokes", "points"],
)
def test_a_sketch_past_the_limits_is_refused(text):
    with pytest.raises(InkFileError, match="at most 50,000 strokes and 1,000,000 points"):
        read_upload("a", text.encode())


def test_an_archive_of_too_many_files_is_refused(monkeypatch):
    monkeypatch.setattr(sources, "MAX_MEMBERS", 1)
    with pytest.raises(InkFileError, match="at most 1 files"):
        read_upload("a.zip", zipped({"1.jsonl": LINE, "2.jsonl": LINE}))


SEEDS = {
    "a.jsonl": jsonl.write(SAMPLE),
    "a.ndjson": b'{"word": "cat", "drawing": [[[1, 2], [3, 4]]]}',
    "a.inkml": inkml.write([SAMPLE, SAMPLE]),
    "a.xml": sketchml.write([SAMPLE]),
    "b.xml": b'<Gesture Name="a01" Number="1"><Point X="1" Y="2" T="3"/></Gesture>',
    "a.gz": gzip.compress(LINE, mtime=0),
    "a.zip": zipped({"a.jsonl": LINE, "labels.csv": "file,label\na,b"}, zipfile.ZIP_STORED),
}
patches = st.binary(max_size=3) | st.sampled_from([b"nan", b"1e999", b"null", b"[]", b",", b'"', b"'", b"*", b"-"])


@pytest.mark.parametrize("name", SEEDS)
@given(st.lists(st.tuples(st.integers(0, 2**16), st.integers(0, 4), patches), min_size=1, max_size=3))
def test_a_damaged_file_gives_sound_ink_or_an_error(name, edits):
    data = bytearray(SEEDS[name])
    for place, length, patch in edits:
        start = place % len(data)
        data[start : start + length] = patch
    errors = []
    found = read_upload(name, bytes(data), errors.append)
    assert found or errors
    for stroke in (stroke for sample in found for stroke in sample.strokes):
        assert len(stroke) > 0
        assert 2 <= stroke.shape[1] <= 6
        assert np.isfinite(stroke).all()


REAL_FILES = {
    "srl-circuit-source.xml": (None, 2, 350, {"Ellipse": 1, "Curve": 1}),
    "srl-area-of-interest.xml": (None, 10, 206, {}),
    "sketchml-labelled-gates.xml": (None, 25, 602, {"AND": 5, "Wire": 15}),
    "inkml-flowchart.inkml": (
        '"1"',
        106,
        1379,
        {"arrow": 8, "text": 10, "process": 3, "terminator": 2, "data": 2, "decision": 1},
    ),
    "inkml-timed.inkml": ("$2 + 3$", 4, 266, {"2": 1, "+": 1, "3": 1}),
    "dollar-circle01.xml": ("circle", 1, 54, {}),
}


@needs_shared
@pytest.mark.parametrize("name", REAL_FILES)
def test_a_real_file_gives_its_ink_and_labels(name):
    (sample,) = read_samples([SHARED / "files" / name])
    parts = Counter(group["label"] for group in sample.extra.get("groups", []))
    assert (sample.label, len(sample.strokes), sum(map(len, sample.strokes)), parts) == REAL_FILES[name]


@needs_shared
def test_a_real_quick_draw_file_gives_five_circles():
    assert [sample.label for sample in read_samples([SHARED / "files/quickdraw-circle.ndjson"])] == ["circle"] * 5


@needs_shared
def test_a_real_empty_file_says_so():
    with pytest.raises(InkFileError, match="holds no ink"):
        list(read_samples([SHARED / "files/sketchml-no-ink.xml"]))


@needs_shared
@pytest.mark.parametrize("format", WRITABLE_FORMATS)
def test_real_files_survive_a_round_trip(tmp_path, format):
    originals = list(read_samples(SHARED / "files" / name for name in REAL_FILES))
    write_samples(originals, format, tmp_path / "out.zip")
    assert plain(read_samples([tmp_path / "out.zip"])) == plain(originals)


def test_a_folder_does_not_label_a_drawing_that_has_labelled_parts(tmp_path):
    write_samples([Sample(SAMPLE.strokes, extra=SAMPLE.extra)], "jsonl", tmp_path / "circuits.jsonl")
    assert [sample.label for sample in read_samples([tmp_path])] == [None]


def test_an_uploaded_table_of_labels_is_told_to_come_in_a_zip():
    with pytest.raises(InkFileError, match="zip archive"):
        read_upload("labels.csv", b"file,label\n")
