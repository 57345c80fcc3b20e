"""The project's settings on a data folder of the test run's own."""

import atexit
import os
import shutil
import tempfile

_folder = os.environ["SKETCHSITE_DATA"] = tempfile.mkdtemp(prefix="sketchsite-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

# A developer's own DATABASE_URL must never be touched. tests/services.py sets the TEST_ variables.
for _name in ("DATABASE_URL", "REDIS_URL"):
    os.environ[_name] = os.environ.get(f"TEST_{_name}", "")

from sketchsite.settings import *  # noqa: E402, F403

if not os.environ["DATABASE_URL"]:
    # A file, because sockets reach the database from several threads.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Otherwise each test client first lists every static file.
