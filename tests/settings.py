"""The product's settings, kept away from any real data."""

import atexit
import os
import secrets
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="mathpro-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["MATHPRO_DATA_DIR"] = _folder

from mathpro.settings import *  # noqa: E402, F403
from mathpro.settings import DATABASES, LOGGING  # noqa: E402

# SQLite's test database is a file, so that threads race for it as they do in production.
_default = DATABASES["default"]
ON_POSTGRESQL = "postgresql" in _default["ENGINE"]
_name = f"mathpro_test_{secrets.token_hex(4)}" if ON_POSTGRESQL else f"{_folder}/test.sqlite3"
_default["TEST"] = {"NAME": _name}

# Only tests that start real processes use Redis, each with a server of its own.
REDIS_URL = ""
TIME_FROM_DATABASE = False
CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Written from the queue's thread, a line could miss the capture of the test that caused it.
LOGGING["handlers"]["stderr"] = {"class": "logging.StreamHandler", "formatter": "plain"}

ALLOW_ONLY_LOCAL_NAMES = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every new test client starts by scanning all the static files.
WHITENOISE_AUTOREFRESH = True
