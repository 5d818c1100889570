"""The real settings, in a data folder of their own and with quick passwords."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("TENDAY_")]:
    del os.environ[name]
os.environ["TENDAY_DATA_DIR"] = tempfile.mkdtemp(prefix="tenday-tests-")
os.environ["TENDAY_SECRET_KEY"] = "only-for-tests"
atexit.register(shutil.rmtree, os.environ["TENDAY_DATA_DIR"], ignore_errors=True)

from tests.server_settings import *  # noqa: E402, F403
from tests.server_settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Races between threads, and the real server, need the database in a file.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 30
