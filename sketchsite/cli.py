"""The `sketchsite` command: Django's command line with this project's settings."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

from sketchsite.data_folder import make_data_folder


def main() -> None:
    """Runs the command in `sys.argv`. A fault in the settings or the data folder ends it with one line."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "sketchsite.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    # The recognition app's commands work on files, and leave nothing behind.
    app = get_commands().get(sys.argv[1]) if len(sys.argv) > 1 else None
    if app not in (None, "recognition"):
        try:
            make_data_folder()
        except OSError as error:
            sys.exit(f"Cannot make the data folder: {error}. Set SKETCHSITE_DATA to a folder that you can write to.")
    from recognition.models import NewerDataError  # models load only after the set-up

    try:
        execute_from_command_line(["sketchsite", *sys.argv[1:]])
    except NewerDataError as error:
        sys.exit(str(error))
