"""What the commands on labelled sketches share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from threadpoolctl import threadpool_limits

from recognition.ink.files import InkFileError, read_samples
from recognition.ink.formats.groups import groups_of, split_groups
from recognition.ink.formats.registry import SUFFIXES
from recognition.ink.sample import Sample
from recognition.symbols.dataset import Dataset
from recognition.symbols.model import SymbolError, checked
from recognition.symbols.store import ModelFileError

MAX_FOLDS = 100
INPUT_SUFFIXES = (*SUFFIXES, ".gz", ".zip", ".csv", ".tsv")


def fold_count(text: str) -> int:
    if not (text.isdecimal() and 2 <= int(text) <= MAX_FOLDS):
        raise ArgumentTypeError(f"give a whole number from 2 to {MAX_FOLDS}")
    return int(text)


class SymbolsCommand(BaseCommand):
    """Names and skips broken files, does its work on the rest, and then fails if there were any."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="ink files, folders, zip archives or a CSV of labels"
        )
        parser.add_argument("--groups", action="store_true", help="take a labelled sketch's groups in its place")

    def execute(self, *args: Any, **options: Any) -> None:
        self.faults, self.progress = 0, options["verbosity"] > 0
        self.takes_groups = options.get("groups", False)
        try:
            with threadpool_limits(
                1
            ):  # the matrices are small: on a busy machine more threads only wait for each other
                super().execute(*args, **options)
        except (SymbolError, ModelFileError) as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Cannot write {options.get('out', 'the result')}: {error.strerror}.") from None
        if self.faults:
            raise CommandError(f"Done without the input named above ({self.faults:,} in all).")

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)

    def check_out(self, out: Path, files: list[Path]) -> None:
        """Refuse before the work, not after it."""
        if out.is_dir():
            raise CommandError(f"{out} is a folder. Give --out the name of a file.")
        if out.exists() and (
            out.suffix.lower() in INPUT_SUFFIXES or any(out.resolve() == path.resolve() for path in files)
        ):
            raise CommandError(f"{out} would be overwritten, and it looks like input. Choose another --out.")
        out.parent.mkdir(parents=True, exist_ok=True)

    def dataset(self, files: list[Path]) -> Dataset:
        return Dataset.of(self._labelled(files))

    def _labelled(self, files: list[Path]) -> Iterator[Sample]:
        unlabelled = whole = 0
        for number, sample in enumerate(read_samples(files, self._report), 1):
            is_whole = bool(sample.label) and not self.takes_groups
            whole += is_whole and any(group.label != sample.label for group in groups_of(sample))
            for part in [sample] if is_whole else split_groups(sample):
                try:
                    checked(part.strokes)
                except SymbolError as error:
                    self._report(f"Sketch {number} ({part.label}): {error}")
                    continue
                if part.label:
                    yield part
                else:
                    unlabelled += 1
        if whole:
            self.say(f"Sketches taken whole, though they have labelled groups (see --groups): {whole:,}.")
        if unlabelled:
            self.say(f"Left out for lack of a label (from the file, a folder's name or a CSV): {unlabelled:,}.")

    def _report(self, error: InkFileError | str) -> None:
        self.faults += 1
        self.stderr.write(str(error))
