"""Refits the shipped weights of the graph reader."""

from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandError

from recognition.graphs.reader.fitting.writing import Glyphs
from recognition.graphs.reader.scoring.network import WEIGHTS
from recognition.ink.files import InkFileError, read_samples

SHIP_SETS = (
    "characters/unipen",
    "characters/pendigits-train",
    "characters/uji-digits",
    "symbols/detexify",
    "symbols/quickdraw",
)
"""The only sets that are read: their terms allow weights fitted on them to be distributed."""

STEPS = 60_000


class Command(BaseCommand):
    help = "Fits the graph reader's network on simulated pages. Needs PyTorch (the 'fit' extra)."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help=f"holds NAME.jsonl.gz for {', '.join(SHIP_SETS)}")
        parser.add_argument("--steps", type=int, default=STEPS, help="batches to fit on (default: %(default)s)")
        parser.add_argument("--start", type=Path, help="weights to go on from (default: random ones)")
        parser.add_argument("--seed", type=int, default=0, help="picks the pages (default: %(default)s)")
        parser.add_argument("--out", type=Path, default=WEIGHTS, help="file (default: the shipped weights)")

    def handle(self, *args: Any, folder: Path, steps: int, start: Path | None, seed: int, out: Path, **_: Any) -> None:
        if steps < 1 or seed < 0:
            raise CommandError("--steps must be at least 1, and --seed at least 0.")
        if find_spec("torch") is None:
            raise CommandError("Fitting needs PyTorch: pip install 'sketchsite[fit]'")
        from recognition.graphs.reader.fitting.train import fit

        try:
            glyphs = Glyphs(read_samples([folder / f"{name}.jsonl.gz" for name in SHIP_SETS]))
            out.parent.mkdir(parents=True, exist_ok=True)
            model = fit(glyphs, steps, seed, dict(np.load(start)) if start else None)
        except (InkFileError, OSError, ValueError) as error:
            raise CommandError(error) from error
        with out.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **model.export())
        self.stdout.write(f"Wrote {out}")
