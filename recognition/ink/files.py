"""Reads and writes ink as files, folders and zip archives. docs/research/files.md has the formats and limits."""

import io
import os
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import IO

from recognition.ink import output
from recognition.ink.formats.common import MB, FormatError, InkFileError
from recognition.ink.formats.registry import SUFFIXES, WRITABLE, parse
from recognition.ink.labels import LabelTable
from recognition.ink.sample import Sample
from recognition.ink.sources import Budget, Source, archive_sources, as_format_errors, folder_files, is_archive

__all__ = ["MAX_UPLOAD_BYTES", "WRITABLE_FORMATS", "InkFileError", "read_samples", "read_upload", "write_samples"]

WRITABLE_FORMATS = tuple(WRITABLE)
MAX_UNPACKED_BYTES = 8192 * MB
MAX_UPLOAD_BYTES = 16 * MB
UPLOAD_LIMIT = f"an uploaded file may be at most {MAX_UPLOAD_BYTES // MB} MB"
MAX_UPLOAD_SAMPLES = 50_000
NO_FILES = f"no ink files are in it ({', '.join(SUFFIXES)})"

PathName = str | os.PathLike[str]
OnError = Callable[[InkFileError], None]


def read_samples(paths: Iterable[PathName], on_error: OnError | None = None) -> Iterator[Sample]:
    """Every sample in `paths`, in order and one at a time. A `.csv` among the paths labels the others.

    Parameters
    ----------
    paths : iterable of paths
        Files, folders and zip archives.
    on_error : callable, optional
        Is given the `InkFileError` of each broken file or line, which is then skipped. Without it the error is raised.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "a.jsonl").write_text('{"label": "dash", "strokes": [[[0, 0], [9, 0]]]}')
    ...     [(sample.label, sample.strokes[0].shape) for sample in read_samples([folder])]
    [('dash', (2, 2))]
    """
    reader = _Reader(on_error)
    given = [Path(path) for path in paths]
    others = [path for path in given if not _is_table(path)]
    for path in filter(_is_table, given):
        reader.add_table(_file_source(path, None), None)
    several_folders = len({path.absolute().parent for path in others}) > 1
    for path in others:
        if path.is_dir():
            yield from reader.read_folder(path)
        else:
            yield from reader.read_file(path, folder_labels=several_folders)
    reader.check_tables()


def read_upload(name: str, data: bytes, on_error: OnError | None = None) -> list[Sample]:
    """The samples in a file that a user sent, which may unpack to `MAX_UPLOAD_BYTES` at most.

    Parameters
    ----------
    name : str
        The file's name, for messages and to tell a zip archive.
    data : bytes
    on_error : callable, optional
        Is given the `InkFileError` of each broken file or line, which is then skipped. Without it the error is raised.

    Examples
    --------
    >>> read_upload("a.inkml", b"<ink><trace>0 0, 9 2</trace></ink>")[0].strokes[0].tolist()
    [[0.0, 0.0], [9.0, 2.0]]
    """
    reader, path, budget = _Reader(on_error), PurePath(name), Budget(MAX_UPLOAD_BYTES)
    if len(data) > MAX_UPLOAD_BYTES:
        reader.report(name, FormatError(UPLOAD_LIMIT))
        return []
    if _is_table(path):
        reader.report(name, FormatError("a table of labels must be in one zip archive with the files that it labels"))
        return []
    if is_archive(path):
        found = reader.read_archive(io.BytesIO(data), name, path, budget)
    else:
        found = reader.read_source(Source(name, path, None, partial(io.BytesIO, data), budget))
    samples = list(islice(found, MAX_UPLOAD_SAMPLES + 1))
    if len(samples) > MAX_UPLOAD_SAMPLES:
        reader.report(name, FormatError(f"an uploaded file may hold at most {MAX_UPLOAD_SAMPLES:,} sketches"))
        return []
    reader.check_tables()
    return samples


