"""`sketchsite fit_coa`: the first stage of the course-of-action cascade."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from recognition.coa.first_stage.statistical import fit_first_stage
from recognition.ink.files import read_samples
from recognition.management.commands._symbols import SymbolsCommand
from recognition.shapes.ink.strokes import TooMuchInkError
from recognition.symbols.store import save_model


class Command(SymbolsCommand):
    help = "Fits the statistical stage of `--model coa` on renderings of its descriptions, and on any real sketches."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="sketches under the labels of coa")
        parser.add_argument("--letters", required=True, type=Path, metavar="FILE", help="samples of the capitals")
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="the model file to write")

    def handle(self, *args: Any, files: list[Path], letters: Path, out: Path, **options: Any) -> None:
        self.check_out(out, [*files, letters])
        real = self._labelled(files) if files else ()
        try:
            model = fit_first_stage(read_samples([letters], self._report), real, progress=self.progress)
        except TooMuchInkError as error:
            raise CommandError(str(error)) from None
        save_model(model, out)
        self.say(f"Wrote {out}. Icons and graphics: {len(model.labels)}.")
