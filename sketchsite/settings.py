"""Django's settings. docs/running/running.md lists the environment variables that change them."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from sketchsite.data_folder import data_folder, stored_secret

env = environ.Env()


@cache
def _secret_key() -> str:
    return env.str("SKETCHSITE_SECRET_KEY", default="") or stored_secret("secret-key")


def _needs_extra(variable: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f"{variable} is set, which needs more packages: pip install 'sketchsite[cluster]'")


SECRET_KEY = lazy(_secret_key, str)()
DEBUG = env.bool("SKETCHSITE_DEBUG", default=False)
HOSTS = [host.strip() for host in env.list("SKETCHSITE_HOSTS", default=[])]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *HOSTS]

BEHIND_PROXY = env.bool("SKETCHSITE_HTTPS_PROXY", default=False)
if BEHIND_PROXY:
    if not HOSTS:
        raise ImproperlyConfigured("SKETCHSITE_HTTPS_PROXY needs the site's name in SKETCHSITE_HOSTS.")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # HSTS is for this one name. Django advises subdomains and preloading too, which would bind a school's other hosts.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "sketchsite",
    "sketchsite.accounts",
    "sketchsite.boards",
    "sketchsite.symbols",
    "sketchsite.studies",
    "sketchsite.review",
    "sketchsite.classroom",
    "sketchsite.courses",
    "recognition",
    "recognition.pages",
    "recognition.trained",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "sketchsite.security.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "sketchsite.trouble.Trouble",
]

ROOT_URLCONF = "sketchsite.urls"
ASGI_APPLICATION = "sketchsite.asgi.application"

_layer: dict[str, Any] = {"BACKEND": "recognition.live.layers.LocalLayer"}
if redis_url := env.str("REDIS_URL", default=""):
    if not redis_url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis://, rediss:// or unix://.")
    _needs_extra("REDIS_URL", "channels_redis")
    _layer = {"BACKEND": "recognition.live.redis_layer.RedisLayer", "CONFIG": {"url": redis_url}}
CHANNEL_LAYERS = {"default": _layer}

RECOGNISERS = {
    "graph": "recognition.graphs.recogniser.GraphRecogniser",
    "symbol": "recognition.sketch.symbols.SymbolRecogniser",
    "none": "recognition.sketch.symbols.PlainInk",
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

if database_url := env.str("DATABASE_URL", default=""):
    if not database_url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset it to use SQLite.")
    _needs_extra("DATABASE_URL", "psycopg_pool")
    _database = env.db_url_config(database_url)
    # Each request has a thread of its own, so without a pool a class would use up PostgreSQL's connections.
    _pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 5}
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {}), "pool": _pool}
    _database["CONN_HEALTH_CHECKS"] = True
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder() / "sketchsite.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # FULL syncs at every commit, so an acknowledged stroke outlives a power cut as well as a crash.
            # secure_delete overwrites what is deleted, such as a withdrawn participant's ink.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Browsers share cookies between ports, so Django's usual names would clash with other sites on localhost.
SESSION_COOKIE_NAME = "sketchsite_session"
CSRF_COOKIE_NAME = "sketchsite_csrf"

TIME_ZONE = "UTC"
USE_I18N = False

# Files are served straight from the package, and revalidated so that an upgrade never mixes old and new modules.
STATIC_URL = "/static/"
# A checkout has them at its top. A wheel has them inside this package, where Django looks anyway.
_top = Path(__file__).resolve().parent.parent
STATICFILES_DIRS = [_top / "static"] if (_top / "manage.py").exists() else []
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "private": {"()": "sketchsite.security.PrivateFormatter", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # These repeat every second of an outage what the sockets and the channel layer say once.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
