"""The installation's database, whichever kind it is."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from recognition.models import NewerDataError
from sketchsite.data_folder import data_folder

MIGRATION_LOCK = 0x736B6574


def whereabouts() -> str:
    """Where the data is, for a message."""
    if connection.vendor == "postgresql":
        return f"the PostgreSQL database {connection.settings_dict['NAME']}"
    return str(data_folder())


def is_newer(loader: MigrationLoader) -> bool:
    """Whether a later release has migrated the loader's database."""
    return any(migration not in loader.disk_migrations for migration in loader.applied_migrations)


def migrate() -> None:
    """Servers that start together on PostgreSQL take turns. Raises NewerDataError."""
    if is_newer(MigrationLoader(connection)):
        raise NewerDataError(f"The data in {whereabouts()}")
    if connection.vendor != "postgresql":
        call_command("migrate", interactive=False, verbosity=0)
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            call_command("migrate", interactive=False, verbosity=0)
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
