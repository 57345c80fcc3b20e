"""`sketchsite study import`, `export` and `plan`."""

from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from recognition.graphs.exports.text import csv_bytes
from recognition.ink.files import InkFileError, read_samples, write_samples
from recognition.ink.sources import is_archive
from sketchsite.studies.design import file as design_file
from sketchsite.studies.design.editing import add_block
from sketchsite.studies.design.places import Plan
from sketchsite.studies.exchange.exporting import FORMATS, TABLES, Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.exchange.tables import RESULTS, Results
from sketchsite.studies.models import Study
from sketchsite.studies.taking.feedback import BUILT_IN, recogniser_choices

DESIGN = "design"
MOST_PLANNED = 100_000


class Command(BaseCommand):
    help = "Imports ink or a design, exports sketches, results or the design, or prints who gets which condition."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        adding = actions.add_parser(
            "import", help="add sketches, creating the study if need be; or create it from a design"
        )
        writing = actions.add_parser("export", help="write sketches or results with a data sheet, or the design")
        planning = actions.add_parser("plan", help="print the conditions that participants get, as CSV")
        planning.add_argument("--participants", required=True, type=int, metavar="N")
        for action in (adding, writing, planning):
            action.add_argument("slug", metavar="SLUG", help="the study's short name")
        adding.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="ink files, folders, zips, a CSV of labels, or a design"
        )
        adding.add_argument("--owner", metavar="USERNAME", help="of a new study; else only administrators see it")
        writing.add_argument("--to", required=True, type=str.lower, choices=[*FORMATS, *RESULTS, DESIGN])
        writing.add_argument("--out", required=True, type=Path, metavar="PATH", help="a file, a new folder or a .zip")
        writing.add_argument("--rejected", action="store_true", help="include rejected sketches")
        writing.add_argument("--practice", action="store_true", help="include practice")
        writing.add_argument("--parameters", action="store_true", help="add the URL parameters to a table of results")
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
        if action == "plan":
            self._plan(Plan(study), options["participants"])
            return
        try:
            self._export(study, options["to"], options["out"], options)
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
        if designs := [data for data in map(_design_in, files) if data]:
            if len(files) > 1:
                raise CommandError("Import a design by itself, and any ink afterwards.")
            self._create(Study(slug=slug, owner=owner), designs[0])
            return
        study, is_new = Study.objects.get_or_create(slug=slug, defaults={"title": slug, "owner": owner})
        if is_new:
            add_block(study, "trials")
        errors: list[InkFileError] = []
        samples = read_samples({path.resolve(): path for path in files}.values(), errors.append)
        outcome = import_samples(study, tqdm(samples, unit=" sketches", disable=None, leave=False))
        if is_new and not outcome.added:
            study.delete()
        self.stderr.write(str(outcome), style_func=str)
        if faults := [*map(str, errors), *outcome.faults]:
            raise CommandError("\n".join(faults))

    def _create(self, study: Study, design: bytes) -> None:
        if Study.objects.filter(slug=study.slug).exists():
            raise CommandError(
                f"A study is already called {study.slug}. A design makes a new one: choose another name."
            )
        user = study.owner or User.objects.filter(is_superuser=True, is_active=True).first()
        try:
            remarks = design_file.read_design(design, study, recogniser_choices(user) if user else BUILT_IN)
        except design_file.DesignError as error:
            raise CommandError(str(error)) from None
        self.stderr.write("\n".join([f"Created {study.slug} as a draft.", *remarks]), style_func=str)

    def _plan(self, plan: Plan, participants: int) -> None:
        if not 1 <= participants <= MOST_PLANNED:
            raise CommandError(f"--participants must be from 1 to {MOST_PLANNED:,}.")
        if not plan.conditions:
            raise CommandError(
                f"{plan.study.slug} has no conditions, so everyone gets the same. Add some in its design."
            )
        table = csv_bytes([["participant", "position", "condition"], *plan.rows(participants)])
        self.stdout.write(table.decode("utf-8-sig").replace("\r\n", "\n"), ending="")
        if plan.assigned().exists():
            self.stderr.write(f"The next to join is participant {plan.next_place()}.", style_func=str)
        if participants % plan.cycle:
            self.stderr.write(f"The plan is balanced at multiples of {plan.cycle} participants.", style_func=str)

    def _export(self, study: Study, format: str, out: Path, options: dict[str, Any]) -> None:
        if options["parameters"] and format not in RESULTS:
            raise CommandError(f"URL parameters are kept apart from the ink. They go with: {', '.join(RESULTS)}.")
        if format == DESIGN:
            _write([design_file.write_design(study)], out)
            self.stderr.write(f"Wrote the design: {out}", style_func=str)
            return
        chosen = {name: options[name] for name in ("practice", "split", "seed", "licence")}
        export: Export | Results
        if format in RESULTS:
            export, what = Results(study, format, parameters=options["parameters"], **chosen), f"the {format}"
        else:
            export = Export(study, format, rejected=options["rejected"], **chosen)
            what = f"{export.drawings.count():,} sketches"
        if fault := export.fault():
            raise CommandError(fault)
        if is_archive(out):
            _write(export.archive(), out)
        elif isinstance(export, Results) or format in TABLES:
            _write(export.table(), out)
        else:
            write_samples(export.samples(), export.ink_format, out)
        written = [out]
        if not is_archive(out) and not _is_device(out):
            for name, content in export.notes().items():
                written.append(out.resolve().with_name(f"{out.resolve().name}.{name}"))
                _write([content], written[-1])
        self.stderr.write(f"Wrote {what}: {', '.join(map(str, written))}", style_func=str)


def _design_in(path: Path) -> bytes | None:
    """The file's bytes, if it is a design and not ink."""
    if path.suffix.lower() not in (".json", ".txt", "") or not path.is_file():
        return None
    with suppress(OSError), path.open("rb") as stream:
        if design_file.is_design(data := stream.read(design_file.MAX_BYTES + 1)):
            return data
    return None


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
