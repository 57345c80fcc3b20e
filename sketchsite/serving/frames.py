"""The WebSocket frame that nearly every message is: a whole text in one piece (RFC 6455, section 5.2).

Autobahn's general parser takes longer over a batch of points than all else that the server does with it.
"""

import struct

WHOLE_TEXT = 0x81
MASKED = 0x80
TWO_BYTE_LENGTH, EIGHT_BYTE_LENGTH = 126, 127
KEY_BYTES = 4


def read_text(data: bytes, start: int) -> tuple[str | None, int]:
    """A client's text under 64 KiB at `start`, and where its frame ends.

    The text is None for any other frame, which is said to end at `start`, and for one that ends beyond the data.

    >>> read_text(bytes.fromhex("818537fa213d7f9f4d5158"), 0)
    ('Hello', 11)
    """
    if data[start] != WHOLE_TEXT:
        return None, start
    if len(data) < (first := start + 2 + KEY_BYTES):
        return None, first
    size = data[start + 1] - MASKED
    if size == TWO_BYTE_LENGTH:
        size, first = int.from_bytes(data[start + 2 : start + 4]), first + 2
        if size < TWO_BYTE_LENGTH:
            return None, start
    elif not 0 <= size < TWO_BYTE_LENGTH:
        return None, start
    if len(data) < (end := first + size):
        return None, end
    keys = (data[first - KEY_BYTES : first] * (size // KEY_BYTES + 1))[:size]
    try:
        return (int.from_bytes(data[first:end]) ^ int.from_bytes(keys)).to_bytes(size).decode(), end
    except UnicodeDecodeError:
        return None, start


def text_frame(text: str) -> bytes:
    r"""As a server sends it.

    >>> text_frame("Hello")
    b'\x81\x05Hello'
    """
    payload = text.encode()
    if (size := len(payload)) < TWO_BYTE_LENGTH:
        return struct.pack("!BB", WHOLE_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", WHOLE_TEXT, TWO_BYTE_LENGTH, size) + payload
    return struct.pack("!BBQ", WHOLE_TEXT, EIGHT_BYTE_LENGTH, size) + payload
