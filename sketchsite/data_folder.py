"""The folder that holds an installation's database and secrets. Nothing is written until it is needed."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """SKETCHSITE_DATA, or else the user's data directory. It may not exist yet."""
    return Path(os.environ.get("SKETCHSITE_DATA") or user_data_path("sketchsite", appauthor=False)).expanduser()


def make_data_folder() -> Path:
    """Creates it if need be, for its owner alone."""
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret(name: str) -> str:
    """The random text in the data folder's file of that name, made on first use and readable by this user alone."""
    path = make_data_folder() / name
    if not path.exists():
        # Linking a finished file means that neither a crash nor a second process leaves half a secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
