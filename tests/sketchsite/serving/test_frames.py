"""The quick way with frames agrees with the websockets package."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from sketchsite.serving.frames import read_text, text_frame

texts = st.builds(str.__mul__, st.text(max_size=8), st.sampled_from([1, 20, 2_000]))


@given(st.binary(max_size=3), texts, st.binary(max_size=3))
def test_a_whole_text_is_read_from_among_other_bytes(before, text, after):
    frame = Frame(Opcode.TEXT, text.encode()).serialize(mask=True)
    assert read_text(before + frame + after, len(before)) == (text, len(before + frame))


@given(texts, st.floats(0, 1))
def test_a_part_of_a_frame_waits_for_more(text, share):
    frame = Frame(Opcode.TEXT, text.encode()).serialize(mask=True)
    part = frame[: 1 + int(share * (len(frame) - 2))]
    read, end = read_text(part, 0)
    assert read is None
    assert len(part) < end <= len(frame)


@pytest.mark.parametrize(
    "frame",
    [
        Frame(Opcode.TEXT, b"not masked").serialize(mask=False),
        Frame(Opcode.TEXT, b"a fragment", fin=False).serialize(mask=True),
        Frame(Opcode.TEXT, b"not UTF-8 \xff").serialize(mask=True),
        Frame(Opcode.TEXT, bytes(2**16)).serialize(mask=True),
        Frame(Opcode.BINARY, b"binary").serialize(mask=True),
        Frame(Opcode.PING, b"").serialize(mask=True),
        b"\x81\xfe\0\1\0\0\0\0a",  # its length is not in the shortest form
    ],
)
def test_other_frames_are_left_alone(frame):
    assert read_text(frame, 0) == (None, 0)


@pytest.mark.parametrize("size", [1, 125, 126, 2**16 - 1, 2**16])
def test_a_text_is_framed(size):
    assert text_frame("a" * size) == Frame(Opcode.TEXT, b"a" * size).serialize(mask=False)
