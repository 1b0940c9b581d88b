"""The real settings in a throwaway data folder: on SQLite, or on REVIEWBENCH_TEST_DATABASE_URL."""

import atexit
import os
import shutil
import tempfile

os.environ["REVIEWBENCH_HOME"] = _home = tempfile.mkdtemp(prefix="reviewbench-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "REVIEWBENCH_URL"):
    os.environ.pop(_name, None)
if os.environ.get("REVIEWBENCH_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = os.environ["REVIEWBENCH_TEST_DATABASE_URL"]

from reviewbench.settings import *  # noqa: E402, F403
from reviewbench.settings import DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL", None):
    # A file, so that threads meet the locking that a real installation has.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_home, "test.sqlite3")}  # noqa: PTH118
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
