"""Writes samples to a file, a folder or a zip archive."""

import gzip
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from recognition.ink.formats.common import FormatError
from recognition.ink.formats.format import InkFormat
from recognition.ink.formats.markup import MAX_XML_BYTES, TOO_LARGE, is_too_large
from recognition.ink.formats.registry import SUFFIXES
from recognition.ink.sample import Sample
from recognition.ink.sources import MAX_MEMBERS, is_archive


def write(samples: Iterable[Sample], format: InkFormat, path: Path) -> None:
    """Builds the output beside `path` and then moves it there, so a failure leaves what was there before."""
    samples = iter(samples)
    first = next(samples, None)
    if first is None:
        raise FormatError("there are no sketches to write")
    samples = chain([first], samples)
    if path.exists() and not (path.is_file() or path.is_dir()):  # A pipe or a device, such as /dev/stdout.
        _write_file(samples, format, path)
        return
    if path.is_dir() and any(path.iterdir()):
        raise FormatError("the folder is not empty; choose a new one")
    path = path.resolve()
    is_file = path.is_file() or format.write_record or path.name.lower().removesuffix(".gz").endswith(SUFFIXES)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        draft = Path(scratch, path.name)
        if is_archive(path):
            _write_archive(samples, format, draft)
        elif is_file and not path.is_dir():
            _write_file(samples, format, draft)
        else:
            _write_folder(samples, format, draft)
        if path.exists():
            shutil.copymode(path, draft)
        if path.is_dir():
            path.rmdir()
        draft.replace(path)


def _write_file(samples: Iterable[Sample], format: InkFormat, path: Path) -> None:
    with gzip.open(path, "wb", compresslevel=6) if path.suffix.lower() == ".gz" else path.open("wb") as stream:
        stream.writelines(_parts(samples, format))


def _write_folder(samples: Iterable[Sample], format: InkFormat, path: Path) -> None:
    path.mkdir()
    for file_name, content in _files(samples, format):
        (path / file_name).write_bytes(content)


def _write_archive(samples: Iterable[Sample], format: InkFormat, path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (file_name, content) in enumerate(_files(samples, format), 1):
            if number > MAX_MEMBERS:
                raise FormatError(f"an archive may hold at most {MAX_MEMBERS:,} files; write to a folder")
            archive.writestr(file_name, content)


def _files(samples: Iterable[Sample], format: InkFormat) -> Iterator[tuple[str, bytes]]:
    for number, sample in enumerate(samples, 1):
        yield f"{number:06}{format.suffixes[0]}", b"".join(_parts([sample], format))


def _parts(samples: Iterable[Sample], format: InkFormat) -> Iterator[bytes]:
    if format.write_record:
        yield from map(format.write_record, samples)
    elif format.write_document:
        yield _document(samples, format.write_document, format.point_bytes)


def _document(samples: Iterable[Sample], write: Callable[[list[Sample]], bytes], point_bytes: int) -> bytes:
    """Refuses to write a file that the reader would refuse."""
    too_large = FormatError(f"{TOO_LARGE}; write to a folder or a .zip")
    kept, points = [], 0
    for sample in samples:
        kept.append(sample)
        points += sum(map(len, sample.strokes))
        if points * point_bytes > MAX_XML_BYTES:
            raise too_large
    try:
        content = write(kept)
    except ValueError:
        raise FormatError("a label or a writer holds a control character, which XML cannot store") from None
    if is_too_large(content):
        raise too_large
    return content
