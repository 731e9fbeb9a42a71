"""One set of settings, driven by the environment. `docs/hosting.md` lists the variables."""

import os
import sys
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from klondike_site import database, paths
from klondike_site import environment as env

DEBUG = env.switch("DEBUG", False)
DATA_DIR = env.data_dir("KLONDIKE_DATA_DIR")
SECRET_KEY = env.secret_key("SECRET_KEY", DATA_DIR)
ALLOWED_HOSTS = env.hosts("ALLOWED_HOSTS") or ["localhost", "127.0.0.1", "[::1]"]
REDIS_URL = env.redis_url("REDIS_URL")
RATE_LIMITS = env.switch("KLONDIKE_RATE_LIMITS", True)
HTTPS = env.switch("KLONDIKE_HTTPS", False)
TRUSTED_PROXIES = env.networks("KLONDIKE_TRUSTED_PROXIES")
CHORES = env.switch("KLONDIKE_CHORES", True)
WORK_AHEAD = env.switch("KLONDIKE_WORK_AHEAD", True)
SOLVER_THREADS = env.number("KLONDIKE_SOLVERS", 2, most=64)
SITE_NAME = env.line("KLONDIKE_SITE_NAME", "Patience", longest=60)
CONTACT = env.line("KLONDIKE_CONTACT", "", longest=200)
MEMBERS_ONLY = env.switch("KLONDIKE_MEMBERS_ONLY", False)
METRICS_TOKEN = env.token("KLONDIKE_METRICS_TOKEN")

if HTTPS and not TRUSTED_PROXIES:
    env.refuse("KLONDIKE_TRUSTED_PROXIES", "must list the TLS proxy when KLONDIKE_HTTPS is on")
if HTTPS and not env.hosts("ALLOWED_HOSTS"):
    env.refuse("ALLOWED_HOSTS", "must list the site's name when KLONDIKE_HTTPS is on")
if HTTPS and DEBUG:
    env.refuse("DEBUG", "must be off when KLONDIKE_HTTPS is on: error pages show hidden cards")

_solver_build = f"{paths.solver_fingerprint()}-{sys.implementation.cache_tag}-{version('numba')}"
SOLVER_CACHE = os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "solvers" / _solver_build))

INSTALLED_APPS = [
    # A development tool, which gives `runserver` its websockets.
    *(["daphne"] if DEBUG and find_spec("daphne") else []),
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "games",
]
MIDDLEWARE = [
    "games.ops.probes.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.web.requests.refuse_nul",
    "games.web.middleware.SteadySessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.preferences.language.in_visitors_language",
    "games.web.middleware.ErrorPages",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.members.members_only",
    "games.web.middleware.hash_in_turn",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "klondike_site.urls"
ASGI_APPLICATION = "klondike_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.pages.context.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.common",
                "games.templatetags.previews",
                "games.templatetags.site",
            ],
        },
    }
]

# Storage

DATABASES = {"default": database.from_environment("DATABASE_URL", DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "klondike_site.layers.LocalLayer"}}
if REDIS_URL:
    CACHES["default"] = {"BACKEND": "klondike_site.cache.ForgivingRedis", "LOCATION": REDIS_URL}
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "klondike_site.redis_layer.RedisLayer",
        "CONFIG": {"address": REDIS_URL},
    }

# The address changes with the contents, so browsers keep the files for good, and modules import
# each other by relative path with no build step.
_static_build = paths.fingerprint(
    [*paths.STATIC.rglob("*"), *paths.LOCALE.rglob("*.mo")],
    salt=version("django") + version("django-allauth"),
)
STATIC_URL = f"/static/{_static_build}/"
STATIC_ROOT = DATA_DIR / "static" / _static_build
STATICFILES_DIRS = [paths.STATIC]
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}
HAS_COURT_ART = (paths.COURTS / "courts.css").exists()
# Apart from the other static files, so that no release collects or downloads it again.
PYODIDE = next(paths.VENDOR.glob("pyodide-*"), None)
PYODIDE_URL = f"/static/{PYODIDE.name}/" if PYODIDE else ""

# Accounts

AUTH_USER_MODEL = "games.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["games.web.hashing.QueuedArgon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "games.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600
ACCOUNT_ADAPTER = "games.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
# Anyone may type any address. It belongs to the account that confirms it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_FORMS = {
    "signup": "games.accounts.forms.SignUpForm",
    "reset_password": "games.accounts.forms.AskForResetForm",
}
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "games.accounts.reset_tokens.ResetTokens"
# Room for a class behind one address. A sign-in counts as failed until its hash has had its turn.
_ACCOUNT_RATES = {
    "signup": "60/m/ip",
    "login": "90/m/ip",
    "login_failed": "60/m/ip,5/300s/key",
    "reset_password_from_key": "60/m/ip",
    # allauth counts by email address alone, so a stranger could use up its owner's turn.
    "confirm_email": None,
    "send_confirmation": "3/180s/key",
}
ACCOUNT_RATE_LIMITS = _ACCOUNT_RATES if RATE_LIMITS else False

SENDS_MAIL = bool(env.text("EMAIL_URL"))
globals().update(env.email("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.sender("KLONDIKE_FROM_EMAIL") or f"no-reply@{ALLOWED_HOSTS[0].lstrip('.')}"

# Security

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# These ask for HSTS on subdomains and for preloading, which bind more than this site.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CADDYFILE = paths.DEPLOY / "Caddyfile"
CSRF_FAILURE_VIEW = "games.web.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [paths.LOCALE]
TIME_ZONE = env.time_zone("KLONDIKE_TIME_ZONE")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "klondike_site.logs.NoSecretLinks",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"brief": {"()": "klondike_site.logs.NoTracebackForBadInput"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "line",
            "filters": ["brief"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        name: {"level": "INFO", "handlers": [], "propagate": True}
        for name in ("django", "games", "klondike_site")
    },
}
