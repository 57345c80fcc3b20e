"""Ink and feature values as the bytes that the database holds. Each starts with its version."""

import zlib
from functools import cache

import msgspec
import numpy as np

from recognition.ink.sample import Ink, Points
from recognition.models import check_format
from recognition.symbols.model import SymbolError, checked

INK_FORMAT = b"\x01"

_strokes = msgspec.msgpack.Decoder(list[tuple[int, bytes]])


def pack_ink(ink: Ink) -> bytes:
    """Keeps every value exactly. A channel's values lie side by side, where they compress best."""
    strokes = [(stroke.shape[1], stroke.astype("<f8").T.tobytes()) for stroke in ink]
    return INK_FORMAT + zlib.compress(msgspec.msgpack.encode(strokes))


def unpack_bytes(data: bytes | memoryview) -> bytes:
    """The same for the same ink, which compressed bytes are not from one zlib to another."""
    check_format(data[0], INK_FORMAT[0])
    return zlib.decompress(data[len(INK_FORMAT) :])


def unpack_ink(data: bytes | memoryview) -> list[Points]:
    strokes = _strokes.decode(unpack_bytes(data))
    return [np.frombuffer(values, "<f8").reshape(width, -1).T.copy() for width, values in strokes]


def pack_features(ink: Ink) -> bytes:
    """Measures the ink, which takes milliseconds. Ink too large for a symbol has no values."""
    from recognition.symbols.features.table import measure

    _, version = _feature_set()
    try:
        values = measure(checked(ink))
    except SymbolError:
        return version
    return version + np.fromiter(values.values(), "<f4").tobytes()


def unpack_features(data: bytes | memoryview | None) -> dict[str, float] | None:
    """None if they were never measured, or measured by a release with other features."""
    names, version = _feature_set()
    if data is None or bytes(data[: len(version)]) != version:
        return None
    return dict(zip(names, np.frombuffer(data[len(version) :], "<f4").tolist(), strict=False))


@cache
def _feature_set() -> tuple[tuple[str, ...], bytes]:
    # Every command imports this module, and the features are slow to import.
    from recognition.symbols.features.table import NAMES

    return NAMES, zlib.crc32(" ".join(NAMES).encode()).to_bytes(4)
