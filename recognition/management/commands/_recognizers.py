"""The recognisers of `recognize` and `evaluate`. Each imports only what it needs, since loading all takes seconds."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from django import db
from django.core.management.base import CommandError

from recognition import verdicts
from recognition.ink.sample import Ink
from recognition.trained.models import Version

if TYPE_CHECKING:
    from recognition.symbols.model import Model

Recognizer = Callable[[Ink], Any]
"""Gives anything that msgspec can encode, or raises ValueError for ink that it refuses."""


class Geometric(NamedTuple):
    """A symbol recogniser that is made of descriptions, not trained."""

    read: Callable[[Ink], verdicts.Verdict]
    labels: Callable[[], Iterable[str]]


def graph(gestures: bool) -> Recognizer:
    from recognition.graphs.answer import as_answer
    from recognition.graphs.board import read_graph

    return lambda ink: as_answer(read_graph(ink, gestures).items.values())


def text(alphabet: Any, method: Any) -> Recognizer:
    from recognition.handwriting.reader import Reader

    reader = Reader(method=method)
    return lambda ink: {"candidates": [each._asdict() for each in reader.read(ink, alphabet).candidates]}


def symbol(model: str, warn: Callable[[str], None]) -> Recognizer:
    found = symbol_model(model, warn)
    return found.read if isinstance(found, Geometric) else lambda ink: verdicts.of_model(found, ink)


def symbol_model(model: str, warn: Callable[[str], None]) -> "Geometric | Model":
    """A built-in name comes before a path, and a path before a stored recogniser's name."""
    if model == "shapes":
        from recognition.shapes.primitives import LABELS, recognize_primitive

        return Geometric(lambda ink: verdicts.of_shapes(recognize_primitive(ink)), lambda: LABELS)
    if model == "coa":
        from recognition.coa.catalogue import symbols
        from recognition.coa.recognizer import CoaRecognizer

        coa = CoaRecognizer()
        return Geometric(lambda ink: verdicts.of_shapes(coa.recognize(ink)), symbols)
    path = Path(model).expanduser()
    if path.is_dir():
        return _described(path, sorted(filter(_is_description, path.rglob("*"))), warn)
    if _is_description(path):
        return _described(path, [path], warn)
    return _trained(model, path)


def _is_description(path: Path) -> bool:
    return path.suffix.lower() == ".xml" and not path.name.startswith(".") and path.is_file()


def _described(path: Path, files: list[Path], warn: Callable[[str], None]) -> Geometric:
    from recognition.shapes.descriptions.vocabulary import DescriptionError
    from recognition.shapes.language import MAX_BYTES, load_vocabulary
    from recognition.shapes.matching import DescriptionRecognizer

    def start_of(file: Path) -> tuple[str, bytes]:
        with file.open("rb") as stream:
            return str(file), stream.read(MAX_BYTES + 1)

    if not files:
        raise CommandError(f"The folder {path} holds no shape descriptions (.xml files).")
    try:
        vocabulary = load_vocabulary(map(start_of, files))
    except (DescriptionError, OSError) as error:
        raise CommandError(str(error)) from None
    for warning in vocabulary.warnings:
        warn(warning)
    recognizer = DescriptionRecognizer(vocabulary)
    names = [description.name for description in vocabulary.descriptions]
    return Geometric(lambda ink: verdicts.of_descriptions(recognizer.recognize(ink)), lambda: names)


def _trained(name: str, path: Path) -> "Model":
    from recognition.symbols.store import ModelFileError, load_model

    try:
        return load_model(path) if path.exists() or not re.fullmatch(r"[\w-]+", name) else _active(name).load()
    except ModelFileError as error:
        raise CommandError(str(error)) from None


def _active(name: str) -> Version:
    missing = f"--model {name} is not shapes, coa, a file or a folder"
    try:
        versions = {version.recogniser.name: version for version in Version.objects.filter(active=True)}
    except db.Error as error:
        raise CommandError(f"{missing}, and there is no database of stored recognisers to look in ({error}).") from None
    if name not in versions:
        raise CommandError(f"{missing}. Stored recognisers with an active version: {', '.join(versions) or 'none'}.")
    return versions[name]
