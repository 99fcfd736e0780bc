"""How long the largest changes hold SQLite's write lock, for which every move has to wait.

The changes are in large_changes.py. They run on one thread of a new site's shell.
"""

import tempfile
from pathlib import Path

from tests.backends import SQLITE
from tests.server import Server

with tempfile.TemporaryDirectory() as folder:
    site = Server(Path(folder), KLONDIKE_RATE_LIMITS="off", **SQLITE)
    site.run("migrate").check_returncode()
    print(site.shell("from benchmarks.large_changes import measure_all; measure_all()"), end="")
