"""One settings module for every installation. docs/running.md lists the variables that it reads."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from django.utils.csp import CSP

from annotation import language
from reviewbench import home

django_stubs_ext.monkeypatch()

HOME = home.data_folder()
SECRET_KEY = os.environ.get("REVIEWBENCH_SECRET_KEY") or home.secret_key(HOME)
DEBUG = False

# Where people reach the site

PUBLIC_URL = os.environ.get("REVIEWBENCH_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _url = urlsplit(PUBLIC_URL)
    if _url.scheme not in ("http", "https") or not _url.hostname or _url.path:
        raise ImproperlyConfigured("REVIEWBENCH_URL must look like https://reviewbench.example.com")
    ALLOWED_HOSTS.append(f"[{_url.hostname}]" if ":" in _url.hostname else _url.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.lower()]
    if _url.scheme == "https":
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        SECURE_SSL_HOST = _url.netloc
        SECURE_HSTS_SECONDS = 180 * 24 * 3600
        # These two ask for HSTS on subdomains and for preloading. Both would bind other people's sites
        # under this name, and browsers let nobody take that back.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The base URLs that a lead may make the server call

_services = os.environ.get("REVIEWBENCH_SERVICES") or "https://api.github.com https://gitlab.com/api/v4"
SERVICES = [url for url in _services.replace(",", " ").split() if url != "none"]

# The clones that a lead may make the server read

CLONES = [path for path in os.environ.get("REVIEWBENCH_CLONES", "").split(os.pathsep) if path]

# Storage

if os.environ.get("DATABASE_URL"):
    if not os.environ["DATABASE_URL"].startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/name")
    DATABASES = {"default": dj_database_url.config(conn_max_age=None, conn_health_checks=True)}
    # The system's own timeouts would let a request wait very long for a machine that has vanished.
    _patience = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10}
    DATABASES["default"]["OPTIONS"] = _patience | DATABASES["default"].get("OPTIONS", {})
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(home.private_file(HOME / "reviewbench.sqlite3")),
            "CONN_MAX_AGE": None,
            # IMMEDIATE makes writers queue. Without it, a transaction that reads first fails when it writes.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 120,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }

# Jobs

REDIS_URL = os.environ.get("REDIS_URL", "")
try:
    POLL_SECONDS = float(os.environ.get("REVIEWBENCH_POLL_SECONDS") or (5 if REDIS_URL else 1))
except ValueError:
    POLL_SECONDS = 0
if not 0.05 <= POLL_SECONDS <= 60:
    raise ImproperlyConfigured("REVIEWBENCH_POLL_SECONDS must look like 5, and lie between 0.05 and 60")

# Django

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "annotation.projects",
    "annotation.corpus",
    "annotation.sources",
    "annotation.workflow",
    "annotation.guideline",
    "annotation.agreement",
    "annotation.practice",
    "evaluation.gold",
    "evaluation.hindsight",
    "evaluation.reports",
]
MIDDLEWARE = [
    "reviewbench.middleware.behind_https",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "reviewbench.middleware.logged_requests",
    "reviewbench.middleware.private_responses",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "reviewbench.middleware.LoginRequired",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
# Pages show other people's text, so nothing runs or loads but the site's own files.
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}
ROOT_URLCONF = "reviewbench.urls"
CSRF_FAILURE_VIEW = "reviewbench.errors.csrf_failure"
TIME_ZONE = "UTC"
LANGUAGE_CODE = language.ENGLISH
LANGUAGES = list(language.LANGUAGES.items())
LOCALE_PATHS = [language.CATALOGS]

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_package = Path(__file__).parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "annotation.corpus.templatetags.review",
                "reviewbench.navigation",
                "reviewbench.phrases",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True

# Signing in

AUTH_USER_MODEL = "projects.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
# Named apart, because cookies are shared by every port of localhost.
SESSION_COOKIE_NAME = "reviewbench_session"
CSRF_COOKIE_NAME = "reviewbench_csrf"
LANGUAGE_COOKIE_NAME = "reviewbench_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # behind a proxy, everyone shares an address
AXES_USERNAME_CALLABLE = "annotation.projects.accounts.name_tried"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# The REST API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotation.projects.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "annotation.projects.api.pagination.Pagination",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "annotation.projects.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "ReviewBench",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "SERVE_INCLUDE_SCHEMA": False,
}

# The log

LOG_LEVEL = (os.environ.get("REVIEWBENCH_LOG") or "info").upper()
if LOG_LEVEL not in ("DEBUG", "INFO", "WARNING"):
    raise ImproperlyConfigured("REVIEWBENCH_LOG must look like debug, info or warning")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "reviewbench.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A refused request is routine, and a refused name may be a password typed in the wrong field.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "axes": {"level": "ERROR"}},
}