def write_samples(samples: Iterable[Sample], format: str, path: PathName) -> None:
    """Writes one of `WRITABLE_FORMATS`, or raises `InkFileError` and leaves `path` as it was.

    Parameters
    ----------
    samples : iterable of Sample
    format : str
        Such as "jsonl" or "inkml".
    path : path
        A `.zip` gets one file for each sample, and so does a folder: for XML, any path without an ink file's extension.

    Examples
    --------
    >>> import numpy as np
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     write_samples([Sample([np.zeros((1, 2))], "dot")] * 2, "inkml", f"{folder}/dots")
    ...     sorted(os.listdir(f"{folder}/dots"))
    ['000001.inkml', '000002.inkml']
    """
    try:
        if format not in WRITABLE_FORMATS:
            raise FormatError(f"choose a format: {', '.join(WRITABLE_FORMATS)}")
        with as_format_errors():
            output.write(samples, WRITABLE[format], Path(path))
    except FormatError as error:
        raise error.in_file(path) from None


def _is_table(path: PurePath) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def _file_source(path: Path, folder: str | None) -> Source:
    return Source(str(path), path.absolute(), folder, lambda: path.open("rb"), Budget(MAX_UNPACKED_BYTES))


class _Reader:
    """Reads sources and labels their samples: from a table, else from the file, else by the folder's name."""

    def __init__(self, on_error: OnError | None) -> None:
        self.on_error = on_error
        self.tables: dict[PurePath | None, list[tuple[str, LabelTable]]] = {}
        """By the folder that they apply to; None is everywhere."""

    def report(self, name: object, error: FormatError) -> None:
        if self.on_error is None:
            raise error.in_file(name) from None
        self.on_error(error.in_file(name))

    def add_table(self, source: Source, folder: PurePath | None) -> None:
        try:
            with source.open() as stream:
                table = LabelTable(stream)
        except FormatError as error:
            self.report(source.name, error)
        else:
            self.tables.setdefault(folder, []).append((source.name, table))

    def check_tables(self) -> None:
        for tables in self.tables.values():
            for name, table in tables:
                if row := table.mistaken_row():
                    self.report(name, FormatError(f"no file is called {row.file}", row.line))

    def read_folder(self, folder: Path) -> Iterator[Sample]:
        paths = folder_files(folder)
        if all(map(_is_table, paths)):
            self.report(folder, FormatError(NO_FILES))
        for path in filter(_is_table, paths):
            self.add_table(_file_source(path, None), path.absolute().parent)
        for path in paths:
            if not _is_table(path):
                yield from self.read_file(path, folder_labels=True)

    def read_file(self, path: Path, folder_labels: bool) -> Iterator[Sample]:
        if is_archive(path):
            return self.read_archive(path, str(path), path.absolute(), Budget(MAX_UNPACKED_BYTES))
        return self.read_source(_file_source(path, path.parent.resolve().name if folder_labels else None))

    def read_archive(self, file: Path | IO[bytes], name: str, path: PurePath, budget: Budget) -> Iterator[Sample]:
        with ExitStack() as stack:
            try:
                with as_format_errors():
                    sources = archive_sources(stack.enter_context(zipfile.ZipFile(file)), name, path, budget)
                if all(_is_table(source.path) for source in sources):
                    raise FormatError(NO_FILES)
            except FormatError as error:
                self.report(name, error)
                return
            for source in sorted(sources, key=lambda source: not _is_table(source.path)):
                if budget.left < 0:
                    break
                if _is_table(source.path):
                    self.add_table(source, source.path.parent)
                else:
                    yield from self.read_source(source)

    def read_source(self, source: Source) -> Iterator[Sample]:
        tables = [table for folder in (None, *source.path.parents) for _, table in self.tables.get(folder, ())]
        rows = [row for table in tables if (row := table.find(source.path))]
        folder = None if any(table.gives_labels for table in tables) else source.folder
        for result in _results(source):
            if isinstance(result, FormatError):
                self.report(source.name, result)
                continue
            own = _composed(folder) if result.label is None and not result.extra.get("groups") else result.label
            result.label = (rows and _composed(rows[0].label)) or own or None
            result.writer = (rows and rows[0].writer) or result.writer or None
            yield result


def _composed(label: str | None) -> str | None:
    """macOS keeps an accent apart from its letter, which would make two classes of one name."""
    return label and unicodedata.normalize("NFC", label)


def _results(source: Source) -> Iterator[Sample | FormatError]:
    try:
        with source.open() as stream:
            empty = True
            for result in parse(stream):
                empty = False
                yield result
            if empty:
                raise FormatError("the file holds no ink")
    except FormatError as error:
        yield error
