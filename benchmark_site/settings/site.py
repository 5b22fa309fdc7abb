"""What is the same wherever the site runs."""

from csp.constants import NONE, SELF

from benchmark_site.settings.deployment import ASSETS_DIR
from benchmark_site.settings.environment import web_threads, whole_number

INSTALLED_APPS = [
    "benchmark_site",
    "tasks_app.accounts",
    "tasks_app.catalog",
    "tasks_app.submissions",
    "tasks_app.hosted",
    "tasks_app.play",
    "tasks_app.studies",
    "tasks_app.leaderboards",
    "tasks_app.insights",
    "tasks_app.operations",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "tasks_app.common.middleware.keep_error_shape",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tasks_app.operations.logs.log_requests",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tasks_app.common.middleware.SlashRedirects",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    # These three come before the CSRF check, which reads the whole body.
    "tasks_app.common.middleware.refuse_nul",
    "tasks_app.common.middleware.SizeLimit",
    "tasks_app.accounts.rates.RateLimit",
    "django.middleware.csrf.CsrfViewMiddleware",
    "tasks_app.play.identity.remember_spoilers",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "benchmark_site.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "tasks_app.common.formatting",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tasks_app.accounts.context_processors.mail",
            ],
        },
    }
]

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

CACHES = {
    # Sign-in limits must be shared by every process. Boards are keyed by their content, so need not be.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "shared_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},  # a full cache would forget who is locked out
    },
    "boards": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 100},
    },
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "submissions:submit"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Spatial Arena] "
ACCOUNT_SESSION_REMEMBER = True
SESSION_COOKIE_AGE = 365 * 24 * 3600  # a session is all that holds an anonymous player's history

# Limits. docs/limits.md lists them.

MAX_UPLOAD_BYTES = 2 * 1024**3
MAX_BYTES_PER_USER = 5 * 1024**3
DATA_UPLOAD_MAX_NUMBER_FILES = 700  # one task's result files, picked without zipping them
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024**2  # any request but an upload
# Django's error pages read a body too, whoever sent it. So the disk is off until `RateLimit` knows the user.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
UPLOAD_VIEWS = [f"submissions:{name}" for name in ("submit", "add", "api-list", "api-files", "api-check")]

RATES = {  # requests, and in how many seconds; no requests means no limit
    "upload": (whole_number("ARENA_RATE_UPLOAD", 5000), 3600),
    "dry run": (whole_number("ARENA_RATE_DRY_RUN", 5000), 3600),
    "play": (whole_number("ARENA_RATE_PLAY", 600), 60),
    "simulation": (whole_number("ARENA_RATE_SIMULATION", 3000), 60),
    "browsing": (whole_number("ARENA_RATE_BROWSING", 1200), 60),
    "prompt download": (whole_number("ARENA_RATE_PROMPT_DOWNLOAD", 600), 3600),
}
RATE_ADDRESS_FACTOR = whole_number("ARENA_RATE_ADDRESS_FACTOR", 25)  # a whole class may share an address
RATED_VIEWS = {  # the first pattern that matches "METHOD view-name" decides
    "POST submissions:api-check": "dry run",
    **{f"POST {name}": "upload" for name in UPLOAD_VIEWS if name != "submissions:api-check"},
    "* play:preview": "simulation",
    "* play:*advance": "simulation",
    "* submissions:*episode*": "simulation",
    "* play:attempt-replay": "simulation",
    "* play:tour-level": "simulation",
    "* play:tour-preview": "simulation",
    "* submissions:replay": "simulation",
    "* submissions:result": "simulation",
    "* submissions:export*": "simulation",
    "* insights:*chart*": "simulation",
    "* catalog:picture": "simulation",
    "* catalog:api-level": "simulation",
    "* catalog:api-question": "simulation",
    "* catalog:prompts": "prompt download",
    "POST play:*": "play",
    "POST studies:join": "play",
    "* insights:*": "browsing",
    "* catalog:*level*": "browsing",
    **{f"* leaderboards:*{kind}": "browsing" for kind in ("csv", "json", "svg", "png")},
    "* submissions:api-results": "browsing",
    "* studies:forecast": "browsing",
}
# Every other rated view takes turns, and is charged its CPU time. A class starts at one moment and address.
UNMETERED_VIEWS = [*UPLOAD_VIEWS, "play:start", "play:tour-start", "studies:join"]
RATE_CPU_SECONDS = whole_number("ARENA_RATE_CPU_SECONDS", 40)  # a minute
WEB_THREADS = web_threads()

_sign_ins = whole_number("ARENA_RATE_SIGN_IN", 300)
ACCOUNT_RATE_LIMITS = {
    **dict.fromkeys(["login", "signup"], f"{_sign_ins}/m/ip" if _sign_ins else None),
    "login_failed": "100/m/ip,5/5m/key",
}

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "tasks_app.accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "tasks_app.common.pagination.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tasks_app.common.errors.as_problems",
    "UNICODE_JSON": False,  # escaped, a reply goes back exactly as it came, lone surrogates and all
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Spatial Arena API",
    "DESCRIPTION": "Levels, submissions and leaderboards. Writes and private reads need an API token.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "tasks_app.common.errors.add_common_refusals",
    ],
    "ENUM_NAME_OVERRIDES": {
        "SubmissionStateEnum": "tasks_app.submissions.models.State",
        "ReplyStateEnum": "tasks_app.submissions.models.results.REPLY_STATES",
    },
}
