"""Finds the files in folders and zip archives, and opens them within a budget of unpacked bytes."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.registry import SUFFIXES

LABELS_FILE = "labels.csv"
NOTES_MEMBER = "content.xml"
"""Where Xournal++ keeps the pages, when it saves a zip archive with their attachments."""
MAX_NOTES_BYTES = 64 * MB
MAX_MEMBERS = 200_000
GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = b"PK\x03\x04"
PACKED_MARKS = (GZIP_MAGIC, ZIP_MAGIC)
UNPACKING_ERRORS = (OSError, EOFError, zlib.error, zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError)


class Budget:
    """The bytes that one file or archive may unpack to. Sizes that an archive states are not trusted."""

    def __init__(self, limit: int) -> None:
        self.limit = self.left = limit

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise FormatError(f"the file or its archive unpacks to more than {self.limit // MB:,} MB")


@dataclass
class Source:
    """One file. `path` places it among the others, and `folder` is the name that may label its sketches."""

    name: str
    path: PurePath
    folder: str | None
    opener: Callable[[], IO[bytes]]
    budget: Budget

    @contextmanager
    def open(self) -> Iterator["io.BufferedReader[Any]"]:
        """The content, gunzipped if need be. Every fault in reading it becomes a `FormatError`."""
        with as_format_errors(), ExitStack() as stack:
            stream = io.BufferedReader(_Metered(stack.enter_context(self.opener()), self.budget))
            if stream.peek(2).startswith(GZIP_MAGIC):
                stream = io.BufferedReader(_Metered(stack.enter_context(gzip.GzipFile(fileobj=stream)), self.budget))
            elif stream.peek(len(ZIP_MAGIC)).startswith(ZIP_MAGIC):
                stream = io.BufferedReader(_Metered(stack.enter_context(_open_notes(stream)), self.budget))
            yield stream


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes] | gzip.GzipFile, budget: Budget) -> None:
        self.stream, self.budget = stream, budget

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(min(len(buffer), MB))
        self.budget.spend(len(data))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def as_format_errors() -> Iterator[None]:
    """Turns a fault in reading or unpacking a file into a `FormatError`."""
    try:
        yield
    except UNPACKING_ERRORS as error:
        raise FormatError(getattr(error, "strerror", None) or f"the file is damaged ({error})") from None


def is_archive(path: PurePath) -> bool:
    """Goes by the name alone."""
    return path.suffix.lower() == ".zip"


def folder_files(folder: Path) -> list[Path]:
    """The ink files, archives and label tables at any depth, in natural order."""
    found = [path for path in folder.rglob("*") if _is_wanted(path.relative_to(folder)) and not path.is_dir()]
    return sorted(found, key=_natural_order)


def archive_sources(archive: zipfile.ZipFile, name: str, path: PurePath, budget: Budget) -> list[Source]:
    """Members are read in place, so their names never reach the file system."""
    if len(archive.infolist()) > MAX_MEMBERS:
        raise FormatError(f"an archive may hold at most {MAX_MEMBERS:,} files")
    sources = []
    for member in archive.infolist():
        inner = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
        if _is_wanted(inner) and not member.is_dir():
            opener = partial(_open_member, archive, member)
            sources.append(Source(f"{name}/{inner}", path / inner, inner.parent.name or None, opener, budget))
    return sorted(sources, key=lambda source: _natural_order(source.path))


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if is_archive(PurePosixPath(member.filename)):
        raise FormatError("an archive inside an archive is not read; unpack the outer one first")
    if member.flag_bits & 1:
        raise FormatError("the file is encrypted")
    # zipfile cannot bound what a block of bzip2 or LZMA unpacks to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.header_offset < 0:
        raise FormatError("the archive is damaged, or compressed with a method other than Deflate")
    return archive.open(member)


def _open_notes(stream: IO[bytes]) -> IO[bytes]:
    if len(data := stream.read(MAX_NOTES_BYTES + 1)) > MAX_NOTES_BYTES:
        raise FormatError(f"notes with attachments may be at most {MAX_NOTES_BYTES // MB} MB")
    archive = zipfile.ZipFile(io.BytesIO(data))
    if NOTES_MEMBER not in archive.namelist():
        raise FormatError("this is an archive, which is read only if its name ends in .zip")
    return _open_member(archive, archive.getinfo(NOTES_MEMBER))


def _is_wanted(path: PurePath) -> bool:
    if any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in path.parts):
        return False
    name = path.name.lower()
    return name == LABELS_FILE or is_archive(path) or name.removesuffix(".gz").endswith(SUFFIXES)


def _natural_order(path: PurePath) -> list[str]:
    """Sorts "2.xml" before "10.xml"."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in path.parts]
