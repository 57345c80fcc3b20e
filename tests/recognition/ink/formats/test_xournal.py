import gzip
import io
import zipfile

import pytest

from recognition.ink.files import MAX_UPLOAD_BYTES, InkFileError, read_samples, read_upload


def stroke(points, tool="pen", width="1.4 0.5"):
    return f'<stroke tool="{tool}" color="#3333ccff" width="{width}">{points}</stroke>'


def notes(*pages):
    body = "".join(f'<page width="595" height="841"><background/><layer>{page}</layer></page>' for page in pages)
    return f'<?xml version="1.0" standalone="no"?>\n<xournal fileversion="4"><title/>{body}</xournal>'.encode()


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/xournal++")
        archive.writestr("content.xml", data)
    return packed.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zipped])
def test_each_page_with_pen_strokes_is_a_sketch(pack, tmp_path):
    pages = stroke("1 2 3 4.5") + "</layer><layer>" + stroke("5 6 7 8"), "", stroke("0 0\n9 9")
    (tmp_path / "week1.xopp").write_bytes(pack(notes(*pages)))
    first, second = read_samples([tmp_path])
    assert [points.tolist() for points in first.strokes] == [[[1, 2], [3, 4.5]], [[5, 6], [7, 8]]]
    assert second.extra == {"page": 3, "colors": ["#3333ccff"]}


def test_highlights_and_typed_text_are_kept_apart_from_the_strokes():
    page = stroke("1 1 9 9", "highlighter") + stroke("1 2 3 4") + '<text x="5" y="6">Week 1</text>'
    (sample,) = read_upload("a.xopp", notes(page))
    assert (len(sample.strokes), sample.extra["typed"]) == (1, [{"text": "Week 1", "x": 5, "y": 6}])
    assert sample.extra["highlights"] == [{"color": "#3333ccff", "points": [[1, 1], [9, 9]]}]


def test_whiteout_hides_what_was_there_before_it():
    page = stroke("0 0 4 0") + stroke("0 0 50 50") + stroke("0 1 4 1", "eraser", "8") + stroke("1 0 3 0")
    (sample,) = read_upload("a.xopp", notes(page))
    assert [points.tolist() for points in sample.strokes] == [[[0, 0], [50, 50]], [[1, 0], [3, 0]]]


@pytest.mark.parametrize("pack", [gzip.compress, zipped])
def test_notes_that_unpack_past_the_limit_are_refused(pack):
    with pytest.raises(InkFileError, match="unpacks to more than 16 MB"):
        read_upload("a.xopp", pack(notes(" " * MAX_UPLOAD_BYTES)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (notes(stroke("1 2 3")), "line 2: the stroke's last point lacks its y"),
        (notes(stroke("1 nan")), "out of range"),
        (notes(stroke("1 2", "highlighter")), "holds no ink"),
        (notes("<g>" * 300 + "</g>" * 300), "not well formed"),
        (zipped(notes(stroke("1 2")))[:-30], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(data, cause):
    with pytest.raises(InkFileError, match=cause):
        read_upload("a.xopp", data)
