"""`sketchsite convert`: ink files from one format to another."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from recognition.ink.files import WRITABLE_FORMATS, InkFileError, read_samples, write_samples
from recognition.ink.formats.groups import split_groups
from recognition.ink.formats.registry import TITLES
from recognition.ink.sample import Sample


class Command(BaseCommand):
    help = f"Converts ink files: {TITLES}. A broken file is named and skipped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="ink files, folders, zip archives or a CSV of labels"
        )
        parser.add_argument("--to", required=True, type=str.lower, choices=WRITABLE_FORMATS)
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="a file, a new folder or a .zip")
        parser.add_argument("--split", action="store_true", help="make each labelled shape a sketch of its own")

    def handle(self, *args: Any, files: list[Path], to: str, out: Path, split: bool, **options: Any) -> None:
        if out.is_file() and any(out.resolve().is_relative_to(path.resolve()) for path in files):
            raise CommandError(f"{out} is among the files to read. Choose another --out.")
        self.written = self.faults = 0
        try:
            write_samples(self._samples(files, split), to, out)
        except InkFileError as error:
            raise CommandError(str(error)) from None
        summary = f"Wrote {self.written:,} {'sketch' if self.written == 1 else 'sketches'} to {out}"
        if self.faults:
            raise CommandError(f"{summary}, with {self.faults:,} {'error' if self.faults == 1 else 'errors'}.")
        self.stderr.write(f"{summary}.", style_func=self.style.SUCCESS)

    def _samples(self, files: list[Path], split: bool) -> Iterator[Sample]:
        for sample in read_samples(files, self._report):
            for part in split_groups(sample) if split else [sample]:
                self.written += 1
                yield part

    def _report(self, error: InkFileError) -> None:
        self.faults += 1
        self.stderr.write(str(error))
