"""`manage.py` for the tests' servers, less two costs that only the tests pay over and over."""

import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[1])

if __name__ == "__main__":
    from sketchsite import cli, settings

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.WHITENOISE_MAX_AGE = 3600
    cli.main()
