"""Backups. Whatever the installation runs on, one is a SQLite file with the same tables and migration history.

So a later release restores it by migrating a copy, and restoring can move an installation to the other database.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from sketchsite.data_folder import make_data_folder
from sketchsite.database import is_newer, migrate
from sketchsite.models import Erasure, Restoration, Tally
from sketchsite.review.models import Token
from sketchsite.studies.taking.withdrawal import withdraw_again, withdrawn_keys

ALIAS = "backup"
LEFT_OUT = (Session, Tally, Restoration, Erasure)
ROWS_AT_ONCE = 20
LOCK_ATTEMPTS = 60


class BackupError(Exception):
    """The message is for whoever ran the command."""


def back_up(path: Path) -> None:
    """Writes one moment of the database without holding up writers. The file appears only once it is whole."""
    with TemporaryDirectory(dir=path.parent, prefix=".sketchsite-") as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(draft)])
        with _opened(draft) as file:
            if connection.vendor != "sqlite":
                _upgrade(file)
                with transaction.atomic(), transaction.atomic(ALIAS):
                    connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                    _replace_rows(connection, file)
            for model in LEFT_OUT:
                _empty(file, model)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.rename(path)


def restore(path: Path) -> int:
    """Replaces all data in one transaction. Returns how many participants it withdrew again."""
    with (
        TemporaryDirectory(dir=make_data_folder(), prefix="restoring-") as folder,
        _opened(Path(shutil.copyfile(path, Path(folder, "backup")))) as file,
    ):
        _check(file)
        _upgrade(file)
        migrate()
        with transaction.atomic():
            _shut_out_writers()
            keys = withdrawn_keys()
            revoked = list(Token.objects.filter(revoked=True).values_list("digest", flat=True))
            _empty(connection, Session)
            _replace_rows(file, connection)
            ContentType.objects.clear_cache()
            withdrawn = withdraw_again(keys)
            Token.objects.filter(digest__in=revoked).update(revoked=True)
            Restoration.objects.create()
    migrate()  # adds the permissions and groups that an older release lacked
    return withdrawn


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    options = {"init_command": "PRAGMA journal_mode=DELETE; PRAGMA secure_delete=ON; PRAGMA synchronous=OFF"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    complete = connections.configure_settings({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    file = connections[ALIAS] = DatabaseWrapper(complete, ALIAS)
    try:
        yield file
    finally:
        file.close()
        del connections[ALIAS]


def _check(file: BaseDatabaseWrapper) -> None:
    try:
        verdict = file.cursor().execute("PRAGMA integrity_check(1)").fetchone()[0]
        loader = MigrationExecutor(file).loader
    except DatabaseError as error:
        raise BackupError(f"it is damaged, or is no backup ({error})") from error
    if verdict != "ok":
        raise BackupError(f"it is damaged ({verdict})")
    if ("recognition", "0001_initial") not in loader.applied_migrations:
        raise BackupError("it is no backup of Sketchsite")
    if is_newer(loader):
        raise BackupError("it comes from a later release. Upgrade Sketchsite first")


def _upgrade(file: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(file)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _shut_out_writers() -> None:
    """SQLite's transaction does so by itself. Giving way and trying again avoids a deadlock with a writer."""
    if connection.vendor == "sqlite":
        return
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in _models())
    for _ in range(LOCK_ATTEMPTS):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '500ms'")
                cursor.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
                cursor.execute("SET LOCAL lock_timeout = DEFAULT")
            return
        except OperationalError:
            continue
    raise BackupError("the database stayed busy")


def _models() -> list[type[Model]]:
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy and model not in LEFT_OUT]


def _empty(database: BaseDatabaseWrapper, model: type[Model]) -> None:
    database.cursor().execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")


def _replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Plain SQL, since saving models would send signals and renew dates. Foreign keys are checked at the commit."""
    quote = target.ops.quote_name
    with target.cursor() as cursor:
        for model in _models():
            _empty(target, model)
            fields = [field for field in model._meta.concrete_fields if not field.generated]
            columns, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
            everything = model._base_manager.using(source.alias).order_by()
            rows = everything.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                values = [
                    [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                    for row in batch
                ]
                cursor.executemany(insert, values)
        for statement in target.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)
