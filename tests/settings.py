"""The real settings, on a data folder that is thrown away."""

import atexit
import gc
import os
import shutil
import tempfile

from tests.backends import chosen_site

gc.set_threshold(50_000)  # fewer garbage collections: imports and searches make many objects

for name in [name for name in os.environ if name.startswith("KLONDIKE_")]:
    del os.environ[name]
os.environ.update(chosen_site())
if "PYTEST_XDIST_WORKER" not in os.environ:  # workers inherit the folder
    os.environ["TEST_RUN_DIR"] = tempfile.mkdtemp(prefix="klondike-tests-")
    atexit.register(shutil.rmtree, os.environ["TEST_RUN_DIR"], ignore_errors=True)
os.environ["KLONDIKE_DATA_DIR"] = tempfile.mkdtemp(dir=os.environ["TEST_RUN_DIR"])
# The tests' servers inherit these too. A winnable deal is then solved when it is asked for.
os.environ["KLONDIKE_SPARE_DEALS"] = "0"
os.environ["KLONDIKE_SOLVERS"] = "1"
os.environ["KLONDIKE_DAILY_TOURNAMENT"] = "off"  # or tests would depend on the time of day

from klondike_site.settings import *  # noqa: F403
from klondike_site.settings import DATA_DIR, DATABASES

# A file, as in production: the move writer has a connection of its own.
if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
