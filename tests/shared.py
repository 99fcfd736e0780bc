"""Slow set-up that is done once for a test run, and shared by its workers.

As a program, it compiles the solver.
"""

import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parent.parent


def is_test_run():
    """False for the benchmarks and scripts that borrow the tests' helpers."""
    return "TEST_RUN_DIR" in os.environ


def once(name, make):
    """A folder that `make` has filled. The first worker to ask calls it, and the others wait."""
    folder = Path(os.environ["TEST_RUN_DIR"], name)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / ".done").exists():
            folder.mkdir(exist_ok=True)
            make(folder)
            (folder / ".done").touch()
    return folder


def compile_solver():
    """Fills Numba's cache. While that is empty, each solver process would compile for itself."""
    command = [sys.executable, "-m", "tests.shared"]
    once("solver", lambda _: subprocess.run(command, cwd=ROOT, check=True))


if __name__ == "__main__":
    from games.solver import solve
    from games.solver.coach import advice

    solve.warm_up()
    advice.warm_up()
