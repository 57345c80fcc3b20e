"""A zip archive as a stream of bytes, in memory that does not grow with the number of its files."""

import marshal
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from asgiref.sync import sync_to_async

CHUNK_BYTES = 2**18

Member = tuple[str, Iterable[bytes]]


def zipped(members: Iterable[Member]) -> Iterator[bytes]:
    """A member given as a list is taken to be small. Any other may pass 4 GB."""
    with TemporaryFile() as output, TemporaryFile() as listing:
        pipe = _Pipe(output)
        with ZipFile(pipe, "w") as archive:  # type: ignore[call-overload]
            archive.filelist = _Listing(listing)
            for name, parts in members:
                entry = ZipInfo(name, time.localtime()[:6])
                entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
                with archive.open(entry, "w", force_zip64=not isinstance(parts, list)) as member:
                    for part in parts:
                        member.write(part)
                        if output.tell() >= CHUNK_BYTES:
                            yield from pipe.drain()
                archive.NameToInfo.clear()
        yield from pipe.drain()


async def piece_by_piece(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """For a response. Under ASGI, Django would read a plain iterator to its end before sending any of it."""
    while piece := await sync_to_async(next)(pieces, b""):  # type: ignore[call-arg]
        yield piece


class _Pipe:
    """It cannot seek, so ZipFile never goes back to bytes that are already sent."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.write, self.flush = file.write, file.flush

    def drain(self) -> Iterator[bytes]:
        self.file.seek(0)
        yield from iter(lambda: self.file.read(CHUNK_BYTES), b"")
        self.file.seek(0)
        self.file.truncate()


class _Listing:
    """Stands in for the list in which ZipFile keeps every entry until it writes the directory."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.count = file, 0

    def append(self, entry: ZipInfo) -> None:
        slots: Any = ZipInfo.__slots__
        marshal.dump({name: getattr(entry, name) for name in slots if hasattr(entry, name)}, self.file)
        self.count += 1

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[ZipInfo]:
        self.file.seek(0)
        for _ in range(self.count):
            entry = ZipInfo()
            for name, value in marshal.load(self.file).items():
                setattr(entry, name, value)
            yield entry
