"""`sketchsite evaluate`: how well a method or a model does on labelled sketches."""

from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from recognition.management.commands._geometric import geometric_outcomes
from recognition.management.commands._recognizers import Geometric, symbol_model
from recognition.management.commands._symbols import SymbolsCommand, fold_count
from recognition.symbols.dataset import Dataset
from recognition.symbols.measuring import evaluation
from recognition.symbols.measuring.evaluation import Outcome, outcomes_by_stage
from recognition.symbols.methods import METHODS, train

MOST_CONFUSED = 5


class Command(SymbolsCommand):
    help = "Measures accuracy, calibration and time. By default it cross-validates, keeping writers apart."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--method", choices=METHODS, default="default")
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--folds", type=fold_count, default=5, metavar="N", help="of the cross-validation (default 5)")
        how.add_argument("--test", nargs="+", type=Path, metavar="FILE", help="train on the first files, test on these")
        how.add_argument(
            "--model", metavar="{shapes,coa,NAME,PATH}", help="test this on the files; as for `recognize symbol`"
        )

    def handle(self, *args: Any, files: list[Path], method: str, **options: Any) -> None:
        if options["model"]:
            found = self._test(str(options["model"]), files)
        elif options["test"]:
            data, test = self.dataset(files), self.dataset(options["test"])
            found = outcomes_by_stage(train(data, method, self.progress), test, self.progress)
            self.stdout.write(evaluation.describe_writers(data, test))
        else:
            found = self._cross_validate(self.dataset(files), method, options["folds"])
        self._print(found)

    def _test(self, name: str, files: list[Path]) -> dict[str, list[Outcome]]:
        model, data = symbol_model(name, self.say), self.dataset(files)
        if isinstance(model, Geometric):
            return {Path(name).name: geometric_outcomes(model, data.samples(range(len(data.inks))), self.progress)}
        self.stdout.write("A model does not record its writers, so make sure that these are new to it.")
        return outcomes_by_stage(model, data, self.progress)

    def _cross_validate(self, data: Dataset, method: str, count: int) -> dict[str, list[Outcome]]:
        folds = data.folds(count)
        if not folds.splits:
            raise CommandError("Every class has only one sketch, so none can be held out. Give --test other files.")
        found: dict[str, list[Outcome]] = defaultdict(list)
        for rows, held in folds.splits:
            model = train(data.subset(rows), method, self.progress)
            for stage, some in outcomes_by_stage(model, data.subset(held), self.progress).items():
                found[stage] += some
        self.stdout.write(evaluation.describe_folds(data, folds))
        return found

    def _print(self, found: dict[str, list[Outcome]]) -> None:
        rows = {stage: evaluation.scores(some) for stage, some in found.items()}
        *_, whole = rows
        if rows[whole].sketches:
            self.stdout.write(evaluation.score_table(rows))
        if rows[whole].strangers:
            self.stdout.write(
                f"Sketches of classes that the model lacks: {rows[whole].strangers:,}, "
                f"of which {rows[whole].strangers_unknown:.1%} were answered as unknown."
            )
        for (truth, answer), count in evaluation.confusions(found[whole]).most_common(MOST_CONFUSED):
            self.stdout.write(f"{count:5} × {truth} taken for {answer}")
