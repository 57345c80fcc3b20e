"""`sketchsite fit_encoder`: fits the weights that the default symbol method ships with."""

from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandError

from recognition.ink.files import InkFileError, read_samples


class Command(BaseCommand):
    help = "Fits the symbol encoder on the public sets that docs/research/symbols.md lists. Needs PyTorch."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ink", type=Path, metavar="FOLDER", help="holds symbols/ and characters/")
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="a new .npz file")
        parser.add_argument("--steps", type=int, default=5500)

    def handle(self, *args: Any, ink: Path, out: Path, steps: int, **options: Any) -> None:
        if not find_spec("torch"):
            raise CommandError("Fitting needs PyTorch: pip install 'sketchsite[fit]'.")
        if out.exists() or not out.parent.is_dir():
            raise CommandError(f"{out} must be a new file in an existing folder: trained models rest on their encoder.")
        if steps < 1:
            raise CommandError("--steps must be 1 or more.")
        from recognition.symbols.encoding.pretraining import SOURCES, Dealer, fit_encoder, with_detail

        try:
            tasks = [Dealer(source, read_samples([ink / source.file])) for source in SOURCES]
        except InkFileError as error:
            raise CommandError(str(error)) from None
        weights = with_detail(fit_encoder(tasks, steps).export(), tasks)
        with out.open("wb") as file:
            np.savez_compressed(
                file, allow_pickle=False, **{name: weights[name].astype(np.float16) for name in weights}
            )
