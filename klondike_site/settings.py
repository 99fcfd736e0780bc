"""All settings, taken from the environment. docs/hosting.md lists the variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from klondike_site import data_folder, stores
from klondike_site import environment as env

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = data_folder.prepare(
    env.setting("KLONDIKE_DATA_DIR", Path, user_data_path("klondike"), "a folder")
)
SECRET_KEY = env.secret("KLONDIKE_SECRET_KEY") or data_folder.secret(DATA_DIR, "secret-key")
DAILY_SECRET = env.secret("KLONDIKE_DAILY_SECRET") or data_folder.secret(DATA_DIR, "daily-secret")
METRICS_TOKEN = os.environ.get("KLONDIKE_METRICS_TOKEN", "").strip()
DEBUG = env.switch("KLONDIKE_DEBUG", False)
RATE_LIMITS = env.switch("KLONDIKE_RATE_LIMITS", True)
_SOLVERS = min(4, (os.cpu_count() or 1) // 2) or 1
SOLVER_PROCESSES = env.setting("KLONDIKE_SOLVERS", env.count, _SOLVERS, "a whole number from 1")
SPARE_DEALS = env.setting("KLONDIKE_SPARE_DEALS", env.whole_number, 12, "a whole number from 0")
DAILY_TOURNAMENT = env.switch("KLONDIKE_DAILY_TOURNAMENT", True)

PUBLIC_URL = env.setting("KLONDIKE_PUBLIC_URL", env.origin, "", "like https://example.org")
TRUSTED_PROXIES = env.setting(
    "KLONDIKE_PROXIES", env.networks, (), "addresses or networks, like 127.0.0.1"
)
HOST_NAMES = env.setting("KLONDIKE_HOSTS", env.hosts, (), "host names with no port")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *HOST_NAMES]
ALLOWED_HOSTS += filter(None, [urlsplit(PUBLIC_URL).hostname])
WEBHOOK_ORIGINS = env.setting(
    "KLONDIKE_WEBHOOK_HOSTS", env.origins, (), "hosts, like hooks.slack.com"
)

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains and for browsers' preload lists would bind hosts that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],  # the cascade draws cards from data addresses
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

INSTALLED_APPS = [
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "klondike_site.apps.StaticFilesConfig",
    "siteconfig",
    "accounts",
    "games",
    # The features, from the top of their order down. Signal receivers run in this order.
    "games.overview",
    "games.progress",
    "games.moderation",
    "games.events",
    "games.clubs",
    "games.races",
    "games.ladder",
    "games.daily",
    "games.coach",
    "games.puzzles",
    "games.solo",
    "games.offline",
    "games.social",
    "games.rankings",
    "games.play",
    "klondike_site",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "klondike_site.security_policy.PolicyMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "klondike_site.form_limits.FormLimitMiddleware",
    "accounts.repeats.deduplicate_forms",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "accounts.sessions.RenewalMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "accounts.time_zones.use_browsers_zone",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.authentication.PlayerMiddleware",
    "accounts.languages.SavedLanguageMiddleware",
    "klondike_site.outsiders.AccessMiddleware",
    "accounts.adapter.HideGuestMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "klondike_site.refusals.BusyMiddleware",
]
ROOT_URLCONF = "klondike_site.urls"
ASGI_APPLICATION = "klondike_site.asgi.application"
USE_I18N = True
LANGUAGE_CODE = "en"
# List only languages that the site is translated into, or Django's own text alone would switch.
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("ja", "日本語"),
]
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = "UTC"

DATABASES = {"default": stores.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = env.setting("REDIS_URL", env.redis, "", "like redis://host:6379/0")
REDIS_PREFIX = f"klondike:{DATABASES['default']['NAME']}"  # so that sites can share a Redis
CACHES = {"default": stores.cache(REDIS_URL, REDIS_PREFIX)}
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "games.common.bridge.Layer",
            "CONFIG": {"url": REDIS_URL, "prefix": REDIS_PREFIX},
        }
    }

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "klondike_site.templatetags.times"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "klondike_site.context.base_context",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "klondike_site.static_files.Storage"}}

AUTH_USER_MODEL = "accounts.Player"
SESSION_ENGINE = "accounts.sessions"
# A guest has nothing but this cookie, so it lasts as long as browsers allow, from the last visit.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
# Cookies ignore the port, so Django's default names would clash with other local sites.
SESSION_COOKIE_NAME = "klondike_session"
CSRF_COOKIE_NAME = "klondike_csrf"
LANGUAGE_COOKIE_NAME = "klondike_language"
CSRF_FAILURE_VIEW = "accounts.views.form_expired"

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["klondike_site.hashers.Argon2", "klondike_site.hashers.PBKDF2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "accounts.passwords.SimilarityValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "play"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_USERNAME_VALIDATORS = "accounts.models.NAME_RULES"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "none"  # accounts/applications.py and addresses.py do that
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_RATE_LIMITS = (
    {
        "signup": "120/m/ip",
        "login": "240/m/ip",
        "login_failed": "60/m/ip",
        "guess_password": "5/5m/key",  # ours: accounts/adapter.py
        "confirm_email": "5/15m/key",
    }
    if RATE_LIMITS
    else False
)
SOCIALACCOUNT_ADAPTER = "accounts.openid.Adapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.openid.NameForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False  # a name is public, so the player chooses it
SOCIALACCOUNT_QUERY_EMAIL = True
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {
        "provider_class": "accounts.openid_client.Provider",
        "OAUTH_PKCE_ENABLED": True,
    }
}

# Mail holds links that open accounts, so it is printed only on request.
EMAIL_BACKEND = f"django.core.mail.backends.{'console' if DEBUG else 'dummy'}.EmailBackend"
_MAIL = "like smtp+tls://user:password@host:587, or console"
vars().update(env.setting("KLONDIKE_SMTP_URL", env.mail, (), _MAIL))
DEFAULT_FROM_EMAIL = os.environ.get("KLONDIKE_MAIL_FROM") or "klondike@localhost"
EMAIL_TIMEOUT = 15

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
REST_KNOX = {"TOKEN_TTL": None}
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["games.common.api.codec.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.common.api.codec.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.common.api.codec.AlwaysJSON",
    "EXCEPTION_HANDLER": "games.common.api.errors.handle",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Klondike",
    "DESCRIPTION": (_PACKAGE / "api_intro.md").read_text(encoding="utf-8"),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_AUTHENTICATION": [],
    "AUTHENTICATION_WHITELIST": ["accounts.authentication.TokenAuthentication"],
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "klondike_site.logs.Redacting",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # We report an outage ourselves, once.
        "psycopg.pool": {"level": "ERROR"},
        "channels_redis": {"level": "CRITICAL"},
        "django.request": {"level": "ERROR"},  # a refused request is no fault of the server
        # At INFO they would log each client's address and each URL, reset links included.
        "uvicorn.access": {"level": "WARNING"},
        "uvicorn.error": {"level": "WARNING"},
    },
}
