import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognition.ink.files import read_upload
from recognition.ink.formats.common import FormatError
from recognition.ink.formats.text import decode_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
INKML = '<ink><annotation type="truth">Köln €</annotation><trace>1 2</trace></ink>'


@given(st.text("AB1 ,;\néüßε∞→√₀北", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_windows_1252(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@given(st.lists(st.sampled_from(["Köln", "Zürich", "é", "€", "“x”", "ÄÖÜ", "4"]), min_size=1).map(";".join))
def test_a_short_file_in_windows_1252_is_read(text):
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("data", [b"\x81\x8d", b"A\0B\0", b"\xef\xbb\xbfA \xe9 B", "AB".encode("utf-16")[:-1]])
def test_damaged_text_is_refused(data):
    with pytest.raises(FormatError, match="not text"):
        decode_text(data)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [INKML, f'<?xml version="1.0" encoding="UTF-8"?>\n{INKML}', '{"label": "Köln €", "strokes": [[[1, 2]]]}\r\n'],
)
def test_ink_saved_again_in_another_encoding_is_read(text, encoding):
    assert [sample.label for sample in read_upload("ink.xml", text.encode(encoding))] == ["Köln €"]


def test_xml_that_declares_a_legacy_encoding_is_read_in_it():
    text = f'<?xml version="1.0" encoding="ISO-8859-7"?>{INKML.replace("Köln €", "λ")}'
    assert read_upload("ink.xml", text.encode("iso-8859-7"))[0].label == "λ"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_labels_as_excel_saves_them_are_read(encoding):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.inkml", INKML)
        archive.writestr("labels.csv", "file\tlabel\r\na\tZürich\r\n".encode(encoding))
    assert read_upload("all.zip", packed.getvalue())[0].label == "Zürich"
