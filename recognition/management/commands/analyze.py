"""`sketchsite analyze`: the thesis's study of its features, as one HTML report."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from recognition.management.commands._symbols import SymbolsCommand, fold_count
from recognition.symbols.measuring.analysis import analyze
from recognition.symbols.measuring.report import html_report


class Command(SymbolsCommand):
    help = "Writes a report on the thesis's features: correlation, PCA, importance, elimination and seven classifiers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", type=Path, default=Path("analysis.html"), help="default: analysis.html")
        parser.add_argument("--folds", type=fold_count, default=3, metavar="N", help="default 3; the thesis used 10")

    def handle(self, *args: Any, files: list[Path], out: Path, folds: int, **options: Any) -> None:
        self.check_out(out, files)
        out.write_text(html_report(analyze(self.dataset(files), folds, self.progress)), encoding="utf-8")
        self.say(f"Wrote {out}.")
