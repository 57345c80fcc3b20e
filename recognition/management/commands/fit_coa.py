"""`sketchsite fit_coa`: the first stage of the course-of-action cascade."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from recognition.coa.first_stage.fitting import fit_families, fit_first_stage
from recognition.ink.files import read_samples
from recognition.ink.sample import Sample
from recognition.management.commands._symbols import SymbolsCommand
from recognition.shapes.ink.strokes import TooMuchInkError
from recognition.symbols.store import save_model


class Command(SymbolsCommand):
    help = "Fits the statistical stage of `--model coa` on renderings of its descriptions, and on any real sketches."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="sketches under the labels of coa")
        parser.add_argument("--letters", required=True, type=Path, metavar="FILE", help="samples of the capitals")
        parser.add_argument(
            "--doodles",
            type=Path,
            metavar="FILE",
            help="fit the network that tells families apart instead, against every other class of these sketches",
        )
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="the model file to write")

    def handle(self, *args: Any, files: list[Path], letters: Path, out: Path, **options: Any) -> None:
        doodles: Path | None = options["doodles"]
        self.check_out(out, [*files, letters, *([doodles] if doodles else [])])
        real, characters = self._labelled(files) if files else (), read_samples([letters], self._report)
        try:
            if doodles:
                fit_families(characters, self._every_other_class(doodles), real, progress=self.progress).save(out)
                self.say(f"Wrote {out}.")
            else:
                model = fit_first_stage(characters, real, progress=self.progress)
                save_model(model, out)
                self.say(f"Wrote {out}. Icons and graphics: {len(model.labels)}.")
        except TooMuchInkError as error:
            raise CommandError(str(error)) from None

    def _every_other_class(self, file: Path) -> list[Sample]:
        """The others are left for tuning and measuring."""
        samples = list(self._labelled([file]))
        kept = set(sorted({str(sample.label) for sample in samples})[::2])
        return [sample for sample in samples if sample.label in kept]
