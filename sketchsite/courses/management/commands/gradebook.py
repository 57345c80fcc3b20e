"""`sketchsite gradebook`: a course's grades as CSV."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from sketchsite.courses.grades.gradebook import Gradebook
from sketchsite.courses.models import Course
from sketchsite.database import whereabouts


class Command(BaseCommand):
    help = "Writes a course's grades as CSV: id, name, a column of points for each set, and total."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("course", metavar="COURSE", help="as in the course's address, such as demo-course")
        parser.add_argument("--out", type=Path, required=True, metavar="PATH", help="the file to write")

    def handle(self, *args: Any, course: str, out: Path, **options: Any) -> None:
        has_courses = Course._meta.db_table in connection.introspection.table_names()
        courses = {each.slug: each for each in Course.objects.order_by("slug")} if has_courses else {}
        if course not in courses:
            known = f"Its courses are: {', '.join(courses)}." if courses else "It has no courses."
            raise CommandError(f"There is no course “{course}” in {whereabouts()}. {known}")
        book = Gradebook(courses[course])
        try:
            Path(out).write_bytes(book.csv())
        except OSError as error:
            raise CommandError(f"Cannot write {out}: {error.strerror}.") from error
        self.stderr.write(f"Wrote the grades of {len(book.rows)} students in {len(book.sets)} sets to {out}.", str)
