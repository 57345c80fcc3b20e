"""`sketchsite train`: a symbol model from labelled sketches."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from recognition.management.commands._symbols import SymbolsCommand
from recognition.shapes.descriptions.vocabulary import DescriptionError
from recognition.symbols.methods import METHODS, train
from recognition.symbols.prototypes.model import PrototypeModel
from recognition.symbols.stages.cascade import Cascade
from recognition.symbols.stages.described import Descriptions
from recognition.symbols.store import save_model

TWINS_NAMED = 10


class Command(SymbolsCommand):
    help = "Trains a symbol recogniser on labelled sketches, for `recognize symbol --model PATH`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="the model file to write")
        parser.add_argument("--method", choices=METHODS, default="default", help="forest is the thesis's method")
        parser.add_argument(
            "--descriptions",
            action="append",
            type=Path,
            default=[],
            metavar="XML",
            help="shape descriptions, named as the classes are, for the forest's second stage; may be repeated",
        )

    def handle(self, *args: Any, files: list[Path], out: Path, method: str, **options: Any) -> None:
        self.check_out(out, files)
        data = self.dataset(files)
        described = _described(options["descriptions"], method, data.labels)
        model = train(data, method, self.progress)
        if described:
            model = Cascade.of(model, described)
            self.say(f"Classes with a description: {', '.join(described.labels.values())}.")
        save_model(model, out)
        if isinstance(model, PrototypeModel) and len(model.twins):
            pairs = [f"{model.labels[one]} / {model.labels[other]}" for one, other in model.twins if one < other]
            more = f" and {len(pairs) - TWINS_NAMED:,} more" if len(pairs) > TWINS_NAMED else ""
            self.say(f"Stroke order and direction decide between {', '.join(pairs[:TWINS_NAMED])}{more}.")
        size = out.stat().st_size / 1e6
        self.say(f"Wrote {out} ({size:.1f} MB). Classes: {len(data.labels):,}. Sketches: {len(data.inks):,}.")


def _described(paths: list[Path], method: str, labels: list[str]) -> Descriptions | None:
    if not paths:
        return None
    if method != "forest":
        raise CommandError("Only --method forest has a second stage for --descriptions.")
    try:
        described = Descriptions([(path.name, path.read_bytes()) for path in paths], labels)
    except (DescriptionError, OSError) as error:
        raise CommandError(str(error)) from None
    if not described.labels:
        raise CommandError("No description is named after a class of these sketches.")
    return described
