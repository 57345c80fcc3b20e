"""Refits the shipped handwriting weights."""

from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandError

from recognition.handwriting.asker.methods import PROTOTYPES
from recognition.handwriting.network import WEIGHTS, Network, shipped_network
from recognition.handwriting.roles import ROLE_WEIGHTS
from recognition.ink.files import InkFileError, read_samples

SHIP_SETS = ("pendigits-train", "uji-digits", "unipen", "detexify-signs", "../symbols/detexify")
"""The only sets that are read: their terms allow weights fitted on them to be distributed."""

STEPS = 22_000
LABELS = 100_000
FEWEST = 20


class Command(BaseCommand):
    help = "Fits the handwriting networks and ASKER's digit prototypes. Needs PyTorch (the 'fit' extra)."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help=f"holds NAME.jsonl.gz for {', '.join(SHIP_SETS)}")
        parser.add_argument("--steps", type=int, default=STEPS, help="batches of characters (default: %(default)s)")
        parser.add_argument("--labels", type=int, default=LABELS, help="labels to compose (default: %(default)s)")
        parser.add_argument("--roles-only", action="store_true", help="fit only the roles, on the shipped characters")
        parser.add_argument("--out", type=Path, default=WEIGHTS.parent, help="folder (default: the shipped weights')")

    def handle(
        self, *args: Any, folder: Path, steps: int, labels: int, roles_only: bool, out: Path, **options: Any
    ) -> None:
        if min(steps, labels) < FEWEST:
            raise CommandError(f"--steps and --labels must be at least {FEWEST}.")
        if find_spec("torch") is None:
            raise CommandError("Fitting needs PyTorch: pip install 'sketchsite[fit]'")
        from recognition.handwriting.fitting.glyphs import Glyphs
        from recognition.handwriting.fitting.prototypes import fit_prototypes
        from recognition.handwriting.fitting.train import fit_network
        from recognition.handwriting.fitting.train_roles import fit_roles, role_examples

        fitted = {}
        try:
            samples = list(read_samples([folder / f"{name}.jsonl.gz" for name in SHIP_SETS]))
            out.mkdir(parents=True, exist_ok=True)
            if not roles_only:
                fitted[PROTOTYPES.name] = fit_prototypes(samples)
                fitted[WEIGHTS.name] = fit_network(Glyphs(samples, np.random.default_rng(0)), steps).export()
            network = shipped_network() if roles_only else Network(fitted[WEIGHTS.name])
            examples = role_examples(Glyphs(samples, np.random.default_rng(1)), network, labels)
            fitted[ROLE_WEIGHTS.name] = fit_roles(*examples)
        except (InkFileError, OSError, ValueError) as error:
            raise CommandError(error) from error
        for name, arrays in fitted.items():
            np.savez_compressed(out / name, allow_pickle=False, **arrays)
            self.stdout.write(f"Wrote {out / name}")
