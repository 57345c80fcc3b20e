"""`sketchsite study import` and `sketchsite study export`."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from recognition.ink.files import InkFileError, read_samples, write_samples
from recognition.ink.sources import is_archive
from sketchsite.studies.exchange.exporting import FORMATS, TABLES, Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study


class Command(BaseCommand):
    help = "Imports ink files into a study, or exports a study's sketches."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        adding = actions.add_parser("import", help="add sketches, creating the study if need be")
        writing = actions.add_parser("export", help="write the sketches and a data sheet")
        for action in (adding, writing):
            action.add_argument("slug", metavar="SLUG", help="the study's short name")
        adding.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="ink files, folders, zip archives or a CSV of labels"
        )
        adding.add_argument("--owner", metavar="USERNAME", help="of a new study; else only administrators see it")
        writing.add_argument("--to", required=True, type=str.lower, choices=FORMATS)
        writing.add_argument("--out", required=True, type=Path, metavar="PATH", help="a file, a new folder or a .zip")
        writing.add_argument("--rejected", action="store_true", help="include rejected sketches")
        writing.add_argument("--practice", action="store_true", help="include practice sketches")
        writing.add_argument("--split", default="", metavar="80/20", help="split by writer; or 70/15/15")
        writing.add_argument("--seed", default=0, type=int, help="of the split")
        writing.add_argument("--licence", "--license", default="", help="such as CC-BY-4.0, or your own terms")

    def handle(self, *args: Any, action: str, slug: str, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        if action == "import":
            self._import(slug, options["files"], options["owner"])
            return
        study = Study.objects.filter(slug=slug).first()
        if study is None:
            known = ", ".join(Study.objects.order_by("slug").values_list("slug", flat=True)) or "none"
            raise CommandError(f"No study is called {slug}. The studies are: {known}.")
        try:
            chosen = {name: options[name] for name in ("rejected", "practice", "split", "seed", "licence")}
            self._export(Export(study, options["to"], **chosen), options["out"])
        except InkFileError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Cannot write {options['out']}: {error.strerror}.") from None

    def _import(self, slug: str, files: list[Path], username: str | None) -> None:
        try:
            Study._meta.get_field("slug").clean(slug, None)
        except ValidationError:
            raise CommandError("A study's short name is up to 50 letters, digits, hyphens and underscores.") from None
        owner = User.objects.filter(username=username).first()
        if username and owner is None:
            raise CommandError(f"No user is called {username}.")
        study, is_new = Study.objects.get_or_create(slug=slug, defaults={"title": slug, "owner": owner})
        errors: list[InkFileError] = []
        samples = read_samples({path.resolve(): path for path in files}.values(), errors.append)
        outcome = import_samples(study, tqdm(samples, unit=" sketches", disable=None, leave=False))
        if is_new and not outcome.added:
            study.delete()
        self.stderr.write(str(outcome), style_func=str)
        if faults := [*map(str, errors), *outcome.faults]:
            raise CommandError("\n".join(faults))

    def _export(self, export: Export, out: Path) -> None:
        count = export.drawings.count()
        if fault := export.fault():
            raise CommandError(fault)
        if is_archive(out):
            _write(export.archive(), out)
        elif export.format in TABLES:
            _write(export.table(), out)
        else:
            write_samples(export.samples(), export.ink_format, out)
        written = [out]
        if not is_archive(out) and not _is_device(out):
            for name, content in export.notes().items():
                written.append(out.resolve().with_name(f"{out.resolve().name}.{name}"))
                _write([content], written[-1])
        self.stderr.write(f"Wrote {count:,} sketches: {', '.join(map(str, written))}", style_func=str)


def _is_device(path: Path) -> bool:
    return path == Path("/dev/stdout") or path.is_fifo() or path.is_char_device()


def _write(parts: Iterable[bytes], path: Path) -> None:
    """A failure leaves what was there before."""
    if _is_device(path):
        with path.open("wb") as stream:
            stream.writelines(parts)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as stream:
            stream.writelines(parts)
        draft.replace(path)
