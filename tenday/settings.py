"""Django's settings. What a host may change comes from the environment, as docs/hosting.md lists."""

from datetime import timedelta
from pathlib import Path

from environ import Env

from tenday.hosting import data_folder, environment

env = Env()

# A wheel carries the templates and static files inside the package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
INSTALLED = (PACKAGE_DIR / "assets").is_dir()
TEMPLATE_DIR = PACKAGE_DIR / "templates" if INSTALLED else PACKAGE_DIR.parent / "templates"
ASSET_DIR = PACKAGE_DIR / "assets" if INSTALLED else PACKAGE_DIR.parent / "static"

DATA_DIR = data_folder.location()
DEBUG = env.bool("TENDAY_DEBUG", default=False)
SECRET_KEY = data_folder.secret_key()
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "tenday",
    "campaign",
    "characters",
    "rolls",
    "training",
    "axes",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "tenday.middleware.front_door",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "tenday.middleware.protect_pages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tenday.sessions.renew_daily",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "tenday.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [TEMPLATE_DIR],
        "OPTIONS": {"environment": "tenday.templating.environment"},
    }
]
FORM_RENDERER = "django.forms.renderers.Jinja2"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
USE_I18N = False
TIME_ZONE = "UTC"

# The address that players use, or "" while Tenday serves this computer alone.
PUBLIC_URL = environment.public_url()
HTTPS = PUBLIC_URL.startswith("https://")
TRUSTED_PROXIES = environment.proxies()
ALLOWED_HOSTS = environment.allowed_hosts()
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "tenday.errors.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds()) if HTTPS else 0
SECURE_REFERRER_POLICY = "same-origin"
# HSTS for subdomains, and its preload list, would bind the host's other sites: not Tenday's to promise.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# tenday.hosting.bodies holds each request to its own, mostly far lower, limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 21 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000

AUTH_USER_MODEL = "campaign.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 8}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "tenday.sessions"
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())

# By name and address together, so that nobody can lock another person out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_USERNAME_FORM_FIELD = "username"
AXES_USERNAME_CALLABLE = "campaign.accounts.lockout.attempted_name"
AXES_LOCKOUT_CALLABLE = "campaign.accounts.lockout.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

# `tenday serve` collects hashed, compressed files. Anything else serves them from where they lie.
COLLECTED_STATIC = env.bool("TENDAY_COLLECTED_STATIC", default=False) and not DEBUG
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "collected-static"
STATICFILES_DIRS = [ASSET_DIR]
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not COLLECTED_STATIC
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {
        "BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"
        if COLLECTED_STATIC
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "tenday.hosting.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        "axes": {"level": "ERROR"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.server": {"handlers": ["terminal"], "level": "INFO", "propagate": False},
        "psycopg.pool": {"level": "ERROR"},
    },
}
