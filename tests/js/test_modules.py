"""Runs the tests of the browser's pure modules. By themselves: node --test tests/js/*.test.js"""

import subprocess
from pathlib import Path

from tests.backends import need, program


def test_the_browsers_modules_in_node():
    need(program("node"), "Install Node.js 20 or later to test the browser's modules.")
    files = sorted(Path(__file__).parent.glob("*.test.js"))
    assert files
    command = [program("node"), "--test", "--test-reporter=spec", *files]
    result = subprocess.run(command, capture_output=True, text=True)
    report = "\n".join(line for line in result.stdout.splitlines() if "✔" not in line)
    assert result.returncode == 0, report + result.stderr
