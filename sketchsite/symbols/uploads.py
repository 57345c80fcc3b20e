"""Reads uploaded files into what a vocabulary holds. Nothing here writes to the database."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile

from recognition.ink.files import MAX_UPLOAD_BYTES, read_upload
from recognition.ink.formats.common import MB
from recognition.ink.formats.groups import split_groups
from recognition.shapes.descriptions.vocabulary import DescriptionError
from recognition.shapes.language import MAX_BYTES, load_vocabulary
from sketchsite.symbols import limits
from sketchsite.symbols.limits import RefusedError
from sketchsite.symbols.models import Example

NOTES_SHOWN = 8


class Upload(NamedTuple):
    """`notes` are about what was left out or looks wrong."""

    examples: list[Example]
    descriptions: list[tuple[str, bytes]]
    notes: list[str]


def read_descriptions(files: Sequence[UploadedFile]) -> Upload:
    """Raises RefusedError with the file and line of the first mistake."""
    contents = _contents(files, MAX_BYTES)
    try:
        return Upload([], contents, _shortened(load_vocabulary(contents).warnings))
    except DescriptionError as error:
        raise RefusedError(str(error)) from None


def read_examples(files: Sequence[UploadedFile]) -> Upload:
    """A broken file or sketch is noted and does not stop the others. Raises RefusedError if nothing is left."""
    examples: list[Example] = []
    notes: list[str] = []
    size = seen = 0
    for name, data in _contents(files, MAX_UPLOAD_BYTES):
        samples = read_upload(name, data, lambda error: notes.append(str(error)))
        parts = [part for sample in samples for part in ([sample] if sample.label else split_groups(sample))]
        if (seen := seen + len(parts)) > limits.MAX_EXAMPLES or size > limits.MAX_VOCABULARY_BYTES:
            raise RefusedError(limits.FULL)
        if unlabelled := sum(not part.label for part in parts):
            notes.append(f"{name}: {unlabelled:,} left out for lack of a label (from the file, a folder or a CSV).")
        for number, part in enumerate(parts, 1):
            if part.label:
                try:
                    examples.append(Example.of(part))
                    size += len(examples[-1].line)
                except RefusedError as error:
                    notes.append(f"{name}, sketch {number}: {error}")
    if not examples:
        raise RefusedError("\n".join(["No labelled sketch was found.", *_shortened(notes)]))
    return Upload(examples, [], _shortened(notes))


def _contents(files: Sequence[UploadedFile], limit: int) -> list[tuple[str, bytes]]:
    if not files:
        raise RefusedError("Choose one or more files.")
    if sum(file.size or 0 for file in files) > limit:
        raise RefusedError(f"The files may come to at most {limit // MB} MB.")
    return [(file.name or "", file.read()) for file in files]


def _shortened(notes: list[str]) -> list[str]:
    more = [f"And {len(notes) - NOTES_SHOWN:,} more."] if len(notes) > NOTES_SHOWN else []
    return [*notes[:NOTES_SHOWN], *more]
